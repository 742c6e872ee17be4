#include <tropism/behaviors/filling/pack.hpp>
#include <tropism/behaviors/filling/scatter.hpp>

#include "support/filling_scenes.hpp"
#include "support/helpers.hpp"

namespace packing_test {

using filling_scenes::boxes;
using filling_scenes::plate;
using filling_scenes::rectangle;
using filling_scenes::ring;
using tp::Vec2;
using tp::Vec3;

/// Checks every ball and pair. Returns the area or volume of the balls, each with half the gap.
template <class Place, int Dim = Place::dimension>
double check_packing(const Place& place, const std::vector<tp::Sphere<Dim>>& balls,
                     const tp::PackSettings<Place::dimension>& settings) {
  std::size_t wrong_radii = 0, outside = 0, overlaps = 0;
  double covered = 0;
  for (std::size_t i = 0; i < balls.size(); ++i) {
    const auto& [centre, radius] = balls[i];
    wrong_radii += radius != settings.radius(centre);
    outside += -place.signed_distance(centre) < radius + settings.margin;
    for (std::size_t j = 0; j < i; ++j)
      overlaps += tp::length(centre - balls[j].centre) < radius + balls[j].radius + settings.gap;
    covered += std::pow(radius + settings.gap / 2, Dim) * (Dim == 2 ? tp::pi : 4 * tp::pi / 3);
  }
  CHECK(wrong_radii == 0);
  CHECK(outside == 0);
  CHECK(overlaps == 0);
  return covered;
}

double covered_share(const tp::Region& site, const tp::PackSettings<2>& settings) {
  tp::Random random(3);
  return check_packing(site, tp::pack_circles(site, random, settings), settings) / site.area();
}

/// Checks every pair, and that no place is much further from a point than the spacing.
template <int Dim>
void check_scatter(const std::vector<tp::Vec<Dim>>& points, const tp::Varying<Dim>& spacing,
                   const auto& random_point) {
  std::vector<double> spacings;
  std::size_t crowded = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    spacings.push_back(spacing(points[i]));
    for (std::size_t j = 0; j < i; ++j)
      crowded += tp::length(points[i] - points[j]) < (spacings[i] + spacings[j]) / 2;
  }
  CHECK(crowded == 0);
  double widest = 0;
  for (int i = 0; i < 300; ++i) {
    const tp::Vec<Dim> probe = random_point();
    double nearest = tp::infinity;
    for (const auto& point : points) nearest = std::min(nearest, tp::length(point - probe));
    widest = std::max(widest, nearest / spacing(probe));
  }
  CHECK(widest < 1.25);
}

TEST_CASE("Circles are packed far more densely than darts, which cover 0.55") {
  const auto tone = [](const Vec2& p) {
    return 0.5 + 0.5 * tp::sine(p[0] / 50) * tp::sine(p[1] / 70);
  };
  CHECK(covered_share(plate(400), {.radius = 5, .gap = 2}) > 0.8);
  CHECK(covered_share(plate(400), {.radius = [&](auto p) { return 3 + 9 * tone(p); }, .gap = 2}) >
        0.76);
  CHECK(covered_share(plate(200), {.radius = 3, .gap = 1, .margin = 5}) > 0.65);
}

TEST_CASE("Radii may vary a hundredfold, smoothly or at a jump") {
  CHECK(covered_share(plate(100), {.radius = [](auto p) { return 0.2 + p[0] * 0.2; }}) > 0.5);
  const tp::Region site(tp::Box2{{0, 0}, {100, 100}});
  const tp::PackSettings<2> settings{
      .radius = [](const Vec2& p) { return tp::length(p) < 6 ? 0.1 : 10; }};
  tp::Random random;
  const auto circles = tp::pack_circles(site, random, settings);
  check_packing(site, circles, settings);
  const auto small =
      std::count_if(circles.begin(), circles.end(), [](auto c) { return c.radius < 1; });
  CHECK(small > 400);
  CHECK(std::ssize(circles) - small > 17);
}

TEST_CASE("A packing reaches every piece and narrow part, and keeps off walls") {
  const Vec2 shift = GENERATE(Vec2(0, 0), Vec2(4e8, -7e8));
  tp::Region::Lines loops{
      {{0, 0}, {40, 0}, {40, 20}, {80, 20}, {80, 22.1}, {40, 22.1}, {40, 40}, {0, 40}}};
  for (int i = 0; i < 5; ++i)
    loops.push_back(rectangle(1000 + 100 * i, 500, 1002.2 + 100 * i, 502.2));
  loops.push_back(rectangle(0, 50, 40, 51.9));
  for (auto& loop : loops)
    for (Vec2& point : loop) point += shift;
  const tp::Region site(loops, {{shift + Vec2(5, 5), shift + Vec2(30, 33)}});
  tp::Random random;
  const auto circles = tp::pack_circles(site, random, {.radius = 1});
  check_packing(site, circles, {.radius = 1});
  const auto count_in = [&](const tp::Box2& box) {
    return std::count_if(circles.begin(), circles.end(),
                         [&](auto c) { return box.contains(c.centre - shift); });
  };
  CHECK(count_in({{40, 0}, {80, 40}}) >= 19);
  CHECK(count_in({{900, 0}, {2000, 600}}) == 5);
  CHECK(count_in({{0, 45}, {40, 55}}) == 0);
  CHECK(tp::pack_circles(site, random, {.radius = 30}).empty());
}

TEST_CASE("Spheres fill each body of a mesh") {
  tp::Random random;
  const tp::Mesh bodies = boxes({{{0, 0, 0}, {20, 20, 20}}, {{50, 0, 0}, {52.3, 2.3, 2.3}}});
  const auto spheres = tp::pack_spheres(bodies, random, {.radius = 1});
  CHECK(check_packing(bodies, spheres, {.radius = 1}) / bodies.volume() > 0.5);  // darts cover 0.38
  CHECK(std::count_if(spheres.begin(), spheres.end(), [](auto s) { return s.centre[0] > 40; }) ==
        1);

  const tp::Mesh torus = ring(14, 7);
  const tp::PackSettings<3> graded{
      .radius = [](auto p) { return 1.5 + p[0] / 40; }, .gap = 0.2, .margin = 0.3};
  CHECK(check_packing(torus, tp::pack_spheres(torus, random, graded), graded) / torus.volume() >
        0.4);
}

TEST_CASE("Scattered points keep their spacing and leave no room") {
  tp::Random random;
  const tp::Region site = plate(100);
  const tp::Varying<2> flat = [](auto p) { return 1.5 + p[0] / 20; };
  const auto points = tp::scatter_in(site, random, {.spacing = flat, .margin = 0.2});
  check_scatter(points, flat, [&] { return random.point_in(site); });
  CHECK(std::all_of(points.begin(), points.end(),
                    [&](auto p) { return site.signed_distance(p) <= -0.2; }));

  const tp::Varying<3> solid = [](auto p) { return 2.5 + p[0] / 20; };
  const tp::Mesh torus = ring(14, 6), arch = ring(14, 6, 30);
  const auto inside = tp::scatter_in(torus, random, {.spacing = solid});
  check_scatter(inside, solid, [&] { return random.point_in(torus); });
  CHECK(std::all_of(inside.begin(), inside.end(), [&](auto p) { return torus.contains(p); }));

  const auto on = tp::scatter_on(arch, random, {.spacing = solid});
  check_scatter(on, solid, [&] { return random.point_on(arch); });
  CHECK(
      std::all_of(on.begin(), on.end(), [&](auto p) { return arch.nearest(p).distance < 1e-12; }));
}

TEST_CASE("The work on slivers is in proportion to their length") {
  const double apex = GENERATE(0.0, 0.5);  // a needle, and a cap
  const auto calls_for = [&](double span) {
    const tp::Mesh sliver({{0, 0, 0}, {span, 0, 0}, {apex * span, 0.3, 0}}, {{0, 1, 2}});
    tp::Random random;
    double calls = 0;
    const auto points =
        tp::scatter_on(sliver, random, {.spacing = [&](auto) { return ++calls, 1.0; }});
    check_scatter<3>(points, 1.0, [&] { return random.point_on(sliver); });
    return calls;
  };
  CHECK(calls_for(1024) < 4 * calls_for(256));
}

TEST_CASE("A radius need be sound only in the place") {
  const tp::Region site = plate(60);
  CHECK(covered_share(
            site, {.radius = [&](auto p) { return site.contains(p) ? 2 : std::nan(""); }}) > 0.7);
}

TEST_CASE("A bad request to pack or scatter is refused by name") {
  const tp::Region site = plate(100);
  tp::Random random;
  const auto pack = [&](const tp::PackSettings<2>& settings) {
    tp::pack_circles(site, random, settings);
  };
  for (const double radius : {0.0, -1.0, tp::infinity, std::nan("")})
    CHECK_THROWS_WITH(pack({.radius = radius}), mentions("radius must be positive"));
  CHECK_THROWS_WITH(pack({.radius = [](auto p) { return 90 - p[0]; }}), mentions("radius must be"));
  CHECK_THROWS_WITH(pack({.gap = -1}), mentions("gap"));
  CHECK_THROWS_WITH(pack({.margin = std::nan("")}), mentions("margin"));
  CHECK_THROWS_WITH(pack({.radius = 1, .max_count = 2250}), mentions("max_count"));

  int calls = 0;
  const auto fine = [&calls](const Vec2&) { return ++calls, 1e-4; };
  CHECK_THROWS_WITH(pack({.radius = fine}), mentions("radius is too small"));
  CHECK(calls <= 1024);
  CHECK_THROWS_WITH(tp::scatter_in(site, random, {.spacing = 1e-300}),
                    mentions("spacing is too small"));
  CHECK_THROWS_WITH(tp::pack_spheres(ring(14, 6, 30), random, {}), mentions("open"));
  CHECK_THROWS_WITH(tp::scatter_on(ring(14, 6), random, {.margin = 1}), mentions("margin"));
  CHECK_THROWS_WITH(tp::pack_circles(tp::Region(), random, {}), mentions("empty"));
}

}  // namespace packing_test
