#include <tropism/behaviors/filling.hpp>

#include "use.hpp"

namespace api {

inline void packing(const tp::Region& site, const tp::Mesh& solid, tp::Random& random) {
  const tp::Varying<2> radius = [](auto p) { return 1 + p[0]; };
  are<double>(radius({0, 0}), tp::Varying<3>(2)({0, 0, 0}));
  const tp::PackSettings<2> settings{.radius = radius, .gap = 1, .margin = 1, .max_count = 9};
  are<std::vector<tp::Sphere<2>>>(tp::pack_circles(site, random, settings),
                                  tp::pack_circles(site, random, {.radius = 3, .gap = 2}));
  are<std::vector<tp::Sphere<3>>>(tp::pack_spheres(solid, random, {.radius = 0.5}));
}

inline void scattering(const tp::Region& site, const tp::Mesh& solid, tp::Random& random) {
  const tp::ScatterSettings<2> settings{.spacing = 1, .margin = 1, .max_count = 9};
  are<std::vector<tp::Vec2>>(tp::scatter_in(site, random, settings));
  are<std::vector<tp::Vec3>>(tp::scatter_in(solid, random, {.spacing = 1}),
                             tp::scatter_on(solid, random, {.spacing = 1}));
}

inline void colonies(const tp::Mesh& solid, const std::vector<tp::Vec3>& points) {
  const tp::ColonySettings<tp::Mesh> settings{.place = solid,
                                              .on_surface = true,
                                              .step = 1,
                                              .kill_distance = 1,
                                              .influence = 9,
                                              .exact_within = 5};
  const tp::VeinSettings veins{.tip_radius = 1, .exponent = 2, .thin = {}, .thick = {}};
  check(settings, veins);
  using Colony = tp::Colony<tp::Mesh, float>;
  tp::ColonyWorld<tp::Mesh, float> world({}, settings, veins);
  Colony::populate(world, points);
  Colony::populate(world, points, {Colony::Point(0, 0, 0)});
  Colony::attract(world, points);
  Colony::attract(world, points, true);
  const Colony::Shared& shared = world.shared();
  are<std::size_t>(shared.attractors_left());
  tp::Vein<3, float>::thicken(world);
  const Colony::Node vein = tp::Vein<3, float>{.position = {0, 0, 0}, .parent = {}, .radius = 1};
  use(world.find(vein.parent), tp::Vein<>(), tp::Colony<tp::Region>());
}

}  // namespace api
