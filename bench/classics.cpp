// Schelling and predator-prey against plain-array loops for the same rules, on one thread. Each
// time is the median over 100 seeds of a whole run, setting up included, at its best of four.

#include <benchmark/benchmark.h>

#include <cmath>
#include <memory>

#include "support/plain_models.hpp"
#include "support/table.hpp"

namespace tp = tropism;

namespace {

constexpr std::size_t seeds = 100;
constexpr int schelling_steps = 20, meadow_steps = 100;

/// Runs a model from a seed, and returns a figure by which two versions of it can be compared.
using Model = std::function<std::size_t(std::uint64_t seed)>;

tp::World<tp::Resident> run_schelling(const tp::SchellingSettings& rule, std::uint64_t seed) {
  tp::World<tp::Resident> world({.seed = seed, .threads = 1}, rule);
  tp::Resident::populate(world);
  world.run(schelling_steps);
  return world;
}

std::size_t run_meadow(const tp::PredatorPreySettings& rule, std::uint64_t seed) {
  tp::PredatorPreyWorld world({.seed = seed, .threads = 1}, rule);
  tp::populate_meadow(world);
  std::size_t turns = 0;
  for (int step = 0; step < meadow_steps; ++step) {
    turns += world.count() - 1;
    world.step();
  }
  return turns;
}

std::size_t run_plain_meadow(const tp::PredatorPreySettings& rule, std::uint64_t seed) {
  bench::PlainMeadow meadow(rule, seed);
  for (int step = 0; step < meadow_steps; ++step) meadow.step();
  return meadow.turns;
}

/// Each call runs every seed once more, and gives the median of the seeds' best times so far.
std::function<double()> median_over_seeds(const Model& model) {
  const auto best = std::make_shared<std::vector<double>>(seeds, tp::infinity);
  return [=] {
    for (std::size_t i = 0; i < seeds; ++i) {
      const double time = bench::seconds_of([&] { benchmark::DoNotOptimize(model(i + 1)); });
      (*best)[i] = std::fmin((*best)[i], time);
    }
    std::vector<double> times = *best;
    std::sort(times.begin(), times.end());
    return (times[seeds / 2 - 1] + times[seeds / 2]) / 2;
  };
}

/// The two draw different random numbers, so they agree only on average.
void compare_outcomes(const std::string& label, const Model& ours, const Model& plain,
                      std::uint64_t runs) {
  bench::quantity(label + ", ours / plain", "x", [=] {
    double own = 0, other = 0;
    for (std::uint64_t seed = 1; seed <= runs; ++seed) {
      own += static_cast<double>(ours(seed));
      other += static_cast<double>(plain(seed));
    }
    bench::check(std::abs(own / other - 1) < 0.05, label + " differs from the plain loop's");
    return own / other;
  });
}

void compare_times(const std::string& name, const Model& ours, const Model& plain,
                   double milliseconds) {
  bench::measure(name + "/ours", median_over_seeds(ours), 4);
  bench::measure(name + "/plain", median_over_seeds(plain), 4);
  bench::milliseconds(name, name + "/ours", bench::at_most(milliseconds));
  bench::ratio("  ours / plain arrays", name + "/ours", name + "/plain", bench::at_most(1.5));
}

void schelling(const std::string& name, const tp::SchellingSettings& rule, double milliseconds) {
  const Model plain = [=](auto seed) {
    return bench::plain_schelling(rule, seed, schelling_steps);
  };
  compare_times(
      name, [=](auto seed) { return run_schelling(rule, seed).count(); }, plain, milliseconds);
  compare_outcomes(
      "  content residents",
      [=](auto seed) { return tp::schelling_census(run_schelling(rule, seed)).content; }, plain,
      10);
}

void predator_prey(const std::string& name, const tp::PredatorPreySettings& rule,
                   double milliseconds, bool is_large) {
  const Model ours = [=](auto seed) { return run_meadow(rule, seed); };
  const Model plain = [=](auto seed) { return run_plain_meadow(rule, seed); };
  compare_times(name, ours, plain, milliseconds);
  compare_outcomes("  animals' turns", ours, plain, is_large ? 10 : 500);
}

}  // namespace

void bench::declare_benchmarks() {
  schelling("Schelling, small", {}, 0.25);
  schelling("Schelling, large", tp::SchellingSettings::large(), 4.8);
  predator_prey("Predator-prey, small", {}, 1, false);
  predator_prey("Predator-prey, large", tp::PredatorPreySettings::large(), 36.7, true);
}
