// An automaton whose cells are boids: an infection spreads through a flock.

#include <iostream>
#include <tropism/app.hpp>
#include <tropism/automata/moving.hpp>
#include <tropism/behaviors/boids.hpp>

namespace tp = tropism;

using Health = tp::Contagion::State;

struct Bird : tp::IVehicle<Bird, tp::Weighted<tp::Separate, tp::Align, tp::Cohere>> {
  struct Settings : IVehicle::Settings {
    tp::Contagion rule = {.infection = 0.02, .recovery = 0.025};
    double radius = 70;

    void validate() const {
      IVehicle::Settings::validate();
      rule.validate();
      tp::require_positive("radius", radius);
    }

    void fields(auto& field) {
      IVehicle::Settings::fields(field);
      field("rule", rule);
      field("radius", radius);
    }
  };

  Health state = Health::susceptible;

  std::pair<tp::Vec2, Health> interact(const auto& around) const {
    const Settings& settings = around.settings();
    return {IVehicle::interact(around),
            tp::next_state(settings.rule, *this, around, settings.radius)};
  }

  void update(const std::pair<tp::Vec2, Health>& learned, auto& step) {
    IVehicle::update(learned.first, step);
    state = learned.second;
  }

  tp::Colour colour(const Settings&) const { return tp::Contagion::colour(state); }

  void fields(auto& field) {
    IVehicle::fields(field);
    field("state", state);
  }
};

void tally(const tp::World<Bird>& world, const auto& note) {
  std::size_t counts[3] = {};
  for (const Bird& bird : world.all()) ++counts[static_cast<int>(bird.state)];
  note("susceptible", counts[0]);
  note("infected", counts[1]);
  note("recovered", counts[2]);
}

int main(int argc, char** argv) {
  Bird::Settings settings;
  settings.size = 18;
  std::size_t count = 2000;

  tp::App app("contagion", "An infection spreading through a flock.", {.steps = 100});
  app.option("--count", count, "Birds; the first five are infected", tp::Footprint::of<Bird>());
  app.option("--radius", settings.radius, "Within which it passes");
  app.option("--infection", settings.rule.infection, "Its chance, per neighbour and step");
  app.option("--recovery", settings.rule.recovery, "Its chance in each step");
  app.option("--relapse", settings.rule.relapse, "The chance in each step of losing immunity");

  const auto make_world = [&] {
    tp::require_positive("count", static_cast<double>(count));
    const tp::Vec2 size = tp::Vec2(39, 26) * std::sqrt(static_cast<double>(count));
    tp::World<Bird> world(app.world({.cell_size = 50, .space = tp::torus(size[0], size[1])}),
                          settings);
    for (std::size_t i = 0; i < count; ++i) {
      Bird bird;
      bird.position = i < 5 ? size / 2 : world.random().point_in(tp::Box2{{0, 0}, size});
      bird.velocity = world.random().direction();
      if (i < 5) bird.state = Health::infected;
      world.add(bird);
    }
    return world;
  };
  const auto report = [](const auto& world) {
    tally(world, [](const char* name, std::size_t n) { std::cout << name << ": " << n << '\n'; });
  };
  return app.run(argc, argv, make_world, report,
                 [](const auto& world, const tp::Plot& plot) { tally(world, plot); });
}
