// Whole steps of the flocking model, on one thread unless a row says otherwise.

#include <sys/resource.h>

#include <tropism/behaviors/boids.hpp>
#include <tropism/models/flocking.hpp>

#include "support/points.hpp"

namespace tp = tropism;

namespace {

constexpr int steps = 20;

/// The rule as a user would first write it.
struct PlainBird : tp::IAgent<PlainBird> {
  tp::Vec2 position, velocity;

  tp::Vec2 interact(const auto& around) const {
    tp::Vec2 change(0, 0);
    int count = 0;
    around.within(5).for_each(
        [&](const PlainBird& other, const tp::Vec2& offset, double distance2) {
          change += 0.03 * offset + 0.05 * other.velocity;
          if (distance2 < 1) change -= 0.015 * offset;
          ++count;
        });
    return change / std::max(count, 1);
  }

  void update(const tp::Vec2& change, auto&) {
    velocity = tp::unit(velocity + change);
    position += velocity;
  }
};

/// At the density of a million birds on a side of 2000.
tp::FlockingSettings flock_of(std::size_t count) {
  return {.count = count, .extent = 2 * std::sqrt(static_cast<double>(count))};
}

enum class Setting { torus, open, open_with_outlier };

/// The mean of the first 20 steps, whose first sorts the birds from a random order.
double step_seconds(std::size_t count, const tp::WorldSettings& base,
                    Setting setting = Setting::torus) {
  const tp::FlockingSettings flock = flock_of(count);
  tp::WorldSettings settings = flock.world(base);
  if (setting != Setting::torus) settings.space = {};
  tp::World<tp::Bird<>> world(settings, flock);
  tp::Bird<>::populate(world);
  if (setting == Setting::open_with_outlier)
    world.add(tp::Bird<>{.position = {1e12, 1e12}, .velocity = {1, 0}});
  return bench::seconds_of([&] { world.run(steps); }) / steps;
}

double plain_step_seconds() {
  tp::World<PlainBird> world(flock_of(1'000'000).world({.threads = 1}));
  for (int i = 0; i < 1'000'000; ++i) {
    const tp::Vec2 position = world.random().point_in(tp::Box2{{0, 0}, {2000, 2000}});
    world.add(PlainBird{.position = position, .velocity = world.random().direction()});
  }
  return bench::seconds_of([&] { world.run(steps); }) / steps;
}

/// With 20 mates each, like the birds.
double boid_step_seconds() {
  tp::World<tp::Boid> world({.cell_size = 50, .space = tp::torus(20'000, 20'000), .threads = 1});
  for (int i = 0; i < 1'000'000; ++i) {
    const tp::Vec2 position = world.random().point_in(tp::Box2{{0, 0}, {20'000, 20'000}});
    world.add(tp::Boid(position, world.random().direction() * 3));
  }
  return bench::seconds_of([&] { world.run(steps); }) / steps;
}

/// The share of a step that is spent outside the tasks, when it is split for eight threads.
double serial_percent() {
  double in_tasks = 0;
  const auto one_by_one = [&](std::size_t count, tp::Task task) {
    for (std::size_t i = 0; i < count; ++i) in_tasks += bench::seconds_of([&] { task(i); });
  };
  const double whole = steps * step_seconds(1'000'000, {.threads = 8, .executor = one_by_one});
  return 100 * (1 - in_tasks / whole);
}

/// The median of 100 seeds, with the set-up, as in the ABM Frameworks Comparison.
double shuffled_seconds(const tp::FlockingSettings& flock) {
  using Bird = tp::Bird<tp::Order::shuffled>;
  std::vector<double> times;
  for (std::uint64_t seed = 1; seed <= 100; ++seed) {
    times.push_back(bench::seconds_of([&] {
      tp::World<Bird> world(flock.world({.seed = seed, .threads = 1}), flock);
      Bird::populate(world);
      world.run(100);
    }));
  }
  std::sort(times.begin(), times.end());
  return times[times.size() / 2];
}

/// The whole process's peak, so it must be measured first.
double peak_bytes_per_bird() {
  step_seconds(1'000'000, {});
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<double>(usage.ru_maxrss) * 1024 / 1e6;
}

const std::vector<tp::Vec2>& square() {
  static const auto points = bench::uniform_points<2, double>(1'000'000, 2000);
  return points;
}

}  // namespace

void bench::declare_benchmarks() {
  quantity("1M birds: peak memory for each", " B", peak_bytes_per_bird, at_most(165));
  quantity("  the serial share of a step", "%", serial_percent, at_most(3));
  quantity("  neighbours each at the start, the same as nanoflann's", "",
           [] { return check_same_neighbours(square(), 5.0); });
  measure("flock/nanoflann", [] { return nanoflann_seconds(square(), 5.0); });
  for (const tp::Kernel kernel : {tp::Kernel::avx512, tp::Kernel::avx2, tp::Kernel::vector128}) {
    if (!tp::is_available(kernel)) continue;
    const std::string name = tp::name_of(kernel);
    measure("flock/" + name,
            [kernel] { return step_seconds(1'000'000, {.threads = 1, .kernel = kernel}); });
    ratio("  nanoflann's search / our whole step, " + name, "flock/nanoflann", "flock/" + name,
          kernel == tp::best_kernel() ? at_least(12) : Target{});
  }
  const std::string usual = std::string("flock/") + tp::name_of(tp::best_kernel());

  measure("flock/lambda", plain_step_seconds);
  ratio("  nanoflann's search / the step as a plain lambda", "flock/nanoflann", "flock/lambda",
        at_least(8));
  measure("flock/boid", boid_step_seconds);
  ratio("  nanoflann's search / the step of as many tp::Boid", "flock/nanoflann", "flock/boid",
        at_least(8));
  measure("flock/two", [] { return step_seconds(1'000'000, {.threads = 2}); });
  ratio("  one thread / two", usual, "flock/two", at_least(1.75));
  measure(
      "flock/10M", [] { return step_seconds(10'000'000, {.threads = 1}) / 10; }, 2);
  ratio("  10M birds / 1M, for each million", "flock/10M", usual, at_most(1.2));
  measure(
      "flock/open", [] { return step_seconds(1'000'000, {.threads = 1}, Setting::open); }, 3);
  ratio("  unbounded / periodic", "flock/open", usual, at_most(1.5));
  measure(
      "flock/outlier",
      [] { return step_seconds(1'000'000, {.threads = 1}, Setting::open_with_outlier); }, 3);
  ratio("  unbounded with an outlier at 1e12 / periodic", "flock/outlier", usual, at_most(1.5));

  measure(
      "shuffled/small", [] { return shuffled_seconds({.count = 200, .extent = 100, .radius = 5}); },
      3);
  ratio("nanoflann's search / 100 shuffled steps of 200 birds", "flock/nanoflann", "shuffled/small",
        at_least(333));
  measure(
      "shuffled/large",
      [] { return shuffled_seconds({.count = 400, .extent = 150, .radius = 15}); }, 3);
  ratio("  the same of 400 birds with radius 15", "flock/nanoflann", "shuffled/large",
        at_least(98));
}
