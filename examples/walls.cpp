// One kind hugs the shore of an island. The other glides round a tank, turned by its walls.

#include <tropism/app.hpp>
#include <tropism/behaviors/steering.hpp>

namespace tp = tropism;

using Hugger = tp::Vehicle<tp::HugWall, tp::Trail>;
using Glider = tp::Vehicle<tp::AvoidWalls, tp::Trail>;

int main(int argc, char** argv) {
  Hugger::Settings huggers{.max_force = 0.15, .size = 20};
  auto& hug = huggers.steering.get<tp::HugWall>();
  const std::vector<tp::Coordinates> shore = {{130, 150}, {340, 130}, {400, 260},
                                              {520, 150}, {640, 260}, {600, 530},
                                              {420, 570}, {320, 440}, {140, 500}};
  hug = {.wall = tp::Path(shore, tp::Path::Ends::closed), .offset = 30};
  Glider::Settings gliders{.max_force = 0.2, .size = 20};
  auto& avoid = gliders.steering.get<tp::AvoidWalls>();
  avoid = {.strength = 300, .keep_speed = true};
  avoid.tank = tp::Space{tp::walled(900, 1600), tp::walled(0, 700)};
  std::size_t count = 60;

  tp::App app("walls", "Hugging a wall, and avoiding walls.", {.steps = 240, .pauses = true});
  app.option("--count", count, "Of each kind", tp::Footprint::of<Hugger, Glider>());
  app.option("--offset", hug.offset, "How far the huggers keep from the shore");
  app.option("--lookahead", hug.lookahead, "How many steps ahead the huggers look");
  app.option("--strength", avoid.strength, "How hard the tank's walls turn the gliders");

  return app.run(argc, argv, [&] {
    tp::require_positive("count", static_cast<double>(count));
    tp::World<Glider, Hugger, tp::Scenery<Glider>, tp::Scenery<Hugger>> world(app.world(), huggers,
                                                                              gliders);
    const double first = world.random().uniform();
    for (std::size_t i = 0; i < count; ++i) {
      const double share = (first + static_cast<double>(i)) / static_cast<double>(count);
      const tp::Vec2 out = tp::rotated(tp::Vec2(1, 0), 2 * tp::pi * share);
      world.add(Hugger(tp::Vec2(385, 350) + out * 410, tp::rotated(out, 2) * 3));
      world.add(Glider({1250, 350}, out * 3));
    }
    world.add(tp::Scenery<Glider>());
    world.add(tp::Scenery<Hugger>());
    return world;
  });
}
