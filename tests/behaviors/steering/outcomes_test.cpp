// What the behaviours achieve over a run.

#include "rig.hpp"

namespace outcomes_test {

using tp::Vec2;

template <class R>
void scatter(typename R::World& world, int count, double low, double high) {
  for (int i = 0; i < count; ++i) {
    const auto position = R::point(world.random(), low, high);
    world.add(typename R::Fish(position, R::direction(world.random()) * 3));
  }
}

TEMPLATE_TEST_CASE("arrivals stop at the target, and do not pass it", "", Flat, Deep) {
  const auto target = TestType::vec(40, -30, 20);
  auto world = TestType().use(tp::Arrive{target}).world();
  const auto straight =
      world.add(typename TestType::Fish(target - TestType::vec(600, 0), TestType::vec(3, 0)));
  scatter<TestType>(world, 20, -400, 400);
  world.run(1500, [&](auto&) { REQUIRE(world.find(straight)->position[0] <= target[0]); });
  for (const auto& fish : world.all()) {
    CHECK(close_to(fish.position, target, 0.01));
    CHECK(tp::length(fish.velocity) < 0.001);
  }
}

TEMPLATE_TEST_CASE("followers stay within the path, and go round it", "", Flat, Deep) {
  const bool is_crowd = GENERATE(false, true);
  const auto curve = [](double t) {
    const double angle = 2 * tp::pi * t;
    const Vec2 plan = tp::rotated(Vec2(300 + 50 * tp::sine(3 * angle), 0), angle);
    return TestType::vec(plan[0], plan[1], 60 * tp::sine(2 * angle));
  };
  const tp::Path path = tp::Path::sampled(curve, 100, tp::Path::Ends::closed);
  TestType rig;
  rig.settings.max_speed = 2;
  rig.settings.max_force = 0.2;
  rig.use(tp::FollowPath{path});
  if (is_crowd) rig.use(tp::Separate{.radius = 12}).use(tp::Cruise{});
  auto world = rig.world();
  scatter<TestType>(world, 30, -400, 400);
  world.run(600);

  double farthest = 0;
  std::vector<double> along(30), travelled(30);
  world.run(1200, [&](auto&) {
    for (const auto& fish : world.all()) {
      const tp::Path::Place place = path.nearest(fish.position);
      farthest = std::max(farthest, tp::length(place.point - tp::Coordinates(fish.position).value));
      const double before = std::exchange(along[fish.serial()], place.along);
      if (world.now() > 601)
        travelled[fish.serial()] += std::remainder(place.along - before, path.length());
    }
  });
  CAPTURE(is_crowd);
  CHECK(farthest <= 20);
  CHECK(*std::min_element(travelled.begin(), travelled.end()) > 0.8 * path.length());
}

TEMPLATE_TEST_CASE("huggers go round a wall and never cross it", "", Flat, Deep) {
  const tp::Path wall({{0, 0}, {400, 0}, {400, 200}, {200, 200}, {200, 400}, {0, 400}},
                      tp::Path::Ends::closed);
  const auto is_inside = [](const auto& p) {
    return p[0] > 0 && p[1] > 0 && p[0] < 400 && p[1] < 400 && (p[0] < 200 || p[1] < 200);
  };
  TestType rig;
  rig.settings.max_force = GENERATE(0.09, 1.0);
  auto world = rig.use(tp::HugWall{wall}).world();
  std::vector<bool> began_inside;
  for (const Vec2& start : {Vec2(100, 100), Vec2(300, 300), Vec2(-90, 200), Vec2(500, -100)}) {
    for (int turn = 0; turn < 8; ++turn) {
      const auto velocity = tp::rotated(TestType::vec(3, 0), turn * tp::pi / 4);
      world.add(typename TestType::Fish(TestType::vec(start[0], start[1], 7), velocity));
      began_inside.push_back(is_inside(start));
    }
  }
  int crossings = 0;
  double farthest = 0;
  std::vector<double> reach(began_inside.size());
  world.run(1500, [&](auto&) {
    for (const auto& fish : world.all()) {
      crossings += is_inside(fish.position) != began_inside[fish.serial()] ? 1 : 0;
      if (world.now() < 500) continue;
      const tp::Coordinates plan(fish.position[0], fish.position[1]);
      farthest = std::max(farthest, tp::length(wall.nearest(plan).point - plan.value));
      reach[fish.serial()] = std::max(reach[fish.serial()], plan.value[0] - plan.value[1]);
    }
  });
  CAPTURE(rig.settings.max_force);
  CHECK(crossings == 0);
  CHECK(farthest < 100);
  // Those that can turn tightly enough to enter the arms have all passed (400, 0).
  if (rig.settings.max_force == 1) CHECK(*std::min_element(reach.begin(), reach.end()) > 300);
}

// The world is unbounded, so only steering keeps them in the tank.
TEMPLATE_TEST_CASE("no fish enters an obstacle or leaves the tank in 10,000 steps", "", Flat,
                   Deep) {
  using R = TestType;
  const bool by_feeler = GENERATE(true, false);
  CAPTURE(by_feeler);
  R rig;
  rig.settings.max_force = 0.15;
  by_feeler ? rig.use(typename R::Feeler{}) : rig.use(typename R::Eyes{});
  rig.use_flocking(2.4).use(tp::Cruise{});
  rig.use(tp::AvoidWalls{.strength = 900, .range = 150, .tank = tp::tank(800, 800, 800)});
  auto world = rig.world({.cell_size = 50, .threads = 1});

  std::vector<typename R::Rock> rocks = {{R::vec(400, 400, 400), 50}};
  while (rocks.size() < (R::dimension == 2 ? 10 : 60)) {
    const auto centre = R::point(world.random(), 170, 630);
    if (tp::length(centre - rocks[0].position) > 170)
      rocks.emplace_back(centre, world.random().uniform(1, 45));
  }
  for (const auto& rock : rocks) world.add(rock);
  // At top speed: straight at the middle rock, straight at each wall, and into two corners.
  for (int axis = 0; axis < R::dimension; ++axis) {
    for (const double sign : {-1, 1}) {
      const auto out = tp::with_length(R::Vec::Unit(axis), sign);
      world.add(typename R::Fish(rocks[0].position + out * 110, out * -3));
      world.add(typename R::Fish(rocks[0].position + out * 340, out * 3));
    }
  }
  world.add(typename R::Fish(R::vec(70, 70, 70), tp::with_length(R::vec(1, 1, 1), -3)));
  world.add(typename R::Fish(R::vec(730, 730, 730), tp::with_length(R::vec(1, 1, 1), 3)));
  scatter<R>(world, 20, 50, 90);

  double to_rock = tp::infinity, to_wall = tp::infinity, distance = 0;
  world.run(10'000, [&](auto&) {
    for (const auto& fish : world.storage()) {
      for (const auto& rock : rocks)
        to_rock =
            std::min<double>(to_rock, tp::length(fish.position - rock.position) - rock.radius);
      to_wall =
          std::min<double>({to_wall, fish.position.minCoeff(), 800 - fish.position.maxCoeff()});
      distance += tp::length(fish.velocity);
    }
  });
  CHECK(to_rock > 0);
  CHECK(to_wall > 0);
  CHECK(to_rock < 20);  // they did meet the rocks,
  CHECK(distance / 10'000 / static_cast<double>(world.storage().size()) > 1.5);  // and kept moving
}

TEMPLATE_TEST_CASE("a flock's alignment rises from near 0 to above 0.9", "", Flat, Deep) {
  const double side = TestType::dimension == 2 ? 400 : 200;
  auto world =
      TestType().use_flocking().world({.cell_size = 50, .space = tp::torus(side, side, side)});
  scatter<TestType>(world, 200, 0, side);
  const auto alignment = [&] {
    typename TestType::Vec sum = TestType::Vec::Zero();
    for (const auto& fish : world.all()) sum += tp::unit(fish.velocity);
    return tp::length(sum) / 200;
  };
  CHECK(alignment() < 0.15);
  world.run(1500);
  CHECK(alignment() > 0.9);
}

TEMPLATE_TEST_CASE("wanderers set off from rest, keep their speed, and spread", "", Flat, Deep) {
  auto world = TestType().use(tp::Wander{}).world();
  for (int i = 0; i < 100; ++i) world.add(typename TestType::Fish());
  world.run(1000);
  typename TestType::Vec headings = TestType::Vec::Zero();
  for (const auto& fish : world.all()) {
    REQUIRE(tp::length(fish.velocity) > 2.5);
    headings += tp::unit(fish.velocity);
  }
  CHECK(tp::length(headings) < 25);
}

TEMPLATE_TEST_CASE("a wall takes a vehicle's speed into it, and no other", "", Flat, Deep) {
  using R = TestType;
  auto world = R().world({.cell_size = 50, .space = tp::tank(100, 100, 100)});
  const auto fish = world.add(typename R::Fish(R::vec(99, 3, 50), R::vec(2, -1)));
  world.step();
  CHECK(world.find(fish)->position == R::vec(100, 2, 50));
  CHECK(world.find(fish)->velocity == R::vec(0, -1));
  world.run(2);
  CHECK(world.find(fish)->velocity == R::vec(0, 0));
}

TEST_CASE("walls that only turn keep a glider in, at its speed") {
  Flat rig;
  rig.settings.max_force = 0.2;
  rig.use(tp::AvoidWalls{.strength = 900, .keep_speed = true, .tank = tp::tank(600, 600)});
  auto world = rig.world();
  for (int turn = 0; turn < 16; ++turn)
    world.add(Flat::Fish({300, 300}, tp::rotated(Vec2(2, 0), turn * tp::pi / 8)));
  int escapes = 0;
  world.run(3000, [&](auto&) {
    for (const auto& fish : world.all())
      escapes += tp::Box2{{0, 0}, {600, 600}}.contains(fish.position) ? 0 : 1;
  });
  CHECK(escapes == 0);
  for (const auto& fish : world.all()) CHECK(tp::length(fish.velocity) == Approx(2));
}

}  // namespace outcomes_test
