#include <set>

#include "scripted.hpp"

namespace cycle_test {

using namespace scripted;
using tp::kind;
using tp::Vec2;

TEST_CASE("all kinds interact, then all update, and children join afterwards at age 0") {
  std::string log;
  const auto note = [&](const char* what, const auto& context) {
    log += what + std::to_string(context.age()) + " ";
  };
  World world = world_of(1, 1,
                         {.ant_interact =
                              [&](const Ant&, const AntAround& around) {
                                note("ai", around);
                                return 0.0;
                              },
                          .ant_update =
                              [&](Ant&, double, AntStep& step) {
                                note("au", step);
                                step.spawn(Clock{});
                              },
                          .bee_interact = [&](Bee&, BeeTurn& turn) { note("bi", turn); },
                          .bee_update = [&](Bee&, BeeTurn& turn) { note("bu", turn); },
                          .clock_update = [&](Clock&, ClockTurn& turn) { note("cu", turn); }});
  world.run(2);
  CHECK(log == "ai0 bi0 au0 bu0 ai1 bi1 au1 bu1 cu0 ");
  CHECK(world.count(kind<Clock>) == 2);
}

TEST_CASE("a parallel kind sees the old state, and every verb reaches it") {
  World world = world_of(
      50, 2,
      {.ant_interact = [](const Ant&,
                          const AntAround& around) { return around.within(1).centre()[0]; },
       .ant_update = [](Ant& ant, double centre, AntStep&) { ant.position[0] = centre; }});
  for (const Ant& ant : world.all()) world.edit(ant).velocity = {ant.position[0], 2};
  CHECK(world.at({3, 0}).within(1).mean_velocity() == Vec2(3, 2));
  CHECK(world.at({3, 9}).within(1).mean_velocity() == Vec2(0, 0));
  world.step();
  for (const Ant& ant : world.all())
    CHECK(ant.position[0] == std::clamp(static_cast<double>(ant.serial()), 1.0, 48.0));

  world.add(Clock{.ticks = 7});
  world.settings() = {.ant_interact =
                          [](const Ant&, const AntAround& around) {
                            double sum = around.only(kind<Clock>).ticks;
                            for (const Bee& bee : around.all(kind<Bee>)) sum += bee.position[1];
                            return sum + static_cast<double>(around.all().count());
                          },
                      .ant_update = [](Ant& ant, double sum, AntStep&) { ant.value = sum; }};
  world.step();
  CHECK(world.storage()[0].value == 7 + 2 + 49);
}

TEST_CASE("serials follow the parents' serials, and marks their authors'") {
  World world = world_of(40, 10,
                         {.ant_update =
                              [](Ant& ant, double, AntStep& step) {
                                step.draw(ant.position);
                                for (const double y : {5, 6})
                                  step.spawn(Bee{.position = {ant.position[0], y}});
                                step.remove();
                              },
                          .bee_update =
                              [](Bee& bee, BeeTurn& turn) {
                                turn.spawn(Bee{.position = {100 + bee.position[0], 0}});
                                turn.remove();
                              }});
  world.step();
  std::vector<std::pair<double, double>> places;
  std::set<std::uint64_t> keys;
  for (const Bee& bee : world.all(kind<Bee>)) {
    places.emplace_back(bee.position[0], bee.position[1]);
    keys.insert(bee.key());
  }
  CHECK((std::is_sorted(places.begin(), places.end()) && keys.size() == 90));
  double next = 0;
  world.for_each_figure([&](const tp::Figure& figure, const tp::FigureOrigin&) {
    CHECK(figure.points[0][0] == next++);
  });
  CHECK(next == 40);
}

TEST_CASE(
    "everyone removes itself; or all remove the same one, and the lowest key is told that it won") {
  World all = world_of(30, 30,
                       {.ant_update =
                            [](Ant&, double, AntStep& step) {
                              step.remove();
                              step.remove();
                            },
                        .bee_interact =
                            [](Bee&, BeeTurn& turn) {
                              turn.remove();
                              turn.remove();
                            }});
  all.step();
  CHECK(all.count() == 0);

  tp::Handle<Bee> prey;
  World one = world_of(30, 5, {.ant_update = [&](Ant& ant, double, AntStep& step) {
                         step.request([&ant, target = prey](auto& turn) {
                           ant.value = turn.remove(target) ? 1 : -1;
                         });
                         step.remove(prey);
                       }});
  prey = one.all(kind<Bee>).begin()->handle();
  one.step();
  CHECK(one.count(kind<Bee>) == 4);
  std::uint64_t lowest = ~std::uint64_t{0};
  for (const Ant& ant : one.all()) lowest = std::min(lowest, ant.key());
  for (const Ant& ant : one.all()) CHECK(ant.value == (ant.key() == lowest ? 1 : -1));
}

TEST_CASE("a handle stays stale when its slot is used again") {
  World world;
  const auto first = world.add(Ant{});
  world.remove(first);
  world.step();
  const auto second = world.add(Ant{});
  CHECK(second.index == first.index);
  CHECK((world.find(first) == nullptr && world.edit(first) == nullptr && !world.remove(first)));
  CHECK((world.find(second) != nullptr && world.find(tp::Handle<Ant>{}) == nullptr));
  CHECK_THROWS_WITH(world.edit(Ant{}), mentions("not in the world"));
}

TEST_CASE("a settled agent is seen but not called, and ages until it is woken") {
  std::vector<std::uint64_t> ages;
  World world = world_of(1, 0, {.ant_update = [&](Ant& ant, double, AntStep& step) {
                           ages.push_back(step.age());
                           if (step.age() == 5) step.wake(tp::Box{ant.position, ant.position});
                           step.settle();
                         }});
  world.run(5);
  CHECK((world.count_awake() == 0 && world.at({0, 0}).any_within(1)));
  world.wake(world.all().begin()->handle());
  world.run(5);
  CHECK(ages == std::vector<std::uint64_t>{0, 5, 6});
}

TEST_CASE("a shuffled kind has a fresh seeded order each step, the same in both phases") {
  const auto orders = [](std::uint64_t seed) {
    std::vector<std::vector<std::uint64_t>> phases(4);
    world_of(
        0, 20,
        {.bee_interact = [&](Bee& bee,
                             BeeTurn& turn) { phases[2 * turn.now()].push_back(bee.serial()); },
         .bee_update = [&](Bee& bee,
                           BeeTurn& turn) { phases[2 * turn.now() + 1].push_back(bee.serial()); }},
        {.seed = seed})
        .run(2);
    return phases;
  };
  const auto phases = orders(1);
  CHECK((phases[0] == phases[1] && phases[0] != phases[2] &&
         std::set(phases[2].begin(), phases[2].end()).size() == 20));
  CHECK((orders(1) == phases && orders(2) != phases));
}

TEST_CASE("an observer can stop a run") {
  World world;
  CHECK(world.run(10, [](World& own) { return own.now() < 3; }) == 3);
  CHECK(world.run(2, [](World&) {}) == 2);
  CHECK(world.now() == 5);
}

TEST_CASE("walls stop agents, and periodic edges wrap them") {
  World world = world_of(
      1, 0, {.ant_update = [](Ant& ant, double, AntStep&) { ant.position += Vec2(7, -7); }},
      {.space = {tp::walled(0, 10), tp::periodic(0, 10)}});
  world.run(2);
  CHECK(world.storage()[0].position == Vec2(10, 6));
}

TEST_CASE("parallel_for covers its range once") {
  std::vector<int> visits(1000);
  const auto visit = [&](std::size_t begin, std::size_t end) {
    while (begin < end) ++visits[begin++];
  };
  World world = world_of(0, 0, {.clock_update = [&](Clock&, ClockTurn& turn) {
                           turn.parallel_for(visits.size(), visit);
                         }});
  world.add(Clock{});
  world.step();
  world.parallel_for(visits.size(), visit);
  CHECK(visits == std::vector(1000, 2));
}

TEST_CASE("nearest() gives a tie to the lower key, wherever that lies") {
  for (std::uint64_t seed = 1; seed <= 8; ++seed) {
    World world({.seed = seed});
    std::uint64_t lowest = ~std::uint64_t{0};
    for (const Vec2& place : {Vec2(2, 0), Vec2(0, 2), Vec2(-2, 0), Vec2(0, -2)})
      lowest = std::min(lowest, world.find(world.add(Ant{.position = place}))->key());
    CHECK(world.at({0, 0}).within(3).nearest()->other.key() == lowest);
    CHECK(world.at({0, 0}).within(3).nearest(1)[0].other.key() == lowest);
  }
}

TEST_CASE("a request that moves its author is confined, and seen by the next request") {
  std::vector<std::size_t> arrived;
  World world = world_of(3, 0,
                         {.ant_update =
                              [&](Ant& ant, double, AntStep& step) {
                                step.request([&](auto& turn) {
                                  arrived.push_back(turn.at({50, 50}).within(1).count());
                                  ant.position = {150, 50};
                                });
                              }},
                         {.space = tp::torus(100, 100)});
  world.step();
  CHECK(arrived == std::vector<std::size_t>{0, 1, 2});
  for (const Ant& ant : world.all()) CHECK(ant.position == Vec2(50, 50));
}

TEST_CASE("storage() holds just the living after a removal") {
  World world = world_of(3, 0, {});
  world.remove(world.all().begin()->handle());
  std::set<std::uint64_t> serials;
  for (const Ant& ant : world.storage()) serials.insert(ant.serial());
  CHECK(serials == std::set<std::uint64_t>{1, 2});
}

TEST_CASE("a loop over all() may remove members and call storage()") {
  World world = world_of(100, 0, {});
  std::size_t left = 100;
  for (const Ant& ant : world.all()) {
    world.remove(ant.handle());
    CHECK(world.storage().size() == --left);
  }
  CHECK(left == 0);
}

TEST_CASE("count_awake() follows removals and wakings, and moves nobody") {
  World world = world_of(100, 0, {.ant_update = [](Ant& ant, double, AntStep& step) {
                           if (ant.serial() % 2 == 0) step.settle();
                         }});
  world.step();
  std::size_t awake = 50, visited = 0;
  for (const Ant& ant : world.all()) {
    const std::uint64_t serial = ant.serial();
    const bool woken = serial % 3 == 0, removed = serial % 5 != 0, was_awake = serial % 2 != 0;
    for (int twice = 0; twice < 2; ++twice) {
      if (woken) world.wake(ant.handle());
      if (removed) world.remove(ant.handle());
    }
    awake += std::size_t{(woken || was_awake) && !removed} - std::size_t{was_awake};
    CHECK((world.count_awake() == awake && ant.serial() == serial && serial == visited++));
  }
  CHECK(visited == 100);
  std::size_t acted = 0;
  world.settings().ant_update = [&](Ant&, double, AntStep& step) {
    step.request([&](auto&) { ++acted; });
  };
  world.step();
  CHECK((acted == awake && world.count_awake() == awake));
}

}  // namespace cycle_test
