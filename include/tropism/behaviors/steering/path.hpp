#pragma once

#include <algorithm>
#include <bit>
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
    along = confined(along);
    const std::size_t segment = segment_at(along);
    return points_[segment].value + tangents_[segment] * (along - distances_[segment]);
  }

  /// Its time grows with the logarithm of the number of segments.
  Place nearest(const Coordinates& to) const {
    validate();
    Closest best;
    search(1, {to.value, 0, tangents_.size() - 1}, best);
    return place_of(best);
  }

  /// The same, of the stretch that starts `along` from the start and is `reach` long, backwards if
  /// that is negative. Given a `heading`, it passes over segments that run against it.
  Place nearest(const Coordinates& to, double along, double reach,
                const Coordinates& heading = {}) const {
    validate();
    require_finite("along", along);
    require_between("reach", reach, -infinity, infinity);
    along = confined(along);
    const std::size_t segment = segment_at(along);
    Closest best{segment, along - distances_[segment], squared_length(at(along).value - to.value)};
    const Vec3 way = reach < 0 ? Vec3(-heading.value) : heading.value;
    for (const double lap : {0.0, reach < 0 ? length() : -length()}) {
      const double low = along + std::fmin(reach, 0.0) + lap;
      const double high = along + std::fmax(reach, 0.0) + lap;
      if (high >= 0 && low <= length())
        search(1, {to.value, segment_at(low), segment_at(high), low, high, way}, best);
      if (!closed_) break;
    }
    return place_of(best);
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

  struct Query {
    Vec3 to;
    std::size_t first, last;                  ///< segments
    double low = -infinity, high = infinity;  ///< distances from the start
    Vec3 way = Vec3::Zero();
  };

  double span(std::size_t segment) const { return distances_[segment + 1] - distances_[segment]; }

  double confined(double along) const {
    return (closed_ ? periodic(0, length()) : walled(0, length())).confined(along);
  }

  std::size_t segment_at(double along) const {
    const auto after = std::upper_bound(distances_.begin() + 1, distances_.end() - 1, along);
    return static_cast<std::size_t>(after - distances_.begin()) - 1;
  }

  Place place_of(const Closest& best) const {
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

  double distance2_to_box(std::size_t node, const Vec3& to) const {
    const Box3& box = boxes_[node];
    return squared_length((box.low - to).cwiseMax(to - box.high).cwiseMax(0.0));
  }

  void search(std::size_t node, const Query& query, Closest& best) const {
    const std::size_t leaves = boxes_.size() / 2;
    const int height = std::countl_zero(node) - std::countl_zero(leaves);
    const std::size_t begin = ((node << height) - leaves) * leaf_size;
    const std::size_t end = begin + (leaf_size << height);
    if (begin > query.last || end <= query.first) return;
    if (node < leaves) {
      const double gaps[] = {distance2_to_box(2 * node, query.to),
                             distance2_to_box(2 * node + 1, query.to)};
      const std::size_t first = gaps[1] < gaps[0] ? 1 : 0;
      for (const std::size_t side : {first, 1 - first})
        if (gaps[side] < best.distance2) search(2 * node + side, query, best);
      return;
    }
    for (std::size_t i = (std::max)(begin, query.first); i < end && i <= query.last; ++i) {
      if (dot(tangents_[i], query.way) < 0) continue;
      const Vec3 offset = query.to - points_[i].value;
      const double wanted = std::clamp(dot(offset, tangents_[i]), query.low - distances_[i],
                                       query.high - distances_[i]);
      const double along = std::clamp(wanted, 0.0, span(i));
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
