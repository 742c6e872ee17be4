#include <tropism/core/drawing.hpp>
#include <tropism/random/random.hpp>

#include "support/helpers.hpp"
#include "support/places.hpp"

namespace region_test {

using places::rectangle;
using places::ring;
using tp::Region;
using tp::Vec2;

/// A wavy plate with holes, an island in one, a loose piece and a wall.
Region plate() {
  return Region({ring({-20, 0}, 10, 40), ring({0, 0}, 50, 700, 6), ring({20, 5}, 12, 5),
                 ring({-20, 0}, 4, 9), rectangle(70, -5, 80, 5)},
                {{{-10, -30}, {0, -20}, {10, -30}}});
}

/// By the sum of the angles that each loop turns through.
bool is_inside(const Region& region, const Vec2& point) {
  bool inside = false;
  for (const auto& loop : region.loops()) {
    double turn = 0;
    for (std::size_t i = 0; i < loop.size(); ++i) {
      const Vec2 a = loop[i] - point, b = loop[(i + 1) % loop.size()] - point;
      turn += std::atan2(tp::cross(a, b), tp::dot(a, b));
    }
    inside = inside != (std::abs(turn) > 1);
  }
  return inside;
}

double distance_to_edges(const Region& region, const Vec2& point) {
  double least = tp::infinity;
  for (std::size_t i = 0; i < region.edge_count(); ++i) {
    const auto [a, b] = region.edge(i);
    const double along =
        std::clamp(tp::dot(point - a, b - a) / tp::squared_length(b - a), 0.0, 1.0);
    least = std::min(least, tp::length(a + (b - a) * along - point));
  }
  return least;
}

double distance_along(const Region& region, const Vec2& origin, const Vec2& direction) {
  double least = tp::infinity;
  for (std::size_t i = 0; i < region.edge_count(); ++i) {
    const auto [a, b] = region.edge(i);
    const double turn = tp::cross(direction, b - a);
    const double far = tp::cross(a - origin, b - a) / turn;
    const double along = tp::cross(a - origin, direction) / turn;
    if (far >= 0 && along >= 0 && along <= 1) least = std::min(least, far);
  }
  return least;
}

TEST_CASE("a region's loops nest in any order and direction") {
  Region::Lines loops = {rectangle(0, 0, 10, 10), rectangle(1, 1, 9, 9), rectangle(2, 2, 4, 4),
                         rectangle(5, 5, 8, 8),   rectangle(6, 6, 7, 7), rectangle(12, 0, 13, 1)};
  tp::Random random;
  for (int round = 0; round < 30; ++round) {
    random.shuffle(loops);
    auto& turned = loops[random.below(loops.size())];
    std::reverse(turned.begin(), turned.end());
    const Region region(loops);
    CHECK(region.area() == 100 - 64 + 4 + 9 - 1 + 1);
    CHECK(region.pieces() == 4);
    CHECK(region.holes() == 2);
    CHECK(region.bounds().high == Vec2(13, 10));
    CHECK(region.nearest({5, 1.2}).normal == Vec2(0, 1));
    CHECK(region.nearest({5, 0.2}).normal == Vec2(0, -1));
  }
}

TEST_CASE("a region answers as brute force does") {
  const Region region = plate();
  tp::Random random;
  for (int round = 0; round < 1500; ++round) {
    const Vec2 point = random.point_in(region.bounds().grown(round % 10 == 0 ? 500 : 5));
    const bool inside = is_inside(region, point);
    const double distance = distance_to_edges(region, point);
    REQUIRE(region.contains(point) == inside);
    REQUIRE(region.signed_distance(point) == Approx(inside ? -distance : distance).epsilon(1e-12));
    const tp::Hit near = region.nearest(point);
    REQUIRE(tp::length(near.point - point) == near.distance);
    const bool is_wall = near.index >= region.edge_count() - 2;
    REQUIRE((tp::dot(near.normal, point - near.point) < 0) == (inside && !is_wall));
    REQUIRE(region.nearest(point, 3).has_value() == (distance <= 3));
    REQUIRE(region.nearest(point, near.distance)->index == near.index);

    const Vec2 direction = random.direction();
    const double far = distance_along(region, point, direction);
    const auto hit = region.first_hit(tp::Ray{point, direction * 1e-7});
    REQUIRE(hit.has_value() == (far != tp::infinity));
    if (hit) REQUIRE(hit->distance == Approx(far).epsilon(1e-9));
    REQUIRE(region.first_hit(tp::Segment{point, point + direction * 9}).has_value() == (far < 9));
  }
}

TEST_CASE("a region's edges and corners are inside it, and stop rays") {
  const Region region(
      {{{0, 0}, {8, 0}, {8, 4}, {6, 2}, {4, 4}, {2, 4}, {2, 2}, {0, 2}}, {{3, 1}, {4, 2}, {3, 3}}});
  for (int x = -2; x <= 18; ++x)
    for (int y = -2; y <= 10; ++y) {
      const Vec2 point(x / 2.0, y / 2.0);
      const bool is_on = distance_to_edges(region, point) < 1e-9;
      REQUIRE(region.contains(point) == (is_on || is_inside(region, point)));
      if (is_on) REQUIRE(region.first_hit(tp::Ray{point, Vec2(3, 1)})->distance == 0);
    }
  CHECK(region.first_hit(tp::Ray{Vec2(-3, 4), Vec2(1, 0)})->point == Vec2(2, 4));
  CHECK(region.first_hit(tp::Ray{Vec2(9, 3), Vec2(-1, 1)})->point == Vec2(8, 4));
  CHECK_FALSE(region.contains({8, std::nextafter(4.0, 5.0)}));

  const Region round({ring({0.1, 0.3}, 7, 333)});
  for (const Vec2& corner : round.loops()[0])
    REQUIRE(close_to(round.first_hit(tp::Ray{Vec2(1, 2), corner - Vec2(1, 2)})->point, corner));
}

TEST_CASE("a wall has two sides and no inside") {
  const Region wall({}, {{{0, 0}, {4, 0}}});
  CHECK(wall.area() == 0);
  CHECK(wall.signed_distance({1, 0}) == 0);
  CHECK_FALSE(wall.contains({1, 0}));
  CHECK(wall.nearest({1, 2}).normal == Vec2(0, 1));
  CHECK(wall.nearest(tp::Vec2f(1, -2)).normal == Vec2(0, -1));
  CHECK(wall.first_hit(tp::Ray{Vec2(1, -1), Vec2(1, 1)})->normal == Vec2(0, -1));
  CHECK(wall.first_hit(tp::Ray{Vec2(9, 0), Vec2(-1, 0)})->point == Vec2(4, 0));
  CHECK_THROWS_WITH(tp::Random().point_in(wall), mentions("too little"));
}

TEST_CASE("loops may touch but not cross") {
  Region::Lines chessboard;
  for (int x = 0; x < 6; ++x)
    for (int y = x % 2; y < 6; y += 2) chessboard.push_back(rectangle(x, y, x + 1, y + 1));
  CHECK(Region(chessboard).area() == 18);
  chessboard.push_back(rectangle(0, 0, 6, 6));
  const Region inverse(chessboard);
  CHECK(inverse.holes() == 18);
  CHECK(inverse.contains({1.5, 0.5}));
  CHECK_FALSE(inverse.contains({5.5, 5.5}));
  const Region pair({rectangle(0, 0, 1, 1), rectangle(1, 0, 2, 1)});
  CHECK(pair.pieces() == 2);
  CHECK(pair.contains({0.5, 0.5}));

  const Region::Lines bad[] = {{rectangle(0, 0, 2, 2), rectangle(1, 1, 3, 3)},
                               {rectangle(0, 0, 2, 2), rectangle(1, 0, 3, 2)},
                               {rectangle(0, 0, 9, 2), rectangle(8, 0, 10, 2)},
                               {{{0, 0}, {4, 4}, {4, 0}, {0, 1}}},
                               {{{0, 0}, {1, 1}, {3, 3}, {3, -1}, {1, 1}, {0, 2}}}};
  for (const Region::Lines& loops : bad) CHECK_THROWS_WITH(Region(loops), mentions("near ("));
}

TEST_CASE("rectangles on a lattice are refused, or else read by the even-odd rule") {
  tp::Random random;
  int accepted = 0;
  for (int round = 0; round < 1500; ++round) {
    Region::Lines loops;
    std::vector<tp::Box2> boxes;
    bool any_cross = false;
    for (int count = 2 + round % 3; count > 0; --count) {
      const Vec2 low{random.below(4), random.below(4)};
      const tp::Box2 box{low, low + Vec2{1 + random.below(3), 1 + random.below(3)}};
      const auto holds = [](const tp::Box2& a, const tp::Box2& b) {
        return a.contains(b.low) && a.contains(b.high);
      };
      for (const tp::Box2& other : boxes)
        any_cross |= box.grown(-0.1).meets(other) && holds(box, other) == holds(other, box);
      boxes.push_back(box);
      loops.push_back(rectangle(box.low[0], box.low[1], box.high[0], box.high[1]));
    }
    Region region;
    try {
      region = Region(loops);
    } catch (const tp::Error&) {
      REQUIRE(any_cross);
      continue;
    }
    ++accepted;
    int area = 0;
    for (int cell = 0; cell < 36; ++cell) {
      const Vec2 centre =
          Vec2(cell % 6, cell / 6) + Vec2(0.5, 0.5);  // NOLINT(bugprone-integer-division)
      REQUIRE(region.contains(centre) == is_inside(region, centre));
      area += region.contains(centre) ? 1 : 0;
    }
    REQUIRE(region.area() == area);
  }
  CHECK(accepted == Approx(750).margin(400));
}

TEST_CASE("a region far from the origin keeps its precision") {
  const Vec2 at(5.4e8, 6.1e9);
  const Region site({ring(at, 1000, 400), ring(at, 1, 4)});
  CHECK(site.area() == Approx(200 * 1e6 * std::sin(tp::pi / 200) - 2).epsilon(1e-8));
  CHECK(site.holes() == 1);
  CHECK(site.signed_distance(at) == Approx(std::sqrt(0.5)).epsilon(1e-5));
}

TEST_CASE("random points cover a region and its edges evenly") {
  const Region region({rectangle(0, 0, 3, 1), rectangle(5, 5, 6, 6)});
  tp::Random random;
  int in_small = 0, on_small = 0;
  for (int i = 0; i < 6000; ++i) {
    const Vec2 in = random.point_in(region), on = random.point_on(region);
    REQUIRE((is_inside(region, in) && distance_to_edges(region, on) < 1e-12));
    in_small += in[0] > 4 ? 1 : 0;
    on_small += on[0] > 4 ? 1 : 0;
  }
  CHECK(in_small == Approx(1500).margin(120));
  CHECK(on_small == Approx(2000).margin(130));
}

TEST_CASE("a region is drawn as one figure, and a polyline for each wall") {
  tp::Drawing drawing;
  drawing.draw(plate());
  CHECK(drawing.size() == 1 + plate().walls().size());
}

TEST_CASE("a bad region or question is named") {
  CHECK_THROWS_WITH(Region({{{0, 0}, {1, 1}, {0, 0}}}), mentions("loop 0 of a region needs 3"));
  CHECK_THROWS_WITH(Region({{{0, 0}, {1, 1}, {2, 2}}}), mentions("has no area"));
  CHECK_THROWS_WITH(Region({}, {{{0, 0}, {NAN, 1}}}), mentions("wall 0"));
  CHECK_THROWS_WITH(Region({ring({1, 2}, 3, 7), ring({1, 2}, 3, 7)}), mentions("are the same"));
  CHECK_THROWS_WITH(Region().nearest({0, 0}), mentions("the region is empty"));
  CHECK_FALSE(Region().contains({0, 0}));
  CHECK_FALSE(Region().first_hit(tp::Ray{Vec2(0, 0), Vec2(1, 0)}));
  const Region box(tp::Box2{{0, 0}, {1, 1}});
  CHECK_THROWS_WITH(box.contains({tp::infinity, 0}), mentions("(inf, 0)"));
  CHECK_THROWS_WITH(box.first_hit(tp::Ray{Vec2(0, 0), Vec2(0, 0)}), mentions("direction"));
  CHECK_THROWS_WITH(box.nearest({0, 0}, -1), mentions("reach"));
  CHECK_THROWS_WITH(box.edge(4), mentions("no edge 4"));
}

}  // namespace region_test
