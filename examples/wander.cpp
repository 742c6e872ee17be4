// Each vehicle seeks a point that drifts round a circle ahead of it.

#include <tropism/app.hpp>
#include <tropism/behaviors/steering.hpp>

namespace tp = tropism;

int main(int argc, char** argv) {
  using Wanderer = tp::Vehicle<tp::Wander, tp::Trail>;
  Wanderer::Settings settings{.max_speed = 2, .max_force = 0.2, .size = 20};
  auto& wander = settings.steering.get<tp::Wander>();
  wander = {.distance = 200, .radius = 5, .jitter = 0.35};
  std::size_t count = 120;

  tp::App app("wander", "Wandering, from one spot.", {.steps = 350, .pauses = true});
  app.option("--count", count, "Vehicles", tp::Footprint::of<Wanderer>());
  app.option("--distance", wander.distance, "How far ahead the circle is");
  app.option("--radius", wander.radius, "Of the circle; larger turns tighter");
  app.option("--jitter", wander.jitter, "How fast the point drifts");

  return app.run(argc, argv, [&] {
    tp::require_positive("count", static_cast<double>(count));
    tp::World<Wanderer> world(app.world(), settings);
    for (std::size_t i = 0; i < count; ++i) world.add(Wanderer({0, 0}, world.random().direction()));
    return world;
  });
}
