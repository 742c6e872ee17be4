// Whole steps on a GPU, by the wall clock. The targets are for an H100.

#include <algorithm>
#include <tropism/behaviors/boids.hpp>
#include <tropism/behaviors/branching.hpp>
#include <tropism/gpu/world.hpp>
#include <tropism/models/flocking.hpp>

#include "support/row.hpp"

namespace tp = tropism;

namespace {

constexpr int million = 1'000'000, steps = 100;

/// The Circles model: others repel within half the radius, and attract beyond it.
struct Circle : tp::IAgent<Circle, 3, float> {
  static constexpr float radius = 2;
  Vec position;

  TROPISM_DEVICE Vec interact(const auto& around) const {
    const auto others = around.within(radius);
    Vec sum = Vec::Zero();
    others.for_each([&](const Circle&, const Vec& offset, float distance2) {
      const float distance = std::sqrt(distance2);
      const auto pull = static_cast<float>(0.05 * tp::sine(distance * (-2 * tp::pi / radius)));
      if (distance > 0) sum += offset * (pull / distance);
    });
    return others.any() ? Vec(sum / static_cast<float>(others.count())) : sum;
  }

  TROPISM_DEVICE void update(const Vec& move, auto&) { position += move; }
};

tp::World<Circle> circles() {
  tp::World<Circle> world({.cell_size = Circle::radius});
  for (int i = 0; i < million; ++i)
    world.add(Circle{{}, world.random().point_in(tp::Box<3, float>{{0, 0, 0}, {100, 100, 100}})});
  return world;
}

/// At the density of a million on a side of 2000.
tp::World<tp::Bird<>> birds(std::size_t count, bool has_outlier = false) {
  const tp::FlockingSettings flock{.count = count,
                                   .extent = 2 * std::sqrt(static_cast<double>(count))};
  tp::WorldSettings settings = flock.world();
  if (has_outlier) settings.space = {};
  tp::World<tp::Bird<>> world(settings, flock);
  tp::Bird<>::populate(world);
  if (has_outlier) world.add(tp::Bird<>{{}, {1e12, 1e12}, {1, 0}});
  return world;
}

/// With 20 mates each at the start.
tp::World<tp::Boid> boids() {
  constexpr double side = 19'800;
  tp::World<tp::Boid> world({.cell_size = 50, .space = tp::torus(side, side)});
  for (int i = 0; i < million; ++i) {
    const tp::Vec2 position = world.random().point_in(tp::Box2{{0, 0}, {side, side}});
    world.add(tp::Boid(position, world.random().direction()));
  }
  return world;
}

tp::World<tp::Branch<>> seedling() {
  tp::World<tp::Branch<>> world({.cell_size = 2, .seed = 3});
  world.add(tp::Branch<>{{}, {0, 0}, {2, 0}});
  return world;
}

/// The mean of `count` steps, after a first that sends the members. `reference` takes them too.
template <class Kind>
double step_seconds(tp::World<Kind> start, int count = steps,
                    tp::World<Kind>* reference = nullptr) {
  tp::GpuWorld<Kind> world(std::move(start));
  world.step();
  const double seconds = bench::seconds_of([&] { world.run(static_cast<std::uint64_t>(count)); });
  if (reference != nullptr) {
    reference->run(world.now());
    bench::check(world.hash() == reference->hash(), "the GPU's hash is not the CPU's");
  }
  return seconds / count;
}

/// The best of three runs, the first of which is held to the CPU's hash.
double checked_step_seconds(const auto& make, int count = steps) {
  auto reference = make();
  const double first = step_seconds(make(), count, &reference);
  return std::min({first, step_seconds(make(), count), step_seconds(make(), count)});
}

double print_step(const std::string& label, const auto& make, bench::Target target = {}) {
  const double seconds = checked_step_seconds(make);
  bench::print_row(label, "", seconds * 1e3, " ms", target);
  return seconds;
}

}  // namespace

int main() try {
  cudaDeviceProp device{};
  cudaGetDeviceProperties(&device, 0);
  std::fprintf(stderr, "On %s\n", device.name);

  const double flock = print_step(
      "GPU: a step of 1M birds", [] { return birds(million); }, bench::at_most(1));
  print_step("  unbounded, with an outlier at 1e12", [] { return birds(million, true); });
  print_step("  1,000 birds", [] { return birds(1000); });
  if (device.totalGlobalMem > std::size_t{30} << 30) {
    const double each = step_seconds(birds(100 * million)) / 100;
    bench::print_row("  100M birds / 1M, for each million",
                     bench::time_text(each) + " / " + bench::time_text(flock), each / flock, "x",
                     bench::at_most(1.5));
  }
  print_step("GPU: a step of 1M circles", circles, bench::at_most(2));
  print_step("GPU: a step of 1M boids", boids);
  bench::print_row("GPU: 1,000 steps of branching", "", checked_step_seconds(seedling, 1000) * 1e6,
                   " ms");
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "benchmark failed: %s\n", error.what());
  return 1;
}
