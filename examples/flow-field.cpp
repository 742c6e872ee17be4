// Vehicles carried by a grid of directions, which is sampled from a few crossing waves.

#include <tropism/app.hpp>
#include <tropism/behaviors/steering.hpp>

namespace tp = tropism;

int main(int argc, char** argv) {
  using Mote = tp::Vehicle<tp::FollowFlow<>, tp::Trail>;
  Mote::Settings settings{.max_speed = 5, .max_force = 1, .size = 10};
  auto& flow = settings.steering.get<tp::FollowFlow<>>();
  flow.lookahead = 0.5;
  const tp::Box2 area{{0, 0}, {1500, 1000}};
  std::size_t count = 1100;
  int columns = 45;
  double wavelength = 650;

  tp::App app("flow-field", "Following a flow field.", {.steps = 50, .pauses = true});
  app.option("--count", count, "Vehicles", tp::Footprint::of<Mote>());
  app.option("--columns", columns, "Of the grid");
  app.option("--wavelength", wavelength, "The size of the eddies");
  app.option("--max-force", settings.max_force, "With less, they skid across the flow");
  app.option("--lookahead", flow.lookahead, "How many steps ahead they read the flow");

  return app.run(argc, argv, [&] {
    tp::require_positive("count", static_cast<double>(count));
    tp::require_positive("wavelength", wavelength);
    tp::require_between("columns", columns, 1, 2000);
    const tp::WorldSettings base = app.world({.space = tp::torus(1500, 1000)});
    // Each wave fits the torus a whole number of times, and flows along its crests.
    const auto waves = [&](const tp::Vec2& point) {
      tp::Random random(base.seed);
      tp::Vec2 sum(0.3, 0);
      for (int wave = 0; wave < 7; ++wave) {
        const tp::Vec2 wish = random.direction().cwiseProduct(area.high) / wavelength;
        const tp::Vec2 across(std::round(wish.x()) / 1500, std::round(wish.y()) / 1000);
        const double phase = tp::dot(point, across) + random.uniform();
        sum += tp::unit(tp::Vec2(-across.y(), across.x())) * tp::sine(2 * tp::pi * phase);
      }
      return sum;
    };
    flow.field = tp::FlowGrid(area, {columns, (2 * columns + 2) / 3}, waves);

    tp::World<Mote, tp::Scenery<Mote>> world(base, settings);
    world.add(tp::Scenery<Mote>());
    for (std::size_t i = 0; i < count; ++i) {
      const tp::Vec2 position = world.random().point_in(area);
      world.add(Mote(position, tp::with_length(flow.field(position), settings.max_speed)));
    }
    return world;
  });
}
