#include <tropism/space/spatial_hash.hpp>

#include "support/brute_force.hpp"
#include "support/brute_rays.hpp"
#include "support/helpers.hpp"

namespace rays_test {

template <int Dim, class Scalar>
void compare_with_brute_force() {
  using Point = tp::Vec<Dim, Scalar>;
  tp::Random random(Dim);
  int hits = 0, misses = 0;
  for (std::size_t scene = 0; scene < 30; ++scene) {
    const tp::Space space = random_space(random);
    std::vector<tp::Box<Dim, Scalar>> boxes(scene * scene / 3);
    for (auto& box : boxes) {
      box.low = box.high = awkward_point<Dim, Scalar>(random, false);
      for (Scalar& x : box.high)
        x += static_cast<Scalar>(random.uniform(0, random.chance(0.01) ? 30 : 1));
    }
    tp::SpatialHash<tp::Box<Dim, Scalar>> hash({.space = space});
    hash.build(boxes);
    for (int i = 0; i < 60; ++i) {
      tp::Segment way{awkward_point<Dim, Scalar>(random, false),
                      awkward_point<Dim, Scalar>(random, false)};
      way.b += random.direction_like(way.b) / 8;
      if (i % 5 == 0) way.b[0] = way.a[0];
      std::pair<double, std::uint32_t> first{tp::infinity, 0};
      for (std::uint32_t index = 0; index < boxes.size(); ++index)
        first = std::min(first, {brute_strike(space, way, boxes[index], 8), index});
      const auto hit = hash.first_hit(way);
      INFO("scene " << scene << ", segment " << i);
      REQUIRE(hit.has_value() == (first.first != tp::infinity));
      ++(hit ? hits : misses);
      if (!hit) continue;
      REQUIRE(hit->other == first.second);
      REQUIRE(hit->distance == Approx(first.first).margin(1e-5));
      REQUIRE(
          close_to(hit->point, Point(way.a + tp::with_length(way.b - way.a, first.first)), 1e-4));
      REQUIRE(tp::dot(hit->normal, way.b - way.a) < 0);
    }
  }
  REQUIRE(std::min(hits, misses) > 200);
}

TEST_CASE("a segment's first box is that of brute force") {
  compare_with_brute_force<2, double>();
  compare_with_brute_force<3, float>();
}

tp::SpatialHash<tp::Box2> hash_of(const std::vector<tp::Box2>& boxes, const tp::Space& space = {}) {
  tp::SpatialHash<tp::Box2> hash({.space = space});
  hash.build(boxes);
  return hash;
}

TEST_CASE("a box includes its faces, and a ray that starts in it has hit it") {
  const auto hash = hash_of({{{3, 0}, {4, 1}}, {{3, -1}, {5, 0}}});
  const auto hit = hash.first_hit(tp::Ray<2>{{0, 0}, {1e-200, -0.0}});
  REQUIRE(hit->other == 0);
  REQUIRE(hit->distance == 3);
  REQUIRE(hit->normal == tp::Vec2(-1, 0));
  REQUIRE(hash.first_hit(tp::Ray<2>{{4.5, -0.5}, {0, 2}})->distance == 0);
  REQUIRE(hash.first_hit(tp::Ray<2>{{4.5, -0.5}, {0, 2}})->normal == tp::Vec2(0, -1));
  REQUIRE_FALSE(hash.first_hit(tp::Ray<2>{{0, 0}, {-1, 0}}));
  REQUIRE_FALSE(hash.can_see({0.1, 0.7}, {3, 0.3}));
  REQUIRE(hash.can_see({0.1, 0.7}, {2.999999, 0.3}));
  REQUIRE(hash.can_see({2, 0}, {2, 0}));
  REQUIRE_FALSE(hash.can_see({4, 1}, {4, 1}));
  REQUIRE_THROWS_WITH(hash.first_hit(tp::Ray<2>{{0, 0}, {0, 0}}), mentions("must not be zero"));
  REQUIRE_THROWS_WITH(hash.first_hit(tp::Ray<2>{{0, 0}, {tp::infinity, 0}}), mentions("finite"));
}

TEST_CASE("a ray goes once round periodic space, and sight takes the shortest way") {
  const auto hash = hash_of({{{1, 4}, {2, 6}}}, tp::torus(10, 10));
  REQUIRE(hash.first_hit(tp::Ray<2>{{3, 5}, {1, 0}})->point == tp::Vec2(11, 5));
  REQUIRE_FALSE(hash.first_hit(tp::Ray<2>{{3, 0}, {1, 0.1}}));
  REQUIRE(hash.first_hit(tp::Segment2{{3, 0}, {103, 10}})->point.x() == Approx(51));
  REQUIRE(hash.can_see({0.5, 5}, {8, 5}));
  REQUIRE_FALSE(hash.can_see({3, 5}, {9, 5}));
  REQUIRE_THROWS_WITH(hash.first_hit(tp::Segment2{{0, 0}, {1e9, 0}}), mentions("1000 times"));
}

TEST_CASE("a caller can give each box a shape, or let the ray through") {
  const auto hash = hash_of({{{5, -5}, {15, 5}}, {{20, -5}, {22, 5}}});
  const tp::Ray<2> ray{{0, 3}, {7, 0}};
  const auto ball = hash.first_hit(ray, [](auto) { return tp::Sphere<2>{{10, 0}, 5}; });
  REQUIRE(ball->distance == 6);
  REQUIRE(close_to(ball->normal, tp::Vec2(-0.8, 0.6)));
  REQUIRE(hash.first_hit(ray, [](std::uint32_t index) { return index == 1; })->distance == 20);
  for (const double way : {5, -5}) {
    const tp::Segment2 wall{{21 + way / 5, way}, {21 - way / 5, -way}};
    const auto hit =
        hash.first_hit(ray, [&](std::uint32_t index) { return index == 1 ? &wall : nullptr; });
    REQUIRE(hit->distance == Approx(21.6));
    REQUIRE(close_to(hit->normal, tp::unit(tp::Vec2(-5, 1))));
  }
  REQUIRE(hash.first_hit(ray, [](auto) { return tp::Segment2{{9, 3}, {7, 3}}; })->distance == 7);
}

TEST_CASE("a ray tests only what is on its way to the first hit") {
  std::vector<tp::Box2> boxes;
  for (int x = 0; x < 100; ++x)
    for (int y = 0; y < 100; ++y)
      boxes.push_back({{1e9 + 3 * x, 3 * y}, {1e9 + 3 * x + 1, 3 * y + 1}});
  int tested = 0;
  const auto hit =
      hash_of(boxes).first_hit(tp::Ray<2>{{0, 150.5}, {1, 0}}, [&](auto) { return ++tested != 0; });
  REQUIRE(hit->other == 50);
  REQUIRE(tested <= 4);
}

}  // namespace rays_test
