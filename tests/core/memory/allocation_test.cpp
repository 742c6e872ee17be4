// This suite is a program of its own, as it replaces operator new.

#include <atomic>
#include <cstdlib>
#include <deque>
#include <tropism/core/world.hpp>

#include "core/pond.hpp"
#include "support/helpers.hpp"

namespace allocation_test {

std::atomic<std::size_t> allocations = 0;
std::size_t failing = 0;  ///< the number of the allocation that fails

void* allocate(std::size_t bytes, std::size_t alignment) {
  if (++allocations == failing) throw std::bad_alloc();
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

TEST_CASE("once warm, saving and restoring allocate nothing") {
  pond::World world = pond::make(400);
  tp::Snapshot start, ring;
  world.run(20);
  world.save(start);
  std::size_t made = 0;
  for (int round = 0; round < 3; ++round) {
    world.step();
    const std::size_t before = allocations;
    world.save(ring);
    world.restore(start);
    if (round > 0) made += allocations - before;
  }
  CHECK(made == 0);
  CHECK((world.count_links() > 0 && world.count_sleeping() > 0 && world.mark_count() > 0));
}

/// Moving it allocates. It settles, wakes others, breeds, draws and dies.
struct Snail : tp::IAgent<Snail> {
  tp::Vec2 position;
  std::deque<int> trail = {1, 2, 3};

  bool interact(const auto& around) const { return around.within(1).any(); }
  void update(bool, auto& step) {
    const auto turn = (serial() + step.now()) % 4;
    if (turn == 0) step.settle();
    if (turn == 1) step.wake(tp::Box2{position, position + tp::Vec2(3, 0)});
    if (turn == 2) step.spawn(Snail{.position = position - tp::Vec2(1.5, 0)}), step.draw(position);
    if (turn == 3) step.remove();
  }
};

TEST_CASE("whichever allocation of a step fails, the members are whole and the world goes on") {
  std::size_t nth = 1;
  for (bool threw = true; threw; ++nth) {
    tp::World<Snail, Midge> world({.threads = 1});
    for (int i = 0; i < 20; ++i) world.add(Snail{.position = {i, 0}});
    for (int i = 0; i < 3; ++i) world.add(Midge{.position = {i, 0}});
    threw = false;
    failing = allocations + nth;
    try {
      world.run(4);
    } catch (const std::bad_alloc&) {
      threw = true;
    }
    failing = 0;
    INFO("allocation " << nth);
    for (int again = 0; again < 2; ++again, world.step()) {
      std::size_t whole = 0;
      for (const Snail& snail : world.all()) whole += snail.trail.size() == 3 ? 1U : 0U;
      REQUIRE(whole == world.count(tp::kind<Snail>));
      REQUIRE(world.at({0, 0}).within(99).count() == whole);
      REQUIRE(world.at({0, 0}).within(tp::kind<Midge>, 99).count() == world.count() - whole);
    }
  }
  CHECK(nth > 100);
}

/// Enough of these are moved into cell order, which empties the originals.
struct Hoarder : tp::IAgent<Hoarder> {
  tp::Vec2 position;
  std::vector<int> hoard = {1, 2, 3};

  void interact(const auto& around) const { around.any_within(1); }
};

TEST_CASE("if memory runs out in the middle of a sort, no member is left behind") {
  std::size_t nth = 1;
  for (bool threw = true; threw; ++nth) {
    tp::World<Hoarder> world({.threads = 1});
    for (int i = 0; i < 4000; ++i)  // sorting the crowd on the last spot allocates
      world.add(Hoarder{.position = i % 4 == 0 ? tp::Vec2(60, 50) : tp::Vec2(i % 61, i / 80)});
    failing = allocations + nth;
    try {
      world.step();
      threw = false;
    } catch (const std::bad_alloc&) {
      failing = 0;
      world.step();
    }
    failing = 0;
    std::size_t whole = 0;
    for (const Hoarder& own : world.all())
      whole += own.hoard.size() == 3 && own.serial() == whole ? 1U : 0U;
    CAPTURE(nth);
    REQUIRE((whole == 4000 && world.at({60, 50}).within(0).count() == 1000));
  }
  CHECK(nth > 10);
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
