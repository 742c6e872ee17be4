// The 7 nearest of each of a million points, against nanoflann, on one thread. Both sides build.

#include <benchmark/benchmark.h>

#include <tropism/core/world.hpp>

#include "support/points.hpp"

namespace tp = tropism;

namespace {

constexpr std::size_t population = 1'000'000, wanted = 7;

/// Those of the benchmarks of radius queries on the same even points. Clusters get no others.
template <int Dim>
constexpr double cell_size = Dim == 2 ? 5 : 2;

/// A hundred Gaussian clusters, each a thousandth of the side wide, in random order.
template <int Dim, class Scalar>
std::vector<tp::Vec<Dim, Scalar>> clustered_points(Scalar side) {
  const auto centres = bench::uniform_points<Dim>(100, side);
  tp::Random random(2);
  std::vector<tp::Vec<Dim, Scalar>> points(population);
  for (auto& point : points) {
    point = centres[random.below(centres.size())];
    for (Scalar& x : point) x += side * static_cast<Scalar>(random.normal(0, 0.0005));
  }
  return points;
}

template <int Dim, class Scalar>
void check_same_nearest(const std::vector<tp::Vec<Dim, Scalar>>& points) {
  tp::SpatialHash<tp::Vec<Dim, Scalar>> hash({.cell_size = cell_size<Dim>});
  hash.build(points);
  bench::PairDigest ours;
  hash.for_each_nearest(wanted, [&](std::uint32_t asker, const auto& found) {
    for (const auto& next : found)
      ours.add(asker, std::bit_cast<std::uint64_t>(double{next.distance2}) >> 16);
  });
  bench::check(ours == bench::nanoflann_nearest<Dim>(points[0].data(), population, wanted, true),
               "nanoflann finds other distances");
}

template <int Dim, class Scalar>
double hash_seconds(const std::vector<tp::Vec<Dim, Scalar>>& points) {
  return bench::seconds_of([&] {
    tp::SpatialHash<tp::Vec<Dim, Scalar>> hash({.cell_size = cell_size<Dim>});
    hash.build(points);
    hash.for_each_nearest(wanted, [](std::uint32_t, const auto& found) {
      benchmark::DoNotOptimize(found.indices());
    });
  });
}

template <int Dim, class Scalar>
struct Asker : tp::IAgent<Asker<Dim, Scalar>, Dim, Scalar> {
  tp::Vec<Dim, Scalar> position;
  Scalar room2 = 0;

  Scalar interact(const auto& around) const { return around.nearest(wanted)[wanted - 1].distance2; }
  void update(Scalar distance2, auto&) { room2 = distance2; }
};

/// The mean of the first three steps. Each builds afresh, and the first sorts from a random order.
template <int Dim, class Scalar>
double step_seconds(const std::vector<tp::Vec<Dim, Scalar>>& points) {
  tp::World<Asker<Dim, Scalar>> world({.cell_size = cell_size<Dim>, .threads = 1});
  for (const auto& point : points) world.add(Asker<Dim, Scalar>{.position = point});
  return bench::seconds_of([&] { world.run(3); }) / 3;
}

template <int Dim, class Scalar>
void compare(const std::string& name, std::vector<tp::Vec<Dim, Scalar>> given, double target) {
  const auto points = std::make_shared<const decltype(given)>(std::move(given));
  const auto peer = [points] {
    return bench::seconds_of([&] {
      const auto pairs =
          bench::nanoflann_nearest<Dim>((*points)[0].data(), population, wanted, false);
      bench::check(pairs.count == population * wanted, "nanoflann found too few");
    });
  };
  const auto hash = [points, is_checked = false]() mutable {
    if (!std::exchange(is_checked, true)) check_same_nearest(*points);
    return hash_seconds(*points);
  };
  bench::measure(name + "/nanoflann", peer, 3);
  bench::measure(name + "/hash", hash, 3);
  bench::measure(
      name + "/world", [points] { return step_seconds(*points); }, 3);
  bench::ratio("The 7 nearest of 1M, " + name + ": nanoflann / the hash", name + "/nanoflann",
               name + "/hash", bench::at_least(target));
  bench::ratio("  nanoflann / a whole step of as many agents", name + "/nanoflann", name + "/world",
               bench::at_least(target));
}

}  // namespace

void bench::declare_benchmarks() {
  compare("even, 3D float", uniform_points<3, float>(population, 100), 3);
  compare("even, 2D double", uniform_points<2, double>(population, 2000), 3);
  compare("clustered, 3D float", clustered_points<3, float>(100), 1);
  compare("clustered, 2D double", clustered_points<2, double>(2000), 1);
}
