// Whole crowds, by either model of walking.
#include <tropism/behaviors/steering/orca.hpp>
#include <tropism/behaviors/steering/pedestrian.hpp>
#include <tropism/behaviors/steering/targets.hpp>
#include <tropism/behaviors/steering/vehicle.hpp>
#include <tropism/core/world.hpp>
#include <tropism/io/checkpoint.hpp>
#include <tropism/space/walking_field.hpp>

#include "support/helpers.hpp"

namespace crowds_test {

using tp::Vec2;

struct GoToGoal {
  double slowing_radius = 0, weight = 1;

  Vec2 steer(const auto& self, const auto& around) const {
    return tp::arrive(self.motion(around.settings()), self.goal, slowing_radius);
  }
  void fields(auto& field) { field("slowing_radius", slowing_radius); }
};

struct Drift {
  double weight = 0;

  Vec2 steer(const auto& self, const auto& around) const {
    return tp::steer_along(self.motion(around.settings()), Vec2(0, 1));
  }
  void fields(auto& field) { field("weight", weight); }
};

struct Walker : tp::IVehicle<Walker, tp::Weighted<GoToGoal, Drift, tp::Orca, tp::Pedestrian>> {
  Vec2 goal = {0, 0};
  double radius = 0.25;

  Walker() = default;
  Walker(const Vec2& start, const Vec2& end, double size)
      : IVehicle(start, {0, 0}), goal(end), radius(size) {}

  void fields(auto& field) {
    IVehicle::fields(field);
    field("goal", goal);
    field("radius", radius);
  }
};
using World = tp::World<Walker>;

World crowd(bool is_orca, const tp::Region& walls = {}, const tp::Space& space = {}) {
  Walker::Settings settings{.max_speed = 1.34, .time_step = 0.1};
  settings.steering.get<tp::Orca>() = {.walls = walls, .weight = is_orca ? 1.0 : 0.0};
  settings.steering.get<tp::Pedestrian>() = {.walls = walls, .weight = is_orca ? 0.0 : 1.0};
  return World({.cell_size = 3, .space = space, .threads = 1}, settings);
}

/// A step, after which nobody may overlap anybody or a wall.
void step_apart(World& world) {
  world.step();
  const tp::Region& walls = world.settings().steering.get<tp::Orca>().walls;
  double closest = tp::infinity;
  for (const Walker& walker : world.all()) {
    for (const auto& mate : world.at(walker.position).within(1))
      if (mate.other.key() != walker.key())
        closest = std::min(closest, tp::length(mate.offset) / (walker.radius + mate.other.radius));
    if (!walls.empty())
      closest = std::min(closest, walls.nearest(walker.position).distance / walker.radius);
  }
  REQUIRE(closest > 1 - 1e-9);
}

bool all_arrive(World& world, int steps) {
  const auto has_arrived = [](const Walker& walker) {
    return tp::length(walker.goal - walker.position) < walker.radius;
  };
  for (int step = 0; step < steps; ++step) {
    step_apart(world);
    const auto all = world.storage();
    if (std::all_of(all.begin(), all.end(), has_arrived)) return true;
  }
  return false;
}

void add_circle(World& world, int count, double radius) {
  for (int i = 0; i < count; ++i) {
    const Vec2 start = tp::rotated(Vec2(radius, 0), 2 * tp::pi * i / count);
    world.add(Walker(start, -start, 0.25));
  }
}

TEST_CASE("walkers on a circle all reach the far side, from perfect symmetry") {
  World world = crowd(true);
  world.settings().steering.get<GoToGoal>().slowing_radius = 1.34;
  add_circle(world, 250, 25);
  CHECK(all_arrive(world, 1500));  // alone, it takes 385
  for (const bool is_orca : {true, false})
    for (const int count : {2, 3, 4, 12}) {
      CAPTURE(is_orca, count);
      World few = crowd(is_orca);
      few.settings().steering.get<tp::Pedestrian>().keep_right = 1;
      add_circle(few, count, 4);
      CHECK(all_arrive(few, 250));
    }
}

TEST_CASE("two crowds of mixed radii pass in a corridor") {
  for (const bool is_orca : {true, false}) {
    CAPTURE(is_orca);
    World world = crowd(is_orca, tp::Region(tp::Box2{{-40, 0}, {40, 4}}));
    world.settings().steering.get<tp::Pedestrian>().keep_right = 1;
    for (const double side : {-1, 1})
      for (int rank = 0; rank < 10; ++rank)
        for (int file = 0; file < 4; ++file)
          world.add(Walker({side * (2 + rank), 0.5 + file}, {side * -39, 0.5 + file},
                           world.random().uniform(0.15, 0.3)));
    for (int step = 0; step < 600 && world.count() > 0; ++step) {
      step_apart(world);
      for (const Walker& walker : world.all())
        if (walker.position.x() / walker.goal.x() > 0.3) world.remove(walker.handle());
    }
    CHECK(world.count() == 0);
  }
}

/// Pedestrians a second through a door in the wall x = 0, from the 10th of 80 to the 70th.
double door_flow(double width, double spread) {
  const tp::Region walls({}, {{{0, -9}, {0, -width / 2}}, {{0, width / 2}, {0, 9}}});
  World world = crowd(false, walls);
  for (int rank = 0; rank < 8; ++rank)
    for (int file = 0; file < 10; ++file)
      world.add(Walker(Vec2(-1 - rank, file - 4.5) * 0.7 + world.random().direction() * 0.05,
                       {0.1, 0}, 0.2 + world.random().uniform(-spread, spread)));
  int steps = 0;
  while (world.count() > 0 && world.now() < 1500) {
    step_apart(world);
    for (const Walker& walker : world.all()) {
      if (walker.position.x() > -0.2) world.edit(walker).goal = {10, 0};
      if (walker.position.x() > 2) world.remove(walker.handle());
    }
    steps += world.count() > 10 && world.count() <= 70 ? 1 : 0;
  }
  return world.count() == 0 ? 60 / (steps * 0.1) : 0;
}

TEST_CASE("a queue passes a door of 1 m at 1.2 to 1.9 people a second") {
  for (const double spread : {0.0, 0.04}) {
    const double flow = door_flow(1, spread);
    CHECK(flow == Approx(1.55).margin(0.35));
  }
  const double narrow = door_flow(0.7, 0.04);
  CHECK(narrow == Approx(1).margin(0.3));
}

TEST_CASE("the policy is orca() of the nearest in range, in a thin crowd or a thick one") {
  for (const double side : {14.0, 7.0}) {
    World world = crowd(true);
    world.settings().steering.get<tp::Orca>() = {.sidestep = 0, .solid = false};
    const tp::Box2 box{{0, 0}, {side, side}};
    std::vector<Walker> before;
    for (int i = 0; i < 100; ++i) {
      const Vec2 start = world.random().point_in(box), way = world.random().direction();
      before.emplace_back(start, start + way * 50, world.random().uniform(0.1, 0.3));
      before.back().velocity = world.random().direction();
      world.add(before.back());
    }
    world.step();
    auto self = before.begin();
    for (const Walker& after : world.all()) {
      const auto distance = [&](const Walker& to) {
        return tp::length(to.position - self->position);
      };
      std::vector<Walker> others = before;
      std::erase_if(others,
                    [&](const Walker& to) { return distance(to) == 0 || distance(to) > 3; });
      std::sort(others.begin(), others.end(),
                [&](const Walker& a, const Walker& b) { return distance(a) < distance(b); });
      if (others.size() > 10) others.resize(10);
      const Vec2 wish = tp::with_length(Vec2(self->goal - self->position), 1.34);
      CHECK(close_to(after.velocity, tp::orca(*self, wish, others, {.max_speed = 1.34})));
      ++self;
    }
  }
}

TEST_CASE("walkers see each other across a periodic edge") {
  World world = crowd(true, {}, tp::torus(20, 20));
  const auto walker = world.add(Walker({19.5, 5}, {30, 5}, 0.25));
  world.add(Walker({1, 5}, {1, 5}, 0.25));
  world.settings().steering.get<tp::Orca>().sidestep = 0;
  world.step();
  CHECK(world.find(walker)->velocity.x() == Approx(0.25));  // half of the gap of 1, in 2 s
}

TEST_CASE("a walker has no inertia") {
  World world = crowd(true, tp::Region(tp::Box2{{0, 0}, {10, 4}}));
  world.settings().mass = 80;
  const auto starter = world.add(Walker({1, 1}, {9, 1}, 0.25));
  Walker runner({9, 3}, {30, 3}, 0.25);
  runner.velocity = {1.3, 0};
  world.add(runner);
  world.step();
  CHECK(world.find(starter)->velocity.x() == Approx(1.34));
  for (int step = 0; step < 20; ++step) step_apart(world);
}

TEST_CASE("with its model switched off, a walker has its mass and its max_force") {
  World world = crowd(true);
  world.settings().steering.get<tp::Orca>().weight = 0;
  world.settings().mass = 2;
  const auto walker = world.add(Walker({0, 0}, {30, 0}, 0.25));
  world.step();
  CHECK(world.find(walker)->velocity.x() == Approx(0.05 / 2 * 0.1));
}

TEST_CASE("a walker's wish is the weighted mean, and is steady at any weights") {
  for (const double weight : {1.0, 2.0, 7.0}) {
    World world = crowd(true);
    auto& steering = world.settings().steering;
    steering.weight = steering.get<GoToGoal>().weight = weight;
    const auto walker = world.add(Walker({0, 0}, {3, 0}, 0.25));
    world.run(40);
    CHECK(close_to(world.find(walker)->position, Vec2(3, 0)));
    CHECK(tp::length(world.find(walker)->velocity) < 1e-9);
    world.edit(walker)->goal = {1e12, 0};
    steering.get<Drift>().weight = 3;
    for (int step = 0; step < 3; ++step) {
      world.step();
      CHECK(close_to(world.find(walker)->velocity, Vec2(Vec2(weight, 3) * 1.34 / (weight + 3))));
    }
  }
}

TEST_CASE("nobody overlaps beside the world's own walls") {
  for (const bool is_orca : {true, false}) {
    World corridor = crowd(is_orca, {}, tp::tank(20, 4)), room = crowd(is_orca, {}, tp::tank(9, 9));
    for (int rank = 0; rank < 8; ++rank)
      for (int file = 0; file < 5; ++file) {
        for (const double side : {-1, 1})
          corridor.add(Walker({10 + side * (2 + rank), 0.4 + 0.8 * file},
                              {10 - side * 9, 0.4 + 0.8 * file}, 0.25));
        room.add(Walker({1 + rank, 1 + file}, {5, -1}, 0.25));
      }
    for (int step = 0; step < 150; ++step) step_apart(corridor), step_apart(room);
  }
}

TEST_CASE("a walker does not avoid itself in a query from its own position") {
  World world = crowd(true);
  const Walker& walker = *world.find(world.add(Walker({1, 1}, {9, 1}, 0.25)));
  const auto found = world.at(walker.position).within(3);
  for (const Vec2& wish : {Vec2(1, 0), Vec2(-1, 0)}) {
    CHECK(close_to(tp::orca(walker, wish, found), wish));
    CHECK(close_to(tp::pedestrian(Walker(walker), wish, found), wish));
    CHECK(close_to(tp::orca(Walker(walker), wish, world.all()), wish));
  }
}

TEST_CASE("a walking field's walls let walkers out by its doors, and nowhere else") {
  const tp::WalkingField ways(tp::Region(tp::Box2{{0, 0}, {4, 4}}), {tp::Segment2{{4, 1}, {4, 2}}},
                              {.clearance = 0.25, .cell_size = 0.5});
  for (const bool is_orca : {true, false}) {
    World world = crowd(is_orca, ways.walls());
    const auto leaver = world.add(Walker({2, 1.5}, {6, 1.5}, 0.25));
    const auto stayer = world.add(Walker({2, 3.5}, {6, 3.5}, 0.25));
    for (int step = 0; step < 50; ++step) step_apart(world);
    CHECK((world.find(leaver)->position.x() > 5 && world.find(stayer)->position.x() < 4));
  }
}

TEST_CASE("a crowd has one hash on any threads, and across a save") {
  const ScratchFolder folder;
  for (const bool is_orca : {true, false}) {
    World world = crowd(is_orca, tp::Region(tp::Box2{{-7, -7}, {7, 7}}));
    add_circle(world, 60, 6);
    world.run(30);
    tp::save_checkpoint(folder / "crowd", world);
    auto resumed = tp::load_checkpoint<World>(folder / "crowd", threaded({}, 3));
    world.run(40);
    resumed.run(40);
    CHECK(resumed.hash() == world.hash());
  }
}

TEST_CASE("a range that could miss a touch is refused") {
  for (const bool is_orca : {true, false}) {
    World world = crowd(is_orca);
    world.add(Walker({0, 0}, {9, 0}, 2));
    CHECK_THROWS_WITH(world.step(), mentions("range must be at least 4.26"));
  }
}

}  // namespace crowds_test
