#include "bodies.hpp"

namespace responses_test {

using namespace bodies;

TEST_CASE("a body bounces off a wall, and wraps at a periodic edge") {
  const tp::Space space{tp::walled(0, 10), tp::periodic(0, 10)};
  const auto after = [&](Ball ball) {
    tp::bounce_or_wrap(ball, space);
    return std::pair(ball.position, ball.velocity);
  };
  CHECK(after({{}, {9.5, 11}, {2, 3}}) == std::pair(Vec2(8.5, 1), Vec2(-2, 3)));
  CHECK(after({{}, {-1, 5}, {-3, 0}}) == std::pair(Vec2(3, 5), Vec2(3, 0)));
  CHECK(after({{}, {9, 5}, {1, 0}}) == std::pair(Vec2(9, 5), Vec2(1, 0)));
  // Already leaving, or still; fast enough to bounce twice; too wide to fit.
  CHECK(after({{}, {0, 5}, {1, 0}}) == std::pair(Vec2(1, 5), Vec2(1, 0)));
  CHECK(after({{}, {0, 5}, {0, 0}}) == std::pair(Vec2(1, 5), Vec2(0, 0)));
  CHECK(after({{}, {20, 5}, {15, 0}}) == std::pair(Vec2(4, 5), Vec2(15, 0)));
  CHECK(after({{}, {2, 5}, {0, 0}, 7}).first == Vec2(5, 5));
}

TEST_CASE("no ball leaves its tank or changes its speed in 10,000 steps") {
  World world({.cell_size = 4, .space = tp::tank(20, 15), .threads = 1});
  for (int i = 1; i <= 8; ++i)
    world.add(Ball{{}, {10, 7}, tp::with_length(world.random().direction(), 3.0 * i), 0.5 * i});
  int faults = 0;
  world.run(10'000, [&](const World&) {
    for (const Ball& ball : world.all())
      faults += !tp::Box2{{0, 0}, {20, 15}}.grown(1e-9 - ball.radius).contains(ball.position) ||
                std::abs(tp::length(ball.velocity) - 6 * ball.radius) > 1e-9;
  });
  CHECK(faults == 0);
}

TEST_CASE("the smaller turns straight away at top speed, and ties go by key") {
  CHECK(close_to(tp::turn_away({1, 7}, {2, 8}, Vec2(3, 4), 10).value(), Vec2(-6, -8)));
  CHECK_FALSE(tp::turn_away({2, 8}, {1, 7}, Vec2(3, 4), 10));
  CHECK(tp::turn_away({1, 8}, {1, 7}, tp::Vec3(0, 0, 4), 1) == tp::Vec3(0, 0, -1));
  CHECK_FALSE(tp::turn_away({1, 7}, {1, 8}, Vec2(3, 4), 10));

  World world({}, Ball::Settings{.yields = true});
  const auto large = world.add(Ball{{}, {0, 0}, {0, 0}, 3});
  const auto middle = world.add(Ball{{}, {4, 2}, {0, 0}, 2});
  const auto little = world.add(Ball{{}, {3, 0}, {0, 1}, 1});
  world.step();
  CHECK(world.find(large)->velocity == Vec2(0, 0));
  CHECK(close_to(world.find(middle)->velocity, tp::with_length(Vec2(4, 2), 2)));
  CHECK(world.find(little)->velocity == Vec2(2, 0));
}

TEST_CASE("of two equals on one spot, just one leaves") {
  World world({}, Ball::Settings{.yields = true});
  const auto a = world.add(Ball{});
  const auto b = world.add(Ball{});
  world.run(3);
  const double first = tp::length(world.find(a)->position);
  const double second = tp::length(world.find(b)->position);
  CHECK(std::min(first, second) == 0);
  CHECK(std::max(first, second) == Approx(6));
}

TEST_CASE("each prey feeds exactly one predator, the same on any number of threads") {
  const auto feast = [](std::size_t threads) {
    World world(threaded({.cell_size = 4, .space = tp::torus(30, 30)}, threads),
                Ball::Settings{.eats = true, .yields = true});
    world.add(BallContacts());
    const tp::Box2 area{{0, 0}, {30, 30}};
    for (int i = 0; i < 200; ++i) {
      world.add(Ball{{}, world.random().point_in(area), world.random().direction(), 2});
      for (int j = 0; j < 2; ++j) world.add(Hook{{}, world.random().point_in(area), 0, 0.2});
    }
    world.run(10, [](const World& now) {
      std::size_t eaten = 0;
      for (const Ball& ball : now.all()) eaten += ball.eaten;
      REQUIRE(eaten + now.count(tp::kind<Hook>) == 400);
    });
    CHECK(world.count(tp::kind<Hook>) < 20);
    return world.hash();
  };
  CHECK(feast(1) == feast(3));
}

TEST_CASE("meals give each prey to the first of its predators") {
  const std::vector<tp::Sphere<2>> wolves{{{0, 0}, 1}, {{1, 0}, 1}};
  const std::vector<Vec2> sheep{{1.5, 0}, {0.5, 0}, {9, 0}, {-1, 0}};
  std::string story;
  for (const auto& meal : tp::meals(tp::touching_pairs(wolves, sheep)))
    story += std::to_string(meal.first) + ">" + std::to_string(meal.second) + " ";
  CHECK(story == "0>1 0>3 1>0 ");
}

}  // namespace responses_test
