// Boids with peripheral vision, in a tank with floating rocks.

#include <tropism/behaviors/steering.hpp>

#include "support/example.hpp"

using Rock = tp::Obstacle<3>;
using Flock = tp::Weighted<tp::Separate, tp::Align, tp::Cohere, tp::Cruise, tp::AvoidWalls>;
using Fish = tp::Vehicle3<tp::Priority<tp::AvoidInView<Rock>, Flock>, tp::Tail>;

int main(int argc, char** argv) {
  Fish::Settings settings{.max_force = 0.15, .size = 14};
  auto& steering = settings.steering;
  steering.get<tp::AvoidWalls>() = {.strength = 900, .range = 150};
  steering.get<tp::Tail>() = {.points = 8, .every = 3, .width = 0.8};
  std::size_t count = 1500;
  std::size_t rocks = 16;
  double view = 135;

  Example example("boids-3d", "A flock in a tank, among obstacles.", {.steps = 700});
  example.option("--count", count, "Boids");
  example.option("--rocks", rocks, "Obstacles");
  example.option("--view", view, "How far to either side they see their mates, in degrees");
  example.option("--tail", steering.get<tp::Tail>().points, "Its length; 0 shows none");

  return example.run(argc, argv, [&] {
    tp::require_positive("count", static_cast<double>(count));
    tp::require_between("view", view, 0, 180);
    steering.get<tp::Separate>().view = tp::radians(view);
    steering.get<tp::Align>().view = tp::radians(view);
    steering.get<tp::Cohere>().view = tp::radians(view);
    tp::World<Fish, Rock, tp::Scenery<Fish>> world(
        example.world({.cell_size = 50, .space = tp::tank(1200, 900, 600)}), settings);
    const tp::Box3 tank{{0, 0, 0}, {1200, 900, 600}};
    world.add(tp::Scenery<Fish>());
    for (std::size_t i = 0; i < rocks; ++i) {
      const tp::Vec3 centre = world.random().point_in(tank.grown(-170));
      world.add(Rock(centre, world.random().uniform(20, 50)));
    }
    // They start in the clear water at one end.
    for (std::size_t i = 0; i < count; ++i) {
      const tp::Vec3 position = world.random().point_in(tp::Box3{{40, 50, 50}, {100, 850, 550}});
      world.add(Fish(position, world.random().direction<3>()));
    }
    return world;
  });
}
