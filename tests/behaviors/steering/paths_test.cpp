// Paths and flow grids.

#include "rig.hpp"

namespace paths_test {

using tp::Vec2;
using tp::Vec3;
constexpr auto closed = tp::Path::Ends::closed;

TEST_CASE("a path stops at its open ends, and a closed one goes round") {
  const std::vector<tp::Coordinates> corners = {{0, 0}, {3, 0}, {3, 0}, {3, 4}};
  const tp::Path open(corners);
  const tp::Path loop(corners, closed);
  CHECK((open.length() == 7 && loop.length() == 12 && open.points().size() == 3));
  CHECK(open.at(5).value == Vec3(3, 2, 0));
  CHECK((open.at(-1).value == Vec3(0, 0, 0) && open.at(99).value == Vec3(3, 4, 0)));
  CHECK((loop.at(17).value == Vec3(3, 2, 0) && loop.at(-7).value == Vec3(3, 2, 0)));
  CHECK(close_to(open.nearest({5, -2}).tangent, tp::unit(Vec3(1, 1, 0))));

  const auto circle = [](double t) { return tp::rotated(Vec2(1, 0), 2 * tp::pi * t); };
  CHECK(tp::Path::sampled(circle, 6, closed).length() == Approx(6));
}

TEST_CASE("the nearest point of a path equals brute force") {
  tp::Random random;
  const tp::Box3 cube{{-50, -50, -50}, {50, 50, 50}};
  for (int trial = 0; trial < 100; ++trial) {
    std::vector<tp::Coordinates> points;
    for (int left = 2 + trial; left > 0; --left) points.emplace_back(random.point_in(cube));
    const tp::Path path(points, trial % 2 == 0 ? closed : tp::Path::Ends::open);
    for (int query = 0; query < 20; ++query) {
      const Vec3 from = random.point_in(cube.grown(30));
      double least = tp::infinity;
      for (std::size_t i = 1; i < path.points().size(); ++i) {
        const Vec3 start = path.points()[i - 1].value;
        const Vec3 side = path.points()[i].value - start;
        const double share = std::clamp(side.dot(from - start) / side.dot(side), 0.0, 1.0);
        least = std::min(least, tp::length(start + side * share - from));
      }
      const tp::Path::Place place = path.nearest(from);
      REQUIRE(tp::length(place.point - from) == Approx(least));
      REQUIRE(close_to(path.at(place.along).value, place.point));
    }
  }
}

TEST_CASE("the nearest point of a stretch of a path equals brute force") {
  tp::Random random;
  const tp::Box3 cube{{-5, -5, -5}, {5, 5, 5}};
  for (int trial = 0; trial < 200; ++trial) {
    std::vector<tp::Coordinates> points;
    for (int left = 2 + trial / 5; left > 0; --left) points.emplace_back(random.point_in(cube));
    const tp::Path path(points, trial % 2 == 0 ? closed : tp::Path::Ends::open);
    const Vec3 from = random.point_in(cube);
    const double along = random.uniform(0, path.length());
    const double reach = random.uniform(-40, 40);
    double least = tp::infinity;
    for (int i = 0; i <= 2000; ++i)
      least = std::min(least, tp::length(path.at(along + reach * i / 2000).value - from));
    const tp::Path::Place place = path.nearest(from, along, reach);
    REQUIRE(tp::length(place.point - from) == Approx(least).margin(0.011));
    REQUIRE(close_to(path.at(place.along).value, place.point));
  }
  const tp::Path hairpin({{0, 0}, {9, 0}, {9, 1}, {0, 1}});
  CHECK(hairpin.nearest({5, 0.8}, 2, 99).along == 14);
  CHECK(hairpin.nearest({5, 0.8}, 2, 99, {1, 0}).along == 5);
}

TEST_CASE("a flow grid gives a linear field back, and holds its edge values outside") {
  const auto linear = [](const Vec3& p) { return Vec3(p[1] + 1, 2 * p[2], p[0] - p[1]); };
  const tp::FlowGrid grid(tp::Box3{{-4, 0, 0}, {4, 6, 10}}, {4, 3, 5}, linear);
  tp::Random random;
  for (int trial = 0; trial < 100; ++trial) {
    const Vec3 point = random.point_in(tp::Box3{{-3, 1, 1}, {3, 5, 9}});
    REQUIRE(close_to(grid(point), linear(point)));
  }
  CHECK(close_to(grid(Vec3(-1e30, 2, 99)), linear({-3, 2, 9})));

  const tp::FlowGrid flat(tp::Box2{{0, 0}, {2, 2}}, {2, 2}, {{1, 0}, {2, 0}, {3, 0}, {4, 0}});
  CHECK(flat(Vec2(1.5, 0.5)) == Vec2(2, 0));
  CHECK(flat(Vec3(1, 1, 77)) == Vec3(2.5, 0, 0));
}

TEST_CASE("an empty or broken path or field is refused") {
  using Points = std::vector<tp::Coordinates>;
  CHECK_THROWS_WITH(tp::Path(Points{}), mentions("path is empty"));
  CHECK_THROWS_WITH(tp::Path(Points{{1, 2}, {1, 2}}, closed), mentions("two different points"));
  CHECK_THROWS_WITH(tp::Path(Points{{1, 2}, {tp::infinity, 2}}), mentions("must be finite"));
  CHECK_THROWS_WITH(tp::follow_path(tp::Motion<2>(), {}, 1, 1, 1), mentions("path is empty"));
  CHECK_THROWS_WITH(tp::hug_wall(tp::Motion<2>(), {}, 1, 1), mentions("path is empty"));

  const tp::Box2 area{{0, 0}, {1, 1}};
  CHECK_THROWS_WITH(tp::follow_flow(tp::Motion<2>(), tp::FlowGrid()), mentions("field is empty"));
  CHECK_THROWS_WITH(tp::FlowGrid(area, {0, 3}, Points{}), mentions("field is empty"));
  CHECK_THROWS_WITH(tp::FlowGrid(area, {2, 3}, Points(5)), mentions("6 cells has 5 vectors"));
  CHECK_THROWS_WITH(tp::FlowGrid(area.grown(-0.5), {1, 1}, Points(1)), mentions("extent"));
  CHECK_THROWS_WITH(tp::FlowGrid(area, {1, 1}, Points{{NAN, 0}}), mentions("must be finite"));
}

}  // namespace paths_test
