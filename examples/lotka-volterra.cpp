// The Lotka-Volterra equations beside a population of agents. The picture has prey across and
// predators up: the equations' orbit closes, and the agents' wanders by chance.

#include <cstdio>
#include <tropism/app.hpp>
#include <tropism/models/lotka_volterra.hpp>

namespace tp = tropism;

using tp::lotka_volterra::Predator;
using tp::lotka_volterra::Prey;

using Equations = tp::LotkaVolterra<>;

// Draws both paths. It looks before anybody has updated, so both are at the same moment.
struct Pen : tp::IDynamics<Pen> {
  tp::Vec2 exact = tp::Vec2::Ones(), counted = tp::Vec2::Ones();

  void interact(auto& turn) {
    const tp::Vec2 exact_now = turn.only(tp::kind<Equations>).densities;
    const tp::Vec2 counted_now =
        tp::Vec2(turn.all(tp::kind<Prey>).count(), turn.all(tp::kind<Predator>).count()) /
        turn.settings(tp::kind<Equations>).agents_per_unit;
    turn.draw(tp::Segment{std::exchange(exact, exact_now), exact_now}, tp::Colour::hex(0x1d6a8a));
    turn.draw(tp::Segment{std::exchange(counted, counted_now), counted_now},
              tp::Colour::hex(0xe8873a));
  }

  void show(auto& canvas) const {
    canvas.draw(exact, {tp::Colour::hex(0x1d6a8a), 3});
    canvas.draw(counted, {tp::Colour::hex(0xe8873a), 3});
  }

  void fields(auto& field) {
    field("exact", exact);
    field("counted", counted);
  }
};

int main(int argc, char** argv) {
  tp::LotkaVolterraSettings rule{.agents_per_unit = 1000};

  tp::App app("lotka-volterra",
              "Prey (across) and predators (up), as equations (blue) and as agents (orange).",
              {.steps = 5000});
  app.option("--count", rule.agents_per_unit, "Of each kind at the start, which is one unit");
  app.option("--prey-breeding", rule.a, "a in dx/dt = ax - bxy");
  app.option("--predation", rule.b, "b in the same");
  app.option("--predator-death", rule.c, "c in dy/dt = dxy - cy");
  app.option("--predator-breeding", rule.d, "d in the same");
  app.option("--time-step", rule.time_step, "The length of a step");

  const auto make_world = [&] {
    tp::World<Equations, Prey, Predator, Pen> world(app.world(), rule);
    world.add(Equations{});
    world.add(Pen{});
    tp::populate_lotka_volterra(world);
    return world;
  };
  const auto report = [](const auto& world) {
    const tp::Vec2 exact = world.only().densities;
    const double unit = world.settings().agents_per_unit;
    std::printf("equations: %.6f %.6f\nagents: %.6f %.6f\n", exact[0], exact[1],
                static_cast<double>(world.count(tp::kind<Prey>)) / unit,
                static_cast<double>(world.count(tp::kind<Predator>)) / unit);
  };
  return app.guard(argc, argv, [&] {
    tp::require_at_least("count", rule.agents_per_unit, 1);
    tp::Footprint::of<Prey, Predator>().require("--count", rule.agents_per_unit);
    // Without predators the prey double for ever.
    app.max_population = static_cast<std::size_t>(std::fmin(1e6 + 50 * rule.agents_per_unit, 1e8));
    app.simulate(make_world, report);
  });
}
