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

/// How many more times the edges wrap round the end of `way` than round its start, or nothing if
/// either is on one. `edge` is as Winding takes it.
std::optional<int> wraps_gained(const BoxTree<2>& tree, const auto& edge, const Segment2& way) {
  int gained = 0;
  bool is_on_one = false;
  tree.search_along(way, BoxTree<2>::no_limit, edge,
                    [&](std::uint32_t, const std::optional<Facet<2>>& own) {
                      if (!own || !box_of(*own).meets(bounding_box(way))) return;
                      const int from = exits_through(*own, way);
                      const int to = exits_through(*own, {way.b, way.a});
                      is_on_one |= first_shared(*own, {way.b, way.b}).has_value();
                      gained -= to == -from ? from : 0;
                    });
  return is_on_one ? std::nullopt : std::optional(gained);
}

/// Whether the places beside two edges that meet are wrapped other than once or not at all.
TROPISM_COLD bool is_miswound(const BoxTree<2>& tree, const auto& edge,
                              const std::array<Facet<2>, 2>& pair, const Vec2& meeting) {
  const double hair = hairline(tree.bounds());
  const Vec2 base = meeting + Winding<2>::direction() * (64 * hair);
  int least = 0, most = 0;
  bool shares_a_side = false;
  for (const Facet<2>& own : pair)
    for (const Vec2& end : own) {
      if (coincide(end, meeting)) continue;
      const Vec2 aside = with_length(normal_of(own), hair), reach = (end - meeting) * 0.4142;
      for (const Vec2& along : {reach, capped(reach, 1024 * hair)}) {
        const auto left = wraps_gained(tree, edge, {base, meeting + along - aside});
        const auto right = wraps_gained(tree, edge, {base, meeting + along + aside});
        if (!left || !right) continue;
        least = (std::min)({least, *left, *right});
        most = (std::max)({most, *left, *right});
        shares_a_side |= *left == *right;
      }
    }
  if (most - least != 1 || !shares_a_side) return most - least > 1;
  // Where two loops run together, one may slip out of the other unseen from here.
  return Winding<2>::around(tree, edge, base).value_or(-least) != -least;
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
    tree.search_along(
        {own[0], own[1]}, BoxTree<2>::no_limit, later,
        [&](std::uint32_t, const std::optional<Facet<2>>& other) {
          if (found || !other || !box.meets(box_of(*other))) return;
          const auto meeting = first_shared(*other, Segment2{own[0], own[1]});
          // Where one starts, the edge before it stands in for it.
          if (!meeting || coincide(*meeting, own[0]) || coincide(*meeting, (*other)[0])) return;
          if (is_miswound(tree, edge, {own, *other}, *meeting)) found = meeting;
        });
  }
  return found;
}

}  // namespace tropism::detail
