#pragma once
// Link tropism::drawings.
// Needs: libpolyclipping-dev libpugixml-dev

#include <tropism/adapters/detail/linkage.hpp>
#include <tropism/adapters/floor_plan.hpp>
#include <tropism/adapters/read_region.hpp>

#if !defined(TROPISM_LINKS_DRAWINGS)
#include <tropism/adapters/detail/drawings/plan_reader.hpp>
#endif

namespace tropism {

/// The building that an SVG or DXF file shows, in metres. Every line is a wall, whatever
/// `reading.walls` is. Its `note` is told of each guess.
FloorPlan read_floor_plan(const FilePath& path, const DrawingSettings& reading = {},
                          const FloorPlanSettings& settings = {});

#if !defined(TROPISM_LINKS_DRAWINGS)

TROPISM_ADAPTER_BODY FloorPlan read_floor_plan(const FilePath& path, const DrawingSettings& reading,
                                               const FloorPlanSettings& settings) {
  const std::string bytes = detail::read_whole_file(path.string(), reading.max_bytes);
  return detail::drawings::PlanReader(path.string(), bytes, reading).read(settings);
}

#endif

}  // namespace tropism
