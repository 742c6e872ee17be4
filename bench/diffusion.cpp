// Diffusion on 256 x 256 x 256 cells, and a million agents that deposit, against plain loops on
// flat arrays. Each pair must agree.

#include <memory>
#include <tropism/core/world.hpp>
#include <tropism/space/field.hpp>

#include "support/table.hpp"

namespace tp = tropism;

namespace {

constexpr int side = 256, steps = 4;
constexpr double share = 0.1, decay = 0.01;

struct Idle : tp::IDynamics<Idle> {};

template <class T>
tp::Field<3, T> speckled() {
  tp::Random random(1);
  return {{{0, 0, 0}, {side, side, side}}, {side, side, side}, [&](const tp::Vec3&) {
            return random.uniform(0, 1);
          }};
}

/// From one array to another, with closed edges and a row's ends apart so that it vectorises.
template <class T>
[[gnu::always_inline]] inline void plain_step(const T* __restrict from, T* __restrict to) {
  constexpr std::size_t n = side;
  const auto given = static_cast<T>(share * std::exp(-decay));
  const auto kept = static_cast<T>((1 - 6 * share) * std::exp(-decay));
  for (std::size_t z = 0; z < n; ++z)
    for (std::size_t y = 0; y < n; ++y) {
      const T* const row = from + (z * n + y) * n;
      const T *front = y > 0 ? row - n : row, *back = y + 1 < n ? row + n : row;
      const T *down = z > 0 ? row - n * n : row, *up = z + 1 < n ? row + n * n : row;
      const auto cell = [&](std::size_t x, std::size_t left, std::size_t right) {
        to[(z * n + y) * n + x] =
            kept * row[x] + given * (row[left] + row[right] + front[x] + back[x] + down[x] + up[x]);
      };
      cell(0, 0, 1);
      for (std::size_t x = 1; x + 1 < n; ++x) cell(x, x - 1, x + 1);
      cell(n - 1, n - 2, n - 1);
    }
}

template <class T>
TROPISM_LANE_TARGET void plain_step_with_avx2(const T* __restrict from, T* __restrict to) {
  plain_step(from, to);
}

template <class T>
double plain_seconds() {
  tp::Field<3, T> ours = speckled<T>();
  std::vector<T> now(ours.values().begin(), ours.values().end()), next = now;
  const double seconds = bench::seconds_of([&] {
    for (int step = 0; step < steps; ++step, now.swap(next))
      tp::is_available(tp::Kernel::avx2) ? plain_step_with_avx2(now.data(), next.data())
                                         : plain_step(now.data(), next.data());
  });
  for (int step = 0; step < steps; ++step) ours.diffuse({.rate = share, .decay = decay}, 1);
  for (std::size_t i = 0; i < now.size(); i += 101)
    bench::check(std::abs(now[i] - ours.values()[i]) < 1e-5F, "the plain stencil differs");
  return seconds / steps;
}

template <class T>
double diffuse_seconds(std::size_t threads, double time_step, int count) {
  tp::Field<3, T> field = speckled<T>();
  tp::World<Idle> world({.threads = threads});
  field.diffuse({.rate = share}, 1, world);
  return bench::seconds_of([&] {
           for (int step = 0; step < count; ++step)
             field.diffuse({.rate = share, .decay = decay}, time_step, world);
         }) /
         count;
}

constexpr int ants = 1'000'000, dish = 1000;
const tp::Box2 plot{{0, 0}, {dish, dish}};

struct Ant : tp::IAgent<Ant> {
  using Shared = tp::Field<2>;
  tp::Vec2 position;

  void interact(const auto&) const {}
  void update(auto& step) { step.deposit(step.shared(), position, 0.5); }
};

double deposit_seconds(std::size_t threads) {
  tp::World<Ant> world({.threads = threads}, tp::Field<2>(plot, {dish, dish}));
  for (int i = 0; i < ants; ++i) world.add(Ant{.position = world.random().point_in(plot)});
  world.run(steps);
  const double seconds = bench::seconds_of([&] { world.run(steps); });
  double total = 0;
  for (const double value : world.shared().values()) total += value;
  bench::check(total == ants * steps, "deposits were lost");
  return seconds / steps;
}

double plain_deposit_seconds() {
  tp::Random random(1);
  std::vector<tp::Vec2> places(ants);
  for (tp::Vec2& place : places) place = random.point_in(plot);
  std::vector<double> values(std::size_t{dish} * dish);
  const double seconds = bench::seconds_of([&] {
    for (int step = 0; step < steps; ++step)
      for (const tp::Vec2& place : places)
        values[static_cast<std::size_t>(place[1]) * dish + static_cast<std::size_t>(place[0])] +=
            0.5;
  });
  double total = 0;
  for (const double value : values) total += value;
  bench::check(2 * total == ants * steps, "plain deposits were lost");
  return seconds / steps;
}

}  // namespace

void bench::declare_benchmarks() {
  measure("plain", plain_seconds<double>, 3);
  measure(
      "ours", [] { return diffuse_seconds<double>(1, 1, steps); }, 3);
  ratio("Diffusion on 256^3 doubles, ours on one thread / plain stencil", "ours", "plain",
        at_most(1.5));
  measure(
      "two", [] { return diffuse_seconds<double>(2, 1, steps); }, 3);
  ratio("  on one thread / on two", "ours", "two");
  measure("plain/float", plain_seconds<float>, 3);
  measure(
      "ours/float", [] { return diffuse_seconds<float>(1, 1, steps); }, 3);
  ratio("  of floats, ours / plain stencil", "ours/float", "plain/float", at_most(1.5));
  measure(
      "long", [] { return diffuse_seconds<double>(1, 1e6, 1); }, 3);
  ratio("  a step a million times as long / a short one", "long", "ours");
  measure(
      "long/two", [] { return diffuse_seconds<double>(2, 1e6, 1); }, 3);
  ratio("  that step on one thread / on two", "long", "long/two");

  measure("deposit/plain", plain_deposit_seconds, 3);
  measure(
      "deposit", [] { return deposit_seconds(1); }, 3);
  ratio("A step of a million depositors / a plain serial loop", "deposit", "deposit/plain");
  measure(
      "deposit/two", [] { return deposit_seconds(2); }, 3);
  ratio("  on one thread / on two", "deposit", "deposit/two");
}
