// Members whose moves throw.

#include <set>
#include <tropism/core/world.hpp>

#include "support/helpers.hpp"

namespace moves_test {

/// Moves throw from the `first`th, `count` times.
struct Fuse {
  int first = -1, count = 0, moves = 0;
  std::set<const void*> alive = {};
  bool misused = false;
} fuse;

struct Blown {};

/// Knows whether it is alive, and is emptied by a move.
template <bool Assignable>
struct Cargo {
  int value;

  explicit Cargo(int given = 0) : value(given) { enter(); }
  Cargo(Cargo&& other) : value(other.value) {  // NOLINT(performance-noexcept-move-constructor)
    const int move = fuse.moves++;
    if (move >= fuse.first && move - fuse.first < fuse.count) throw Blown{};
    fuse.misused |= !fuse.alive.contains(&other);
    other.value = 0;
    enter();
  }
  Cargo& operator=(Cargo&& other) noexcept requires Assignable {
    fuse.misused |= !fuse.alive.contains(this) || !fuse.alive.contains(&other);
    value = std::exchange(other.value, 0);
    return *this;
  }
  ~Cargo() { fuse.misused |= fuse.alive.erase(this) != 1; }

  void enter() const { fuse.misused |= !fuse.alive.insert(this).second; }
};

/// Settles, wakes others, breeds and dies.
template <bool Assignable>
struct Mule : tp::IAgent<Mule<Assignable>> {
  tp::Vec2 position = {0, 0};
  Cargo<Assignable> cargo{7};

  bool interact(const auto& around) const { return around.any_within(1); }
  void update(bool, auto& step) {
    const auto turn = (this->serial() + step.now()) % 4;
    if (turn == 0) step.settle();
    if (turn == 1) step.wake(tp::Box2{position, position + tp::Vec2(3, 0)});
    if (turn == 2) step.spawn(Mule{{}, position + tp::Vec2(-1.5, 0)});
    if (turn == 3) step.remove();
  }
};

/// Fails each move of a run in turn, `count` times over. Returns how many runs lost the pool.
template <bool Assignable>
int fail_each_move(int count) {
  int losses = 0, first = 0;
  for (bool threw = true; threw; ++first) {
    INFO("move " << first);
    threw = false;
    fuse = {};
    {
      tp::World<Mule<Assignable>> world({.threads = 1});
      for (int i = 0; i < 9; ++i) world.add(Mule<Assignable>{{}, {9 - i, 0}});
      fuse.first = fuse.moves + first;
      fuse.count = count;
      try {
        world.run(3);
      } catch (const Blown&) {
        threw = true;
      } catch (const tp::Error& error) {
        threw = true;
        losses += world.count() == 0 ? 1 : 0;
        REQUIRE_THAT(error.what(), mentions("every Mule was lost"));
      }
      REQUIRE(threw == (fuse.moves > fuse.first));
      fuse.count = 0;
      for (int again = 0; again < 2; ++again) {
        std::size_t whole = 0;
        for (const auto& mule : world.all())
          whole += mule.cargo.value == 7 && world.find(mule.handle()) == &mule ? 1U : 0U;
        REQUIRE(whole == world.count());
        REQUIRE(world.at({0, 0}).within(99).count() == whole);
        const std::size_t awake = world.count_awake();
        const auto members = world.storage();
        REQUIRE(std::count_if(members.begin(), members.end(), [](const auto& mule) {
                  return !mule.is_settled();
                }) == static_cast<std::ptrdiff_t>(awake));
        world.step();
      }
    }
    REQUIRE((fuse.alive.empty() && !fuse.misused));
  }
  CHECK(first > 20);
  return losses;
}

TEST_CASE("a move that throws ends the step, and every member is still there, once") {
  CHECK(fail_each_move<true>(1) == 0);
  CHECK(fail_each_move<true>(1000) == 0);
  CHECK(fail_each_move<false>(1) == 0);
}

TEST_CASE("if a member can be neither moved nor assigned, the world says what it lost") {
  CHECK(fail_each_move<false>(1000) > 0);
}

/// Its destructor leaves it without a move, so the pool copies it.
struct Relic : tp::IDynamics<Relic> {
  std::vector<int> parts = {};
  Relic() = default;
  Relic(const Relic&) = default;
  Relic& operator=(const Relic&) = default;
  ~Relic() = default;
};

TEST_CASE("a member that is copied in place of a move keeps its identity when assigned to") {
  tp::World<Relic> world;
  const auto first = world.add(Relic());
  for (int i = 0; i < 40; ++i) world.add(Relic());
  const auto last = world.add(Relic());
  *world.edit(first) = Relic();
  CHECK(world.find(first)->handle() == first);
  world.remove(first);
  world.step();
  *world.edit(last) = Relic();
  CHECK(world.find(last)->handle() == last);
}

}  // namespace moves_test
