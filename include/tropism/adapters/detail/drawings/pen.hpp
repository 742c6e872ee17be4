#pragma once

#include <algorithm>
#include <tropism/adapters/detail/drawings/drawing.hpp>
#include <tropism/adapters/detail/drawings/notes.hpp>
#include <tropism/adapters/drawing_settings.hpp>
#include <tropism/geometry/detail/exact_cross.hpp>

namespace tropism::detail::drawings {

/// The points centre + u cos(t) + v sin(t), which stay of that form under any transform.
struct Ellipse {
  Vec2 centre, u, v;

  Vec2 at(const Vec2& direction) const { return centre + (u * direction[0] + v * direction[1]); }
  Vec2 at(double angle) const {
    const SineCosine turn = sine_cosine(angle);
    return at(Vec2(turn.cosine, turn.sine));
  }

  double longest_radius() const {
    const double a = squared_length(u);
    const double b = squared_length(v);
    return std::sqrt((a + b) / 2 + length(Vec2((a - b) / 2, dot(u, v))));
  }
};

/// Flattens curves. It works in the result's coordinates, where the tolerance is.
class Pen {
 public:
  Pen(const DrawingSettings& settings, Notes& notes) : settings_(settings), notes_(notes) {}

  std::vector<Curve> curves;

  void move_to(const Vec2& point) {
    lift();
    line_to(point);
  }

  /// It starts a curve if the pen is up.
  void line_to(const Vec2& point) {
    if (!(std::abs(point[0]) <= 1e15 && std::abs(point[1]) <= 1e15))
      fail({"a point is not within 1e15 mm of the origin"});
    require_room(1);
    ++point_count_;
    if (points_.empty() || !coincide(points_.back(), point)) points_.push_back(point);
  }

  void cubic_to(const Vec2& b, const Vec2& c, const Vec2& end) {
    const Vec2 start = points_.back();
    const Vec2 first = b - start;
    const Vec2 second = c - b;
    const Vec2 third = end - c;
    const double bend =
        (std::max)(distance_between(first, second), distance_between(second, third));
    const double allowed = tolerance_for((length(first) + length(second) + length(third)) / 2);
    const bool is_straight = (std::max)(distance_to_segment(b, start, end),
                                        distance_to_segment(c, start, end)) <= allowed;
    const std::size_t count = is_straight ? 1 : steps(std::sqrt(0.75 * bend / allowed));
    for (std::size_t i = 1; i < count; ++i) {
      const double t = static_cast<double>(i) / static_cast<double>(count);
      const double s = 1 - t;
      line_to(start +
              (first * (1 - s * s * s) + second * (t * t * (1 + 2 * s)) + third * (t * t * t)));
    }
    line_to(end);
  }

  /// From where the pen is, which is at the angle `from`. A whole turn touches its axes' ends.
  void arc_to(const Ellipse& ellipse, double from, double sweep, const Vec2& end) {
    if (const double radius = ellipse.longest_radius(); radius != 0 && sweep != 0) {
      const double allowed = tolerance_for(radius * (std::min)(1.0, std::abs(sweep)));
      const double per_quarter = std::ceil(pi / 2 * std::sqrt(radius / (8 * allowed)));
      const std::size_t count = steps(per_quarter * std::abs(sweep) / (pi / 2));
      for (std::size_t i = 1; i < count; ++i)
        line_to(ellipse.at(from + sweep * static_cast<double>(i) / static_cast<double>(count)));
    }
    line_to(end);
  }

  void whole(const Ellipse& ellipse) {
    move_to(ellipse.centre + ellipse.u);
    arc_to(ellipse, 0, 2 * pi, ellipse.centre + ellipse.u);
    lift(true);
  }

  /// Ends the curve, if there is one.
  void lift(bool closes = false) {
    if (points_.size() > 3 && coincide(points_.front(), points_.back())) closes = true;
    if (closes && points_.size() > 1 && coincide(points_.front(), points_.back()))
      points_.pop_back();
    if (points_.size() > 1) curves.push_back({points_, closes && points_.size() > 2});
    if (points_.size() == 1 && point_count_ - count_at_lift_ > 1) notes_.skip("lines of no length");
    count_at_lift_ = point_count_;
    points_.clear();
  }

  double tolerance_for(double size) const {
    return settings_.tolerance > 0 ? settings_.tolerance : size / 5000;
  }

 private:
  void require_room(double count) const {
    if (!(static_cast<double>(point_count_) + count <= static_cast<double>(settings_.max_points)))
      fail({"it flattens to over ", settings_.max_points,
            " points; raise `tolerance` or `max_points`"});
  }

  /// The slack keeps rounding from giving two copies of one curve different points.
  std::size_t steps(double wanted) const {
    if (std::isnan(wanted)) fail({"a curve is too large or too small to flatten"});
    require_room(wanted);
    return static_cast<std::size_t>(std::ceil(wanted * (1 - 1e-6)));
  }

  const DrawingSettings& settings_;
  Notes& notes_;
  Points points_;
  std::size_t point_count_ = 0, count_at_lift_ = 0;
};

}  // namespace tropism::detail::drawings
