// Whole steps of boids on one thread. Each is the mean of 10 steps from a random start.

#include <tropism/behaviors/steering.hpp>
#include <tropism/core/world.hpp>

#include "support/table.hpp"

namespace tp = tropism;

namespace {

constexpr int steps = 10;
constexpr double radius = 50;

using Rock = tp::Obstacle<3>;
using Flock = tp::Weighted<tp::Separate, tp::Align, tp::Cohere>;
using Looker = tp::Vehicle3<tp::Priority<tp::AvoidInView<Rock>, Flock>>;
using Feeler = tp::Vehicle3<tp::Priority<tp::AvoidByFeeler<Rock>, Flock>>;

/// About 20 neighbours each in a cube of side 1000. Rocks have radii from 5 to 20.
template <class Fish>
double seconds_in_3d(double view, int rocks) {
  typename Fish::Settings settings{.max_force = 0.15};
  settings.steering.template get<tp::Separate>().view = view;
  settings.steering.template get<tp::Align>().view = view;
  settings.steering.template get<tp::Cohere>().view = view;
  tp::World<Fish, Rock> world(
      {.cell_size = radius, .space = tp::torus(1000, 1000, 1000), .threads = 1}, settings);
  const tp::Box3 cube{{0, 0, 0}, {1000, 1000, 1000}};
  for (int i = 0; i < 40'000; ++i) {
    const tp::Vec3 position = world.random().point_in(cube);
    world.add(Fish(position, world.random().template direction<3>() * 3));
  }
  for (int i = 0; i < rocks; ++i) {
    const tp::Vec3 centre = world.random().point_in(cube);
    world.add(Rock(centre, world.random().uniform(5, 20)));
  }
  world.step();  // builds the indexes, which later steps only keep up
  return bench::seconds_of([&] { world.run(steps); }) / steps;
}

/// About 20 neighbours each, in the open.
std::vector<tp::Motion<2>> flock_of(std::size_t count) {
  const double side = 20 * std::sqrt(static_cast<double>(count));
  tp::Random random;
  std::vector<tp::Motion<2>> flock(count, {.max_force = 0.05});
  for (tp::Motion<2>& boid : flock) {
    boid.position = random.point_in(tp::Box2{{0, 0}, {side, side}});
    boid.velocity = random.direction() * 3;
  }
  return flock;
}

tp::World<tp::Boid> world_of(std::size_t count) {
  tp::World<tp::Boid> world({.cell_size = radius, .threads = 1});
  for (const tp::Motion<2>& boid : flock_of(count))
    world.add(tp::Boid(boid.position, boid.velocity));
  return world;
}

/// The same rules in one loop over every pair.
void step_all_pairs(std::vector<tp::Motion<2>>& flock) {
  std::vector<tp::Vec2> forces;
  forces.reserve(flock.size());
  for (const tp::Motion<2>& boid : flock) {
    tp::Vec2 push(0, 0), velocities(0, 0), offsets(0, 0);
    for (const tp::Motion<2>& other : flock) {
      const tp::Vec2 offset = other.position - boid.position;
      const double distance2 = tp::squared_length(offset);
      if (distance2 > radius * radius || &other == &boid) continue;
      if (distance2 <= 25 * 25) push -= offset / distance2;
      velocities += other.velocity;
      offsets += offset;
    }
    const auto along = [&](const tp::Vec2& wish) {
      return wish.isZero(0) ? wish : tp::capped(tp::steer_along(boid, wish), boid.max_force);
    };
    forces.emplace_back(1.5 * along(push) + along(velocities) + along(offsets));
  }
  for (std::size_t i = 0; i < flock.size(); ++i) flock[i].drive(forces[i]);
}

double hashed_seconds(std::size_t count) {
  auto world = world_of(count);
  return bench::seconds_of([&] { world.run(steps); }) / steps;
}

/// Its cost is the same in every step, so the largest flock takes only one.
double all_pairs_seconds(std::size_t count) {
  const int taken = count > 10'000 ? 1 : steps;
  auto flock = flock_of(count);
  const double seconds = bench::seconds_of([&] {
    for (int step = 0; step < taken; ++step) step_all_pairs(flock);
  });
  auto world = world_of(count);
  world.run(static_cast<std::uint64_t>(taken));
  std::size_t i = 0;
  for (const tp::Boid& boid : world.all())
    bench::check(tp::length(boid.position - flock[i++].position) < 1e-6, "the flocks differ");
  return seconds / taken;
}

}  // namespace

void bench::declare_benchmarks() {
  const double view = tp::radians(135);
  measure("3d/plain", [] { return seconds_in_3d<tp::Boid3>(tp::pi, 0); });
  milliseconds("40,000 3D boids, one step", "3d/plain");
  measure("3d/cone", [view] { return seconds_in_3d<tp::Boid3>(view, 0); });
  ratio("  with a view cone / with none", "3d/cone", "3d/plain");
  measure("3d/view", [view] { return seconds_in_3d<Looker>(view, 1000); });
  ratio("  with a view cone and 1,000 obstacles, by view / with neither", "3d/view", "3d/plain",
        at_most(3));
  measure("3d/feeler", [view] { return seconds_in_3d<Feeler>(view, 1000); });
  ratio("  with a view cone and 1,000 obstacles, by feeler / with neither", "3d/feeler", "3d/plain",
        at_most(3));

  for (const std::size_t count : {300U, 3000U, 30'000U}) {
    const std::string size = std::to_string(count);
    measure("2d/hashed/" + size, [count] { return hashed_seconds(count); });
    measure(
        "2d/all-pairs/" + size, [count] { return all_pairs_seconds(count); }, 3);
    ratio(size + " 2D boids: all pairs / the world's step", "2d/all-pairs/" + size,
          "2d/hashed/" + size);
  }
}
