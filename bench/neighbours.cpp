// The spatial hash alone, against nanoflann, on one thread.

#include <benchmark/benchmark.h>

#include "support/points.hpp"

namespace tp = tropism;

namespace {

const std::vector<tp::Vec3f>& cube() {
  static const auto points = bench::uniform_points<3, float>(1'000'000, 100);
  return points;
}

double list_neighbours(tp::Kernel kernel) {
  const auto& points = cube();
  return bench::seconds_of([&] {
    tp::SpatialHash<tp::Vec3f> hash({.cell_size = 2, .kernel = kernel});
    hash.build(points);
    hash.for_each_neighbourhood(
        2, [](std::uint32_t, const auto& found) { benchmark::DoNotOptimize(found.indices()); });
  });
}

}  // namespace

void bench::declare_benchmarks() {
  quantity("1M float points in 3D: neighbours each, the same as nanoflann's", "",
           [] { return check_same_neighbours(cube(), 2.F); });
  measure(
      "cube/nanoflann", [] { return nanoflann_seconds(cube(), 2.F); }, 3);
  for (const tp::Kernel kernel :
       {tp::Kernel::avx512, tp::Kernel::avx2, tp::Kernel::vector128, tp::Kernel::scalar}) {
    if (!tp::is_available(kernel)) continue;
    const std::string name = tp::name_of(kernel);
    measure("cube/" + name, [kernel] { return list_neighbours(kernel); });
    ratio("  build and list them: nanoflann / ours, " + name, "cube/nanoflann", "cube/" + name,
          kernel == tp::best_kernel() ? at_least(15) : Target{});
  }
}
