// What does not depend on the time step, and a time step of 0.

#include <tropism/io/checkpoint.hpp>
#include <tropism/physics/link.hpp>
#include <tropism/physics/spring.hpp>

#include "support/helpers.hpp"

namespace time_step_test {

using Particle = tp::ViscousParticle<>;
using Spring = tp::Spring<Particle>;
using World = tp::World<Particle, Spring>;

void run_for(World& world, double time) {
  world.run(static_cast<std::uint64_t>(std::llround(time / world.settings().time_step)));
}

/// Beads of mass 2 in a line below a locked one, 1 apart. Returns the last.
tp::Handle<Particle> hang(World& world, int count, double stiffness) {
  Particle hook({0, 0});
  hook.locked = true;
  auto last = world.add(hook);
  for (int i = 1; i <= count; ++i) {
    const auto next = world.add(Particle({0, -i}, 2));
    world.add(Spring(std::exchange(last, next), next, 1).elastic(stiffness));
  }
  return last;
}

TEST_CASE("With drag_rate, a falling particle has the exact speed at any time step") {
  const double time_step = GENERATE(2.0, 0.25, 1.0 / 60, 1e-4), rate = 0.7;
  World world({},
              Particle::Settings{.gravity = {0, -10}, .time_step = time_step, .drag_rate = rate});
  Particle thrown({0, 0});
  thrown.velocity = {3, 0};
  const auto handle = world.add(thrown);
  run_for(world, 2);
  const double left = std::exp(-rate * 2);
  CHECK(close_to(world.find(handle)->velocity, tp::Vec2(3 * left, -10 * (1 - left) / rate), 1e-9));
}

TEST_CASE("Settings that derive from ParticleSettings take their values in the released order") {
  const tp::GraphSettings<> settings{{tp::Vec2(0, 0), 0.1, 1}, 5, 20};
  const auto& [gravity, drag, time_step] = static_cast<const tp::ParticleSettings<>&>(settings);
  CHECK((gravity.isZero() && drag == 0.1 && time_step == 1 && settings.range == 20));
}

TEST_CASE("An elastic chain sags by Hooke's law, at any time step and with any more relaxations") {
  const double time_step = GENERATE(0.25, 1.0 / 30, 1.0 / 240);
  World world({}, Particle::Settings{.gravity = {0, -10}, .time_step = time_step, .drag_rate = 3},
              tp::SpringSettings{.relaxations = GENERATE(40, 100)});
  const auto last = hang(world, 3, 50);
  run_for(world, 15);
  CHECK(world.find(last)->position[1] == Approx(-3 - (3 + 2 + 1) * 2 * 10 / 50.0).margin(1e-6));
}

TEST_CASE("An elastic spring swings with the period of its mass and stiffness") {
  const double time_step = GENERATE(0.01, 0.001);
  World world({}, Particle::Settings{.time_step = time_step});
  const auto bob = hang(world, 1, 2 * tp::pi * tp::pi);  // a period of 2
  world.edit(bob)->position[1] = -1.5;
  run_for(world, 0.5);
  CHECK(world.find(bob)->position[1] == Approx(-1).margin(time_step));
  run_for(world, 0.5);
  CHECK(world.find(bob)->position[1] == Approx(-0.5).margin(3 * time_step));
}

TEST_CASE("An elastic spring is stable however stiff, and keeps its other rules") {
  const auto gap_after = [](double gap, const auto& make) {
    World world;
    const auto a = world.add(Particle({0, 0})), b = world.add(Particle({gap, 0}));
    world.add(make(Spring(a, b, 4)));
    world.step();
    return world.find(b)->position[0] - world.find(a)->position[0];
  };
  // One implicit step leaves 1 / (1 + 2k) of the stretch.
  CHECK(gap_after(10, [](const Spring& own) { return own.elastic(1); }) == Approx(6));
  CHECK(gap_after(10, [](const Spring& own) { return own.elastic(1e308); }) == Approx(4));
  CHECK(gap_after(10, [](const Spring& own) { return own.elastic(0); }) == 10);
  const auto pushing = [](const Spring& own) { return own.elastic(1).minimum_distance(); };
  CHECK(gap_after(10, pushing) == 10);
  CHECK(gap_after(1, pushing) == Approx(3));
  CHECK(gap_after(10, [](const Spring& own) { return own.elastic(1).constrained(0.01); }) ==
        Approx(9.6));
  CHECK_THROWS_WITH(gap_after(1, [](const Spring& own) { return own.elastic(-1); }),
                    mentions("stiffness"));
  CHECK_THROWS_WITH(Particle::Settings{.drag_rate = -1}.validate(), mentions("drag_rate"));
  CHECK_THROWS_WITH(Particle::Settings{.time_step = -1}.validate(), mentions("time_step"));
}

TEST_CASE("Paused steps leave no trace in particles on springs and links") {
  const auto ends = [](std::uint64_t pause) {
    tp::World<Particle, Spring, tp::Link<Particle>> world(
        {.space = tp::tank(9, 9)},
        Particle::Settings{.gravity = {0, -1}, .drag = 0.1, .drag_rate = 0.1});
    const auto a = world.add(Particle({1, 3})), b = world.add(Particle({2, 8})),
               c = world.add(Particle({7, 5}));
    world.add(Spring(a, b, 2));
    world.add(Spring(b, c, 2).elastic(3));
    world.add(tp::Link<Particle>(a, c, 2, 0.1));
    std::vector<tp::Vec2> states;
    for (int i = 0; i < 12; ++i) {
      world.settings().time_step = 0.5;
      world.step();
      world.settings().time_step = 0;
      world.run(pause);
      for (const Particle& own : world.all())
        states.insert(states.end(), {own.position, own.velocity});
    }
    return states;
  };
  CHECK((ends(3) == ends(0)));
}

TEST_CASE("Checkpoints and snapshots keep the new settings, and an older checkpoint opens whole") {
  using Plain = tp::Particle<>;
  auto old =
      tp::load_checkpoint<tp::World<Plain, tp::Spring<Plain>>>(data_file("springs-1.checkpoint"));
  CHECK(old.hash() == 0xec5799614f1e5bea);  // as the release that wrote it has them
  old.run(40);
  CHECK(old.hash() == 0x26b4fb635b9acd50);

  World world({}, Particle::Settings{.gravity = {1, -1}, .time_step = 0.1, .drag_rate = 0.5});
  hang(world, 3, 7);
  world.run(5);
  World loaded = tp::load_checkpoint<World>(tp::checkpoint_bytes(world));
  tp::Snapshot snapshot;
  world.save(snapshot);
  world.step();
  world.restore(snapshot);
  world.run(20), loaded.run(20);
  CHECK(loaded.hash() == world.hash());
  loaded.edit(*loaded.all(tp::kind<Spring>).begin()).stiffness = 8;
  CHECK(loaded.hash() != world.hash());
}

}  // namespace time_step_test
