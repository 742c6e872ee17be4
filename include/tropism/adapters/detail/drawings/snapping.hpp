#pragma once
// Shapes that abut along a slanted line miss or overlap by a rounding error, which Clipper would
// keep as a hairline. So what nearly touches is first made to share its corners.

#include <tropism/adapters/detail/clipper_grid.hpp>
#include <tropism/adapters/detail/drawings/welding.hpp>

namespace tropism::detail::drawings {

/// Another edge's corner, beside the edge `edge`.
struct Touch {
  std::uint32_t edge;
  Vec2 corner;
};

/// `loop`, which ends with its first point again, with the corners within `reach` added to it.
inline Points with_touches(const Points& loop, std::vector<Touch> touches, double reach) {
  std::erase_if(touches, [&](const Touch& touch) {
    const Vec2 &from = loop[touch.edge], &to = loop[touch.edge + 1];
    return distance_to_segment(touch.corner, from, to) > reach ||
           distance_between(touch.corner, from) <= reach ||
           distance_between(touch.corner, to) <= reach;
  });
  const auto place = [&](const Touch& touch) {
    return std::pair(touch.edge, squared_length(touch.corner - loop[touch.edge]));
  };
  std::stable_sort(touches.begin(), touches.end(),
                   [&](const Touch& a, const Touch& b) { return place(a) < place(b); });
  Points result;
  for (std::size_t edge = 0, next = 0; edge + 1 < loop.size(); ++edge) {
    result.push_back(loop[edge]);
    for (; next < touches.size() && touches[next].edge == edge; ++next)
      result.push_back(touches[next].corner);
  }
  return result;
}

/// `loops` on the grid, with corners within `reach` of each other made one.
inline ClipperLib::Paths snapped(const Loops& loops, double reach, const ClipperGrid& grid) {
  Points corners;
  for (const Points& loop : loops) corners.insert(corners.end(), loop.begin(), loop.end());
  std::vector<std::uint32_t> all(corners.size());
  std::iota(all.begin(), all.end(), 0U);
  DisjointSets joints(corners.size());
  weld_within(reach, corners, all, box_of(corners), joints);
  for (const std::uint32_t i : all) corners[i] = corners[joints.least_with(i)];
  ClipperLib::Paths paths;
  std::size_t first = 0;
  for (const Points& loop : loops) {
    paths.push_back(grid.path({&corners[first], loop.size()}));
    first += loop.size();
  }
  return paths;
}

}  // namespace tropism::detail::drawings
