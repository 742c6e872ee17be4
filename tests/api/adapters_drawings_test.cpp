// Needs: libpolyclipping-dev libpugixml-dev

#include "use.hpp"

#if defined(HAS_DRAWINGS)
#include <tropism/adapters/drawing_settings.hpp>
#include <tropism/adapters/floor_plan.hpp>
#include <tropism/adapters/read_floor_plan.hpp>
#include <tropism/adapters/read_paths.hpp>
#include <tropism/adapters/read_region.hpp>
#endif

namespace api {

#if defined(HAS_DRAWINGS)
inline void drawings() {
  const tp::DrawingSettings settings{.layer = "cut",
                                     .tolerance = 0.01,
                                     .gap = 0.1,
                                     .unit = 1000,
                                     .walls = true,
                                     .max_bytes = 1000,
                                     .max_points = 1000,
                                     .note = [](const std::string&) {}};
  settings.validate();
  are<tp::Region>(tp::read_region("a.svg"), tp::read_region("a.dxf", settings));
  are<std::vector<tp::Path>>(tp::read_paths("a.svg"), tp::read_paths("a.dxf", settings));
}

inline void floor_plans(tp::Random& random) {
  const tp::FloorPlanSettings settings{.exits = "doors", .solid = true};
  const tp::FloorPlan plan = tp::read_floor_plan("a.dxf", {.unit = 1000}, settings);
  are<tp::FloorPlan>(tp::read_floor_plan("a.svg"));
  are<tp::Region>(plan.site(), plan.exits());
  are<std::vector<tp::Segment2>>(plan.goals());
  are<bool>(plan.is_indoors({1, 2}));
  are<double>(plan.floor_area());
  are<std::string>(plan.summary());
  are<std::vector<tp::Vec2>>(plan.places(10, 0.2, random));
}
#endif

}  // namespace api
