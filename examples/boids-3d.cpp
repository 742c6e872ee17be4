// Boids with peripheral vision, in a tank with floating rocks.

#include <tropism/app.hpp>
#include <tropism/behaviors/steering.hpp>

namespace tp = tropism;

using Rock = tp::Obstacle<3>;
using Flock = tp::Weighted<tp::Separate, tp::Align, tp::Cohere, tp::Cruise, tp::AvoidWalls>;
using Fish = tp::Vehicle3<tp::Priority<tp::AvoidInView<Rock>, Flock>, tp::Tail>;

int main(int argc, char** argv) {
  Fish::Settings settings{.max_force = 0.15, .size = 16};
  auto& steering = settings.steering;
  steering.get<tp::AvoidWalls>() = {.strength = 900, .range = 150};
  steering.get<tp::Tail>() = {.points = 10, .every = 4, .width = 0.8};
  std::size_t count = 2500;
  std::size_t rocks = 16;
  double view = 135;

  tp::App app("boids-3d", "A flock in a tank, among obstacles.", {.steps = 200});
  app.option("--count", count, "Boids", tp::Footprint::of<Fish>());
  app.option("--rocks", rocks, "Obstacles", tp::Footprint::of<Rock>());
  app.option("--view", view, "How far to either side they see their mates, in degrees", 0, 180);
  app.option("--tail", steering.get<tp::Tail>().points, "The points in each tail; 0 shows none");

  return app.run(argc, argv, [&] {
    tp::require_positive("count", static_cast<double>(count));
    steering.get<tp::Separate>().view = tp::radians(view);
    steering.get<tp::Align>().view = tp::radians(view);
    steering.get<tp::Cohere>().view = tp::radians(view);
    tp::World<Fish, Rock, tp::Scenery<Fish>> world(
        app.world({.cell_size = 50, .space = tp::tank(1200, 900, 600)}), settings);
    const tp::Box3 tank{{0, 0, 0}, {1200, 900, 600}};
    world.add(tp::Scenery<Fish>());
    for (std::size_t i = 0; i < rocks; ++i) {
      const tp::Vec3 centre = world.random().point_in(tank.grown(-170));
      world.add(Rock(centre, world.random().uniform(20, 50)));
    }
    for (std::size_t i = 0; i < count; ++i) {
      // Any that draw a place by a rock start in the clear water at one end.
      tp::Vec3 position = world.random().point_in(tank.grown(-40));
      const tp::Box3 room = tp::Box3{position, position}.grown(15);
      if (world.at(position).overlapping(tp::kind<Rock>, room).any()) position.x() = 60;
      world.add(Fish(position, world.random().direction<3>()));
    }
    return world;
  });
}
