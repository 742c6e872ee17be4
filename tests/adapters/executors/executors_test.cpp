// Needs: libtbb-dev

#include <tropism/models/flocking.hpp>

#if defined(HAS_TBB)
#include <tropism/adapters/tbb.hpp>
#endif
#if defined(_OPENMP)
#include <tropism/adapters/openmp.hpp>
#endif

#include "support/helpers.hpp"

namespace executors_test {

std::uint64_t flocking_hash(const tp::WorldSettings& given) {
  const tp::FlockingSettings settings{.count = 5000, .extent = 150};
  tp::World<tp::Bird<>> world(settings.world(given), settings);
  tp::Bird<>::populate(world);
  world.run(12);
  return world.hash();
}

TEST_CASE("every executor gives the hash of one thread") {
  std::vector<tp::Executor> executors = {[](std::size_t count, tp::Task task) {
    while (count > 0) task(--count);
  }};
#if defined(HAS_TBB)
  executors.emplace_back(tp::TbbExecutor());
#endif
#if defined(_OPENMP)
  executors.emplace_back(tp::OpenMpExecutor());
#endif
  const std::uint64_t expected = flocking_hash({.threads = 1});
  for (const tp::Executor& executor : executors) {
    std::vector<int> calls(1000);
    executor(calls.size(), [&](std::size_t index) { ++calls[index]; });
    CHECK(calls == std::vector<int>(1000, 1));
    CHECK(flocking_hash(threaded({.executor = executor}, 3)) == expected);
  }
}

}  // namespace executors_test
