#include <tropism/random/random.hpp>

#include "support/helpers.hpp"
#include "support/places.hpp"

namespace mesh_test {

using places::Soup;
using tp::Mesh;
using tp::Vec3;

void for_each_triangle(const Mesh& mesh, const auto& visit) {
  for (const auto& [a, b, c] : mesh.triangles())
    visit(mesh.vertices()[a], mesh.vertices()[b], mesh.vertices()[c]);
}

/// By the solid angle that the triangles fill.
bool is_inside(const Mesh& mesh, const Vec3& point) {
  double angle = 0;
  for_each_triangle(mesh, [&](const Vec3& p, const Vec3& q, const Vec3& r) {
    const Vec3 a = tp::unit(p - point), b = tp::unit(q - point), c = tp::unit(r - point);
    angle += 2 * std::atan2(tp::dot(a, tp::cross(b, c)),
                            1 + tp::dot(a, b) + tp::dot(b, c) + tp::dot(c, a));
  });
  return angle > 6;
}

/// Solves origin + far * direction = a + u (b - a) + v (c - a), and gives `far` if that is inside.
std::optional<double> pierce(const Vec3& origin, const Vec3& direction, const Vec3& a,
                             const Vec3& b, const Vec3& c) {
  const auto volume = [](const Vec3& x, const Vec3& y, const Vec3& z) {
    return tp::dot(x, tp::cross(y, z));
  };
  const double whole = volume(direction, b - a, c - a);
  const double u = volume(direction, origin - a, c - a) / whole;
  const double v = volume(direction, b - a, origin - a) / whole;
  if (!(u >= 0 && v >= 0 && u + v <= 1)) return {};
  return volume(a - origin, b - a, c - a) / whole;
}

double distance_to(const Mesh& mesh, const Vec3& point) {
  double least = tp::infinity;
  for_each_triangle(mesh, [&](const Vec3& a, const Vec3& b, const Vec3& c) {
    if (const auto far = pierce(point, tp::unit(tp::cross(b - a, c - a)), a, b, c))
      least = std::min(least, std::abs(*far));
    for (const auto& [from, to] : {std::pair(a, b), std::pair(b, c), std::pair(c, a)}) {
      const double along = tp::dot(point - from, to - from) / tp::squared_length(to - from);
      least = std::min(least, tp::length(from + (to - from) * std::clamp(along, 0.0, 1.0) - point));
    }
  });
  return least;
}

TEST_CASE("a mesh answers as brute force does") {
  tp::Random random;
  Soup soup = places::torus(30, 12);
  const double roughness = GENERATE(0.0, 0.1);
  for (Vec3& vertex : soup.vertices) vertex += random.direction<3>() * roughness;
  const Mesh mesh = soup.box({-1, -1, -3}, {1, 1, 3}).mesh();
  for (int round = 0; round < 300; ++round) {
    const Vec3 point = random.point_in(mesh.bounds().grown(round % 10 == 0 ? 100 : 0.2));
    const bool inside = is_inside(mesh, point);
    const double distance = distance_to(mesh, point);
    REQUIRE(mesh.signed_distance(point) == Approx(inside ? -distance : distance).epsilon(1e-10));
    const tp::Hit near = mesh.nearest(point);
    REQUIRE((tp::dot(near.normal, point - near.point) < 0) == inside);
    REQUIRE(mesh.nearest(point, 0.5).has_value() == (distance <= 0.5));

    const Vec3 direction = random.direction<3>();
    double far = tp::infinity;
    for_each_triangle(mesh, [&](const Vec3& a, const Vec3& b, const Vec3& c) {
      if (const auto own = pierce(point, direction, a, b, c); own && *own >= 0)
        far = std::min(far, *own);
    });
    const auto hit = mesh.first_hit(tp::Ray{point, direction * 40});
    REQUIRE(hit.has_value() == (far != tp::infinity));
    REQUIRE(mesh.first_hit(tp::Segment{point, point + direction}).has_value() == (far < 1));
    if (!hit) continue;
    REQUIRE(hit->distance == Approx(far).epsilon(1e-9));
    REQUIRE((tp::dot(hit->normal, direction) > 0) == inside);
  }
}

TEST_CASE("a mesh's area and volume are those of its shape") {
  const Mesh torus = places::torus(200, 100).mesh();
  CHECK(torus.area() == Approx(12 * tp::pi * tp::pi).epsilon(1e-3));
  CHECK(torus.volume() == Approx(6 * tp::pi * tp::pi).epsilon(1e-3));
  const Vec3 far(5e8, 6e9, 100);
  const Mesh box = Soup().box(far, far + Vec3(1, 2, 3)).mesh();
  CHECK(box.area() == 22);
  CHECK(box.volume() == 6);
}

TEST_CASE("a mesh's faces, edges and corners are inside it, and stop rays") {
  // An octahedron and a cube, so rays along x run through corners, along edges and within faces.
  Soup soup{{{2, 0, 0}, {0, 2, 0}, {-2, 0, 0}, {0, -2, 0}, {0, 0, 2}, {0, 0, -2}}, {}};
  for (std::uint32_t i = 0; i < 4; ++i)
    for (const std::uint32_t tip : {4U, 5U}) soup.triangles.push_back({i, (i + 1) % 4, tip});
  const Mesh mesh = soup.box({3, -1, -1}, {5, 1, 1}).mesh();
  for (int i = 0; i < 18 * 11 * 11; ++i) {
    const int column = i % 18, row = i / 18 % 11, layer = i / 198;
    const Vec3 point = Vec3(column - 6, row - 5, layer - 5) / 2;
    const double level =
        std::min(point.cwiseAbs().sum() - 2, (point - Vec3(4, 0, 0)).cwiseAbs().maxCoeff() - 1);
    REQUIRE(mesh.contains(point) == (level <= 0));
    if (level == 0) REQUIRE(mesh.first_hit(tp::Ray{point, Vec3(1, 0, 0)})->distance == 0);
  }
  CHECK(mesh.first_hit(tp::Ray{Vec3(-9, 2, 0), Vec3(1, 0, 0)})->point == Vec3(0, 2, 0));
  CHECK(mesh.first_hit(tp::Ray{Vec3(9, 1, 1), Vec3(-1, 0, 0)})->normal == Vec3(1, 0, 0));
  CHECK_FALSE(mesh.first_hit(tp::Ray{Vec3(-9, std::nextafter(2.0, 3.0), 0), Vec3(1, 0, 0)}));

  const Mesh torus = places::torus(17, 9).mesh();
  for_each_triangle(torus, [&](const Vec3& a, const Vec3& b, const Vec3&) {
    const Vec3 core = tp::with_length(Vec3(a[0], a[1], 0), 3);
    for (const Vec3& target : {a, Vec3((a + b) / 2)})
      REQUIRE(close_to(torus.first_hit(tp::Ray{core, target - core})->point, target, 1e-12));
  });
}

TEST_CASE("the sign of a volume is exact") {
  tp::Random random;
  for (int round = 0; round < 500; ++round) {
    // Whole numbers so large that their products round, in one plane until `off` is added.
    const auto whole = [&] { return std::floor(random.uniform(-0x1p48, 0x1p48)); };
    const Vec3 a{whole(), whole(), whole()}, u{whole(), whole(), whole()};
    const Vec3 v = u + Vec3(1, 0, 0);  // so u x v is (0, u[2], -u[1])
    const double off = round % 3 - 1;
    const Vec3 point = a + 3 * u - v + Vec3(0, off, 0);
    REQUIRE(tp::detail::signed_volume<36>(a, a + u, a + v, point) == Approx(off * u[2]));
  }
}

TEST_CASE("a closed mesh is wound outwards, whatever it was given") {
  Soup soup = places::torus(12, 8);
  const Mesh right = soup.mesh();
  tp::Random random;
  for (const double share : {0.1, 0.5, 1.0}) {
    Soup mixed = soup;
    for (auto& triangle : mixed.triangles)
      if (random.chance(share)) std::swap(triangle[1], triangle[2]);
    CHECK(mixed.mesh().triangles() == right.triangles());
  }
  const Vec3 one(1, 1, 1);
  for (const bool inverted : {false, true}) {
    const Mesh hollow = Soup()
                            .box(one, 2 * one, !inverted)
                            .box(0 * one, 3 * one, inverted)
                            .box(5 * one, 7 * one, !inverted)
                            .mesh();
    CHECK(hollow.volume() == 27 - 1 + 8);
    CHECK(hollow.signed_distance(1.5 * one) == 0.5);
    CHECK(hollow.signed_distance(6 * one) == -1);
  }
  const Mesh overlapping = Soup().box(0 * one, 2 * one).box(one, 3 * one).mesh();
  CHECK(overlapping.contains(1.5 * one));
  const Mesh stacked = Soup().box(0 * one, one).box({0, 0, 1}, {1, 1, 2}).mesh();
  CHECK(stacked.volume() == 2);
  CHECK(stacked.contains({0.5, 0.5, 1.5}));
}

TEST_CASE("a mirrored body is turned over, with its cavities, even where it touches another") {
  const auto with_mirror_image = [](Soup soup) {
    const Soup own = soup;
    const auto shift = static_cast<std::uint32_t>(own.vertices.size());
    for (const Vec3& vertex : own.vertices)
      soup.vertices.emplace_back(-vertex[0], vertex[1], vertex[2]);
    for (const auto& [a, b, c] : own.triangles)
      soup.triangles.push_back({a + shift, b + shift, c + shift});
    return soup.mesh();
  };
  const Mesh pair = with_mirror_image(Soup().box({0, 0, 0}, {1, 1, 1}));
  CHECK(pair.volume() == 2);
  CHECK(pair.contains({-0.5, 0.5, 0.5}));
  CHECK(with_mirror_image(Soup().box({1, 0, 0}, {5, 4, 4}).box({2, 1, 1}, {4, 3, 3}, true))
            .volume() == 112);
  CHECK(Soup().box({0, 0, 0}, {2, 2, 2}).box({2, 2, 0}, {3, 3, 2}, true).mesh().volume() == 10);
  CHECK(Soup().box({0, 0, 0}, {4, 4, 4}).box({3, 1, 1}, {6, 2, 2}, true).mesh().volume() == 67);
}

TEST_CASE("an open mesh has no inside, and says so") {
  Soup soup = Soup().box({0, 0, 0}, {1, 1, 1});
  soup.triangles.resize(10);
  const Mesh cup = soup.mesh();
  CHECK_FALSE(cup.is_closed());
  CHECK(cup.area() == 5);
  CHECK_THROWS_WITH(cup.volume(), mentions("open, so it has no inside: 4 of its edges"));
  CHECK_THROWS_WITH(cup.contains({9, 9, 9}), mentions("from (0, 0, 1)"));
  CHECK_THROWS_WITH(cup.signed_distance({0, 0, 0}), mentions("open"));
  CHECK_THROWS_WITH(tp::Random().point_in(cup), mentions("open"));
  CHECK(cup.nearest({0.5, 0.5, 0.1}).normal == Vec3(0, 0, 1));
  CHECK(cup.nearest({0.5, 0.5, -0.1}).normal == Vec3(0, 0, -1));
  const Mesh flat({{0, 0, 0}, {4, 0, 0}, {0, 4, 0}}, {{0, 1, 2}});
  CHECK(close_to(flat.first_hit(tp::Ray{Vec3(5, 1, 0), Vec3(-1, 0, 0)})->point, Vec3(3, 1, 0)));
}

TEST_CASE("triangles without area change nothing") {
  Soup soup = Soup().box({0, 0, 0}, {1, 1, 1});
  soup.triangles.push_back({0, 0, 7});
  soup.triangles.push_back({4, 4, 4});
  const Mesh mesh = soup.mesh();
  CHECK(mesh.volume() == 1);
  CHECK(mesh.signed_distance({0.5, 0.5, 0.5}) == -0.5);
  CHECK(mesh.first_hit(tp::Ray{Vec3(0.25, 0.25, 0.25), Vec3(1, 1, 1)})->point == Vec3(1, 1, 1));
}

TEST_CASE("random points cover a mesh and its surface evenly") {
  const Mesh mesh = Soup().box({0, 0, 0}, {2, 2, 2}).box({3, 0, 0}, {4, 1, 1}).mesh();
  const Mesh triangle({{0, 0, 0}, {3, 0, 0}, {0, 6, 0}}, {{0, 1, 2}});
  tp::Random random;
  int in_small = 0, on_small = 0;
  Vec3 sum(0, 0, 0);
  for (int i = 0; i < 4500; ++i) {
    in_small += random.point_in(mesh)[0] > 2.5 ? 1 : 0;
    on_small += random.point_on(mesh)[0] > 2.5 ? 1 : 0;
    sum += random.point_on(triangle);
  }
  CHECK(in_small == Approx(500).margin(75));
  CHECK(on_small == Approx(900).margin(95));
  CHECK(close_to(sum / 4500, Vec3(1, 2, 0), 0.08));
}

TEST_CASE("a bad mesh is named") {
  CHECK_THROWS_WITH(Mesh({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, {{0, 1, 3}}),
                    mentions("triangle 0 of a mesh uses vertex 3"));
  CHECK_THROWS_WITH(Mesh({{0, 0, 0}, {1, 0, NAN}}, {}), mentions("vertex 1"));
  CHECK_THROWS_WITH(Mesh({{0, 0, 0}, {1, 0, 0}}, {{0, 1, 1}}), mentions("any area"));
  CHECK_THROWS_WITH(Mesh().validate(), mentions("the mesh is empty"));
}

}  // namespace mesh_test
