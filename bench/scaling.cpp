// The time for each bird of a flocking step, as the flock grows at one density. It also draws
// build/scaling.svg, the plot in docs/performance.md.

#include <tropism/io/chart.hpp>
#include <tropism/models/flocking.hpp>

#include "support/table.hpp"

namespace tp = tropism;

namespace {

/// The best of several runs of the first 20 steps.
double nanoseconds_per_bird(double count, std::size_t threads) {
  const tp::FlockingSettings flock{.count = static_cast<std::size_t>(count),
                                   .extent = 2 * std::sqrt(count)};
  double best = tp::infinity;
  for (int run = 0; run < (count < 2e5 ? 15 : count < 2e6 ? 3 : 1); ++run) {
    tp::World<tp::Bird<>> world(flock.world({.threads = threads}), flock);
    tp::Bird<>::populate(world);
    best = std::fmin(best, bench::seconds_of([&] { world.run(20); }));
  }
  return 1e9 * best / 20 / count;
}

}  // namespace

void bench::declare_benchmarks() {
  tp::Chart chart{"A flocking step", "birds, as a power of ten", "nanoseconds for each bird"};
  chart.series = {tp::Series("one thread"), tp::Series("two threads")};
  for (int power = 2; power <= 7; ++power) {
    for (const std::size_t threads : {1U, 2U}) {
      const double time = nanoseconds_per_bird(std::pow(10, power), threads);
      chart.series[threads - 1].add(power, time);
      quantity("Each of 1e" + std::to_string(power) + " birds, " + chart.series[threads - 1].name,
               " ns", [time] { return time; });
    }
  }
  tp::write_chart(PROJECT_FOLDER "/build/scaling.svg", chart);
}
