// The plain functions, against closed forms. None of this has a world.

#include "rig.hpp"

namespace functions_test {

using tp::Vec2;
using tp::Vec3;
using Circles = std::vector<tp::Sphere<2>>;

TEMPLATE_TEST_CASE("the known answers", "", Flat, Deep) {
  using Motion = typename TestType::Motion;
  const auto vec = [](double x, double y) { return TestType::vec(x, y); };
  const auto is = [&](const auto& force, double x, double y) {
    return close_to(force, vec(x, y), 2e-6);
  };

  const Motion slow{vec(0, 0), vec(1, 0), 5};
  CHECK(is(tp::seek(slow, vec(3, 4)), 2, 4));
  CHECK(is(tp::flee(slow, vec(3, 4)), -4, -4));
  CHECK(is(tp::arrive(slow, vec(3, 4), 10), 0.5, 2));
  CHECK(is(tp::arrive(slow, vec(3, 4), 4), 2, 4));
  CHECK(is(tp::pursue(slow, vec(10, 0), vec(0, 2)), 3.642383, 1.856953));
  CHECK(is(tp::evade(slow, vec(10, 0), vec(0, 2)), -5.642383, -1.856953));
  CHECK(is(tp::pursue(slow, vec(12, 0), vec(0, 9), 1), 3, 3));
  CHECK(is(tp::cruise(slow), 4, 0));
  CHECK(is(tp::brake(Motion{vec(0, 0), vec(1, 2), 5, 1, 3, 0.5}), -6, -12));
  const auto swirl = [&](const auto& point) { return vec(3, point[0]); };
  CHECK(is(tp::follow_flow(slow, swirl, 4), 2, 4));

  const auto fast_at = [&](double x, double y) { return Motion{vec(x, y), vec(2, 0), 2}; };
  const tp::Path line({{-100, 0}, {100, 0}});
  CHECK(is(tp::wander(fast_at(0, 0), vec(0, 1), 80, 25), -0.091040, 0.596550));
  CHECK(is(tp::follow_path(fast_at(0, 10), line, 5, 10, 10), -0.102633, -0.632456));
  CHECK(is(tp::follow_path(fast_at(0, 5), line, 5, 10, 10), 0, 0));
  CHECK(is(tp::hug_wall(fast_at(0, 5), line, 2, 5), -0.084347, -0.574696));
  CHECK(is(tp::hug_wall(fast_at(0, -5), line, 2, 5), -0.084347, 0.574696));
  CHECK(is(tp::avoid_walls(fast_at(10, 50), tp::tank(100, 100), 1000), 9.876543, 0));
  CHECK(is(tp::avoid_walls(fast_at(10, 50), tp::tank(100, 100), 1000, 1, 20), 10, 0));
  const std::array rocks{tp::Sphere{vec(10, 1), 2}};
  CHECK(is(tp::avoid_by_feeler(fast_at(0, 0), rocks, 5), 0, -2));

  CHECK(is(tp::gravity(Motion{.mass = 3}, vec(0, -2)), 0, -6));
  CHECK(is(tp::attract(slow, vec(3, 4), 125), 3, 4));
  CHECK(is(tp::repel(slow, vec(3, 4), 125), -3, -4));
  CHECK(is(tp::attract(slow, vec(3, 4), 500, 10), 3, 4));
}

TEST_CASE("an evader never runs at the threat") {
  const tp::Motion<2> prey{{0, 0}, {0, 0}, 2};
  CHECK(close_to(tp::evade(prey, {0, 45}, {0, -5}, 30), Vec2(0, -2)));
  tp::Random random;
  for (int trial = 0; trial < 1000; ++trial) {
    const Vec2 threat = random.direction() * random.uniform(0.1, 90);
    const Vec2 velocity = random.direction() * random.uniform(0, 20);
    REQUIRE(tp::dot(tp::evade(prey, threat, velocity), threat) < 0);
  }
}

TEST_CASE("an arrival stops, and does not overshoot, whatever its mass, force and time step") {
  const double mass = GENERATE(0.01, 0.3, 1.0, 30.0);
  const double force = GENERATE(0.5, 8.0, tp::infinity);
  const double time_step = GENERATE(0.2, 1.0, 7.0);
  const Vec2 target(0, 700);
  for (const double radius : {0.5, 50.0, 100.0}) {
    for (const Vec2& velocity : {Vec2(0, 0), Vec2(3, 0)}) {
      tp::Motion<2> car{{0, 0}, velocity, 3, force, mass, time_step};
      double farthest = 0;
      for (double time = 0; time < 1500; time += time_step) {
        car.drive(tp::arrive(car, target, radius));
        farthest = std::max(farthest, car.position[1]);
      }
      CAPTURE(mass, force, time_step, radius, velocity[0]);
      REQUIRE(farthest < (velocity[0] == 0 ? 700 + 1e-9 : 700.1));
      REQUIRE(close_to(car.position, target));
      REQUIRE(tp::length(car.velocity) < 1e-6);
    }
  }
}

TEST_CASE("a step caps the force, divides by the mass, and caps the speed") {
  tp::Motion<2> motion{{1, 1}, {1, 0}, 5, 10, 2, 0.5};
  motion.drive({60, 80});
  CHECK(close_to(motion.velocity, Vec2(2.5, 2)));
  CHECK(close_to(motion.position, Vec2(2.25, 2)));
  motion = {{0, 0}, {6, 0}, 5};
  motion.drive({0, 8});
  CHECK(close_to(motion.position, Vec2(3, 4)));
}

TEST_CASE("each flocking rule is top speed along its sum, less the velocity, and capped") {
  std::vector<tp::Motion<2>> flock = {
      {{0, 0}, {1, 0}, 5}, {{3, 0}, {0, 3}}, {{0, -4}, {-4, 0}}, {{40, 0}, {9, 9}}};
  CHECK(close_to(tp::separate(flock, 0, 4), Vec2(-5, 3)));
  CHECK(close_to(tp::align(flock, 0, 4), Vec2(-5, 3)));
  CHECK(close_to(tp::cohere(flock, 0, 4), Vec2(2, -4)));
  CHECK(close_to(tp::cohere(flock, 0, 4, tp::radians(80)), Vec2(4, 0)));
  CHECK(tp::align(flock, 0, 1) == Vec2(0, 0));
  flock[0].max_force = 1;
  CHECK(close_to(tp::cohere(flock, 0, 3), Vec2(1, 0)));
  CHECK_THROWS_WITH(tp::align(flock, 4, 1), mentions("has no boid 4"));
}

TEST_CASE("a feeler is tested along its whole length") {
  const tp::Motion<2> fish{{0, 0}, {2, 0}, 2};
  const auto feel = [&](const Circles& rocks) { return tp::avoid_by_feeler(fish, rocks, 50); };
  CHECK(close_to(feel({{{37, 0.05}, 0.1}}), Vec2(0, -2)));
  CHECK(close_to(feel({{{80, 1}, 2}, {{20, -1}, 2}, {{50, 1}, 2}}), Vec2(0, 2)));
  CHECK(feel({{{37, 3}, 2}, {{103, 0}, 2}, {{-3, 0}, 2}}) == Vec2(0, 0));
  CHECK(close_to(tp::avoid_by_feeler(fish, Circles{{{37, 3}, 2}}, 50, 1.5), Vec2(0, -2)));
}

TEST_CASE("the view cone sees what touches it, and steers from the nearest") {
  const tp::Motion<2> fish{{0, 0}, {2, 0}, 2};
  const auto look = [&](const Circles& rocks) {
    return tp::avoid_in_view(fish, rocks, 50, tp::radians(30));
  };
  CHECK(look({{{40, 5}, 3}, {{20, -5}, 3}})[1] > 1);
  CHECK(look({{{20, 5}, 3}, {{40, -5}, 3}})[1] < -1);
  CHECK(look({{{54, 0}, 3}, {{-9, 0}, 3}, {{0, 20}, 17}}) == Vec2(0, 0));
  CHECK(look({{{0, 20}, 18}})[1] < -1);  // the edge passes 17.32 from its centre
}

TEST_CASE("head-on, avoidance turns, along any axis") {
  for (const Vec3& way : {Vec3(1, 0, 0), Vec3(0, -1, 0), Vec3(0, 0, 1), Vec3(0.6, 0, 0.8)}) {
    const tp::Motion<3> fish{{0, 0, 0}, way * 2, 2};
    const std::array rocks{tp::Sphere{way * 11, 2}};
    for (const Vec3& force :
         {tp::avoid_by_feeler(fish, rocks, 5), tp::avoid_by_feeler(fish, rocks, 20),
          tp::avoid_in_view(fish, rocks, 20, 0.5), tp::turning_only(fish, -way)})
      CHECK(tp::length(tp::cross(force, way)) > 0.5);
  }
}

TEST_CASE("a turning force keeps the speed") {
  tp::Random random;
  for (int trial = 0; trial < 200; ++trial) {
    tp::Motion<3> glider{{0, 0, 0}, random.direction<3>() * 2, 5, 0.3, 2, 0.5};
    const Vec3 before = glider.velocity;
    const Vec3 push = random.direction<3>() * random.uniform(0.01, 3);
    glider.drive(tp::turning_only(glider, push));
    REQUIRE(tp::length(glider.velocity) == Approx(2).margin(1e-4));
    REQUIRE(tp::dot(glider.velocity - before, push) > 0);
  }
}

TEST_CASE("the wander point keeps its bearing to the vehicle, and drifts by the amount") {
  tp::Random random;
  tp::WanderPoint<Vec2> point{{0, 1}, {1, 0}};
  point.drift({0, 3}, 0, random);
  CHECK(close_to(point.bearing, Vec2(-1, 0)));
  for (int step = 0; step < 100; ++step) {
    const Vec2 before = point.bearing;
    point.drift({0, 3}, 0.1, random);
    REQUIRE(tp::length(point.bearing) == Approx(1));
    REQUIRE((point.bearing != before && close_to(point.bearing, before, 0.101)));
  }
}

}  // namespace functions_test
