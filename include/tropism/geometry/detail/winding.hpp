#pragma once
// Whether a point is inside, from the facets that a ray leaves and enters by.

#include <tropism/geometry/detail/box_tree.hpp>

namespace tropism::detail {

/// For a ray that starts off the edge and ends beyond it: 1 if it leaves through the edge, -1 if it
/// enters, and 0 if it misses. A ray through a corner counts as passing just to the left of it.
inline int exits_through(const Facet<2>& edge, const Segment2& ray) {
  const int rise = int{side(ray.a, ray.b, edge[1]) > 0} - int{side(ray.a, ray.b, edge[0]) > 0};
  return rise != 0 && side(edge[0], edge[1], ray.a) == rise ? rise : 0;
}

/// The ray runs along +x, and counts as moved a little along y, and far less along z.
inline int exits_through(const Facet<3>& triangle, const Segment3& ray) {
  const Vec3& point = ray.a;
  const auto turn_of = [&](std::size_t from, std::size_t to) {
    const Vec2 a = without_axis(triangle[from], 0), b = without_axis(triangle[to], 0);
    if (const int turn = side(a, b, without_axis(point, 0)); turn != 0) return turn;
    return a[1] != b[1] ? (a[1] > b[1] ? 1 : -1) : int{b[0] > a[0]} - int{b[0] < a[0]};
  };
  const int turn = turn_of(0, 1);
  if (turn_of(1, 2) != turn || turn_of(2, 0) != turn) return 0;
  return signed_volume(triangle[0], triangle[1], triangle[2], point) * turn < 0 ? turn : 0;
}

/// In each function, `facet(index)` gives an item of the tree, or nothing for one to pass over.
template <int Dim>
struct Winding {
  /// In 2D it is slanted, so as not to run down the lane between two rows of holes.
  static Vec<Dim> direction() {
    Vec<Dim> result = Vec<Dim>::UnitX();
    if constexpr (Dim == 2) result[1] = 0.381966011250105;
    return result;
  }

  /// How many times the facets wrap round `point`, or nothing if it is on one.
  static std::optional<int> around(const BoxTree<Dim>& tree, const auto& facet,
                                   const Vec<Dim>& point) {
    int count = 0;
    double limit = BoxTree<Dim>::no_limit;
    walk(tree, facet, ray_from(point, tree), limit,
         [&](const Facet<Dim>&, int exits) { count += exits; });
    return limit == touched ? std::nullopt : std::optional(count);
  }

  /// Whether `point` is inside or on them. In 2D they must wrap round no place twice, so the first
  /// edge that the ray crosses decides, however many lie beyond it, unless two nearly tie.
  static bool holds(const BoxTree<Dim>& tree, const auto& facet, const Vec<Dim>& point) {
    if (tree.empty() || !tree.bounds().contains(point)) return false;
    if constexpr (Dim == 2) {
      const Segment2 ray = ray_from(point, tree);
      const double size = length(ray.b - ray.a);
      double limit = BoxTree<2>::no_limit, first = infinity, second = infinity;
      bool is_inside = false;
      walk(tree, facet, ray, limit, [&](const Facet<2>& edge, int exits) {
        const std::optional<double> share = share_to_line(edge, ray);
        const double reach = share.value_or(0) * size;
        second = share ? (std::min)(second, (std::max)(first, reach)) : 0;
        if (reach < first) is_inside = exits > 0;
        first = (std::min)(first, reach);
        limit = first + 0x1p-32 * size;
      });
      if (limit == touched) return true;
      if (second > limit) return is_inside;
    }
    return around(tree, facet, point).value_or(1) > 0;
  }

 private:
  static constexpr double touched = -infinity;

  static Segment<Dim> ray_from(const Vec<Dim>& point, const BoxTree<Dim>& tree) {
    const Box<Dim>& box = tree.bounds();
    return {point,
            point + direction() * 2 * (length(box.high - box.low) + length(box.low - point))};
  }

  /// Calls `crossed(facet, exits)` for what the ray crosses, as far as `limit` at least. If it
  /// starts on a facet, it stops and sets `limit` to `touched`.
  static void walk(const BoxTree<Dim>& tree, const auto& facet, const Segment<Dim>& ray,
                   double& limit, const auto& crossed) {
    tree.search_along(ray, limit, facet, [&](std::uint32_t, const std::optional<Facet<Dim>>& own) {
      if (!own || limit == touched) return;
      const Box<Dim> box = box_of(*own);
      if (!box.meets({ray.a, ray.b})) return;
      if (box.contains(ray.a) && first_shared(*own, Segment<Dim>{ray.a, ray.a})) {
        limit = touched;
      } else if (const int exits = exits_through(*own, ray); exits != 0) {
        crossed(*own, exits);
      }
    });
  }
};

}  // namespace tropism::detail
