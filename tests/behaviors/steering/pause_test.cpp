#include "rig.hpp"

namespace pause_test {

TEST_CASE("in a pause, vehicles keep their places, speeds and memories") {
  Flat rig;
  rig.use_flocking().use(tp::Wander{}).use(tp::Arrive{}).use(tp::AvoidWalls{.keep_speed = true});
  rig.get<tp::FollowPath>().weight = rig.get<tp::HugWall>().weight = 1;
  auto world = rig.world({.cell_size = 50, .space = tp::tank(90, 90)});
  for (int i = 0; i < 20; ++i) world.add(Flat::Fish(Flat::point(world.random(), 0, 90), {1, 0}));
  world.run(5);
  const auto fields = [&] {
    std::vector<std::uint64_t> digests;
    world.for_each_figure([&](const tp::Figure&, const tp::FigureOrigin& origin) {
      if (origin.digest != nullptr) digests.push_back((*origin.digest)());
    });
    return digests;
  };
  const auto before = fields();
  REQUIRE(before.size() >= 20);
  world.settings().time_step = 0;
  world.run(5);
  CHECK((fields() == before));
  world.settings().time_step = 1;
  world.step();
  CHECK((fields() != before));
  world.settings().time_step = -1;
  CHECK_THROWS_WITH(world.step(), mentions("time_step"));
}

TEST_CASE("the steering functions take a time step of 0") {
  const tp::Vec2 here(0, 0), velocity(GENERATE(0.0, 2.0, 9.0), 0), there(GENERATE(0, 5), 0);
  Flat::Motion motion{here, velocity, 3, GENERATE(0.1, tp::infinity), 1, 0};
  const tp::Path path({{0, 0}, {9, 0}});
  for (const tp::Vec2& force :
       {tp::brake(motion), tp::arrive(motion, there, 10), tp::turning_only(motion, {-1, 0}),
        tp::follow_path(motion, path, 0, 0, 0), tp::hug_wall(motion, path, 2, 0)})
    CHECK(force.allFinite());
  motion.drive({1, 1});
  CHECK((motion.position == here && motion.velocity == velocity));
}

}  // namespace pause_test
