#include <map>
#include <set>
#include <tropism/core/drawing.hpp>
#include <tropism/geometry/region.hpp>
#include <tropism/io/solidify.hpp>
#include <tropism/random/random.hpp>

#include "support/helpers.hpp"
#include "support/solids.hpp"

namespace solidify_test {

using tp::Vec2;
using tp::Vec3;

/// As a reader of STL would find it, or nothing.
std::string flaw_of(const tp::Mesh& mesh) {
  std::set<std::array<float, 3>> places;
  std::vector<Vec3> rounded;
  for (const Vec3& vertex : mesh.vertices()) {
    const tp::Vec3f single = vertex.cast<float>();
    if (!places.insert({single[0], single[1], single[2]}).second) return "vertices weld";
    rounded.emplace_back(single.cast<double>());
  }
  std::vector<std::map<std::uint32_t, std::uint32_t>> fans(rounded.size());
  for (const auto& own : mesh.triangles()) {
    const Vec3& a = rounded[own[0]];
    if (tp::length(tp::cross(rounded[own[1]] - a, rounded[own[2]] - a)) == 0) return "no area";
    for (std::size_t i = 0; i < 3; ++i)
      if (!fans[own[i]].emplace(own[(i + 1) % 3], own[(i + 2) % 3]).second) return "a crowded edge";
  }
  for (auto& fan : fans) {
    if (fan.size() < 3) return "too small a fan";
    const std::uint32_t first = fan.begin()->first;
    std::uint32_t at = first;
    while (const auto wedge = fan.extract(at)) at = wedge.mapped();
    if (at != first || !fan.empty()) return "not one closed fan";
  }
  return "";
}

tp::Mesh checked(const tp::Scene& scene, std::size_t shells,
                 const tp::SolidSettings& settings = {}) {
  tp::Mesh mesh = tp::solidify(scene, settings);
  REQUIRE(flaw_of(mesh).empty());
  CHECK(tp::count_shells(mesh) == shells);
  return mesh;
}

tp::Drawing drawing_of(const auto&... shapes) {
  tp::Drawing drawing;
  (drawing.draw(shapes), ...);
  return drawing;
}

tp::Drawing struts(const std::vector<tp::Segment3>& lines) {
  tp::Drawing drawing;
  for (const tp::Segment3& line : lines) drawing.draw(line);
  return drawing;
}

/// A tree that crosses itself all over.
std::vector<tp::Segment3> tangle(std::uint64_t seed, std::size_t count, double step) {
  tp::Random random(seed);
  std::vector<tp::Segment3> lines = {{Vec3::Zero(), Vec3(step, 0, 0)}};
  while (lines.size() < count) {
    const Vec3 start =
        lines[static_cast<std::size_t>(random.uniform() * static_cast<double>(lines.size()))].b;
    lines.push_back(
        {start, start + random.point_in(tp::Box3{Vec3::Constant(-step), Vec3::Constant(step)})});
  }
  return lines;
}

Approx capsule(double radius, double length) {
  return Approx(tp::pi * radius * radius * (length + 4 * radius / 3)).epsilon(0.02);
}

TEST_CASE("A solid has the volume of its shape") {
  for (const double radius : {0.5, 0.7, 3.0, 40.0})
    for (const double length : {0.0, 1.0, 30.0})
      for (const Vec3& way : {Vec3(1, 0, 0), Vec3(0.6, 0.48, 0.64)}) {
        const tp::Tube<3> tube{Vec3::Zero(), way * length, radius, radius};
        CHECK(checked(drawing_of(tube), 1).volume() == capsule(radius, length));
      }
  // The hull of two balls is a frustum and two caps.
  const double big = 4, small = 1, slope = 0.3, square = 1 - slope * slope;
  const auto cap = [](double r, double h) { return tp::pi * h * h * (r - h / 3); };
  const double hull =
      tp::pi * 10 * square * square * (big * big + big * small + small * small) / 3 +
      cap(big, big * (1 + slope)) + cap(small, small * (1 - slope));
  CHECK(checked(drawing_of(tp::Tube<3>{{0, 0, 0}, {0, 6, 8}, small, big}), 1).volume() ==
        Approx(hull).epsilon(0.02));
  const tp::Mesh box = checked(drawing_of(tp::Box3{{0, 0, 0}, {10, 6, 4}}), 1);
  CHECK(box.volume() == Approx(240).epsilon(1e-3));
  CHECK(box.triangles().size() == 12);
  CHECK(checked(box, 1).volume() == Approx(240).epsilon(0.01));
}

TEST_CASE("No shape of a solid is thinner than min_radius") {
  const tp::SolidSettings thick{.min_radius = 2};
  const Vec3 a(1, 2, 3), b(1, 2, 13);
  CHECK(checked(drawing_of(a), 1, thick).volume() == capsule(2, 0));
  CHECK(checked(drawing_of(tp::Sphere{a, 0.01}), 1, thick).volume() == capsule(2, 0));
  CHECK(checked(drawing_of(tp::Tube{a, b, 0, 1}), 1, thick).volume() == capsule(2, 10));
  CHECK(checked(drawing_of(tp::Box{a, b}), 1, thick).volume() == Approx(160).epsilon(0.01));
}

TEST_CASE("Flat shapes become struts, balls and plates") {
  const std::vector<Vec2> square = {{0, 0}, {8, 0}, {8, 8}, {0, 8}};
  const auto plate = [](double area, double girth) {
    return Approx(area + tp::pi / 8 * girth + tp::pi / 6).epsilon(0.04);
  };
  CHECK(checked(drawing_of(tp::Segment2{{0, 0}, {3, 4}}), 1).volume() == capsule(0.5, 5));
  CHECK(checked(drawing_of(tp::Sphere{Vec2(1, 1), 2}), 1).volume() == capsule(2, 0));
  CHECK(checked(drawing_of(tp::Box2{{0, 0}, {5, 4}}), 1).volume() == Approx(20).epsilon(0.01));
  CHECK(checked(drawing_of(tp::Polygon{square}), 1).volume() == plate(64, 32));
  CHECK(checked(tp::Mesh({{0, 0, 0}, {6, 0, 0}, {0, 0, 8}}, {{0, 1, 2}}), 1).volume() ==
        plate(24, 24));
  CHECK(checked(drawing_of(tp::Arrow<2>{{0, 0}, {8, 0}}), 1).contains(Vec3(4, 0, 0)));

  const tp::Mesh frame = checked(tp::Region({square, {{2, 2}, {6, 2}, {6, 6}, {2, 6}}}), 1);
  CHECK((frame.contains(Vec3(1, 1, 0.4)) && !frame.contains(Vec3(4, 4, 0))));
  const tp::Mesh path = checked(drawing_of(tp::Polyline{square}), 1);
  CHECK((path.contains(Vec3(8, 4, 0)) && !path.contains(Vec3(0, 4, 0))));

  tp::Style outline;
  outline.is_filled = false;
  tp::Drawing ring, cage;
  ring.draw(tp::Sphere{Vec2(0, 0), 5}, outline);
  CHECK(checked(ring, 1).volume() == Approx(2.5 * tp::pi * tp::pi).epsilon(0.02));
  cage.draw(tp::Box3{{0, 0, 0}, {4, 4, 4}}, outline);
  const tp::Mesh edges = checked(cage, 1);
  CHECK(edges.triangles().size() == 2 * edges.vertices().size() + 16);  // it has five handles
}

TEST_CASE("A tangle of struts is one shell within the tolerance") {
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    const auto lines = tangle(seed, 60, static_cast<double>(seed));
    const tp::Mesh mesh = checked(struts(lines), 1);
    CHECK(solids::worst_error(mesh, lines, 0.5) <= 0.1);
    for (const tp::Segment3& line : lines) CHECK(mesh.signed_distance(line.b) <= -0.45);
    CHECK(checked(struts(lines), 1, {.blend = 0.15 * static_cast<double>(seed)}).volume() >
          mesh.volume());
  }
  const auto lines = tangle(7, 8, 2);
  CHECK(solids::worst_error(checked(struts(lines), 1, {.tolerance = 0.01}), lines, 0.5) <= 0.01);
}

TEST_CASE("A blend fills a joint as a rolling ball would, and leaves a straight chain alone") {
  tp::Drawing chain;
  for (int i = 0; i < 10; ++i) chain.draw(tp::Tube{Vec3(i, 0, 0), Vec3(i + 1, 0, 0), 0.5, 0.5});
  for (const double blend : {0.3, 2.0})
    CHECK(solids::worst_error(checked(chain, 1, {.blend = blend, .tolerance = 0.02}),
                              {{{0, 0, 0}, {10, 0, 0}}}, 0.5) <= 0.02);
  const auto tee =
      drawing_of(tp::Segment3{{-5, 0, 0}, {5, 0, 0}}, tp::Segment3{{0, 0, 0}, {0, 5, 0}});
  CHECK(checked(tee, 1, {.blend = 1, .tolerance = 0.02}).signed_distance(Vec3(1.5, 1.5, 0)) ==
        Approx(1).margin(0.02));
}

TEST_CASE("Shapes that coincide or barely touch are one shell") {
  const Vec3 a(0, 0, 0), b(3, 0, 0);
  const auto twice =
      drawing_of(tp::Segment{a, b}, tp::Segment{b, a}, tp::Segment{a, b}, tp::Segment{a, a}, b);
  CHECK(checked(twice, 1, {.blend = 0.3}).volume() == capsule(0.5, 3));
  const tp::Box3 cube{a, {2, 2, 2}};
  for (const double gap : {-0.01, -1e-9, 0.0, 1e-9, 0.3}) {
    const std::size_t shells = gap < 0.1 ? 1 : 2;
    const double at = 2 + gap;
    for (const double radius : {0.5, 2.0, 30.0})
      checked(drawing_of(tp::Sphere{a, radius},
                         tp::Sphere{Vec3(Vec3(0.6, 0, 0.8) *
                                         (2 * radius + gap * (radius > 2 && gap > 0.1 ? 10 : 1))),
                                    radius}),
              shells);
    checked(drawing_of(tp::Segment{a, b}, tp::Segment3{{1, -2, 1 + gap}, {1, 2, 1 + gap}}), shells);
    checked(drawing_of(tp::Segment{a, b}, tp::Segment3{{0, 1 + gap, 0}, {3, 1 + gap, 0}}), shells);
    checked(drawing_of(cube, tp::Sphere{Vec3(1, 1, at + 1), 1}), shells);
    for (const Vec3& low : {Vec3(at, 0, 0), Vec3(at, at, 0), Vec3(at, at, at)})
      checked(drawing_of(cube, tp::Box3{low, low + cube.high}), shells);
  }
  CHECK(checked(drawing_of(cube, cube, tp::Box3{{2, 0, 0}, {4, 2, 2}}), 1).volume() ==
        Approx(16).epsilon(0.002));
}

TEST_CASE("A sealed void is filled, with whatever lies in it") {
  tp::Drawing walls = drawing_of(Vec3(3, 3, 3));
  for (int axis = 0; axis < 3; ++axis)
    for (const double at : {0, 5}) {
      tp::Box3 wall{{0, 0, 0}, {6, 6, 6}};
      wall.low[axis] = at;
      wall.high[axis] = at + 1;
      walls.draw(wall);
    }
  CHECK(checked(walls, 1).volume() == Approx(216).epsilon(0.01));
}

TEST_CASE("A solid's cost follows its surface, and each part's own radius") {
  const tp::SolidSettings lean{.max_bytes = 1'000'000};
  const tp::Mesh far = tp::solidify(drawing_of(Vec3(0, 0, 0), Vec3(1e6, 1e6, 1e6)), lean);
  CHECK(tp::count_shells(far) == 2);
  CHECK(far.volume() / 2 == capsule(0.5, 0));
  const tp::Segment3 twig{{0, 0, 50}, {30, 0, 50}};
  const tp::Mesh tree =
      checked(drawing_of(tp::Tube<3>{{0, 0, 0}, {0, 0, 100}, 20, 20}, twig), 1, lean);
  CHECK(tree.triangles().size() < 3000);
  CHECK(tree.signed_distance(Vec3(25, 0, 50)) == Approx(-0.5).margin(0.05));
}

std::uint64_t hash_of(const tp::Mesh& mesh) { return drawing_of(mesh).hash(); }

TEST_CASE("A solid has the same bits on any threads") {
  tp::Drawing scene = struts(tangle(3, 120, 4));
  scene.draw(tp::Box3{{-2, -2, -2}, {2, 2, 2}});
  scene.draw(tp::Tube<3>{{0, 0, 0}, {9, 3, 1}, 2, 0});
  for (const std::size_t threads : {1U, 3U})
    CHECK(hash_of(checked(scene, 1, {.blend = 0.3, .threads = threads})) == 0x75529b288252c91dU);
}

TEST_CASE("solidify says what it refuses or changes") {
  const tp::Drawing line = drawing_of(tp::Segment3{{0, 0, 0}, {1000, 0, 0}});
  CHECK_THROWS_WITH(tp::solidify(line, {.min_radius = 1e-4}), mentions("too fine"));
  CHECK_THROWS_WITH(tp::solidify(line, {.max_bytes = 1000}), mentions("max_bytes"));
  CHECK_THROWS_WITH(tp::solidify(line, {.min_radius = 0}), mentions("min_radius"));
  CHECK_THROWS_WITH(tp::solidify(line, {.blend = -1}), mentions("blend"));
  CHECK_THROWS_WITH(tp::solidify(line, {.tolerance = 1}), mentions("tolerance"));
  CHECK_THROWS_WITH(tp::solidify(drawing_of(Vec3(0, 0, 0), Vec3(1e12, 0, 0))),
                    mentions("too large"));
  CHECK_THROWS_WITH(tp::solidify(drawing_of(Vec3(1e40, 0, 0))), mentions("shape 0"));

  std::string notes;
  const tp::SolidSettings told{.note = [&](const std::string& text) { notes = text; }};
  CHECK(tp::solidify(tp::Drawing(), told).empty());
  CHECK_THAT(notes, mentions("no shape"));
  const std::vector<Vec2> bow = {{0, 0}, {9, 9}, {9, 0}, {0, 9}};
  CHECK_FALSE(checked(drawing_of(tp::Polygon{bow}), 1, told).contains(Vec3(7.5, 4.5, 0)));
  CHECK_THAT(notes, mentions("cross themselves"));
  CHECK(tp::solidify(drawing_of(Vec3(1e7, 0, 0)), told).volume() == capsule(0.5, 0));
  CHECK_THAT(notes, mentions("far from the origin"));
}

}  // namespace solidify_test
