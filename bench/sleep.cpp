// A step in which ten members are due, among few sleepers and among many.

#include <tropism/core/world.hpp>

#include "support/table.hpp"

namespace tp = tropism;

namespace {

/// Sleeps for `mean` steps on average.
struct Sleeper : tp::IAgent<Sleeper> {
  using Settings = double;
  tp::Vec2 position = {0, 0};
  std::size_t wakings = 0;

  void interact(const auto&) const {}
  void update(auto& step) {
    ++wakings;
    step.sleep_for(step.random().exponential(step.settings()));
  }
};

/// The mean over enough steps for each of a million to wake more than once.
double step_seconds(std::size_t count) {
  constexpr std::size_t due = 10, steps = 1 << 18;
  tp::World<Sleeper> world({.threads = 1}, static_cast<double>(count) / due);
  for (std::size_t i = 0; i < count; ++i) world.add(Sleeper{});
  world.run(2);
  const double seconds = bench::seconds_of([&] { world.run(steps); });
  std::size_t wakings = 0;
  for (const Sleeper& sleeper : world.all()) wakings += sleeper.wakings - 1;
  bench::check(wakings > steps * due * 98 / 100 && wakings < steps * due * 102 / 100,
               "there were not ten due in a step");
  return seconds / steps;
}

}  // namespace

void bench::declare_benchmarks() {
  measure(
      "sleep/thousand", [] { return step_seconds(1000); }, 3);
  measure(
      "sleep/million", [] { return step_seconds(1'000'000); }, 3);
  ratio("A step with 10 due, among a million sleepers / a thousand", "sleep/million",
        "sleep/thousand", at_most(3));
}
