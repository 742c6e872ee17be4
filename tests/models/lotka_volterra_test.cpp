#include <tropism/models/lotka_volterra.hpp>

#include "support/helpers.hpp"

namespace lotka_volterra_test {

using Exact = tp::LotkaVolterra<>;
using Euler = tp::LotkaVolterra<tp::ForwardEuler>;
using Equations = tp::World<Exact, Euler>;
using Agents = tp::World<tp::lotka_volterra::Prey, tp::lotka_volterra::Predator>;
using Settings = tp::LotkaVolterraSettings;

tp::Vec2 densities(const Agents& world) {
  return tp::Vec2(world.count(tp::kind<tp::lotka_volterra::Prey>),
                  world.count(tp::kind<tp::lotka_volterra::Predator>)) /
         world.settings().agents_per_unit;
}

TEST_CASE("Runge-Kutta reaches the known point and keeps the invariant; Euler drifts") {
  Equations world({}, Settings{.time_step = 0.01});
  world.add(Exact{});
  world.add(Euler{});
  double drift = 0;
  world.run(1000, [&](auto&) {
    drift = std::fmax(drift, std::abs(world.settings().invariant(world.only().densities) - 2));
  });
  CHECK(close_to(world.only().densities, tp::Vec2(1.026345, 0.909691), 1e-6));
  CHECK(drift < 1e-6);
  CHECK(world.settings().invariant(world.only(tp::kind<Euler>).densities) ==
        Approx(2.7).margin(0.05));
}

TEST_CASE("A time step of 0 is a pause") {
  Equations world({}, Settings{.time_step = 0});
  world.add(Exact{});
  world.run(3);
  CHECK(world.only().densities == tp::Vec2(1, 1));
}

TEST_CASE("A time step that overshoots is an error") {
  Equations world({}, Settings{.time_step = 1});
  world.add(Euler{});
  CHECK_THROWS_WITH(world.run(10), mentions("time_step"));
}

TEST_CASE("The mean of the agents follows the equations") {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
  constexpr std::uint64_t seeds = 1;  // twenty would take most of a minute
  constexpr double margin = 0.15;
#else
  constexpr std::uint64_t seeds = 20;
  constexpr double margin = 0.05;
#endif
  const Settings rule{.time_step = 0.002, .agents_per_unit = 5000};
  std::vector<tp::Vec2> means(500, tp::Vec2::Zero());
  for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
    Agents world({.seed = seed, .threads = 1}, rule);
    tp::populate_lotka_volterra(world);
    world.run(500, [&](auto&) { means[world.now() - 1] += densities(world) / double{seeds}; });
  }
  Equations equations({}, rule);
  equations.add(Exact{});
  double worst = 0;
  for (const tp::Vec2& mean : means) {
    equations.step();
    worst =
        std::fmax(worst, (mean.array() / equations.only().densities.array() - 1).abs().maxCoeff());
  }
  CHECK(worst < margin);
}

TEST_CASE("Without prey the predators die out; without predators the prey meet the limit") {
  const Settings rule{.time_step = 0.05, .agents_per_unit = 100};
  Agents hungry({}, rule);
  tp::populate_lotka_volterra(hungry, {0, 1});
  hungry.run(200);
  CHECK(hungry.count() == 0);

  Agents safe({.max_population = 1000}, rule);
  tp::populate_lotka_volterra(safe, {1, 0});
  CHECK_THROWS_WITH(safe.run(200), mentions("max_population"));
  CHECK_THROWS_WITH(tp::populate_lotka_volterra(hungry, {-1, 1}), mentions("number of prey"));
}

TEST_CASE("Prey and predators have the same bits on any threads") {
  const auto hash = [](std::size_t threads) {
    Agents world(threaded({}, threads), Settings{.time_step = 0.02, .agents_per_unit = 300});
    tp::populate_lotka_volterra(world);
    world.run(50);
    return world.hash();
  };
  CHECK(hash(1) == hash(3));
}

}  // namespace lotka_volterra_test
