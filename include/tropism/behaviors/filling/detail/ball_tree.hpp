#pragma once

#include <cstdint>
#include <tropism/geometry/detail/facet.hpp>
#include <utility>
#include <vector>

namespace tropism::detail {

/// Balls of any sizes, added one at a time. A full leaf's cell is halved, so the depth does not
/// depend on the order in which they come.
template <int Dim>
class BallTree {
 public:
  /// Every centre will be in `cell`, and no two the same.
  explicit BallTree(const Box<Dim>& cell) : cell_(cell), nodes_(1) {}

  const std::vector<Sphere<Dim>>& balls() const { return balls_; }

  void add(const Sphere<Dim>& ball) {
    balls_.push_back(ball);
    next_.push_back(none);
    file(static_cast<std::uint32_t>(balls_.size() - 1), 0, cell_);
  }

  /// Calls `test(index)` for the balls that meet `area`, until it returns true. Returns whether it
  /// did.
  bool any(const Sphere<Dim>& area, const auto& test) const { return any(nodes_[0], area, test); }

 private:
  static constexpr std::uint32_t none = ~std::uint32_t{0}, leaf_size = 12;

  struct Node {
    Box<Dim> bounds = {Vec<Dim>::Constant(infinity), Vec<Dim>::Constant(-infinity)};
    std::uint32_t children = 0;  ///< the first of two; 0 in a leaf
    std::uint32_t first = none, count = 0;
  };

  void file(std::uint32_t ball, std::uint32_t at, Box<Dim> cell) {
    const Box<Dim> bounds = bounding_box(balls_[ball]);
    for (;;) {
      Node& node = nodes_[at];
      node.bounds = {node.bounds.low.cwiseMin(bounds.low), node.bounds.high.cwiseMax(bounds.high)};
      if (node.children == 0) break;
      int axis = 0;
      for (int other = 1; other < Dim; ++other)
        if (cell.high[other] - cell.low[other] > cell.high[axis] - cell.low[axis]) axis = other;
      const double middle = (cell.low[axis] + cell.high[axis]) / 2;
      const bool is_high = balls_[ball].centre[axis] > middle;
      (is_high ? cell.low : cell.high)[axis] = middle;
      at = node.children + (is_high ? 1 : 0);
    }
    next_[ball] = std::exchange(nodes_[at].first, ball);
    if (++nodes_[at].count <= leaf_size) return;
    nodes_[at].children = static_cast<std::uint32_t>(nodes_.size());
    nodes_.resize(nodes_.size() + 2);
    while (ball != none) file(std::exchange(ball, next_[ball]), at, cell);
  }

  bool any(const Node& node, const Sphere<Dim>& area, const auto& test) const {
    const Vec<Dim> closest = nearest_in(node.bounds, area.centre);
    if (squared_length(closest - area.centre) > area.radius * area.radius) return false;
    if (node.children != 0)
      return any(nodes_[node.children], area, test) || any(nodes_[node.children + 1], area, test);
    for (std::uint32_t ball = node.first; ball != none; ball = next_[ball]) {
      const double reach = area.radius + balls_[ball].radius;
      if (squared_length(balls_[ball].centre - area.centre) <= reach * reach && test(ball))
        return true;
    }
    return false;
  }

  Box<Dim> cell_;
  std::vector<Node> nodes_;
  std::vector<Sphere<Dim>> balls_;
  std::vector<std::uint32_t> next_;  ///< in the same leaf
};

}  // namespace tropism::detail
