#include <algorithm>
#include <tropism/space/spatial_hash.hpp>

#include "support/brute_force.hpp"
#include "support/helpers.hpp"

namespace spatial_hash_test {

using Ids = std::vector<std::uint32_t>;
using tp::Vec2;
using tp::Vec3;

Ids listed(const auto& found) { return {found.indices().begin(), found.indices().end()}; }

/// The indices that `accept`, by cell and then index.
template <class Point>
Ids brute(const auto& hash, const std::vector<Point>& points,
          const std::function<bool(std::uint32_t)>& accept) {
  std::vector<std::array<std::int64_t, 4>> ranks;
  for (std::uint32_t i = 0; i < points.size(); ++i) {
    if (!accept(i)) continue;
    const auto cell = hash.cell_of(points[i]);
    ranks.push_back({cell.back(), cell[1], cell[0], i});
  }
  std::sort(ranks.begin(), ranks.end());
  Ids ids;
  for (const auto& rank : ranks) ids.push_back(static_cast<std::uint32_t>(rank[3]));
  return ids;
}

TEMPLATE_TEST_CASE("point queries equal brute force", "", tp::Vec2, tp::Vec3, tp::Vec2f,
                   tp::Vec3f) {
  using Scalar = typename TestType::Scalar;
  const auto kernels = available_kernels();
  tp::ThreadPool pool(3);
  for (std::uint64_t seed = 0; seed < 48; ++seed) {
    CAPTURE(seed);
    tp::Random random(seed);
    const tp::Space space = random_space(random);
    const double cell_size = std::array{1.0, 2.0, 0.01, 3.7, 50.0}[random.below(5U)];
    std::vector<TestType> points(random.below(seed % 8 == 0 ? 10U : 400U));
    for (TestType& point : points)
      point =
          space.confined(awkward_point<TestType::RowsAtCompileTime, Scalar>(random, seed % 5 != 0));
    tp::SpatialHash<TestType> hash({cell_size, space, kernels[seed % kernels.size()]});
    seed % 3 == 0 ? hash.build(points, pool, 5) : hash.build(points);

    for (const double radius : {0.0, 0.3, cell_size, 2.0, 5.0, 45.0, tp::infinity}) {
      CAPTURE(radius);
      const auto is_near = [&](const TestType& centre, std::uint32_t i) {
        return tp::squared_length(brute_offset(space, centre, points[i])) <=
               static_cast<Scalar>(radius) * static_cast<Scalar>(radius);
      };
      std::size_t askers = 0;
      hash.for_each_neighbourhood(radius, [&](std::uint32_t asker, const auto& found) {
        if (++askers % (radius > 5 ? 60 : 6) != 0) return;
        REQUIRE(listed(found) == brute(hash, points, [&](std::uint32_t i) {
                  return i != asker && is_near(points[asker], i);
                }));
        REQUIRE(std::all_of(found.begin(), found.end(), [&](const auto& next) {
          return next.offset == brute_offset(space, points[asker], points[next.other]);
        }));
      });
      CHECK(askers == points.size());
      const TestType centre =
          space.confined(awkward_point<TestType::RowsAtCompileTime, Scalar>(random));
      REQUIRE(listed(hash.within(centre, radius)) ==
              brute(hash, points, [&](std::uint32_t i) { return is_near(centre, i); }));
    }
  }
}

TEMPLATE_TEST_CASE("box queries equal brute force", "", tp::Vec2, tp::Vec3f) {
  using Scalar = typename TestType::Scalar;
  constexpr int dim = TestType::RowsAtCompileTime;
  using Box = tp::Box<dim, Scalar>;
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    CAPTURE(seed);
    tp::Random random(seed);
    const tp::Space space = random_space(random);
    const auto random_box = [&] {
      const TestType low = space.confined(awkward_point<dim, Scalar>(random));
      const auto size = static_cast<Scalar>(std::array{0.0, 1.0, 3.0, 40.0}[random.below(4U)]);
      return Box{low, low + random.point_in(Box{TestType::Zero(), TestType::Constant(size)})};
    };
    std::vector<Box> boxes(150);
    std::vector<TestType> centres;
    for (Box& box : boxes) {
      box = random_box();
      TestType centre = box.low / 2 + box.high / 2;
      for (int axis = 0; axis < dim; ++axis)
        if (space[axis].edge == tp::Edge::periodic)
          centre[axis] = space[axis].confined(centre[axis]);
      centres.push_back(centre);
    }
    const tp::SpatialHashSettings settings{seed % 2 == 0 ? 1.5 : 0.05, space};
    tp::SpatialHash<Box> box_hash(settings);
    tp::SpatialHash<TestType> point_hash(settings);
    box_hash.build(boxes);
    point_hash.build(centres);
    for (int query = 0; query < 15; ++query) {
      const Box area = random_box();
      REQUIRE(listed(box_hash.overlapping(area)) ==
              brute(point_hash, centres,
                    [&](std::uint32_t i) { return brute_meets(space, area, boxes[i]); }));
      REQUIRE(listed(point_hash.overlapping(area)) ==
              brute(point_hash, centres, [&](std::uint32_t i) {
                return brute_meets(space, area, Box{centres[i], centres[i]});
              }));
    }
  }
}

template <class Point>
tp::SpatialHash<Point> hash_of(const std::vector<Point>& points,
                               const tp::SpatialHashSettings& settings = {}) {
  tp::SpatialHash<Point> hash(settings);
  hash.build(points);
  return hash;
}

TEST_CASE("faults that other libraries have shipped") {
  SECTION("an integer lattice") {
    std::vector<Vec2> lattice = {{0, 0}};
    for (int x = -7; x <= 7; ++x)
      for (int y = -7; y <= 7; ++y)
        if (x != 0 || y != 0) lattice.emplace_back(x, y);
    auto hash = hash_of(lattice);
    CHECK(hash.neighbours_of(0, 5).count() == 80);
    CHECK(hash.neighbours_of(0, 5).ahead({1, 0}, tp::radians(50)).count() == 23);
    CHECK(hash.neighbours_of(0, 5).ahead({1, 0}, tp::pi).count() == 80);
    CHECK(hash.cell_of({-0.3, 0})[0] == -1);
  }
  SECTION("two on one spot") {
    auto hash = hash_of<Vec2>({{1, 1}, {1, 1}});
    CHECK(listed(hash.neighbours_of(0, 0)) == Ids{1});
    const Vec2 push = hash.neighbours_of(0, 1).separation();
    CHECK(tp::length(push) == Approx(1));
    CHECK(hash.neighbours_of(1, 1).separation() == -push);
  }
  SECTION("tori") {
    auto wide_radius = hash_of<Vec2>({{1, 1}, {30, 31}, {59, 20}}, {10, tp::torus(60, 60)});
    for (std::size_t i = 0; i < 3; ++i) CHECK(wide_radius.neighbours_of(i, 60).count() == 2);
    auto partial_cell = hash_of<Vec2>({{80, 5}, {3, 5}}, {10, tp::torus(85, 85)});
    CHECK(partial_cell.neighbours_of(0, 10).nearest().value().offset == Vec2(8, 0));
    auto oblong = hash_of<Vec2>({{1, 9.5}, {1, 0.5}}, {1, tp::torus(30, 10)});
    CHECK(oblong.neighbours_of(0, 2).nearest().value().offset == Vec2(0, 1));
    CHECK(tp::periodic(0, 1).confined(-1e-17) < 1);
    CHECK(tp::periodic(0, 1).confined(1.0) == 0);
  }
  SECTION("a radius above the cell size") {
    CHECK(hash_of<Vec2>({{24, 0}, {55, 0}}, {25}).neighbours_of(0, 40).any());
  }
  SECTION("5,000 in one cell") {
    CHECK(hash_of(std::vector(5000, Vec2(0.5, 0.5))).neighbours_of(7, 1).count() == 4999);
  }
  SECTION("a cone facing +z") {
    std::vector<Vec3> lattice;
    for (int x = -5; x <= 5; ++x)
      for (int y = -5; y <= 5; ++y)
        for (int z = -5; z <= 5; ++z) lattice.emplace_back(x, y, z);
    auto hash = hash_of(lattice);
    const auto all = hash.within({0, 0, 0}, 5);
    const auto in_cone = [](const Vec3& p) {
      return tp::length(p) <= 5 && p[2] >= tp::length(p) * std::cos(0.7);
    };
    CHECK(all.ahead({0, 0, 1}, 0.7).count() ==
          static_cast<std::size_t>(std::count_if(lattice.begin(), lattice.end(), in_cone)));
    CHECK(all.ahead({0, 0, 1}, 0.7).count() == all.ahead({1, 0, 0}, 0.7).count());
  }
}

TEST_CASE("the verbs give their closed forms") {
  auto hash =
      hash_of<Vec2>({{9, 0}, {1, 0}, {7, 0}, {9, 4}, {9, 1}}, {2, {.x = tp::periodic(0, 10)}});
  const auto found = hash.neighbours_of(0, 4);
  CHECK(found.centre() == Vec2(9, 1.25));
  CHECK(found.separation() == Vec2(0, -1.25));
  CHECK(found.nearest().value().other == 4);
  CHECK(listed(found.nearest(3)) == Ids{4, 1, 2});  // 1 and 2 tie
  CHECK(found.nearest(9).count() == 4);
  CHECK(listed(found.in_creation_order()) == Ids{1, 2, 3, 4});
  int visits = 0;
  found.for_each([&](std::uint32_t, const Vec2&, double) { return ++visits < 2; });
  CHECK(visits == 2);

  const auto nobody = hash.neighbours_of(0, 0.5);
  CHECK((!nobody.any() && !nobody.nearest() && nobody.nearest(2).count() == 0));
  CHECK((nobody.centre() == Vec2(9, 0) && nobody.separation() == Vec2(0, 0)));
}

TEST_CASE("bad input is refused by name, and the contents stay") {
  const double nan = std::nan("");
  for (const double size : {0.0, -1.0, nan, tp::infinity})
    CHECK_THROWS_WITH(tp::SpatialHash<Vec2>({size}), mentions("cell_size"));
  CHECK_THROWS_WITH(tp::SpatialHash<Vec2>({1, tp::torus(1, 0)}), mentions("space.y"));
  auto hash = hash_of<Vec2>({{0, 0}});
  CHECK_THROWS_WITH(hash.build(std::vector<Vec2>{{0, 0}, {nan, 0}}), mentions("point 1"));
  CHECK_THROWS_WITH(hash.within({0, 0}, -1), mentions("radius"));
  CHECK_THROWS_WITH(hash.within({0, nan}, 1), mentions("centre"));
  CHECK_THROWS_WITH(hash.overlapping({{1, 1}, {0, 0}}), mentions("low <= high"));
  CHECK_THROWS_WITH(hash.neighbours_of(1, 1), mentions("index 1"));
  CHECK(hash.within({0, 0}, 1).count() == 1);
}

}  // namespace spatial_hash_test
