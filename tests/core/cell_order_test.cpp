// Pools that are large enough to be moved into cell order in every step.

#include <algorithm>
#include <tropism/core/world.hpp>

#include "support/helpers.hpp"

namespace cell_order_test {

/// Enough of them to be moved into cell order. They leap now and then, and each watches another.
struct Flea : tp::IAgent<Flea> {
  tp::Vec2 position;
  tp::Handle<Flea> mate = {};
  std::uint64_t mate_key = 0;
  std::size_t seen = 0;

  std::size_t interact(const auto& around) const {
    if (around.now() % 40 == 5 && around.find(mate)->key() != mate_key) throw std::logic_error("");
    return around.within(1).count();
  }
  void update(std::size_t count, auto& step) {
    seen = count;
    position += step.random().direction() + tp::Vec2(step.now() == 3 ? 1e4 : 0, 0);
  }
};

TEST_CASE(
    "a large flock is sorted rightly after leaps, edits and departures, and handles follow it") {
  tp::World<Flea> world(threaded({}, GENERATE(1U, 3U)));
  std::vector<tp::Handle<Flea>> handles;
  for (int i = 0; i < 5000; ++i) {
    handles.push_back(
        world.add(Flea{.position = world.random().point_in(tp::Box2{{0, 0}, {70, 70}})}));
    world.edit(handles.back())->mate = handles[handles.size() / 2];
    world.edit(handles.back())->mate_key = world.find(handles[handles.size() / 2])->key();
  }
  for (int step = 0; step < 50; ++step) {
    if (step == 42) world.edit(handles[7])->position = world.find(handles[8])->position;
    if (step == 47) world.remove(handles.back());
    std::vector<std::pair<std::uint64_t, tp::Vec2>> before;
    for (const Flea& flea : world.storage()) before.emplace_back(flea.key(), flea.position);
    world.step();
    for (const Flea& flea : world.storage().first(20)) {
      const tp::Vec2 was = std::find_if(before.begin(), before.end(), [&](const auto& own) {
                             return own.first == flea.key();
                           })->second;
      const auto near = std::count_if(before.begin(), before.end(), [&](const auto& other) {
        return tp::squared_length(other.second - was) <= 1;
      });
      REQUIRE(flea.seen + 1 == static_cast<std::size_t>(near));
    }
  }
  std::uint64_t serial = 0;
  for (const Flea& flea : world.all())
    REQUIRE((flea.serial() == serial && flea.handle() == handles[serial++]));
}

TEST_CASE("a flock steps on after most of it is removed") {
  tp::World<Flea> world({.threads = 1});
  for (int i = 0; i < 160'000; ++i)
    world.add(Flea{.position = {i / 8 % 100, std::floor(i / 800.0) + 0.1 * (i % 8)}});
  world.step();
  for (const Flea& flea : world.all())
    if (flea.serial() % 40 != 0) world.remove(flea.handle());
  world.run(2);
  std::uint64_t count = 0;
  for (const Flea& flea : world.all()) REQUIRE(flea.serial() == 40 * count++);
  CHECK(count == 4000);
}

/// A box. What it finds is kept, unread, until its update.
struct Crate : tp::IAgent<Crate> {
  tp::Vec2 position;
  double half;
  std::uint64_t met = 0;
  std::size_t fleas = 0;

  tp::Box2 bounds() const {
    return {position - tp::Vec2(half, half), position + tp::Vec2(half, half)};
  }
  auto interact(const auto& around) const {
    std::uint64_t keys = 0;
    for (const auto& mate : around.overlapping(bounds())) keys += mate.other.key();
    return
        [keys, found = around.within(tp::kind<Flea>, 2)] { return std::pair(keys, found.count()); };
  }
  void update(const auto& finding, auto&) { std::tie(met, fleas) = finding(); }
};

TEST_CASE("large boxes among sorted ones are found, and a finding may hide a query's result") {
  tp::World<Crate, Flea> world(threaded({}, 2));
  for (int i = 0; i < 4200; ++i)
    world.add(
        Crate{{}, world.random().point_in(tp::Box2{{0, 0}, {60, 60}}), i % 100 == 0 ? 3 : 0.1});
  for (int i = 0; i < 60; ++i) world.add(Flea{.position = {i, i}});
  world.step();
  for (const Crate& crate : world.storage().first(500)) {
    std::uint64_t keys = 0;
    std::size_t fleas = 0;
    for (const Crate& other : world.storage())
      keys += &other != &crate && other.bounds().meets(crate.bounds()) ? other.key() : 0;
    for (int i = 0; i < 60; ++i)
      fleas += tp::squared_length(tp::Vec2(i, i) - crate.position) <= 4 ? 1U : 0U;
    REQUIRE((crate.met == keys && crate.fleas == fleas));
  }
}

}  // namespace cell_order_test
