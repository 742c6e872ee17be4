// Vehicles set off round a ring, arrive at a target, and flee a threat on the way.
// On a live page, the target follows the pointer.

#include <tropism/app.hpp>
#include <tropism/behaviors/steering.hpp>

namespace tp = tropism;

int main(int argc, char** argv) {
  using Seeker = tp::Vehicle<tp::Arrive, tp::Flee, tp::Trail>;
  Seeker::Settings settings{
      .max_force = 0.03,
      .size = 14,
      .steering = {tp::Arrive{.target = {90, 40}, .slowing_radius = 320},
                   tp::Flee{.threat = {-170, -60}, .range = 120, .weight = 1.2}, tp::Trail{}}};
  std::size_t count = 140;

  tp::App app("seek", "Seek, arrive and flee. On a live page, the target follows the pointer.",
              {.steps = 480});
  app.option("--count", count, "Vehicles", tp::Footprint::of<Seeker>());
  app.option("--max-force", settings.max_force, "With more, they turn more sharply");
  app.option("--mass", settings.mass, "The heavier swing wider");
  app.option("--time-step", settings.time_step, "The time that a step takes");
  app.option("--slowing-radius", settings.steering.get<tp::Arrive>().slowing_radius,
             "Where they start to brake");
  app.option("--fear", settings.steering.get<tp::Flee>().range, "The range of the threat");

  using World = tp::World<Seeker, tp::Scenery<Seeker>>;
  app.on_pointer<World>([](World& world, const tp::Pointer& pointer) {
    world.settings().steering.get<tp::Arrive>().target = tp::Vec2(pointer.place.head<2>());
  });

  return app.run(argc, argv, [&] {
    tp::require_positive("count", static_cast<double>(count));
    World world(app.world(), settings);
    const double first = world.random().uniform(0, 2 * tp::pi);
    for (std::size_t i = 0; i < count; ++i) {
      const double angle = first + 2 * tp::pi * static_cast<double>(i) / static_cast<double>(count);
      const tp::Vec2 out = tp::rotated(tp::Vec2(1, 0), angle);
      world.add(Seeker(out * 450, tp::rotated(out, tp::radians(70)) * 3));
    }
    world.add(tp::Scenery<Seeker>());
    return world;
  });
}
