#include <algorithm>
#include <tropism/space/spatial_hash.hpp>

#include "support/brute_force.hpp"
#include "support/helpers.hpp"

namespace nearest_test {

template <int Dim, class Scalar>
std::vector<std::uint32_t> brute_nearest(const tp::Space& space,
                                         const std::vector<tp::Vec<Dim, Scalar>>& points,
                                         const tp::Vec<Dim, Scalar>& centre, std::size_t count,
                                         std::size_t self = SIZE_MAX) {
  std::vector<std::pair<Scalar, std::uint32_t>> all;
  for (std::uint32_t i = 0; i < points.size(); ++i)
    if (i != self) all.emplace_back(tp::squared_length(brute_offset(space, centre, points[i])), i);
  std::sort(all.begin(), all.end());
  std::vector<std::uint32_t> indices;
  for (std::size_t i = 0; i < std::min(count, all.size()); ++i) indices.push_back(all[i].second);
  return indices;
}

std::vector<std::uint32_t> indices_of(const auto& found) {
  return {found.indices().begin(), found.indices().end()};
}

template <int Dim, class Scalar>
void compare_with_brute_force() {
  using Point = tp::Vec<Dim, Scalar>;
  tp::Random random(Dim * sizeof(Scalar));
  for (const std::size_t size : {0U, 1U, 2U, 16U, 17U, 128U, 129U, 300U, 300U, 300U, 300U, 1100U}) {
    const tp::Space space = random_space(random);
    const double cell_sizes[] = {1e-6, 0.3, 2, 1e9};
    tp::SpatialHash<Point> hash({.cell_size = cell_sizes[random.below(4)], .space = space});
    std::vector<Point> points(size);
    for (int build = 0; build < 2; ++build) {
      for (Point& point : points) point = space.confined(awkward_point<Dim, Scalar>(random));
      hash.build(points);
      for (const std::size_t count : {0U, 1U, 7U, 30U, 150U, 5000U}) {
        INFO(size << " points, the nearest " << count);
        std::size_t asked = 0;
        hash.for_each_nearest(count, [&](std::uint32_t index, const auto& found) {
          if (++asked % (size / 20 + 1) == 0)
            REQUIRE(indices_of(found) == brute_nearest(space, points, points[index], count, index));
          return count < 100 || asked < 100;
        });
        REQUIRE(asked == (count < 100 ? size : std::min<std::size_t>(size, 100)));
        for (int i = 0; i < 8; ++i) {
          const Point centre = space.confined(awkward_point<Dim, Scalar>(random));
          const auto expected = brute_nearest(space, points, centre, count);
          REQUIRE(indices_of(hash.nearest(centre, count)) == expected);
          REQUIRE(indices_of(hash.within(centre, tp::infinity).nearest(count)) == expected);
        }
      }
    }
  }
}

TEST_CASE("the nearest at any distance are those of brute force") {
  compare_with_brute_force<2, double>();
  compare_with_brute_force<3, float>();
}

TEST_CASE("evenly spread points have the nearest of brute force, with any kernel and cell size") {
  tp::Random random(5);
  std::vector<tp::Vec3f> points(2500);
  for (const tp::Kernel kernel : available_kernels()) {
    for (const double cell_size : {0.2, 1.0, 3.0, 50.0}) {
      const tp::Space space = random.chance(0.5) ? tp::torus(12, 13, 9) : tp::Space{};
      for (auto& point : points) {
        point = random.point_in(tp::Box<3, float>{{0, 0, 0}, {11.7F, 12.7F, 8.7F}});
        if (random.chance(0.5)) point = (point * 2).array().round() / 2;
      }
      tp::SpatialHash<tp::Vec3f> hash({.cell_size = cell_size, .space = space, .kernel = kernel});
      hash.build(points);
      tp::SpatialHash<tp::Vec3f>::Reader reader(hash);
      const auto check = [&](std::uint32_t index, const auto& found) {
        if (index % 40 == 0)
          REQUIRE(indices_of(found) == brute_nearest(space, points, points[index], 7, index));
      };
      for (std::size_t part = 0; part < 3; ++part) reader.for_each_nearest(7, check, part, 3);
    }
  }
}

TEST_CASE("the nearest come with offsets and verbs, and the one nearest as an optional") {
  tp::SpatialHash<tp::Vec2> hash({.space = tp::torus(100, 100)});
  REQUIRE_FALSE(hash.nearest({1, 1}));
  hash.build(std::vector<tp::Vec2>{{99, 1}, {5, 1}, {50, 50}});
  const auto nearest = hash.nearest({101, 1});
  REQUIRE(nearest->other == 0);
  REQUIRE(nearest->offset == tp::Vec2(-2, 0));
  REQUIRE(hash.nearest_to(0)->distance2 == 36);
  REQUIRE(hash.nearest({1, 1}, 2).centre() == tp::Vec2(2, 1));
  REQUIRE(indices_of(hash.nearest_to(1, 9)) == std::vector<std::uint32_t>{0, 2});
  REQUIRE_THROWS_WITH(hash.nearest_to(3), mentions("not in a hash of 3"));
  REQUIRE_THROWS_WITH(hash.nearest({tp::infinity, 0}), mentions("not finite"));
}

TEST_CASE("boxes are near by their centres") {
  tp::SpatialHash<tp::Box2> hash({});
  for (const double side : {1.0, -1.0}) {
    const tp::Vec2 centre(0, 3 * side);
    hash.build(std::vector<tp::Box2>{{{-1, -1}, {99, 1}}, tp::Box2{centre, centre}.grown(1)});
    REQUIRE(hash.nearest({0, 0})->offset == centre);
    REQUIRE(hash.nearest_to(1)->other == 0);
  }
}

// If ties were read one by one, this would take minutes.
TEST_CASE("among many on one spot, the lowest indices are found without reading the rest") {
  tp::SpatialHash<tp::Vec3f> hash({});
  hash.build(std::vector<tp::Vec3f>(100'000, {1, 2, 3}));
  std::size_t right = 0;
  hash.for_each_nearest(2, [&](std::uint32_t index, const auto& found) {
    right += found[0].other == (index == 0 ? 1 : 0) && found[1].other == (index < 2 ? 2 : 1);
  });
  REQUIRE(right == 100'000);
  REQUIRE(hash.nearest({3e38F, 0, 0})->other == 0);  // whose squared distances overflow
}

}  // namespace nearest_test
