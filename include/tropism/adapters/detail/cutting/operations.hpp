#pragma once
// Needs: libpolyclipping-dev

#include <tropism/adapters/detail/cutting/overlay.hpp>
#include <tropism/adapters/detail/cutting/swelling.hpp>
#include <tropism/adapters/detail/cutting/tracing.hpp>
#include <tropism/geometry/require.hpp>

namespace tropism::detail::cutting {

inline Region combined(const Region& a, const Region& b, ClipperLib::ClipType operation) {
  if (a.loops().empty() && b.loops().empty()) return {};
  Box2 bounds = (a.loops().empty() ? b : a).bounds();
  if (!b.loops().empty()) bounds = bounds.including(b.bounds().low).including(b.bounds().high);
  const Grid grid(bounds);
  return region_of(Overlay(operation)(grid.paths(a.loops()), grid.paths(b.loops())), grid);
}

/// Loops with a positive winding round what is left when the boundary moves out by `distance`.
inline IntPaths swollen(const Region& region, double distance, double tolerance, const Grid& grid) {
  const Vec2 size = region.bounds().high - region.bounds().low;
  if (-2 * distance >= (std::min)(size[0], size[1])) return {};
  Swelling swelling(grid.units(tolerance));
  for (IntPath& loop : grid.paths(region.loops())) {
    loop.erase(std::unique(loop.begin(), loop.end()), loop.end());
    if (loop.front() == loop.back()) loop.pop_back();
    if (loop.size() >= 3) swelling.add(std::move(loop), grid.units(distance));
  }
  return std::move(swelling).loops();
}

/// Without each outline, or each hole, that encloses less than `least_area`, and all within it.
inline Region without_small(const Region& region, double least_area, bool are_holes) {
  require_non_negative("least_area", least_area);
  const auto is_dropped = [&](double area) {
    return (area < 0) == are_holes && std::abs(area) < least_area;
  };
  std::vector<Facet<2>> dropped;
  for (const std::vector<Vec2>& loop : region.loops())
    if (is_dropped(signed_area(loop)))
      for (std::size_t i = 0; i < loop.size(); ++i)
        dropped.push_back({loop[i], loop[(i + 1) % loop.size()]});
  if (dropped.empty()) return region;
  const auto edge = [&](std::uint32_t i) { return dropped[i]; };
  const BoxTree<2> tree(static_cast<std::uint32_t>(dropped.size()), edge);
  Region::Lines kept;
  for (const std::vector<Vec2>& loop : region.loops()) {
    const double area = signed_area(loop);
    if (std::abs(area) >= least_area ||
        (!is_dropped(area) &&
         Winding<2>::around(tree, edge, just_inside(loop, area, region.bounds())) == 0))
      kept.push_back(loop);
  }
  return Region(std::move(kept), region.walls());
}

}  // namespace tropism::detail::cutting
