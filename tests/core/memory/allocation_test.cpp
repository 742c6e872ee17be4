// This suite is a program of its own, as it replaces operator new.

#include <atomic>
#include <cstdlib>
#include <tropism/core/world.hpp>

#include "support/helpers.hpp"

namespace allocation_test {

std::atomic<std::size_t> allocations = 0;

void* allocate(std::size_t bytes, std::size_t alignment) {
  ++allocations;
  void* memory = std::aligned_alloc(alignment, (bytes / alignment + 1) * alignment);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

/// Travels for ever, settles now and then, and is replaced by a child.
struct Mayfly : tp::IAgent<Mayfly> {
  tp::Vec2 position;

  std::size_t interact(const auto& around) const { return around.within(2).nearest(3).count(); }

  void update(std::size_t, auto& step) {
    position += tp::Vec2(1, 0);
    if (step.age() == 1) {
      step.settle();
      if (step.now() % 2 == 0) step.wake(handle());
    }
    if (step.age() < 3) return;
    step.spawn(*this);
    step.remove();
  }
};

/// Travels in place. It spawns in every step, but only its last child lives.
struct Midge : tp::IAgent<Midge> {
  tp::Vec2 position;

  void update(auto& turn) {
    position += tp::Vec2(0, turn.any_within(2) ? 1 : 2);
    const tp::Handle<Midge> child = turn.spawn(*this);
    turn.remove(turn.age() < 3 ? child : handle());
  }
};

TEST_CASE("steady steps allocate nothing, so a long run with births and deaths holds flat memory") {
  const auto [count, threads, steps] =
      GENERATE(table<int, std::size_t, std::uint64_t>({{3, 1, 1'000'000}, {400, 3, 200}}));
  tp::World<Mayfly, Midge> world(threaded({.cell_size = 2}, threads));
  for (int i = 0; i < count; ++i) world.add(Mayfly{.position = {i % 20, i / 20}});
  world.add(Midge{.position = {0, 0}});
  const auto wake_all = [](auto& own) {
    for (const Mayfly& fly : own.all()) own.wake(fly.handle());
  };
  world.run(400, wake_all);
  const std::size_t before = allocations;
  world.run(steps, wake_all);
  const std::size_t after = allocations;
  CHECK((before > 0 && after == before));
  CHECK(world.count() == static_cast<std::size_t>(count) + 1);
  CHECK(world.all().begin()->serial() > steps / 4);
}

}  // namespace allocation_test

void* operator new(std::size_t bytes) { return allocation_test::allocate(bytes, 16); }
void* operator new(std::size_t bytes, const std::nothrow_t&) noexcept {
  return allocation_test::allocate(bytes, 16);
}
void* operator new(std::size_t bytes, std::align_val_t alignment) {
  return allocation_test::allocate(bytes, static_cast<std::size_t>(alignment));
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::align_val_t) noexcept {
  std::free(memory);
}
[[gnu::noinline]] void operator delete(void* memory, std::size_t, std::align_val_t) noexcept {
  std::free(memory);
}
