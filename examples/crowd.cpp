// A crowd is path following plus separation. The road is a closed curve, sampled.

#include <tropism/app.hpp>
#include <tropism/behaviors/steering.hpp>

namespace tp = tropism;

int main(int argc, char** argv) {
  using Walker = tp::Vehicle<tp::Crowd, tp::Tail>;
  Walker::Settings settings{.max_speed = 2, .max_force = 0.2, .size = 13};
  auto& road = settings.steering.get<tp::FollowPath>();
  auto& separate = settings.steering.get<tp::Separate>();
  const auto curve = [](double t) {
    const double reach = 1 + 0.27 * tp::sine(6 * tp::pi * t) + 0.08 * tp::cosine(10 * tp::pi * t);
    return tp::Vec2(520 * reach * tp::cosine(2 * tp::pi * t),
                    350 * reach * tp::sine(2 * tp::pi * t));
  };
  road = {.path = tp::Path::sampled(curve, 240, tp::Path::Ends::closed),
          .radius = 45,
          .lookahead = 22,
          .lead = 45};
  separate = {.radius = 22, .weight = 0.7};
  std::size_t count = 550;

  tp::App app("crowd", "Path following and separation.", {.steps = 600});
  app.option("--count", count, "Walkers", tp::Footprint::of<Walker>());
  app.option("--road-radius", road.radius, "Half its width");
  app.option("--lookahead", road.lookahead, "How many steps ahead they check for leaving the road");
  app.option("--lead", road.lead, "How far along the road they aim; negative goes back");
  app.slider("--lead", -100, 200);
  app.option("--separation", separate.weight, "How hard they steer away from each other");
  app.option("--separation-radius", separate.radius, "Others within this are too close");

  return app.run(argc, argv, [&] {
    settings.validate();
    tp::require_positive("count", static_cast<double>(count));
    tp::World<Walker, tp::Scenery<Walker>> world(app.world({.cell_size = separate.radius}),
                                                 settings);
    world.add(tp::Scenery<Walker>());
    for (std::size_t i = 0; i < count; ++i) {
      const tp::Vec2 position = world.random().point_in(tp::Box2{{-650, -450}, {650, 450}});
      world.add(Walker(position, world.random().direction()));
    }
    return world;
  });
}
