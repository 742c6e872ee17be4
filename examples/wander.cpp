// Each vehicle seeks a point that drifts round a circle ahead of it.

#include <tropism/behaviors/steering.hpp>

#include "support/example.hpp"

int main(int argc, char** argv) {
  using Wanderer = tp::Vehicle<tp::Wander, tp::Trail>;
  Wanderer::Settings settings{.max_speed = 2, .max_force = 0.2, .size = 20};
  auto& wander = settings.steering.get<tp::Wander>();
  wander = {.distance = 200, .radius = 5, .jitter = 0.35};
  std::size_t count = 120;

  Example example("wander", "Wandering, from one spot.", {.steps = 350});
  example.option("--count", count, "Vehicles", Room::of<Wanderer>());
  example.option("--distance", wander.distance, "How far ahead the circle is");
  example.option("--radius", wander.radius, "Of the circle; larger turns tighter");
  example.option("--jitter", wander.jitter, "How fast the point drifts");

  return example.run(argc, argv, [&] {
    tp::require_positive("count", static_cast<double>(count));
    tp::World<Wanderer> world(example.world(), settings);
    for (std::size_t i = 0; i < count; ++i) world.add(Wanderer({0, 0}, world.random().direction()));
    return world;
  });
}
