#include <tropism/behaviors/steering/find_way.hpp>
#include <tropism/behaviors/steering/follow_path.hpp>
#include <tropism/behaviors/steering/vehicle.hpp>
#include <tropism/core/world.hpp>
#include <tropism/io/checkpoint.hpp>

#include "support/floor_plans.hpp"
#include "support/helpers.hpp"

namespace find_way_test {

using tp::Vec2;
using Walker = tp::Vehicle<tp::FindWay>;

/// Only to make a field part of the world's state.
struct Signpost : tp::IDynamics<Signpost> {
  using Shared = tp::WalkingField;
  void fields(auto&) {}
};

using World = tp::World<Walker, Signpost>;

const tp::Box2 plot{{-10, -25}, {20, 15}};

/// A thin wall up from the bottom edge, between (0, 0) and (10, 0).
tp::Region yard(double wall_top = 5) {
  return tp::Region(tp::Region(plot).loops(), {{{5, -25}, {5, wall_top}}});
}

World walkers(const tp::WalkingField& field, std::size_t threads = 1) {
  Walker::Settings settings{.max_speed = 1.4, .max_force = 2, .mass = 0.1, .time_step = 0.1};
  settings.steering.get<tp::FindWay>().field = field;
  return World(threaded({}, threads), settings, field);
}

const tp::WalkingField& field_of(const World& world) {
  return world.settings(tp::kind<Walker>).steering.get<tp::FindWay>().field;
}

TEST_CASE("walkers come to rest at the goal in good time, and never touch a wall") {
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    tp::Random random(seed);
    const tp::Region plan = floor_plans::random_plan(random);
    const Vec2 goal = floor_plans::free_point(random, plan, 0.3);
    const tp::WalkingField field(plan, {goal}, {.clearance = 0.3, .cell_size = 0.5});
    World world = walkers(field);
    double farthest = 0;
    while (world.count(tp::kind<Walker>) < 20)
      if (const Vec2 start = floor_plans::free_point(random, plan, 0.05);
          field.is_reachable(start)) {
        world.add(Walker(start, {0, 0}));
        farthest = std::fmax(farthest, field.distance(start));
      }
    double room = tp::infinity;
    for (int step = 0; step < 1.1 * farthest / 0.14 + 20; ++step) {
      world.step();
      for (const Walker& walker : world.all(tp::kind<Walker>)) {
        const tp::Segment2 stride{walker.position - walker.velocity * 0.1, walker.position};
        if (stride.a != stride.b) room = std::fmin(room, floor_plans::room_along(plan, stride));
      }
    }
    CAPTURE(seed);
    CHECK(room > 0.04);
    for (const Walker& walker : world.all(tp::kind<Walker>)) {
      CHECK(close_to(walker.position, goal, 1e-3));
      CHECK(tp::length(walker.velocity) < 1e-2);
    }
  }
}

TEST_CASE("a walker with no way to the goal stops, and does not walk at it") {
  World world = walkers(tp::WalkingField(yard(15), {Vec2(10, 0)}, {.cell_size = 1}));
  world.add(Walker({0, 0}, {1, 0}));
  world.run(100);
  CHECK(close_to(world.storage(tp::kind<Walker>)[0].position, Vec2(0, 0), 0.2));
  CHECK(close_to(world.storage(tp::kind<Walker>)[0].velocity, Vec2(0, 0)));
}

TEST_CASE("ground that costs 4 is crossed at a quarter of the speed, in floats too") {
  const tp::WalkingField field(yard(), {Vec2(10, 0)},
                               {.cell_size = 1, .cost = {plot, {1, 1}, std::vector{4.0}}});
  tp::Motion<2, float> motion{.position = {15, 0}, .max_speed = 2};
  motion.drive(tp::find_way(motion, field));
  CHECK(close_to(motion.velocity, tp::Vec<2, float>(-0.5F, 0)));
  for (int step = 0; step < 20; ++step) motion.drive(tp::find_way(motion, field));
  CHECK(close_to(motion.position, tp::Vec<2, float>(10, 0), 1e-4));
}

TEST_CASE("one agent gets a Path from here to there, or the reason that there is none") {
  const tp::Path past = tp::walking_path(yard(), {0, 0}, {10, 0});
  CHECK(past.length() == Approx(14.142).epsilon(1e-4));
  CHECK(close_to(past.at(past.length() / 2).as<Vec2>(), Vec2(5, 5), 1e-3));

  const tp::WalkingField field(yard(), {Vec2(10, 0)}, {.clearance = 1, .cell_size = 1});
  const tp::Path path = tp::walking_path(field, {0, 0});
  tp::Motion<2> motion{.velocity = field.direction({0, 0}) * 0.1, .max_speed = 0.1};
  tp::PathProgress progress;
  for (int step = 0; step < 300; ++step) {
    motion.drive(tp::follow_path(motion, path, 0, 1, 0.3, progress));
    REQUIRE(field.region().nearest(motion.position).distance > 0.7);
  }
  CHECK(close_to(motion.position, Vec2(10, 0), 1e-3));

  CHECK(tp::walking_path(field, {10, 0}).points().empty());
  CHECK_THROWS_WITH(tp::walking_path(yard(15), {0, 0}, {10, 0}, {.cell_size = 1}),
                    mentions("walls close it off"));
}

TEST_CASE("a walking field is checkpointed and rolled back with its world, and never copied") {
  const tp::Field<2> mud(plot, {3, 4}, [](const Vec2& p) { return p[1] > 5 ? 2 : 1; });
  const tp::WalkingSettings settings{.clearance = 0.4, .cell_size = 1, .cost = mud};
  const std::vector<tp::WalkingField::Goal> goals = {Vec2(10, 0), tp::Box2{{15, 9}, {18, 12}}};
  const tp::WalkingField field(yard(), goals, settings);
  const auto crowd = [](const tp::WalkingField& ways, std::size_t threads = 1) {
    World world = walkers(ways, threads);
    for (int i = 0; i < 30; ++i) world.add(Walker({-5, 10 - i}, {0, 0}));
    return world;
  };
  World world = crowd(field), shared = crowd(field, 3);
  const auto hash = world.hash();
  CHECK(&field_of(world).region() == &field.region());
  CHECK(crowd({yard(), goals, settings}).hash() == hash);
  CHECK(crowd({yard(6), goals, settings}).hash() != hash);
  CHECK(crowd({yard(), {goals[0]}, settings}).hash() != hash);
  CHECK(crowd({yard(), goals, {.clearance = 0.5, .cell_size = 1, .cost = mud}}).hash() != hash);
  CHECK(crowd({yard(), goals, {.clearance = 0.4, .cell_size = 1}}).hash() != hash);

  const ScratchFolder folder;
  world.run(40);
  tp::save_checkpoint(folder / "walkers", world);
  World resumed = tp::load_checkpoint<World>(folder / "walkers");
  CHECK(&field_of(world).region() == &field.region());
  CHECK(resumed.shared(tp::kind<Signpost>).distance({0, 0}) == field.distance({0, 0}));
  tp::Snapshot snapshot;
  world.save(snapshot);
  world.shared(tp::kind<Signpost>) = tp::WalkingField(yard(6), goals, settings);
  world.step();
  world.restore(snapshot);
  CHECK(&world.shared(tp::kind<Signpost>).region() == &field.region());
  world.run(60);
  resumed.run(60);
  shared.run(100);
  CHECK(resumed.hash() == world.hash());
  CHECK(shared.hash() == world.hash());

  CHECK_THROWS_WITH(walkers({}), mentions("the walking field is empty"));
}

}  // namespace find_way_test
