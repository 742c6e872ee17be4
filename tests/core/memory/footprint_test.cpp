// What a world holds on the heap. It needs glibc's count, which the sanitizers do not keep.

#include <tropism/core/world.hpp>

#include "support/helpers.hpp"

#if defined(__GLIBC__) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
#if __GLIBC_PREREQ(2, 33)
#include <malloc.h>

namespace footprint_test {

struct Sleeper : tp::IAgent<Sleeper> {
  tp::Vec2 position;
  bool wakes_all;

  void interact(const auto&) const {}
  void update(auto& step) {
    step.settle();
    if (wakes_all) step.wake(tp::Box2{{0, 0}, {1e6, 1e6}});
  }
};

/// After a step and a query. Buffers never shrink, so it covers the step's busiest moment.
std::size_t bytes_for_each(std::size_t count, bool wakes_all) {
  const auto held = [] { return mallinfo2().uordblks + mallinfo2().hblkhd; };
  const std::size_t before = held();
  tp::World<Sleeper> world({.threads = 1});
  for (std::size_t i = 0; i < count; ++i)
    world.add(Sleeper{{}, world.random().point_in(tp::Box2{{0, 0}, {1e6, 1e6}}), wakes_all});
  world.step();
  CHECK(world.count_awake() == (wakes_all ? count : 0));
  CHECK(world.at({0, 0}).any_within(2e6));
  return (held() - before) / count;
}

TEST_CASE("memory follows the agents, not the calls that wake them") {
  CHECK(bytes_for_each(1500, true) < 1000);  // a note for each agent of each call would take 6,000
}

TEST_CASE("a lone settled agent does not pay for a whole tile") {
  CHECK(bytes_for_each(16'000, false) < 400);  // spare capacity included
}

}  // namespace footprint_test
#endif
#endif
