// Timed sleep, against members that stay awake and count down.

#include <map>
#include <tropism/core/world.hpp>

#include "support/helpers.hpp"

namespace sleep_test {

/// Each time it is up, it draws how long to sleep, and may wake or remove its elder, breed or die.
template <class Napper, bool Polls>
struct Napping : tp::IAgent<Napper> {
  tp::Vec2 position = {0, 0};
  tp::Handle<Napper> elder = {};
  std::uint64_t history = 0, due = 0, roused_in = ~std::uint64_t{0};

  void update(auto& step) {
    if (Polls && step.now() < due) return;
    history = history * 31 + step.now();
    auto& random = step.random();
    const double steps = random.chance(0.1) ? random.uniform(0, 300) : random.uniform(0, 6);
    if (!Polls) step.sleep_for(1000);  // the last call counts
    if (!Polls) step.sleep_for(steps);
    if (roused_in != step.now()) due = step.now() + static_cast<std::uint64_t>(std::ceil(steps));
    if (random.chance(0.03)) {  // for good, unless it is woken
      if (!Polls) step.settle();
      if (roused_in != step.now()) due = ~std::uint64_t{0};
    }
    if (random.chance(0.05)) step.spawn(Napper{{{}, position + tp::Vec2(1, 0), this->handle()}});
    if (random.chance(0.02)) step.remove();
    if (random.chance(0.03)) step.remove(elder);
    if (random.chance(0.3))
      step.request([this](auto& turn) {
        if (!Polls) return turn.wake(elder);
        if (Napper* other = turn.edit(elder)) {
          other->due = std::min(other->due, turn.now() + 1);
          other->roused_in = turn.now();
        }
      });
  }
};

template <bool Polls>
struct InPlace : Napping<InPlace<Polls>, Polls> {};

template <bool Polls>
struct Parallel : Napping<Parallel<Polls>, Polls> {
  void interact(const auto& around) const { (void)around.any_within(1); }
};

template <class Kind>
auto histories(std::size_t threads) {
  tp::World<Kind> world(threaded({.seed = 4}, threads));
  tp::Handle<Kind> last;
  for (int i = 0; i < 300; ++i) last = world.add(Kind{{{}, {i % 17, i % 5}, last}});
  world.run(400);
  std::map<std::uint64_t, std::uint64_t> by_key;
  for (const Kind& member : world.all()) by_key[member.key()] = member.history;
  return by_key;
}

TEST_CASE("sleepers act in just the steps in which pollers would") {
  const auto parallel = histories<Parallel<true>>(1);
  REQUIRE(parallel.size() > 50);
  CHECK((histories<Parallel<false>>(1) == parallel));
  CHECK((histories<Parallel<false>>(3) == parallel));
  CHECK((histories<InPlace<false>>(1) == histories<InPlace<true>>(1)));
}

struct Clock : tp::IDynamics<Clock> {
  double period = 1;
  std::vector<std::uint64_t> rang = {};

  void update(auto& turn) {
    rang.push_back(turn.now());
    period < -5 ? turn.sleep_until(1) : turn.sleep_for(period);
  }
};

TEST_CASE("a sleep is rounded up, lasts at least until the next step, and is counted and hashed") {
  const auto rings = [](double period) {
    tp::World<Clock> world;
    world.add(Clock{{}, period});
    world.run(7);
    return world.only().rang;
  };
  using Steps = std::vector<std::uint64_t>;
  CHECK(rings(3) == Steps{0, 3, 6});
  CHECK(rings(2.1) == Steps{0, 3, 6});
  CHECK(rings(0).size() == 7);
  CHECK(rings(-9).size() == 7);
  CHECK(rings(tp::infinity) == Steps{0});
  CHECK_THROWS_WITH(rings(-1), "Clock #0 at step 0: sleep_for takes 0 steps or more, not -1");
  CHECK_THROWS_AS(rings(std::nan("")), tp::Error);

  tp::World<Clock> world, later;
  const auto clock = world.add(Clock{{}, 3});
  later.add(Clock{{}, 4});
  world.run(2), later.run(2);
  CHECK(world.hash() != later.hash());
  CHECK((world.count_awake() == 0 && world.count_sleeping() == 1));
  world.step();
  CHECK((world.count_awake() == 1 && world.count_sleeping() == 0));
  world.step();
  world.remove(clock);
  CHECK(world.count_sleeping() == 0);
}

}  // namespace sleep_test
