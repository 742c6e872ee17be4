#pragma once

#include <algorithm>
#include <initializer_list>
#include <numeric>
#include <tropism/geometry/exact_intersection.hpp>
#include <tropism/geometry/require.hpp>
#include <vector>

namespace tropism {

/// A filled 2D polygon, convex or concave, wound either way. Its sides never cross or touch.
template <class Scalar = double>
class Outline {
 public:
  using Vec = tropism::Vec<2, Scalar>;

  /// Empty: it touches nothing.
  Outline() = default;

  /// A vertex that repeats the one before it, or a last one that repeats the first, is dropped.
  /// Throws if fewer than three are left, if one is not finite, or if two sides meet.
  explicit Outline(std::vector<Vec> vertices) : vertices_(std::move(vertices)) {
    check_finite();
    vertices_.erase(std::unique(vertices_.begin(), vertices_.end()), vertices_.end());
    if (vertices_.size() > 1 && vertices_.front() == vertices_.back()) vertices_.pop_back();
    check_simple();
  }
  Outline(std::initializer_list<Vec> vertices) : Outline(std::vector<Vec>(vertices)) {}

  std::span<const Vec> vertices() const { return vertices_; }

  Scalar area() const {
    Scalar twice = 0;
    for (std::size_t i = 2; i < vertices_.size(); ++i)
      twice += cross(vertices_[i - 1] - vertices_[0], vertices_[i] - vertices_[0]);
    return std::abs(twice) / 2;
  }

  void fields(auto& field) { field("vertices", vertices_); }
  void loaded() const {
    check_finite();
    if (!vertices_.empty()) check_simple();
  }

 private:
  Segment<2, Scalar> side(std::size_t index) const {
    return {vertices_[index], vertices_[(index + 1) % vertices_.size()]};
  }

  void check_finite() const {
    for (std::size_t i = 0; i < vertices_.size(); ++i)
      if (!std::isfinite(vertices_[i][0]) || !std::isfinite(vertices_[i][1]))
        detail::fail({"vertex ", i, " of an outline is not finite"});
  }

  /// Sweeps along x, so that only sides which share some x are compared.
  void check_simple() const {
    const std::size_t count = vertices_.size();
    if (count < 3) detail::fail({"an outline needs at least 3 distinct vertices, not ", count});
    const auto left = [this](std::size_t i) { return bounding_box(side(i)).low[0]; };
    std::vector<std::size_t> order(count);
    std::iota(order.begin(), order.end(), std::size_t{0});
    std::sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
      return std::pair(left(a), a) < std::pair(left(b), b);
    });
    for (std::size_t i = 0; i < count; ++i) {
      const Scalar right = bounding_box(side(order[i])).high[0];
      for (std::size_t j = i + 1; j < count && left(order[j]) <= right; ++j)
        check_apart((std::min)(order[i], order[j]), (std::max)(order[i], order[j]));
    }
  }

  void check_apart(std::size_t first, std::size_t second) const {
    const auto hit = ExactIntersection().segments(side(first), side(second));
    const bool adjacent = second == first + 1 || second - first == vertices_.size() - 1;
    if (adjacent ? hit.kind != Meeting::overlap : !hit) return;
    detail::fail({"an outline must not cross or touch itself, but its sides ", first, " and ",
                  second, " meet at (", hit.point[0], ", ", hit.point[1], ")"});
  }

  std::vector<Vec> vertices_;
};

}  // namespace tropism
