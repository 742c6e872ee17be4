#pragma once

#include <tropism/geometry/detail/box_tree.hpp>

namespace tropism::detail {

/// Whether a point is inside, from a ray along +x. In each function, `facet(index)` gives an item
/// of the tree, or nothing for one that is to be passed over.
template <int Dim>
struct Winding {
  /// How many times the facets wrap round `point`, or nothing if it is on one.
  static std::optional<int> around(const BoxTree<Dim>& tree, const auto& facet,
                                   const Vec<Dim>& point) {
    int count = 0;
    double limit = BoxTree<Dim>::no_limit;
    walk(tree, facet, point, limit, [&](const Facet<Dim>&, int exits) { count += exits; });
    return limit == touched ? std::nullopt : std::optional(count);
  }

  /// Whether `point` is inside or on them. In 2D they must wrap round no place twice, so the first
  /// edge that the ray crosses decides, however many holes lie beyond it.
  static bool holds(const BoxTree<Dim>& tree, const auto& facet, const Vec<Dim>& point) {
    if (tree.empty() || !tree.bounds().contains(point)) return false;
    if constexpr (Dim == 2) {
      const double doubt =
          0x1p-40 * (std::abs(tree.bounds().low[0]) + std::abs(tree.bounds().high[0]));
      double limit = BoxTree<2>::no_limit, first = infinity, second = infinity;
      bool is_inside = false;
      walk(tree, facet, point, limit, [&](const Facet<2>& edge, int exits) {
        const auto& [a, b] = edge;
        const double x = a[0] + (b[0] - a[0]) * ((point[1] - a[1]) / (b[1] - a[1]));
        second = (std::min)(second, (std::max)(first, x));
        if (x < first) is_inside = exits > 0;
        first = (std::min)(first, x);
        limit = first + doubt;
      });
      if (limit == touched) return true;
      if (second > limit) return is_inside;
    }
    return around(tree, facet, point).value_or(1) > 0;
  }

 private:
  static constexpr double touched = -infinity;

  /// Calls `crossed(facet, exits)` for what the ray crosses in boxes that start before x = `limit`.
  /// If `point` is on a facet, it stops and sets `limit` to `touched`.
  static void walk(const BoxTree<Dim>& tree, const auto& facet, const Vec<Dim>& point,
                   double& limit, const auto& crossed) {
    Box<Dim> ray{point, point};
    ray.high[0] = infinity;
    tree.search(
        limit, [&](const auto& node) { return node.box.meets(ray) ? node.box.low[0] : infinity; },
        [&](std::uint32_t index) {
          const std::optional<Facet<Dim>> own = facet(index);
          if (!own || limit == touched) return;
          const Box<Dim> box = box_of(*own);
          if (!box.meets(ray)) return;
          if (box.low[0] <= point[0] && first_shared(*own, Segment<Dim>{point, point})) {
            limit = touched;
          } else if (const int exits = exits_through(*own, point); exits != 0) {
            crossed(*own, exits);
          }
        });
  }
};

}  // namespace tropism::detail
