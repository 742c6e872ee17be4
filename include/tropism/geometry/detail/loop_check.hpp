#pragma once
// Telling loops that touch from loops that cross.

#include <span>
#include <tropism/geometry/detail/winding.hpp>

namespace tropism::detail {

/// Positive if it runs counter-clockwise.
inline double signed_area(std::span<const Vec2> loop) {
  double twice = 0;
  for (std::size_t i = 2; i < loop.size(); ++i)
    twice += cross(loop[i - 1] - loop[0], loop[i] - loop[0]);
  return twice / 2;
}

/// An overlap thinner than this is put down to rounding, and counts as a touch.
inline double hairline(const Box2& bounds) {
  return 1e-9 * length(bounds.high - bounds.low) + 0x1p-48 * length(bounds.low);
}

/// A point inside a loop of that signed area, beside its longest edge.
inline Vec2 just_inside(std::span<const Vec2> loop, double area, const Box2& bounds) {
  Facet<2> longest = {loop.back(), loop[0]};
  for (std::size_t i = 1; i < loop.size(); ++i)
    if (squared_length(loop[i] - loop[i - 1]) > squared_length(longest[1] - longest[0]))
      longest = {loop[i - 1], loop[i]};
  // An odd share, as a neighbour is apt to touch the middle.
  return longest[0] + (longest[1] - longest[0]) * 0.4142 -
         with_length(normal_of(longest), area > 0 ? hairline(bounds) : -hairline(bounds));
}

/// Whether, to either side of `own` and of `meeting` along it, the edges wrap round a place other
/// than once or not at all. `edge` is as Winding takes it.
TROPISM_COLD bool is_miswound_beside(const BoxTree<2>& tree, const auto& edge, const Facet<2>& own,
                                     const Vec2& meeting) {
  const double hair = hairline(tree.bounds());
  const Vec2 aside = with_length(normal_of(own), hair);
  for (const Vec2& end : own) {
    const Vec2 half = (end - meeting) * 0.5;
    for (const Vec2& along : {half, capped(half, 1024 * hair)})
      for (const double sign : {-1.0, 1.0}) {
        const Vec2 probe = meeting + along + aside * sign;
        const int wraps = Winding<2>::around(tree, edge, probe).value_or(0);
        if (wraps != 0 && wraps != 1) return true;
      }
  }
  return false;
}

/// A point where the first `count` edges cross or overlap. `ends` numbers each one's two points.
std::optional<Vec2> find_crossing(const BoxTree<2>& tree, const auto& edge, const auto& ends,
                                  std::size_t count) {
  const auto are_joined = [&](std::uint32_t i, std::uint32_t j) {
    return ends[i][1] == ends[j][0] || ends[j][1] == ends[i][0];
  };
  std::optional<Vec2> found;
  for (std::uint32_t i = 0; i < count && !found; ++i) {
    const Facet<2> own = *edge(i);
    const Box2 box = box_of(own);
    const auto later = [&](std::uint32_t j) {
      return j > i && !are_joined(i, j) ? edge(j) : std::nullopt;
    };
    tree.search_along({own[0], own[1]}, BoxTree<2>::no_limit, later,
                      [&](std::uint32_t, const std::optional<Facet<2>>& other) {
                        if (found || !other || !box.meets(box_of(*other))) return;
                        const auto meeting = first_shared(*other, Segment2{own[0], own[1]});
                        if (meeting && (is_miswound_beside(tree, edge, own, *meeting) ||
                                        is_miswound_beside(tree, edge, *other, *meeting)))
                          found = meeting;
                      });
  }
  return found;
}

}  // namespace tropism::detail
