#include <tropism/geometry/mesh.hpp>
#include <tropism/geometry/region.hpp>

#include "use.hpp"

namespace api {

inline void thick_and_open_shapes(const tp::Vec2& a, const std::vector<tp::Vec3f>& corners) {
  const tp::Tube<2> tube = tp::Tube{a, a, 1, 0.5};
  const tp::Polyline<3, float> polyline = tp::Polyline{corners};
  use(tube.a, tube.b, polyline.vertices);
  are<double>(tube.radius_a, tube.radius_b);
  static_assert(tp::Shape<tp::Tube<3, float>> && tp::Shape<tp::Polyline<2>>);
  static_assert(tp::Shape<tp::Region> && tp::Shape<tp::Mesh>);
  are<bool>(tp::Style().outlined().is_filled);
}

inline void figures_of_places(const tp::Region& region, const tp::Mesh& mesh) {
  const auto visit = [](const tp::Figure& figure, const tp::FigureOrigin&) {
    are<double>(figure.end_radius);
    are<bool>(figure.is_of_solid);
    are<std::span<const std::uint32_t>>(figure.loop_ends);
  };
  region.for_each_figure(visit);
  mesh.for_each_figure(visit);
  are<tp::Scene>(region, mesh);
  static_assert(tp::Form::tube == tp::Form{7} && tp::Form::polyline == tp::Form{8} &&
                tp::Form::region == tp::Form{9} && tp::Form::facet == tp::Form{10});
}

}  // namespace api
