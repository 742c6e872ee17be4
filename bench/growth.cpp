// The growth behaviours on one thread: beside all-pairs loops, beside iGeo's recorded times, and as
// they grow.

#include <array>

#include "../tests/support/all_pairs.hpp"
#include "../tests/support/growth_scenes.hpp"
#include "support/table.hpp"

namespace tp = tropism;
using scenes::grown;
using scenes::java;
using scenes::populated;

namespace {

using Twig = tp::Branch<>;
using Ball = tp::PackedSphere<>;
using Count = std::function<std::size_t(int steps)>;

/// The segments that have been through a step.
std::size_t segments_in(auto&& world) { return world.count() - world.count_awake(); }

void beside_all_pairs(const std::string& name, const std::array<int, 3>& sizes, const Count& ours,
                      const Count& theirs) {
  for (const int size : sizes) {
    const std::size_t count = ours(size);
    const std::string id = name + "/" + std::to_string(size);
    bench::measure(id, [=] { return bench::seconds_of([&] { ours(size); }); });
    bench::measure(
        id + "/all-pairs",
        [=] {
          return bench::seconds_of(
              [&] { bench::check(theirs(size) == count, id + ": the counts differ"); });
        },
        1);
    bench::ratio(name + ", " + std::to_string(count) + " shapes: all pairs / ours",
                 id + "/all-pairs", id);
  }
}

void beside_igeo(const std::string& name, double igeo_seconds, int share,
                 const std::function<void()>& run) {
  bench::measure(
      "igeo/" + name, [=] { return bench::seconds_of(run); }, 9);
  bench::milliseconds(name + ", against 1/" + std::to_string(share) + " of iGeo's time",
                      "igeo/" + name, bench::at_most(1000 * igeo_seconds / share));
}

double seconds_per_segment(tp::Rng rng, std::size_t segments) {
  tp::World<Twig> world(
      {.cell_size = 2, .seed = rng == tp::Rng::java ? 1U : 3U, .rng = rng, .threads = 1});
  world.add(Twig{.position = {2, 0}});
  const double seconds = bench::seconds_of(
      [&] { world.run(10000, [=](auto& own) { return own.count() < segments; }); });
  bench::check(world.count() >= segments, "the growth died out");
  return seconds / static_cast<double>(world.count());
}

/// Radii from 1 to 100, with as much volume in each octave.
double mixed_spheres_step_seconds() {
  tp::World<Ball> world({.cell_size = 4, .threads = 1}, Ball::Settings{.offspring = {.age = 1000}});
  for (int i = 0; i < 100'000; ++i) {
    const double radius =
        i < 3 ? 100 : std::min(100.0, std::cbrt(1 / (1 - world.random().uniform())));
    world.add(Ball{.position = all_pairs::in_cube(world.random(), 230), .radius = radius});
  }
  return bench::seconds_of([&] { world.run(5); }) / 5;
}

}  // namespace

void bench::declare_benchmarks() {
  for (const tp::Rng rng : {tp::Rng::counter, tp::Rng::java}) {
    const std::string name = rng == tp::Rng::java ? "java" : "counter";
    measure(
        "long/" + name, [rng] { return seconds_per_segment(rng, 2'500'000); }, 3);
    measure("short/" + name, [rng] { return seconds_per_segment(rng, 250'000); });
    ratio("branch-random, for each segment: 2.5M / 250,000, " + name + " stream", "long/" + name,
          "short/" + name, at_most(1.3));
  }

  using Exact = scenes::Vein<tp::ExactIntersection>;
  beside_igeo("branch-hex", 2.1, 100, [] { grown<tp::Branch<tp::HexTurns>>(java(1, 2), 120); });
  beside_igeo("branch-random", 2.4, 100, [] { grown<Twig>(java(1, 2), 250); });
  beside_igeo("branch-3d", 2.6, 100, [] { grown<tp::Branch<tp::SpatialTurns>>(java(1, 2), 150); });
  beside_igeo("crossing-tolerant", 51, 500,
              [] { grown<scenes::Vein<tp::TolerantIntersection>>(java(1, 1), 250); });
  beside_igeo("crossing-exact", 65, 500, [] { grown<Exact>(java(1, 1), 250); });
  beside_igeo("rect-shrinking", 7.8, 25, [] { populated<tp::ShrinkingRect<>>(java(1, 20), 500); });

  beside_all_pairs(
      "branch-random", {60, 150, 400},
      [](int steps) { return segments_in(grown<Twig>(java(1, 2), steps)); },
      [](int steps) { return all_pairs::clearance(all_pairs::Turns::random, 1, steps).size(); });
  beside_all_pairs(
      "crossing-exact", {40, 80, 160},
      [](int steps) { return segments_in(grown<Exact>(java(1, 1), steps)); },
      [](int steps) { return all_pairs::crossing<tp::ExactIntersection>(1, steps).size(); });
  const auto spread = [](int count) { return 25 * std::cbrt(count); };
  beside_all_pairs(
      "sphere-packing", {50, 500, 5000},
      [=](int count) {
        return populated<Ball>(java(1, 40), 12,
                               {.count = static_cast<std::size_t>(count), .spread = spread(count)})
            .count();
      },
      [=](int count) {
        return all_pairs::spheres(1, 12, static_cast<std::size_t>(count), spread(count)).size();
      });
  beside_all_pairs(
      "rect-shrinking", {30, 120, 500},
      [](int steps) { return populated<tp::ShrinkingRect<>>(java(1, 20), steps).count(); },
      [](int steps) { return all_pairs::rectangles(1, steps).size(); });
  beside_all_pairs(
      "automaton-1d", {100, 300, 1000},
      [](int steps) {
        return populated<tp::AutomatonCell<>>({.cell_size = 20, .threads = 1}, steps).mark_count();
      },
      all_pairs::automaton);

  measure("mixed-spheres", mixed_spheres_step_seconds, 3);
  milliseconds("A step of 100,000 spheres with radii from 1 to 100", "mixed-spheres");
}
