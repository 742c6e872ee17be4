// States with no direction in them, and settings that make no sense.

#include "rig.hpp"

namespace degenerate_test {

using tp::Vec2;

TEMPLATE_TEST_CASE("on the target, the wall or the centre, forces are finite", "", Flat, Deep) {
  const auto here = TestType::vec(0, 0);
  const auto velocity = TestType::vec(GENERATE(0.0, 1e-30, 2.0), 0);
  const typename TestType::Motion motion{here, velocity, 3, GENERATE(0.1, tp::infinity)};
  const std::array flock{motion, motion};
  const std::array rocks{tp::Sphere{here, 5}, tp::Sphere{here, 0}};
  const tp::Path path({{0, 0}, {9, 0}, {0, 0}});
  const auto calm = [](const auto&) { return TestType::vec(0, 0); };
  int which = 0;
  for (const auto& force : {tp::seek(motion, here),
                            tp::flee(motion, here),
                            tp::arrive(motion, here, 10),
                            tp::arrive(motion, here, 0),
                            tp::pursue(motion, here, here),
                            tp::evade(motion, here, here),
                            tp::wander(motion, here, 80, 25),
                            tp::cruise(motion),
                            tp::follow_flow(motion, calm),
                            tp::follow_path(motion, path, 0, 0, 0),
                            tp::hug_wall(motion, path, 2, 0),
                            tp::hug_wall(motion, path, 0, 3, 1),
                            tp::avoid_walls(motion, tp::tank(9, 9, 9), 100),

                            tp::turning_only(motion, TestType::vec(-1, 0)),
                            tp::attract(motion, here, 100),
                            tp::repel(motion, here, 100),
                            tp::avoid_by_feeler(motion, rocks, 5),
                            tp::avoid_in_view(motion, rocks, 5, 1),
                            tp::separate(flock, 0, 1),
                            tp::align(flock, 0, 1, 1),
                            tp::cohere(flock, 0, 1)}) {
    CAPTURE(which++);
    CHECK(force.allFinite());
  }
  CHECK_THROWS_WITH(tp::repel(motion, here, 100, 0), mentions("closest"));
  CHECK_THROWS_WITH(tp::avoid_walls(motion, tp::tank(9, 9), 100, 0), mentions("closest"));
}

TEMPLATE_TEST_CASE("coincident boids part", "", Flat, Deep) {
  const auto spot = TestType::vec(5, 5, 5);
  auto world = TestType().use_flocking().world();
  const auto first = world.add(typename TestType::Fish(spot, TestType::vec(0, 0)));
  const auto second = world.add(typename TestType::Fish(spot, TestType::vec(0, 0)));
  world.step();
  CHECK(world.find(first)->velocity == -world.find(second)->velocity);
  for (int i = 0; i < 20; ++i) world.add(typename TestType::Fish(spot, TestType::vec(1, 0)));
  world.run(200);
  for (const auto& fish : world.all()) CHECK(world.at(fish.position).within(1).count() == 1);
}

TEMPLATE_TEST_CASE("one at rest on a wall, or in an obstacle, gets clear", "", Flat, Deep) {
  using R = TestType;
  R rig;
  GENERATE(true, false) ? rig.use(typename R::Feeler{}) : rig.use(typename R::Eyes{});
  auto world = rig.use(tp::AvoidWalls{.range = 50})
                   .world({.cell_size = 50, .space = tp::tank(900, 900, 900)});
  const auto centre = R::vec(450, 450, 450);
  world.add(typename R::Rock(centre, 30));
  for (const auto& start : {R::vec(0, 0, 0), R::vec(900, 450, 450), centre, R::vec(455, 450, 450)})
    world.add(typename R::Fish(start, R::vec(0, 0)));
  world.add(typename R::Fish(R::vec(440, 450, 450), R::vec(1, 0)));
  world.run(120);
  for (const auto& fish : world.all()) {
    CAPTURE(fish.serial());
    CHECK((fish.position.minCoeff() > 20 && fish.position.maxCoeff() < 880));
    CHECK(tp::length(fish.position - centre) > 30);
  }
}

TEST_CASE("bad settings are refused by name") {
  const auto refusal = [](const auto& policy) -> std::string {
    try {
      Flat().use(policy).world();
    } catch (const tp::Error& error) {
      return error.what();
    }
    return "accepted";
  };
  CHECK_THAT(refusal(tp::FollowPath{}), mentions("path is empty"));
  CHECK_THAT(refusal(tp::HugWall{}), mentions("path is empty"));
  CHECK_THAT(refusal(tp::FollowFlow<>{}), mentions("field is empty"));
  CHECK_THAT(refusal(tp::HugWall{tp::Path({{0, 0, 0}, {1, 1, 1}})}), mentions("level"));
  CHECK_THAT(refusal(tp::Seek{{NAN, 0}}), mentions("target"));
  CHECK_THAT(refusal(tp::Seek{.weight = NAN}), mentions("weight"));
  CHECK_THAT(refusal(tp::Arrive{.slowing_radius = 0}), mentions("slowing_radius"));
  CHECK_THAT(refusal(tp::Align{.radius = -1}), mentions("radius"));
  CHECK_THAT(refusal(tp::Cohere{.view = 120}), mentions("view"));
  CHECK_THAT(refusal(tp::Wander{.jitter = -1}), mentions("jitter"));
  CHECK_THAT(refusal(tp::Attractor{.closest = 0}), mentions("closest"));
  CHECK_THAT(refusal(Flat::Feeler{.lookahead = -1}), mentions("lookahead"));
  CHECK_THROWS_WITH(Flat::Rock({0, 0}, -1), mentions("radius"));

  auto world = Flat().world();
  world.settings().mass = 0;
  CHECK_THROWS_WITH(world.step(), mentions("mass"));
}

}  // namespace degenerate_test
