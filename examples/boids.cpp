// A flock, from three steering policies that share one pass over the neighbours.

#include <algorithm>
#include <tropism/app.hpp>
#include <tropism/behaviors/boids.hpp>

namespace tp = tropism;

int main(int argc, char** argv) {
  using Boid = tp::Vehicle<tp::Separate, tp::Align, tp::Cohere>;
  Boid::Settings settings{.size = 16};
  auto& separate = settings.steering.get<tp::Separate>();
  auto& align = settings.steering.get<tp::Align>();
  auto& cohere = settings.steering.get<tp::Cohere>();
  std::size_t count = 1200;
  double width = 1800;
  double height = 1200;

  tp::App app("boids", "Separation, alignment and cohesion.", {.steps = 400});
  app.option("--count", count, "Boids", tp::Footprint::of<Boid>());
  app.option("--separation", separate.weight, "How hard they steer away from close mates");
  app.option("--alignment", align.weight, "How hard they steer to their mates' heading");
  app.option("--cohesion", cohere.weight, "How hard they steer to their mates' centre");
  app.option("--separation-radius", separate.radius, "Mates within this are too close");
  app.option("--alignment-radius", align.radius, "They align with mates within this");
  app.option("--cohesion-radius", cohere.radius, "They gather with mates within this");
  app.option("--max-speed", settings.max_speed, "The farthest that one flies in a step");
  app.option("--max-force", settings.max_force, "With more, they turn more sharply");
  app.option("--width", width, "Of the space, which wraps round");
  app.option("--height", height, "Of the space");

  return app.run(argc, argv, [&] {
    settings.validate();
    tp::require_positive("count", static_cast<double>(count));
    tp::require_positive("width", width);
    tp::require_positive("height", height);
    const double range = std::max({separate.radius, align.radius, cohere.radius});
    tp::World<Boid> world(app.world({.cell_size = range, .space = tp::torus(width, height)}),
                          settings);
    for (std::size_t i = 0; i < count; ++i) {
      const tp::Vec2 position = world.random().point_in(tp::Box2{{0, 0}, {width, height}});
      world.add(Boid(position, world.random().direction()));
    }
    return world;
  });
}
