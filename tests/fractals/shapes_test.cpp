#include <tropism/fractals/koch.hpp>
#include <tropism/fractals/tree.hpp>

#include "support/helpers.hpp"

namespace shapes_test {

using tp::Vec2;

double clockwise_area(const std::vector<Vec2>& ring) {
  double twice = 0;
  for (std::size_t i = 0; i < ring.size(); ++i)
    twice += tp::cross(ring[(i + 1) % ring.size()], ring[i]);
  return twice / 2;
}

TEST_CASE("each Koch round makes a segment four, a third as long") {
  for (int rounds = 0; rounds <= 5; ++rounds) {
    const auto points = tp::koch_curve({{1, 1}, {4, 5}}, rounds);
    REQUIRE(points.size() == (std::size_t{1} << 2 * rounds) + 1);
    CHECK(points.front() == Vec2(1, 1));
    CHECK(points.back() == Vec2(4, 5));
    for (std::size_t i = 1; i < points.size(); ++i)
      REQUIRE(tp::length(points[i] - points[i - 1]) == Approx(5 / std::pow(3, rounds)));
  }
  CHECK(close_to(tp::koch_curve({{0, 0}, {6, 0}}, 1)[2], Vec2(3, std::sqrt(3))));
  CHECK(close_to(tp::koch_curve({{0, 0}, {6, 0}}, 1, -tp::pi / 2)[2], Vec2(3, -3)));
}

TEST_CASE("the snowflake has its known sides and area") {
  const auto flake = tp::koch_snowflake(1, 3);
  CHECK(flake.size() == 192);
  CHECK(clockwise_area(flake) == Approx(0.670011).margin(5e-7).epsilon(0));
  CHECK(clockwise_area(tp::koch_snowflake(2, 0)) == Approx(std::sqrt(3)));
  CHECK(clockwise_area(tp::koch_snowflake(2, 1, -tp::pi / 3)) == Approx(std::sqrt(3) * 2 / 3));
}

template <int Dim>
void check_tree(const tp::TreeSettings& settings, std::size_t count, std::size_t tips) {
  const auto limbs = tp::grow_tree<Dim>(settings);
  REQUIRE(limbs.size() == count);
  CHECK(limbs[0].line.b == tp::Vec<Dim>::Unit(Dim - 1) * settings.length);
  for (std::size_t i = 1; i < count; ++i) {
    const auto& parent = limbs[(i - 1) / static_cast<std::size_t>(settings.forks)];
    const tp::Vec<Dim> along = limbs[i].line.b - limbs[i].line.a;
    const tp::Vec<Dim> before = parent.line.b - parent.line.a;
    REQUIRE(limbs[i].line.a == parent.line.b);
    REQUIRE(limbs[i].depth == parent.depth + 1);
    REQUIRE(limbs[i].is_tip == (i >= count - tips));
    REQUIRE(along.norm() == Approx(settings.shrink * before.norm()));
    REQUIRE(along.normalized().dot(before.normalized()) == Approx(std::cos(settings.angle)));
  }
}

TEST_CASE("ten levels give 1,023 branches and 512 tips, each at its length and angle") {
  check_tree<2>({}, 1023, 512);
  check_tree<3>({}, 1023, 512);
  check_tree<3>({.levels = 4, .forks = 3, .shrink = 0.5, .angle = 1}, 40, 27);
  check_tree<2>({.levels = 5, .forks = 1}, 5, 1);
  check_tree<2>({.levels = 1}, 1, 1);
}

TEST_CASE("children fan out in 2D, and stand evenly round their parent in 3D") {
  const tp::TreeSettings cross{
      .levels = 2, .forks = 3, .length = 2, .shrink = 0.5, .angle = tp::pi / 2};
  const auto flat = tp::grow_tree(cross);
  CHECK(flat[1].line.b == Vec2(-1, 2));
  CHECK(flat[2].line.b == Vec2(0, 3));
  CHECK(flat[3].line.b == Vec2(1, 2));
  const auto solid = tp::grow_tree<3>(cross);
  CHECK(close_to(solid[1].line.b + solid[2].line.b + solid[3].line.b, tp::Vec3(0, 0, 6)));
}

TEST_CASE("jitter follows the seed, and keeps within its share") {
  const auto grown = [](std::uint64_t seed) {
    return tp::grow_tree({.jitter = 0.2}, tp::Random(seed));
  };
  CHECK(grown(1).back().line.b == grown(1).back().line.b);
  CHECK(grown(1).back().line.b != grown(2).back().line.b);
  for (const auto& [line, depth, is_tip] : grown(3))
    REQUIRE(std::abs(tp::length(line.b - line.a) / (100 * std::pow(0.75, depth)) - 1) <= 0.2);
}

TEST_CASE("fractals that make no sense, or are too large, are refused") {
  CHECK_THROWS_WITH(tp::koch_snowflake(1, 11), mentions("rounds must be from 0 to 10"));
  CHECK_THROWS_WITH(tp::koch_snowflake(1, -1), mentions("rounds"));
  CHECK_THROWS_WITH(tp::koch_snowflake(0, 1), mentions("side"));
  CHECK_THROWS_WITH(tp::koch_snowflake(1, 1, 2), mentions("angle"));
  CHECK_THROWS_WITH(tp::koch_curve({{0, 0}, {tp::infinity, 0}}, 1), mentions("base"));
  CHECK_THROWS_WITH(tp::grow_tree({.levels = 0}), mentions("levels"));
  CHECK_THROWS_WITH(tp::grow_tree({.levels = 23}), mentions("limit"));
  CHECK_THROWS_WITH(tp::grow_tree({.levels = 1000, .forks = 1000}), mentions("limit"));
  CHECK_THROWS_WITH(tp::grow_tree({.shrink = std::nan("")}), mentions("shrink"));
}

}  // namespace shapes_test
