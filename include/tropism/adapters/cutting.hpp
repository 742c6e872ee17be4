#pragma once
// From lines and shapes to outlines that can be cut. Link tropism::cutting.
// Results are rounded to about 1e-8 of the work's size, and have no walls unless they say so.
// Needs: libpolyclipping-dev

#include <tropism/adapters/detail/linkage.hpp>
#include <tropism/core/scene.hpp>
#include <tropism/geometry/region.hpp>
#include <tropism/geometry/require.hpp>

#if !defined(TROPISM_LINKS_CUTTING)
#include <tropism/adapters/detail/cutting/operations.hpp>
#include <tropism/adapters/detail/cutting/thickening.hpp>
#endif

namespace tropism {

/// Lengths are in model units.
struct ThickenSettings {
  /// Of lines, dots and unfilled outlines, and the least of tubes.
  double width = 1;
  /// How far outside an arc its straight sides may stray. At 0 it is 1/800 of each arc's radius.
  double tolerance = 0;

  void validate() const {
    require_positive("width", width);
    require_non_negative("tolerance", tolerance);
  }
};

/// All that a flat scene covers, when its lines have a width and round ends. Walls are lines too.
Region thicken(const Scene& scene, const ThickenSettings& settings = {});

/// What is in either.
Region unite(const Region& a, const Region& b);

/// What is in both.
Region intersect(const Region& a, const Region& b);

/// What is in `a` and not in `b`.
Region subtract(const Region& a, const Region& b);

/// Without the pieces whose outlines enclose less than `least_area`. Nothing moves, and walls stay.
Region drop_specks(const Region& region, double least_area);

/// Without the holes that enclose less than `least_area`. Nothing moves, and walls stay.
Region fill_holes(const Region& region, double least_area);

namespace detail {

Region offset_of(const Region& region, double distance, double tolerance);

Region border_of(const Region& region, double width, double tolerance);

template <>
struct RegionCutting<Region> {
  static constexpr auto offset = offset_of, border = border_of;
};

}  // namespace detail

#if !defined(TROPISM_LINKS_CUTTING)

TROPISM_ADAPTER_BODY Region thicken(const Scene& scene, const ThickenSettings& settings) {
  using namespace detail::cutting;
  settings.validate();
  const std::optional<Box2> bounds = thickened_bounds(scene, settings.width);
  if (!bounds) return {};
  const detail::cutting::Grid grid(*bounds);
  if (settings.width < 64 * grid.pixel())
    detail::fail({"a width of ", settings.width, " is too fine for a scene from ",
                  detail::point_text(bounds->low), " to ", detail::point_text(bounds->high),
                  ": it must be at least ", 64 * grid.pixel()});
  Thickening thickening(grid, settings.width, settings.tolerance);
  for_each_flat(scene, [&](const Figure& figure) { thickening.add(figure); });
  return region_of(Overlay(ClipperLib::ctUnion)(std::move(thickening).loops()), grid);
}

TROPISM_ADAPTER_BODY Region unite(const Region& a, const Region& b) {
  return detail::cutting::combined(a, b, ClipperLib::ctUnion);
}

TROPISM_ADAPTER_BODY Region intersect(const Region& a, const Region& b) {
  return detail::cutting::combined(a, b, ClipperLib::ctIntersection);
}

TROPISM_ADAPTER_BODY Region subtract(const Region& a, const Region& b) {
  return detail::cutting::combined(a, b, ClipperLib::ctDifference);
}

TROPISM_ADAPTER_BODY Region drop_specks(const Region& region, double least_area) {
  return detail::cutting::without_small(region, least_area, false);
}

TROPISM_ADAPTER_BODY Region fill_holes(const Region& region, double least_area) {
  return detail::cutting::without_small(region, least_area, true);
}

TROPISM_ADAPTER_BODY Region detail::offset_of(const Region& region, double distance,
                                              double tolerance) {
  using namespace cutting;
  require_finite("an offset's distance", distance);
  require_non_negative("tolerance", tolerance);
  if (region.loops().empty()) return {};
  if (distance == 0) return Region(region.loops());
  const detail::cutting::Grid grid(region.bounds().grown((std::max)(distance, 0.0)));
  return region_of(Overlay(ClipperLib::ctUnion)(swollen(region, distance, tolerance, grid)), grid);
}

TROPISM_ADAPTER_BODY Region detail::border_of(const Region& region, double width,
                                              double tolerance) {
  using namespace cutting;
  require_positive("a border's width", width);
  require_non_negative("tolerance", tolerance);
  if (region.loops().empty()) return {};
  const detail::cutting::Grid grid(region.bounds());
  return region_of(Overlay(ClipperLib::ctDifference)(grid.paths(region.loops()),
                                                     swollen(region, -width, tolerance, grid)),
                   grid);
}

#endif

}  // namespace tropism
