#include <tropism/geometry/mesh.hpp>
#include <tropism/geometry/region.hpp>
#include <tropism/space/distance_field.hpp>

#include "support/helpers.hpp"

namespace distance_field_test {

using tp::Vec2;
using tp::Vec3;

/// To the box from -`half` to `half`: negative inside.
template <class Vec>
double box_distance(const Vec& point, const Vec& half) {
  const Vec beyond = point.cwiseAbs() - half;
  return beyond.cwiseMax(0).norm() + std::fmin(beyond.maxCoeff(), 0);
}

TEST_CASE("the distance field of a frame is its closed form, and blends to within a cell") {
  const tp::Region frame(
      {{{-5, -3}, {5, -3}, {5, 3}, {-5, 3}}, {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}});
  const auto exact = [](const Vec2& p) {
    return std::fmax(box_distance(p, Vec2(5, 3)), -box_distance(p, Vec2(1, 1)));
  };
  const tp::Field<2> field = tp::distance_field(frame, 0.3, 2);
  CHECK(close_to(field.cell_size(), Vec2(0.3, 0.3), 1e-12));
  for (std::size_t i = 0; i < field.values().size(); ++i)
    REQUIRE(std::abs(field.values()[i] - exact(field.centre_of(i))) < 1e-12);
  tp::Random random;
  for (int trial = 0; trial < 500; ++trial) {
    const Vec2 point = random.point_in(frame.bounds().grown(2));
    REQUIRE(std::abs(field(point) - exact(point)) < 0.22);
  }
  CHECK(std::abs(field(Vec2(7, 0)) - 2) < 1e-12);
  CHECK(close_to(field.gradient(Vec2(0, 3)), Vec2(0, 1), 1e-12));
}

TEST_CASE("a closed mesh's distance field is signed, and an open one's is not") {
  const std::vector<Vec3> corners = {{0, 0, 0}, {9, 0, 0}, {0, 9, 0}, {0, 0, 9}};
  const tp::Field<3> solid =
      tp::distance_field(tp::Mesh(corners, {{0, 1, 2}, {0, 1, 3}, {0, 2, 3}, {1, 2, 3}}), 1, 1);
  CHECK(solid(Vec3(2, 2, 1)) == Approx(-1));
  CHECK(solid(Vec3(2, 2, -1)) == Approx(1));
  CHECK(solid(Vec3(6, 6, 6)) == Approx(9 / std::sqrt(3)));
  const tp::Field<3> sheet = tp::distance_field(tp::Mesh(corners, {{0, 1, 2}}), 1, 1);
  CHECK(sheet(Vec3(2, 2, 1)) == Approx(1));
  CHECK(sheet(Vec3(2, 2, -1)) == Approx(1));
}

TEST_CASE("a distance field that is too fine, or of nothing, is refused") {
  const tp::Region square(tp::Box2{{0, 0}, {1, 1}});
  CHECK_THROWS_WITH(tp::distance_field(square, 1e-6), mentions("cell_size of 1e-06"));
  CHECK_THROWS_WITH(tp::distance_field(square, 0), mentions("cell_size"));
  CHECK_THROWS_WITH(tp::distance_field(square, 1, -1), mentions("margin"));
  CHECK_THROWS_WITH(tp::distance_field(tp::Region(), 1), mentions("empty"));
}

}  // namespace distance_field_test
