#pragma once

#include <algorithm>
#include <tropism/behaviors/steering/coordinates.hpp>
#include <utility>
#include <vector>

namespace tropism {

/// A polyline in 2D or 3D, open or closed. A flat one has z = 0.
class Path {
 public:
  enum class Ends { open, closed };

  struct Place {
    Vec3 point;
    Vec3 tangent;  ///< a unit vector; at a corner, halfway between the two sides'
    double along;  ///< the distance from the start
  };

  /// Empty, which a world refuses.
  Path() = default;

  /// Needs two different points. A point that repeats the one before it is dropped.
  explicit Path(std::vector<Coordinates> points, Ends ends = Ends::open)
      : points_(std::move(points)), closed_(ends == Ends::closed) {
    if (closed_ && !points_.empty()) points_.push_back(points_.front());
    const auto same = [](const Coordinates& a, const Coordinates& b) {
      return squared_length(b.value - a.value) == 0;
    };
    points_.erase(std::unique(points_.begin(), points_.end(), same), points_.end());
    validate();
    loaded();
  }

  /// `segments` equal steps of `curve(t)`, for t from 0 to 1. A closed curve is not asked for 1.
  static Path sampled(const auto& curve, int segments, Ends ends = Ends::open) {
    require_between("a path's number of segments", segments, 1, 1e8);
    std::vector<Coordinates> points;
    points.reserve(static_cast<std::size_t>(segments) + 1);
    for (int i = 0; i < segments + int{ends == Ends::open}; ++i)
      points.emplace_back(curve(static_cast<double>(i) / segments));
    return Path(std::move(points), ends);
  }

  /// A closed path ends with its first point again.
  const std::vector<Coordinates>& points() const { return points_; }
  bool is_closed() const { return closed_; }
  double length() const { return distances_.empty() ? 0 : distances_.back(); }

  /// The point `along` from the start. It stops at an open end, and goes on round a closed path.
  Coordinates at(double along) const {
    validate();
    along = (closed_ ? periodic(0, length()) : walled(0, length())).confined(along);
    const auto after = std::upper_bound(distances_.begin() + 1, distances_.end() - 1, along);
    const auto segment = static_cast<std::size_t>(after - distances_.begin()) - 1;
    return points_[segment].value + tangents_[segment] * (along - distances_[segment]);
  }

  /// Its time grows with the logarithm of the number of segments.
  Place nearest(const Coordinates& to) const {
    validate();
    Closest best;
    search(1, to.value, best);
    const std::size_t count = tangents_.size();
    const std::size_t i = best.segment;
    if (best.along >= span(i)) {
      const Vec3& next = tangents_[i + 1 < count ? i + 1 : closed_ ? 0 : i];
      return {points_[i + 1].value, unit(tangents_[i] + next), distances_[i + 1]};
    }
    const Vec3& before = tangents_[i > 0 ? i - 1 : closed_ ? count - 1 : i];
    return {points_[i].value + tangents_[i] * best.along,
            best.along > 0 ? tangents_[i] : unit(before + tangents_[i]),
            distances_[i] + best.along};
  }

  template <Vector V>
  void draw(auto& canvas, const Style& style = {}) const {
    for (std::size_t i = 1; i < points_.size(); ++i)
      canvas.draw(Segment{points_[i - 1].as<V>(), points_[i].as<V>()}, style);
  }

  void validate() const {
    if (points_.size() < 2) detail::fail({"the path is empty: it needs two different points"});
  }

  void fields(auto& field) {
    field("points", points_);
    field("closed", closed_);
  }

  /// Works out the lengths, and a binary tree of boxes over runs of segments.
  void loaded() {
    tangents_.clear();
    distances_.clear();
    boxes_.clear();
    if (points_.empty()) return;
    for (const Coordinates& point : points_) require_finite("a path's points", point);
    distances_.push_back(0);
    for (std::size_t i = 1; i < points_.size(); ++i) {
      const Vec3 side = points_[i].value - points_[i - 1].value;
      tangents_.push_back(unit(side));
      distances_.push_back(distances_.back() + tropism::length(side));
    }
    require_positive("a path's length", length());
    if (closed_ && squared_length(points_.front().value - points_.back().value) != 0)
      detail::fail({"a closed path must end where it starts"});

    std::size_t leaves = 1;
    while (leaves * leaf_size < tangents_.size()) leaves *= 2;
    boxes_.assign(2 * leaves, {Vec3::Constant(infinity), Vec3::Constant(-infinity)});
    for (std::size_t i = 0; i < tangents_.size(); ++i)
      for (std::size_t node = leaves + i / leaf_size; node > 0; node /= 2)
        boxes_[node] = boxes_[node].including(points_[i].value).including(points_[i + 1].value);
  }

 private:
  static constexpr std::size_t leaf_size = 4;

  struct Closest {
    std::size_t segment = 0;
    double along = 0, distance2 = infinity;
  };

  double span(std::size_t segment) const { return distances_[segment + 1] - distances_[segment]; }

  double distance2_to_box(std::size_t node, const Vec3& to) const {
    const Box3& box = boxes_[node];
    return squared_length((box.low - to).cwiseMax(to - box.high).cwiseMax(0.0));
  }

  void search(std::size_t node, const Vec3& to, Closest& best) const {
    const std::size_t leaves = boxes_.size() / 2;
    if (node < leaves) {
      const double gaps[] = {distance2_to_box(2 * node, to), distance2_to_box(2 * node + 1, to)};
      const std::size_t first = gaps[1] < gaps[0] ? 1 : 0;
      for (const std::size_t side : {first, 1 - first})
        if (gaps[side] < best.distance2) search(2 * node + side, to, best);
      return;
    }
    const std::size_t begin = (node - leaves) * leaf_size;
    for (std::size_t i = begin; i < begin + leaf_size && i < tangents_.size(); ++i) {
      const Vec3 offset = to - points_[i].value;
      const double along = std::clamp(dot(offset, tangents_[i]), 0.0, span(i));
      const double distance2 = squared_length(offset - tangents_[i] * along);
      if (distance2 < best.distance2) best = {i, along, distance2};
    }
  }

  std::vector<Coordinates> points_;
  bool closed_ = false;
  std::vector<Vec3> tangents_;
  std::vector<double> distances_;
  std::vector<Box3> boxes_;  ///< node n has children 2n and 2n + 1
};

}  // namespace tropism
