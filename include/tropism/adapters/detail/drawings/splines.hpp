#pragma once

#include <tropism/adapters/detail/drawings/pen.hpp>

namespace tropism::detail::drawings {

/// A rational B-spline. Without weights they are all 1, and without knots it is clamped and even.
class Nurbs {
 public:
  Nurbs(int degree, Points controls, std::vector<double> knots, std::vector<double> weights)
      : degree_(static_cast<std::size_t>(degree)),
        controls_(std::move(controls)),
        knots_(std::move(knots)),
        weights_(std::move(weights)) {
    const std::size_t count = controls_.size();
    if (degree < 1 || degree_ > highest_degree)
      fail({"a spline's degree must be from 1 to ", highest_degree, ", not ", degree});
    if (count <= degree_) fail({"a spline of degree ", degree, " has only ", count, " points"});
    if (weights_.empty()) weights_.assign(count, 1);
    if (knots_.empty())
      for (std::size_t i = 0; i <= count + degree_; ++i)
        knots_.push_back(static_cast<double>(std::clamp(i, degree_, count)));
    if (knots_.size() != count + degree_ + 1 || !std::is_sorted(knots_.begin(), knots_.end()) ||
        knots_[degree_] == knots_[count])
      fail({"a spline needs ", count + degree_ + 1, " rising knots, and has ", knots_.size()});
    if (weights_.size() != count || *std::min_element(weights_.begin(), weights_.end()) <= 0)
      fail({"a spline needs a positive weight for each of its ", count, " points"});
  }

  /// From where the pen is, if it is down.
  void draw(Pen& pen) const {
    bool has_started = false;
    for (std::size_t span = degree_; span < controls_.size(); ++span) {
      const double from = knots_[span];
      const double to = knots_[span + 1];
      if (from == to) continue;
      const Sample first = at(span, from);
      const Sample middle = at(span, (from + to) / 2);
      const Sample last = at(span, to);
      if (!std::exchange(has_started, true)) pen.line_to(first.point);
      const Vec2 samples[] = {first.point, at(span, (2 * from + to) / 3).point, middle.point,
                              last.point};
      const double rounding = 1e-15 * length(first.point);
      const double allowed = pen.tolerance_for(diagonal(box_of(samples))) + rounding;
      halve(pen, span, first, middle, last, allowed, 0);
    }
  }

 private:
  static constexpr std::size_t highest_degree = 25;

  struct Sample {
    double t;
    Vec2 point;
  };

  /// De Boor's algorithm, about a control point so that distance from the origin costs nothing.
  Sample at(std::size_t span, double t) const {
    const std::size_t first = span - degree_;
    const Vec2& pivot = controls_[t == knots_[span] ? first : span];
    Vec3 mixed[highest_degree + 1];
    for (std::size_t i = 0; i <= degree_; ++i) {
      const Vec2 offset = controls_[first + i] - pivot;
      mixed[i] = Vec3(offset[0], offset[1], 1) * weights_[first + i];
    }
    for (std::size_t level = 1; level <= degree_; ++level) {
      for (std::size_t i = degree_; i >= level; --i) {
        const double low = knots_[first + i];
        const double share = (t - low) / (knots_[span + 1 + i - level] - low);
        mixed[i] = mixed[i - 1] * (1 - share) + mixed[i] * share;
      }
    }
    const Vec3& top = mixed[degree_];
    return {t, pivot + Vec2(top[0] / top[2], top[1] / top[2])};
  }

  void halve(Pen& pen, std::size_t span, const Sample& first, const Sample& middle,
             const Sample& last, double allowed, int depth) const {
    const Sample early = at(span, (first.t + middle.t) / 2);
    const Sample late = at(span, (middle.t + last.t) / 2);
    const auto strays = [&](const Sample& sample) {
      return distance_to_segment(sample.point, first.point, last.point) > allowed;
    };
    if (depth == 24 || !(strays(middle) || strays(early) || strays(late)))
      return pen.line_to(last.point);
    halve(pen, span, first, early, middle, allowed, depth + 1);
    halve(pen, span, middle, late, last, allowed, depth + 1);
  }

  std::size_t degree_;
  Points controls_;
  std::vector<double> knots_, weights_;
};

/// The cubic spline through `points`, by chord length, as CAD programs fit one. An open end has the
/// given unit tangent or, if that is zero, no curvature. `draw(b, c, end)` takes each Bezier piece.
inline void fit_spline(std::vector<Vec3> points, bool is_closed, const Vec3& first_tangent,
                       const Vec3& last_tangent, const auto& draw) {
  const auto is_same = [](const Vec3& a, const Vec3& b) { return length(Vec3(b - a)) == 0; };
  points.erase(std::unique(points.begin(), points.end(), is_same), points.end());
  if (is_closed && points.size() > 1 && is_same(points.front(), points.back())) points.pop_back();
  const std::size_t count = points.size();
  if (count < 2) return;
  std::vector<double> chords(count);
  std::vector<Vec3> slopes(count);
  for (std::size_t i = 0; i < count; ++i) {
    const Vec3 chord = points[(i + 1) % count] - points[i];
    chords[i] = length(chord);
    slopes[i] = unit(chord);
  }
  // Each tangent depends on its neighbours with a total weight of a half, so sweeps converge.
  std::vector<Vec3> tangents = slopes;
  for (int sweep = 0; sweep < 40; ++sweep) {
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t before = (i + count - 1) % count;
      const std::size_t after = (i + 1) % count;
      const Vec3 from_before = (slopes[before] * 3 - tangents[before]) / 2;
      const Vec3 from_after = (slopes[i] * 3 - tangents[after]) / 2;
      if (!is_closed && i == 0) {
        tangents[i] = length(first_tangent) > 0 ? first_tangent : from_after;
      } else if (!is_closed && after == 0) {
        tangents[i] = length(last_tangent) > 0 ? last_tangent : from_before;
      } else {
        const double share = chords[i] / (chords[before] + chords[i]);
        tangents[i] = from_before * share + from_after * (1 - share);
      }
    }
  }
  for (std::size_t i = 0; i < count - (is_closed ? 0 : 1); ++i) {
    const std::size_t after = (i + 1) % count;
    draw(Vec3(points[i] + tangents[i] * (chords[i] / 3)),
         Vec3(points[after] - tangents[after] * (chords[i] / 3)), points[after]);
  }
}

}  // namespace tropism::detail::drawings
