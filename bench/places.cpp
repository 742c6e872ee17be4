// How a Region and a Mesh scale: the same shapes with ten times the edges or triangles.

#include "../tests/support/places.hpp"

#include <benchmark/benchmark.h>

#include <memory>
#include <tropism/random/random.hpp>

#include "support/table.hpp"

namespace tp = tropism;

namespace {

constexpr int queries = 100'000;

tp::Region::Lines coast(int edges) { return {places::ring({0, 0}, 50, edges, 6)}; }

/// Holes of 16 edges, in a square plate.
tp::Region::Lines perforated(int edges) {
  const auto across = static_cast<int>(std::lround(std::sqrt(edges / 16.0)));
  tp::Region::Lines loops = {places::rectangle(-1, -1, across, across)};
  for (int x = 0; x < across; ++x)
    for (int y = 0; y < across; ++y) loops.push_back(places::ring({x, y}, 0.35, 16));
  return loops;
}

places::Soup torus(int triangles) {
  const auto across = static_cast<std::uint32_t>(std::lround(std::sqrt(triangles / 6.0)));
  return places::torus(3 * across, across);
}

tp::Region build(tp::Region::Lines loops) { return tp::Region(std::move(loops)); }
tp::Mesh build(places::Soup soup) { return {std::move(soup.vertices), std::move(soup.triangles)}; }

/// The time of one query, from points in no order, anywhere in the bounds.
template <class Place>
double time_queries(const Place& place, const auto& ask) {
  tp::Random random;
  std::vector<tp::Ray<Place::dimension>> rays(queries);
  for (auto& ray : rays) ray = {random.point_in(place.bounds()), random.direction_like(ray.origin)};
  const auto all = [&] {
    for (const auto& ray : rays) benchmark::DoNotOptimize(ask(place, ray));
  };
  return bench::seconds_of(all) / queries;
}

void compare(const std::string& name, const std::string& label, auto make) {
  for (const int size : {100'000, 1'000'000}) {
    const std::string prefix = name + "/" + std::to_string(size) + "/";
    bench::measure(prefix + "build", [=] {
      auto source = make(size);
      return bench::seconds_of([&] { benchmark::DoNotOptimize(build(std::move(source))); });
    });
    const auto place = std::make_shared<decltype(build(make(size)))>(build(make(size)));
    const auto measure = [&](const std::string& query, auto ask) {
      bench::measure(prefix + query, [=] { return time_queries(*place, ask); });
    };
    measure("contains", [](const auto& own, const auto& ray) { return own.contains(ray.origin); });
    measure("nearest", [](const auto& own, const auto& ray) { return own.nearest(ray.origin); });
    measure("first_hit", [](const auto& own, const auto& ray) { return own.first_hit(ray); });
  }
  const std::string large = name + "/1000000/", small = name + "/100000/";
  bench::ratio(label + ", 1M / 100,000: build", large + "build", small + "build",
               bench::at_most(13));
  for (const std::string query : {"contains", "nearest", "first_hit"})
    bench::ratio("  " + query, large + query, small + query, bench::at_most(2));
}

}  // namespace

void bench::declare_benchmarks() {
  compare("coast", "A wavy outline's edges", coast);
  compare("plate", "A perforated plate's edges", perforated);
  compare("torus", "A torus's triangles", torus);
}
