#include "rig.hpp"

namespace turtle_test {

using tp::Vec2;
using tp::Vec3;
using Turtle = tp::FlockingTurtle<>;

TEST_CASE("turtle verbs") {
  Turtle turtle({1, 1}, {5, 0});
  for (int side = 0; side < 6; ++side) {
    turtle.forward(2);
    turtle.turn(tp::pi / 3);
  }
  CHECK(close_to(turtle.position, Vec2(1, 1)));
  turtle.face({4, 5});
  CHECK(close_to(turtle.forward(5).b, Vec2(4, 5)));
  turtle.face(turtle.position);
  CHECK(close_to(turtle.direction, Vec2(0.6, 0.8)));
  turtle.face_along({1, 0});
  turtle.face_along({0, -1}, tp::pi / 6);
  CHECK(close_to(turtle.direction, Vec2(std::sqrt(0.75), -0.5)));

  tp::FlockingTurtle<3> flier({0, 0, 0}, {0, 0, 1});
  flier.face_along({0, 0, -1}, tp::pi / 2);
  CHECK(close_to(flier.direction, Vec3(1, 0, 0)));
  flier.turn(tp::pi / 2, {0, 1, 0});
  CHECK(close_to(flier.direction, Vec3(0, 0, -1)));
}

TEST_CASE("a random turn fills its limit, to every side") {
  tp::Random random;
  Vec3 sum(0, 0, 0);
  double widest = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    tp::FlockingTurtle<3> flier({0, 0, 0}, {0, 0, 1});
    flier.random_turn(random, 0.5);
    widest = std::max(widest, std::acos(flier.direction[2]));
    sum += flier.direction;
  }
  CHECK((widest > 0.49 && widest <= 0.5));
  CHECK(close_to(sum / 1000, Vec3(0, 0, std::sin(0.5) / 0.5), 0.03));
}

TEST_CASE("a flocking turtle faces the centre plus the weighted separation") {
  tp::World<Turtle> world({.cell_size = 5},
                          Turtle::Settings{.radius = 5, .separation = 8, .wiggle = 0, .speed = 5});
  const auto turtle = world.add(Turtle({0, 0}, {1, 0}));
  world.add(Turtle({2, 0}, {1, 0}));
  world.add(Turtle({0, -1}, {1, 0}));
  const auto alone = world.add(Turtle({50, 0}, {0, 1}));
  world.step();
  const Vec2 goal = Vec2(1, -0.5) + 8 * Vec2(-0.5, 1);
  CHECK(close_to(world.find(turtle)->position, tp::with_length(goal, 5)));
  CHECK(close_to(world.find(alone)->position, Vec2(50, 5)));
}

TEST_CASE("a turtle's pen stops at a wall, as the turtle does") {
  tp::World<Turtle> world({.space = tp::tank(9, 9)}, Turtle::Settings{.wiggle = 0, .pen = 1});
  world.add(Turtle({8, 5}, {1, 0}));
  world.step();
  std::vector<Vec3> ends;
  world.for_each_figure([&](const tp::Figure& figure, const tp::FigureOrigin& origin) {
    if (origin.is_mark) ends.push_back(figure.points[1]);
  });
  CHECK(ends == std::vector<Vec3>{{9, 5, 0}});
}

}  // namespace turtle_test
