#include <tropism/space/walking_field.hpp>

#include "support/floor_plans.hpp"
#include "support/helpers.hpp"

namespace walking_field_test {

using tp::Box2;
using tp::Region;
using tp::Segment2;
using tp::Vec2;
using tp::WalkingField;

Region room(const Box2& box, const Region::Lines& walls = {}) {
  return Region(Region(box).loops(), walls);
}

/// 20 by 10, with a wall across the middle and a gap in that at (10, 5).
Region two_rooms(double gap) {
  return room({{0, 0}, {20, 10}}, {{{10, 0}, {10, 5 - gap / 2}}, {{10, 5 + gap / 2}, {10, 10}}});
}

auto within(double expected, double share) { return Approx(expected).epsilon(share); }

TEST_CASE("the way past a thin wall bends at its end, on any grid") {
  const Region yard = room({{-10, -25}, {20, 15}}, {{{5, -20}, {5, 5}}});
  for (const double cell_size : {0.0, 0.7, 5.0, 100.0}) {
    CAPTURE(cell_size);
    const WalkingField field(yard, {Vec2(10, 0)}, {.cell_size = cell_size});
    CHECK(field.distance({0, 0}) == within(14.142, 1e-4));
    CHECK(close_to(field.direction({0, 0}), tp::unit(Vec2(1, 1)), 1e-4));
    CHECK(field.distance({10, 0}) == 0);
    CHECK(field.direction({10, 0}) == Vec2(0, 0));
    CHECK(field.distance({5.01, 0}) == within(4.99, 1e-9));
    CHECK(field.distance({4.99, 0}) == within(5 + std::sqrt(50), 1e-4));
  }
}

TEST_CASE("a point in the region that has its clearance is never refused as a goal") {
  const Region level({{{0, 0}, {8, 0}, {8, 6}, {0, 6}}, {{5, 2}, {7, 2}, {7, 4}, {5, 4}}},
                     {{{3, 0}, {3, 6}}, {{0, 5}, {3, 5}}});
  tp::Random random(5);
  int tried = 0;
  for (int i = 0; i < 50; ++i) {
    const Vec2 click(random.uniform(-1.0, 9.0), random.uniform(-1.0, 7.0));
    if (!level.contains(click) || level.nearest(click, 0.4)) continue;
    ++tried;
    CHECK(WalkingField(level, {click}, {.clearance = 0.4, .cell_size = 1}).distance(click) < 1e-9);
  }
  CHECK(tried > 10);
}

TEST_CASE("with a clearance, the way round a wall's end is two tangents and an arc") {
  const Region yard = room({{-10, -25}, {20, 15}}, {{{5, -20}, {5, 5}}});
  for (const double radius : {0.05, 1.0, 4.0}) {
    const WalkingField field(yard, {Vec2(10, 0)}, {.clearance = radius, .cell_size = 0.5});
    const double arc = radius * (tp::pi / 2 + 2 * std::asin(radius / std::sqrt(50)));
    CHECK(field.distance({0, 0}) == within(2 * std::sqrt(50 - radius * radius) + arc, 0.003));
  }
}

TEST_CASE("walking distances on random plans are a visibility graph's, and their ways keep clear") {
  const double clearance = GENERATE(0.0, 0.3, 0.8);
  int reached = 0;
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    tp::Random random(seed);
    const Region plan = floor_plans::random_plan(random);
    const double least = std::fmax(clearance, 1e-4);
    const Vec2 goal = floor_plans::free_point(random, plan, least);
    const WalkingField field(plan, {goal}, {.clearance = clearance, .cell_size = 0.5});
    const floor_plans::VisibilityGraph graph(plan, goal, least, clearance > 0 ? 16 : 6);
    for (int i = 0; i < 40; ++i) {
      const Vec2 start = floor_plans::free_point(random, plan, 1.03 * least);
      CAPTURE(clearance, seed, i);
      const double exact = graph.distance(start);
      REQUIRE(field.is_reachable(start) == (exact != tp::infinity));
      if (exact == tp::infinity) continue;
      ++reached;
      REQUIRE(field.distance(start) == within(exact, 0.01));

      const std::vector<Vec2> way = field.waypoints(start);
      double walked = 0, room = tp::infinity;
      for (std::size_t k = 1; k < way.size(); ++k) {
        walked += tp::length(way[k] - way[k - 1]);
        room = std::fmin(room, floor_plans::room_along(plan, {way[k - 1], way[k]}));
      }
      REQUIRE((way.front() == start && way.back() == goal));
      REQUIRE(walked == within(field.distance(start), 1e-9));
      REQUIRE(room > 0.97 * clearance);
    }
  }
  CHECK(reached > 150);
}

TEST_CASE("no way leaks through a thin wall, a corner or a joint, at any slope") {
  tp::Random random(3);
  for (int trial = 0; trial < 12; ++trial) {
    // The first pen's sides run through cells' centres.
    const Vec2 a = trial == 0 ? Vec2(2.25, 2.25) : Vec2(random.direction() * 3);
    const Vec2 b(-a[1], a[0]), c = -a, d = -b;
    const Region pen(Region::Lines{{a, b, c, d}});
    const Region yard = room({{-5, -5}, {5, 5}}, {{a, b, c}, {c, d}, {a, d}});
    const WalkingField field(yard, {Vec2(0, 0)},
                             {.clearance = trial % 3 == 2 ? 0.1 : 0, .cell_size = 0.5});
    for (int i = 0; i < 100; ++i) {
      const Vec2 edge = i % 4 == 0 ? a : i % 4 == 1 ? b : random.point_on(pen);
      const Vec2 point = edge * (i % 3 == 0 ? 0.999 : i % 3 == 1 ? 1.001 : 1.2);
      CAPTURE(trial, i);
      REQUIRE(field.is_reachable(point) == pen.contains(point));
    }
  }
}

TEST_CASE("a gap far narrower than a cell is open exactly if the clearance fits") {
  const Vec2 start(2, 5);
  const auto through = [](double gap, double clearance) {
    return WalkingField(two_rooms(gap), {Vec2(18, 5)}, {.clearance = clearance, .cell_size = 1.3});
  };
  CHECK(through(0.001, 0).distance(start) == within(16, 1e-4));
  CHECK(through(0.21, 0.1).distance(start) == within(16, 1e-3));
  CHECK_FALSE(through(0.19, 0.1).is_reachable(start));
}

TEST_CASE("the nearest of points, segments, boxes and regions is the goal") {
  const Region hall = room({{0, 0}, {40, 20}});
  const Region wedge(Region::Lines{{{18, 0}, {22, 0}, {20, 3}}});
  const Segment2 door{{40, 8}, {40, 12}};
  const Box2 mat{{2, 14}, {6, 18}};
  const WalkingField field(hall, {Vec2(5, 5), door, mat, wedge}, {.cell_size = 0.5});
  tp::Random random(4);
  for (int i = 0; i < 300; ++i) {
    const Vec2 point = random.point_in(hall);
    const double exact = std::min({tp::length(point - Vec2(5, 5)), floor_plans::gap(point, door),
                                   std::fmax(Region(mat).signed_distance(point), 0.0),
                                   std::fmax(wedge.signed_distance(point), 0.0)});
    REQUIRE(field.distance(point) == Approx(exact).margin(1e-3));
  }
  CHECK(field.waypoints({3, 15}) == std::vector<Vec2>{{3, 15}});
}

TEST_CASE(
    "a door in the outline is reached clear of its posts, and a goal by a wall is moved out") {
  const Region hall = room({{0, 0}, {10, 10}});
  const tp::WalkingSettings wide{.clearance = 0.3, .cell_size = 0.5};
  const WalkingField exit(hall, std::vector<Segment2>{{{10, 4}, {10, 5}}}, wide);
  CHECK(exit.distance({1, 4.5}) == within(9, 1e-9));
  CHECK(close_to(exit.waypoints({1, 9}).back(), Vec2(10, 4.7), 0.01));
  CHECK(close_to(WalkingField(hall, {Vec2(0, 5)}, wide).waypoints({5, 5}).back(), Vec2(0.3, 5)));
}

TEST_CASE("a walker within the clearance is led out of it, on its own side of the wall") {
  const WalkingField field(two_rooms(2), {Vec2(18, 5)}, {.clearance = 0.5, .cell_size = 0.5});
  CHECK(field.direction({9.9, 2})[0] < -0.5);
  CHECK(field.direction({10.1, 2})[0] > 0.5);
  CHECK(field.distance({9.9, 2}) == within(0.4 + field.distance({9.5, 2}), 1e-9));
  CHECK(field.direction({0, 0}).minCoeff() > 0.5);
}

TEST_CASE("a way refracts into slow ground, by Snell's law") {
  const Box2 area{{0, 0}, {20, 20}};
  const tp::Field<2> cost(area, {200, 1}, [](const Vec2& p) { return p[0] < 10 ? 1 : 3; });
  const Vec2 goal(2, 3);
  const WalkingField field(Region(area), {goal}, {.cell_size = 0.25, .cost = cost});
  for (const Vec2& start : {Vec2(18, 17), Vec2(12, 19), Vec2(15, 3), Vec2(8, 15)}) {
    double exact = start[0] < 10 ? tp::length(start - goal) : tp::infinity;
    for (int i = 0; i <= 2000; ++i) {
      const Vec2 shore(10, i / 100.0);
      exact = std::fmin(exact, tp::length(shore - goal) + 3 * tp::length(start - shore));
    }
    CHECK(field.distance(start) == within(exact, 0.005));
    CHECK(field.way_from(start).cost == within(start[0] < 10 ? 1 : 3, 1e-12));
  }
}

TEST_CASE("where the cost is 1 / y, walking distance is the hyperbolic plane's") {
  const Box2 area{{0, 1}, {12, 9}};
  const tp::Field<2> cost(area, {1, 160}, [](const Vec2& p) { return 1 / p[1]; });
  const Vec2 goal(1, 2);
  const WalkingField field(Region(area), {goal}, {.cell_size = 0.15, .cost = cost});
  tp::Random random(5);
  for (int i = 0; i < 100; ++i) {
    const Vec2 start = random.point_in(Box2{{0, 1.2}, {11, 6}});
    const double exact =
        std::acosh(1 + tp::squared_length(start - goal) / (2 * start[1] * goal[1]));
    REQUIRE(field.distance(start) == within(exact, 0.02));
  }
}

TEST_CASE("a sampled walking field falls towards the goal, and marks where there is no way") {
  const Vec2 goal(3, 4);
  const WalkingField field(two_rooms(0), {goal}, {.cell_size = 0.25});
  const tp::Field<2> distances = field.sampled();
  CHECK(distances.cell_size() == Vec2(0.25, 0.25));
  for (std::size_t i = 0; i < distances.values().size(); ++i) {
    const Vec2 centre = distances.centre_of(i);
    const bool is_in = Box2{{0, 0}, {10, 10}}.contains(centre);
    REQUIRE(distances.values()[i] == within(is_in ? tp::length(centre - goal) : -1, 1e-9));
  }
  CHECK(close_to(distances.gradient(Vec2(7, 7)), Vec2(0.8, 0.6), 0.01));
  CHECK(field.sampled(99)(Vec2(15, 5)) == within(99, 1e-12));
}

TEST_CASE("where no goal can be reached there is no direction, and the reason is given") {
  const tp::WalkingSettings wide{.clearance = 0.5, .cell_size = 0.5};
  const WalkingField shut(two_rooms(0), {Vec2(18, 5)}, wide);
  CHECK(shut.distance({2, 2}) == tp::infinity);
  CHECK(shut.direction({2, 2}) == Vec2(0, 0));
  CHECK(shut.direction({9.9, 2}) == Vec2(0, 0));
  CHECK_THROWS_WITH(shut.waypoints({2, 2}), mentions("from (2, 2): walls close it off"));
  CHECK_THAT(shut.why_unreachable({30, 5}), mentions("outside the region"));
  CHECK(shut.why_unreachable({12, 2}).empty());

  const WalkingField tight(two_rooms(0.6), {Vec2(18, 5)}, wide);
  CHECK_THAT(tight.why_unreachable({2, 2}), mentions("narrows to about 0.6 near (10, 5)"));
}

TEST_CASE("a walking field draws its ground, darts along the way, walls and goals") {
  const Box2 area{{0, 0}, {20, 10}};
  const WalkingField field(two_rooms(0), {Vec2(3, 4), Box2{{1, 1}, {2, 2}}},
                           {.cell_size = 1, .cost = {area, {2, 1}, {1.0, 2.0}}});
  struct Canvas {
    int images = 0, darts = 0, walls = 0, goals = 0;

    void draw(const tp::Image&, const tp::Style& = {}) { ++images; }
    void draw(const tp::Arrow<2>&, const tp::Style&) { ++darts; }
    void draw(const tp::Polyline<2>&, const tp::Style&) { ++walls; }
    void draw(const Region&, const tp::Style&) { ++goals; }
    void draw(const Vec2&, const tp::Style&) { ++goals; }
    void draw(const Segment2&, const tp::Style&) { ++goals; }
  } canvas;
  field.draw(canvas);
  CHECK(canvas.images == 1);
  CHECK(canvas.darts == 20 * 20 - 2 * 2);  // none in the closed room, nor in the goal
  CHECK(canvas.walls >= 2);
  CHECK(canvas.goals == 2);
}

TEST_CASE("a walking field refuses bad input by name") {
  const Region hall = room({{0, 0}, {10, 10}});
  const auto refuses = [&](const std::vector<WalkingField::Goal>& goals,
                           const tp::WalkingSettings& settings, const char* words) {
    CHECK_THROWS_WITH(WalkingField(hall, goals, settings), mentions(words));
  };
  const Vec2 middle(5, 5), nowhere(std::nan(""), 0);
  refuses({}, {}, "at least one goal");
  refuses({middle, Vec2(13, 5)}, {.cell_size = 1}, "goal 1, at (13, 5), is inside a wall or outs");
  refuses({nowhere}, {}, "goal 0 has the point");
  refuses({Region()}, {}, "goal 0 has no area");
  refuses({Segment2{{10, 4}, {10, 5}}}, {.clearance = 0.6, .cell_size = 1}, "a door 1 wide");
  refuses({middle}, {.clearance = 6, .cell_size = 1}, "too narrow for a clearance of 6");
  refuses({middle}, {.clearance = -1}, "clearance");
  refuses({middle}, {.clearance = tp::infinity}, "clearance");
  refuses({middle}, {.cell_size = nowhere[0]}, "cell_size");
  refuses({middle}, {.cell_size = 1e-9}, "100 million cells");
  refuses({middle}, {.cell_size = 1, .cost = {hall.bounds(), {2, 1}, {1.0, 0.0}}},
          "that at (7.5, 5) is 0");
  CHECK_THROWS_WITH(WalkingField(Region({}, {{{0, 0}, {1, 1}}}), {middle}), mentions("an outline"));
  CHECK_THROWS_WITH(WalkingField().distance(middle), mentions("is empty"));
  CHECK_THROWS_WITH(WalkingField(hall, {middle}, {.cell_size = 1}).distance(nowhere),
                    mentions("nan"));
}

}  // namespace walking_field_test
