#include <tropism/core/drawing.hpp>
#include <tropism/physics/collisions.hpp>

#include "support/helpers.hpp"

namespace shapes_test {

using tp::Vec2;
using tp::Vec3;
using Outline = tp::Outline<>;
using Points = std::vector<Vec2>;

const Outline cup{{0, 0}, {6, 0}, {6, 6}, {4, 6}, {4, 2}, {2, 2}, {2, 6}, {0, 6}};

// The oracles below are exact on small whole numbers.
bool on_side(const Vec2& p, const Vec2& a, const Vec2& b) {
  return tp::cross(a - p, b - p) == 0 && tp::dot(a - p, b - p) <= 0;
}

bool inside(const Vec2& p, const Points& ring) {
  double winding = 0;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Vec2& a = ring[i];
    const Vec2& b = ring[(i + 1) % ring.size()];
    if (on_side(p, a, b)) return true;
    winding += std::atan2(tp::cross(a - p, b - p), tp::dot(a - p, b - p));
  }
  return std::abs(winding) > tp::pi;
}

bool sides_cross(const Vec2& a, const Vec2& b, const Vec2& c, const Vec2& d) {
  return tp::cross(b - a, c - a) * tp::cross(b - a, d - a) < 0 &&
         tp::cross(d - c, a - c) * tp::cross(d - c, b - c) < 0;
}

bool rings_meet(const Points& a, const Points& b) {
  for (std::size_t i = 0; i < a.size(); ++i)
    for (std::size_t j = 0; j < b.size(); ++j)
      if ((j == 0 && inside(a[i], b)) || (i == 0 && inside(b[j], a)) ||
          sides_cross(a[i], a[(i + 1) % a.size()], b[j], b[(j + 1) % b.size()]))
        return true;
  return false;
}

double distance_to(const Vec2& p, const Points& ring) {
  double least = inside(p, ring) ? 0 : tp::infinity;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Vec2 side = ring[(i + 1) % ring.size()] - ring[i];
    const double share = std::clamp((p - ring[i]).dot(side) / side.squaredNorm(), 0.0, 1.0);
    least = std::min(least, (ring[i] + share * side - p).norm());
  }
  return least;
}

Vec2 grid_point(tp::Random& random, int side) {
  const int x = random.below(side);
  return {x, random.below(side)};
}

Outline grid_outline(tp::Random& random) {
  for (;;) {
    const Vec2 corner = grid_point(random, 6);
    Points points(3 + random.below(std::size_t{4}));
    for (Vec2& point : points) point = corner + grid_point(random, 6);
    try {
      return Outline(points);
    } catch (const tp::Error&) {
      continue;
    }
  }
}

Points points_of(const Outline& outline, const tp::Transform2& transform = {}) {
  Points points;
  for (const Vec2& vertex : outline.vertices()) points.push_back(transform(vertex));
  return points;
}

Outline star(int spikes, double inner, double outer) {
  Points points;
  for (int i = 0; i < 2 * spikes; ++i)
    points.push_back(tp::rotated(Vec2(i % 2 == 0 ? outer : inner, 0), i * tp::pi / spikes));
  return Outline(points);
}

tp::Transform2 any_transform(tp::Random& random) {
  return {random.point_in(tp::Box2{{-4, -4}, {4, 4}}), tp::Rotation2(random.uniform(-4, 4)),
          random.uniform(0.2, 1.2)};
}

TEST_CASE("boxes that meet are not enough") {
  const tp::Sphere a{Vec2(0, 0), 1};
  const tp::Sphere b{Vec2(1.6, 1.6), 1};
  CHECK(tp::bounding_box(a).meets(tp::bounding_box(b)));
  CHECK(tp::touches(a, tp::bounding_box(b)));
  CHECK_FALSE(tp::touches(a, b));
  CHECK(tp::touches(a, tp::Sphere{Vec2(2, 0), 1}));
  CHECK(tp::touches(tp::Sphere{tp::Vec3f(0, 0, 0), 1}, tp::Sphere{tp::Vec3f(1, 2, 2), 2}));
}

TEST_CASE("a concave outline is filled, and its hollow is not") {
  CHECK(cup.area() == 28);
  CHECK(tp::touches(cup, Vec2(1, 5)));
  CHECK(tp::touches(cup, Vec2(3, 2)));
  CHECK_FALSE(tp::touches(cup, Vec2(3, 4)));
  CHECK_FALSE(tp::touches(cup, tp::Sphere{Vec2(3, 4), 0.99}));
  CHECK(tp::touches(cup, tp::Sphere{Vec2(3, 4), 1}));
  CHECK(tp::touches(cup, tp::Sphere{Vec2(1, 1), 0.1}));
  CHECK(tp::touches(cup, tp::Sphere{Vec2(1, 1), 100}));
  CHECK_FALSE(tp::touches(cup, tp::Box2{{2.5, 2.5}, {3.5, 9}}));
  CHECK(tp::touches(cup, tp::placed(cup, {.translation = {0.5, 0.5}, .scale = 0.1})));
  CHECK_FALSE(tp::touches(Outline(), tp::Sphere{Vec2(0, 0), 1}));
}

TEST_CASE("outlines on a grid, where corners and sides often coincide, match the oracle") {
  tp::Random random(1);
  int hits = 0;
  for (int trial = 0; trial < 3000; ++trial) {
    const Outline a = grid_outline(random);
    const Outline b = grid_outline(random);
    const Vec2 point = grid_point(random, 11);
    const Vec2 high = point + Vec2(2, 1);
    const bool expected = rings_meet(points_of(a), points_of(b));
    hits += expected;
    REQUIRE(tp::touches(a, b) == expected);
    REQUIRE(tp::touches(b, a) == expected);
    REQUIRE(tp::touches(a, point) == inside(point, points_of(a)));
    REQUIRE(tp::touches(a, tp::Box2{point, high}) ==
            rings_meet(points_of(a), {point, {high[0], point[1]}, high, {point[0], high[1]}}));
  }
  CHECK((hits > 500 && hits < 2500));
}

TEST_CASE("moved, turned and scaled shapes match the oracle") {
  tp::Random random(2);
  const Outline burr = star(40, 1, 3);
  const Outline plank{{-2, -1}, {3, -1}, {3, 0}, {-2, 0}};
  const tp::Box2 box = tp::bounding_box(plank);
  for (int trial = 0; trial < 2000; ++trial) {
    const Outline& outline = trial % 40 == 0 ? burr : cup;
    const tp::Transform2 s = any_transform(random);
    const tp::Transform2 t = any_transform(random);
    const auto ball = tp::placed(tp::Sphere{Vec2(1, 0), 2}, t);
    const Points ring = points_of(outline, s);
    REQUIRE(tp::touches(tp::placed(outline, s), tp::placed(outline, t)) ==
            rings_meet(ring, points_of(outline, t)));
    REQUIRE(tp::touches(tp::placed(outline, s), tp::placed(box, t)) ==
            rings_meet(ring, points_of(plank, t)));
    REQUIRE(tp::touches(ball, tp::placed(outline, s)) ==
            (distance_to(t({1, 0}), ring) <= 2 * t.scale));
    REQUIRE(tp::touches(tp::placed(box, s), tp::placed(box, t)) ==
            rings_meet(points_of(plank, s), points_of(plank, t)));
    REQUIRE(tp::touches(tp::placed(box, s), box) ==
            rings_meet(points_of(plank, s), points_of(plank)));
    REQUIRE(tp::touches(tp::placed(box, s), ball) ==
            (distance_to(ball.centre, points_of(plank, s)) <= ball.radius));
  }
}

/// Two boxes meet exactly when an edge of one enters the other.
bool an_edge_enters(const tp::OrientedBox<3>& a, const tp::OrientedBox<3>& b) {
  for (int edge = 0; edge < 24; ++edge) {
    const Vec3 from = b.rotation.undo(a.corner(edge / 3) - b.centre);
    const Vec3 to = b.rotation.undo(a.corner(edge / 3 ^ 1 << edge % 3) - b.centre);
    double enters = 0;
    double leaves = 1;
    for (int axis = 0; axis < 3; ++axis) {
      const double low = (-b.half_size[axis] - from[axis]) / (to[axis] - from[axis]);
      const double high = (b.half_size[axis] - from[axis]) / (to[axis] - from[axis]);
      enters = std::max(enters, std::min(low, high));
      leaves = std::min(leaves, std::max(low, high));
    }
    if (enters <= leaves) return true;
  }
  return false;
}

TEST_CASE("boxes at any angle in 3D match edge clipping") {
  tp::Random random(3);
  const auto any_box = [&] {
    const double angle = random.uniform(0, 6);
    return tp::OrientedBox<3>{random.point_in(tp::Box3{{0, 0, 0}, {3, 3, 3}}),
                              random.point_in(tp::Box3{{0.05, 0.05, 1}, {0.3, 1, 3}}),
                              tp::Rotation3(angle, random.direction<3>())};
  };
  int hits = 0;
  for (int trial = 0; trial < 5000; ++trial) {
    const auto a = any_box();
    const auto b = any_box();
    const bool expected = an_edge_enters(a, b) || an_edge_enters(b, a);
    hits += expected;
    REQUIRE(tp::touches(a, b) == expected);
    REQUIRE(tp::touches(a, a));
    REQUIRE(tp::bounding_box(a).grown(1e-12).contains(a.corner(trial % 8)));
  }
  CHECK((hits > 1000 && hits < 4000));
}

TEST_CASE("a compound is the union of its parts, however it nests") {
  tp::Random random(4);
  const tp::Sphere ball{Vec2(0, 1), 0.5};
  const tp::Box2 bar{{0, 0}, {2, 0.3}};
  int hits = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    const tp::Transform2 a = any_transform(random);
    const tp::Transform2 b = any_transform(random);
    const tp::Transform2 whole = any_transform(random);
    tp::Compound compound;
    compound.add(ball, a).add(tp::Compound().add(bar).add(cup, a), b);
    const auto probe = tp::placed(cup, any_transform(random));
    const bool expected =
        tp::touches(tp::placed(tp::placed(ball, a), whole), probe) ||
        tp::touches(tp::placed(tp::placed(bar, b), whole), probe) ||
        rings_meet(points_of(cup, whole * b * a), points_of(cup, probe.transform));
    hits += expected;
    const auto body = tp::placed(compound, whole);
    REQUIRE(tp::touches(body, probe) == expected);
    REQUIRE(tp::touches(body, tp::Compound().add(cup, probe.transform)) == expected);
    REQUIRE(tp::bounding_box(body).grown(1e-9).contains(whole(b(a({6, 6})))));
  }
  CHECK((hits > 100 && hits < 900));
}

TEST_CASE("a transform scales, then turns, then moves") {
  const tp::Transform2 flat{{10, 0}, tp::Rotation2(tp::pi / 2), 2};
  CHECK(close_to(flat({1, 0}), Vec2(10, 2)));
  CHECK(close_to(flat.undo({10, 2}), Vec2(1, 0)));
  CHECK(close_to((flat * flat)({1, 0}), Vec2(6, 20)));
  CHECK(close_to(tp::Rotation2(1, tp::SineTable<>())({1, 0}), Vec2(std::cos(1), std::sin(1))));
  CHECK(close_to(tp::Rotation2::facing({3, 4})({0, 5}), Vec2(-4, 3)));
  CHECK(tp::Rotation2::facing({0, 0})({1, 2}) == Vec2(1, 2));
  CHECK(close_to(tp::Rotation3(2 * tp::pi / 3, {1, 1, 1})({1, 2, 3}), Vec3(3, 1, 2)));
  CHECK(close_to(tp::Rotation3::facing({0, 0, 2})({1, 2, 3}), Vec3(-3, 2, 1)));
}

TEST_CASE("shapes that make no sense are refused") {
  CHECK_THROWS_WITH((Outline{{0, 0}, {2, 2}, {2, 0}, {0, 2}}),
                    mentions("sides 0 and 2 meet at (1, 1)"));
  CHECK_THROWS_WITH((Outline{{0, 0}, {1, 0}, {2, 0}}), mentions("cross or touch itself"));
  CHECK_THROWS_WITH((Outline{{0, 0}, {4, 0}, {4, 4}, {2, 0}, {0, 4}}), mentions("at (2, 0)"));
  CHECK_THROWS_WITH((Outline{{0, 0}, {1, 0}, {0, 0}}), mentions("at least 3"));
  CHECK_THROWS_WITH(Outline(Points()), mentions("at least 3"));
  CHECK_THROWS_WITH((Outline{{0, 0}, {1, std::nan("")}, {0, 1}}), mentions("vertex 1"));
  CHECK(Outline{{0, 0}, {1, 0}, {1, 0}, {0, 1}, {0, 0}}.vertices().size() == 3);
  CHECK_THROWS_WITH(tp::Compound().add(tp::Sphere{Vec2(0, 0), -1}), mentions("radius"));
  CHECK_THROWS_WITH(tp::Compound().add(tp::Box2{{1, 0}, {0, 1}}), mentions("size"));
  CHECK_THROWS_WITH(tp::Compound().add(cup, {.scale = 0}), mentions("scale"));
}

TEST_CASE("a shape is drawn where it is, with its faces wound outwards") {
  tp::Drawing drawing;
  const tp::Compound<3> crate = tp::Compound<3>().add(tp::Box3{{0, 0, 0}, {1, 2, 3}});
  tp::draw_shape(drawing, tp::placed(crate, {{5, 0, 0}, tp::Rotation3(1, {1, 2, 3}), 2}));
  double volume = 0;
  drawing.for_each_figure([&](const tp::Figure& face, const tp::FigureOrigin&) {
    const auto& p = face.points;
    volume += tp::dot(p[0], tp::cross(p[1] - p[0], p[3] - p[0])) / 3;
  });
  CHECK(volume == Approx(48));

  tp::Drawing flat;
  tp::draw_shape(flat, tp::placed(cup, {.translation = {1, 0}}));
  REQUIRE(flat.size() == 1);
  flat.for_each_figure([](const tp::Figure& figure, const tp::FigureOrigin&) {
    CHECK(figure.points[2] == Vec3(7, 6, 0));
  });
}

}  // namespace shapes_test
