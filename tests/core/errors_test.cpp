#include "scripted.hpp"

namespace errors_test {

using namespace scripted;
const double nan = std::nan("");

TEST_CASE("bad world settings are named") {
  for (const double size : {0.0, -2.0, nan, tp::infinity})
    CHECK_THROWS_WITH(World({.cell_size = size}), mentions("cell_size"));
  CHECK_THROWS_WITH(World({.space = tp::tank(-1, 1)}), mentions("space.x"));
  CHECK_THROWS_WITH(World({.space = tp::torus(1, tp::infinity)}), mentions("space.y"));
  CHECK_THROWS_WITH(World({.max_population = 0}), mentions("max_population"));
  CHECK_THROWS_WITH(World().only(tp::kind<Clock>), mentions("exactly one Clock"));
}

TEST_CASE("a position that is not finite names the kind, the agent and the step") {
  World world = world_of(20, 2, {});
  world.run(3);
  CHECK_THROWS_WITH(world.add(Bee{.position = {nan, 0}}), mentions("Bee #22 at step 3"));
  SECTION("in a parallel update") {
    world.settings().ant_update = [](Ant& ant, double, AntStep&) {
      ant.position[1] = ant.serial() == 7 ? nan : 0;
    };
    CHECK_THROWS_WITH(world.step(), mentions("Ant #7 at step 3: position is not finite"));
    CHECK_THROWS_WITH(world.step(), mentions("Ant #7"));
    world.settings() = {};
    for (const Ant& ant : world.all()) world.edit(ant).position[1] = 0;
    world.step();
    CHECK(world.at({7, 0}).within(0.5).count() == 1);
  }
  SECTION("in place, by another agent") {
    world.settings().bee_interact = [](Bee&, BeeTurn& turn) {
      turn.edit(*turn.all(tp::kind<Ant>).begin()).position[0] = tp::infinity;
    };
    CHECK_THROWS_WITH(world.step(), mentions("Ant #0 at step 3"));
  }
  SECTION("in a child") {
    world.settings().bee_update = [](Bee&, BeeTurn& turn) {
      turn.spawn(Ant{.position = {nan, nan}});
    };
    CHECK_THROWS_WITH(world.step(), mentions("Ant #22 at step 3"));
    CHECK(world.count() == 22);
  }
  SECTION("in a mark") {
    world.settings().bee_update = [](Bee&, BeeTurn& turn) { turn.draw(tp::Vec2(nan, 0)); };
    CHECK_THROWS_WITH(world.step(), mentions("drew a shape that is not finite"));
  }
}

TEST_CASE("an exception on a worker reaches the caller, and the world goes on") {
  World world = world_of(200, 0,
                         {.ant_interact =
                              [](const Ant& ant, const AntAround& around) {
                                const auto found = around.within(1);
                                if (ant.serial() == 150 && around.now() == 0)
                                  throw std::out_of_range("mine");
                                return static_cast<double>(found.count());
                              },
                          .ant_update =
                              [](Ant& ant, double count, AntStep& step) {
                                if (ant.serial() == 199 && step.now() == 1)
                                  throw std::domain_error("mine");
                                ant.value = count;
                                if (ant.serial() == 0) step.remove();
                              }});
  CHECK_THROWS_AS(world.step(), std::out_of_range);
  CHECK_THROWS_AS(world.step(), std::domain_error);
  world.step();
  CHECK((world.count() == 199 && world.all().begin()->value == 1));
}

TEST_CASE("a runaway population meets its cap") {
  World world =
      world_of(1, 0, {.ant_update = [](Ant& ant, double, AntStep& step) { step.spawn(ant); }},
               {.max_population = 100});
  CHECK_THROWS_WITH(world.run(20),
                    mentions("Ant at step 6 would take the population past max_population, 100"));
  CHECK(world.count() == 100);
  CHECK_THROWS_WITH(world.add(Bee{}), mentions("max_population"));
}

TEST_CASE("a child past the cap never joins, and the world goes on once there is room") {
  std::vector<tp::Handle<Bee>> children;
  const auto breed = [&](Bee& bee, BeeTurn& turn) { children.push_back(turn.spawn(bee)); };
  World world = world_of(0, 2, {.bee_update = breed}, {.max_population = 3});
  CHECK_THROWS_WITH(world.step(), mentions("Bee at step 0 would take the population past"));
  CHECK((world.remove(children[0]) != world.remove(children[1]) && world.count() == 2));
  world.remove(world.all(tp::kind<Bee>).begin()->handle());
  world.step();
  CHECK((world.count() == 2 && world.find(children[2]) != nullptr));
}

TEST_CASE("the world's own functions are refused during a step") {
  World world = world_of(0, 1, {});
  world.settings().bee_update = [&](Bee&, BeeTurn&) { world.add(Bee{}); };
  CHECK_THROWS_WITH(world.step(), mentions("add() cannot be called during a step"));
  world.settings().bee_update = [&](Bee&, BeeTurn&) { world.step(); };
  CHECK_THROWS_WITH(world.step(), mentions("inside a step"));
}

TEST_CASE("of several exceptions, that of the first member wins, in whatever order tasks run") {
  const bool reversed = GENERATE(false, true);
  const auto executor = [reversed](std::size_t count, tp::Task task) {
    for (std::size_t i = 0; i < count; ++i) task(reversed ? count - 1 - i : i);
  };
  const auto fail = [](Ant& ant, double, AntStep&) {
    throw std::runtime_error(std::to_string(ant.serial()));
  };
  World world = world_of(16, 0, {.ant_update = fail}, threaded({.executor = executor}, 4));
  CHECK_THROWS_WITH(world.step(), "0");
}

TEST_CASE("settings are validated before each step, which does not begin if they are bad") {
  CHECK_THROWS_WITH(world_of(1, 0, {.pace = 0}), mentions("pace"));
  World world = world_of(1, 0, {});
  world.step();
  world.settings().pace = -1;
  CHECK_THROWS_WITH(world.step(), mentions("pace"));
  world.settings().pace = 1;
  world.step();
  CHECK(world.now() == 2);
}

}  // namespace errors_test
