// stay_on(), without a world.
#include <tropism/behaviors/steering.hpp>

#include "support/helpers.hpp"
#include "support/places.hpp"

namespace stay_on_test {

using tp::Vec2;
using tp::Vec3;

template <int Dim, class Scalar = double>
struct Ant {
  tp::Vec<Dim, Scalar> position, velocity;
  tp::Foothold foothold = {};

  Ant& walk(const auto& terrain, int steps = 1) {
    for (int step = 0; step < steps; ++step) {
      const tp::Vec<Dim, Scalar> start = position;
      position += velocity;
      tp::stay_on(*this, start, terrain, foothold);
    }
    return *this;
  }
};

/// A grid of unwelded triangles over `point(u, v)`, for u and v from 0 to 1.
places::Soup sheet(int across, int along, const auto& point, places::Soup soup = {}) {
  for (int i = 0; i < across; ++i)
    for (int j = 0; j < along; ++j)
      for (const int corner : {0, 1, 3, 0, 2, 3}) {  // wound both ways
        soup.vertices.push_back(point((i + corner % 2) / static_cast<double>(across),
                                      (j + (corner >> 1)) / static_cast<double>(along)));
        const auto count = static_cast<std::uint32_t>(soup.vertices.size());
        if (count % 3 == 0) soup.triangles.push_back({count - 3, count - 2, count - 1});
      }
  return soup;
}

TEST_CASE("a free body follows a great circle of a sphere, at any speed") {
  places::Soup ball;
  for (int face = 0; face < 6; ++face)
    ball = sheet(
        32, 32,
        [face](double u, double v) {
          Vec3 point;
          point[face % 3] = face < 3 ? 1 : -1;
          point[(face + 1) % 3] = 2 * u - 1;
          point[(face + 2) % 3] = 2 * v - 1;
          return Vec3(point /
                      std::sqrt(1 + ((2 * u - 1) * (2 * u - 1) + (2 * v - 1) * (2 * v - 1))));
        },
        ball);
  const tp::Terrain<tp::Mesh> globe(ball.mesh());
  REQUIRE(globe.place().is_closed());
  tp::Random random(1);
  for (const int steps : {1, 7, 1000}) {
    const Vec3 start = random.point_on(globe.place());
    const Vec3 way =
        tp::unit(tp::cross(globe.place().nearest(start).normal, random.direction<3>()));
    Ant<3> ant{start, way * 5 / steps};
    ant.walk(globe, steps);
    CHECK(close_to(ant.position, start * std::cos(5) + way * std::sin(5), 0.04));
    CHECK(tp::length(ant.velocity) == Approx(5.0 / steps).epsilon(1e-12));
    CHECK(close_to(ant.position, Ant<3>{start, way * 5}.walk(globe).position, 1e-9));
  }
}

TEST_CASE("a way over a cube is straight when unfolded") {
  const tp::Terrain<tp::Mesh> cube(places::Soup().box({0, 0, 0}, {1, 1, 1}).mesh());
  Ant<3> ant{{0.25, 0, 0.1}, {401, 0, 0.5}};
  ant.walk(cube);
  CHECK(close_to(ant.position, Vec3(1, 0.25, 0.6), 1e-9));
  CHECK(close_to(ant.velocity, Vec3(0, 401, 0.5), 1e-9));
}

TEST_CASE("a tight fold is walked round and never jumped, and an open edge is a mirror") {
  const auto hairpin = [](double u, double v) {  // its halves are one sheet in a float
    return Vec3(4 * std::abs(2 * u - 1), 3 * v, 1 + 1e-9 * u);
  };
  const tp::Terrain<tp::Mesh> paper(sheet(8, 3, hairpin).mesh());
  const auto folded = [](double x, double width) {
    return width - std::abs(std::fmod(x, 2 * width) - width);
  };
  // The second runs through vertices, and the third along edges.
  for (const Vec2& way : {Vec2(0.37, 0.11), Vec2(0.5, 0.5), Vec2(0.25, 0)}) {
    Ant<3, float> ant{
        hairpin(0.125, 1 / 3.0).cast<float>(), Vec3(-way.x(), way.y(), 0).cast<float>(), {}};
    ant.foothold.index =
        static_cast<std::uint32_t>(paper.place().nearest(hairpin(0.125, 1 / 3.0)).index);
    int faults = 0;
    for (int step = 1; step < 200; ++step) {
      const double u = folded(1 + way.x() * step, 8) / 8, v = folded(1 + way.y() * step, 3) / 3;
      faults += !close_to(ant.walk(paper).position.cast<double>(), hairpin(u, v), 1e-3);
      faults += std::abs(u - 0.5) > 0.01 && (*ant.foothold.index < 24) != (u < 0.5);
    }
    CHECK(faults == 0);
  }
}

TEST_CASE("triangles with no area are stepped over") {
  // One that is flat lies along x = 0, and one has a vertex twice.
  const tp::Terrain<tp::Mesh> patch(
      tp::Mesh({{0, -4, 0}, {0, 4, 0}, {0, 1, 0}, {-5, 0, 0}, {0, 0, 5}},
               {{0, 1, 3}, {0, 1, 2}, {0, 2, 4}, {2, 1, 4}, {0, 1, 1}}));
  for (const double y : {-1.0, 1.0, 2.0}) {
    Ant<3> ant{{-1, y, 0}, {2, 0, 0}};
    CHECK(close_to(ant.walk(patch).position, Vec3(0, y, 1)));
    ant.velocity *= -1;
    CHECK(close_to(ant.walk(patch).position, Vec3(-1, y, 0)));
  }
}

template <class Scalar>
int count_slips(const tp::Terrain<tp::Mesh>& terrain, double tolerance) {
  const tp::Mesh& mesh = terrain.place();
  tp::Random random(3);
  Ant<3, Scalar> ant{{9, 9, 9}, {0, 0, 0}};
  int faults = 0;
  for (int i = 0; i < 1500; ++i) {
    const auto& corners = mesh.triangles()[*ant.walk(terrain).foothold.index];
    const auto corner = [&](std::size_t k) { return mesh.vertices()[corners[k]]; };
    const Vec3 at = ant.position.template cast<double>();
    const Vec3 normal = tp::cross(corner(1) - corner(0), corner(2) - corner(0));
    const Vec3 way =
        i % 2 == 0 ? Vec3(corner(random.below(3U)) - at) : tp::cross(normal, random.direction<3>());
    const double speed = i % 6 == 0 ? tp::length(way) : std::pow(10, random.uniform(-1, 2));
    if (tp::length(way) < 0.01) continue;
    ant.velocity = tp::with_length(way, speed).cast<Scalar>();
    const tp::Vec<3, Scalar> start = ant.position;
    ant.position += ant.velocity;
    double walked = 0;
    tp::stay_on(ant, start, terrain, ant.foothold, [&](const auto& leg) {
      walked += static_cast<double>(tp::length(leg.b - leg.a));
      faults += !mesh.nearest((leg.a + leg.b) / 2, tolerance);
    });
    faults += !mesh.nearest(ant.position, tolerance) || std::abs(walked - speed) > 100 * tolerance;
    faults += std::abs(static_cast<double>(tp::length(ant.velocity)) - speed) > 100 * tolerance;
    ant.velocity.setZero();
  }
  return faults;
}

TEST_CASE("every leg is on the mesh and they add up to the move, even through vertices") {
  places::Soup spiky = places::torus(9, 5);
  for (std::size_t i = 0; i < spiky.vertices.size(); i += 5) spiky.vertices[i] *= 3;
  for (const bool has_holes : {false, true}) {
    if (has_holes)
      spiky.triangles.erase(spiky.triangles.begin() + 10, spiky.triangles.begin() + 31);
    CHECK(count_slips<double>(spiky.mesh(), 1e-11) == 0);
    CHECK(count_slips<float>(spiky.mesh(), 1e-5) == 0);
  }
}

TEST_CASE(
    "a body keeps its speed along a path, through its crossings, and turns back at its ends") {
  const std::vector<tp::Coordinates> bow{{0, 0, 0}, {4, 4, 2}, {4, 0, 2}, {0, 4, 0}};
  for (const auto ends : {tp::Path::Ends::open, tp::Path::Ends::closed})
    for (const double speed : {0.5, 3.0, 1234.5}) {
      const tp::Terrain<tp::Path> wire(tp::Path(bow, ends));
      const tp::Path& path = wire.place();
      Ant<3> bead{{-1, -1, 0}, Vec3(2, 2, 1) * speed / 3};
      int faults = 0;
      for (int step = 1; step < 100; ++step) {
        const double lap = std::fmod(speed * step, 2 * path.length());
        const double along = path.is_closed() ? lap : path.length() - std::abs(lap - path.length());
        faults += !close_to(bead.walk(wire).position, path.at(along).value);
      }
      CHECK(faults == 0);
      CHECK(tp::length(bead.velocity) == Approx(speed));
    }
}

TEST_CASE("a body keeps to its own loop or wall of a region") {
  const tp::Terrain<tp::Region> edges(tp::Region(
      {places::rectangle(0, 0, 4, 4), places::rectangle(1, 1e-9, 3, 3)}, {{{5, 0}, {5, 4}}}));
  CHECK(close_to(Ant<2, float>{{0.5F, -1}, {0.5F, 0}}.walk(edges, 9).position, tp::Vec2f(4, 1)));
  CHECK(close_to(Ant<2>{{2, 0.1}, {0.5, 0}}.walk(edges, 4).position, Vec2(3, 1)));
  CHECK(close_to(Ant<2>{{6, 1}, {9, -2}}.walk(edges, 2).position, Vec2(5, 3)));
  CHECK_THROWS_WITH((Ant<2>{{0, 0}, {1, 0}}.walk(tp::Terrain<tp::Path>())), mentions("empty"));
  CHECK_THROWS_WITH((Ant<3>{{0, 0, 0}, {1, 0, 0}}.walk(tp::Terrain<tp::Mesh>())),
                    mentions("empty"));
}

}  // namespace stay_on_test
