// Seeded scenes, and what cutting makes of them, for shapely_test.py to judge.
#if defined(HAS_DRAWINGS)
#include <iomanip>
#include <tropism/adapters/cutting.hpp>
#include <tropism/behaviors/branching.hpp>
#include <tropism/core/drawing.hpp>
#include <tropism/core/world.hpp>

#include "support/helpers.hpp"

namespace cutting_specimens_test {
using tp::Vec2;

enum class Sort { sticks, lattice, boxes, discs, tubes, trail, slivers, count };

tp::Drawing scatter(Sort sort, tp::Random& random, const Vec2& origin) {
  const auto whole = [&](double most) {
    const double x = std::floor(random.uniform(0, most));
    return Vec2(x, std::floor(random.uniform(0, most)));
  };
  tp::Drawing drawing;
  Vec2 at = origin, way = {0.2, 0};
  double radius = 1;
  for (int i = 0; i < (sort == Sort::boxes || sort == Sort::slivers ? 120 : 24); ++i) {
    const Vec2 node = origin + whole(10), last = at;
    if (sort == Sort::sticks) {
      at = node + random.direction();
      drawing.draw(tp::Segment2{at, at + random.direction() * 3});
    } else if (sort == Sort::lattice) {
      drawing.draw(tp::Segment2{node, node + whole(3)});
    } else if (sort == Sort::boxes) {
      drawing.draw(tp::Box2{node * 2 - origin, node * 2 - origin + whole(4)});
    } else if (sort == Sort::discs) {
      drawing.draw(tp::Sphere<2>{node, 0.5 + whole(2)[0] / 2});
    } else if (sort == Sort::tubes) {
      at += random.direction();
      const double before = std::exchange(radius, random.uniform(0.1, 1.6));
      drawing.draw(tp::Tube<2>{last, at, before, radius});
    } else if (sort == Sort::trail) {
      at += way = tp::rotated(way, random.uniform(-1, 1));
      drawing.draw(tp::Segment2{last, at});
    } else {
      const Vec2 base = node - origin + random.direction() * std::ldexp(1.0, -20 - i % 25);
      std::vector<Vec2> corners = {base, base + Vec2(1 + i % 2, 0), base + Vec2(i % 3, 1)};
      for (Vec2& corner : corners) corner = origin + tp::rotated(corner, 0.6);
      drawing.draw(tp::Polygon<2>{corners});
    }
  }
  return drawing;
}

void write_points(std::ostream& out, const auto& points) {
  out << '[';
  for (const auto& point : points) out << '(' << point[0] << ',' << point[1] << "),";
  out << "],";
}

/// One line, in Python's notation.
void write(std::ostream& out, const tp::Scene& scene, double width, const tp::Region& site) {
  const tp::Region thick = tp::thicken(scene, {.width = width, .tolerance = 0.01});
  out << '(' << width << ",[";
  scene.for_each([&](const tp::Figure& figure, const tp::FigureOrigin&) {
    out << '(' << static_cast<int>(figure.form) << ',';
    write_points(out, figure.points);
    out << figure.radius << ',' << figure.end_radius << "),";
  });
  out << "],";
  for (const tp::Region& region :
       {site, thick, tp::unite(thick, site), tp::intersect(thick, site), tp::subtract(thick, site),
        thick.offset(0.5, 0.01), thick.offset(-0.25, 0.01), thick.border(0.125, 0.01)}) {
    out << '(' << region.area() << ',' << region.pieces() << ",[";
    for (const auto& loop : region.loops()) write_points(out, loop);
    out << "]),";
  }
  out << ")\n";
}

TEST_CASE("cutting specimens", "[.]") {
  std::ofstream out("specimens.txt");
  out << std::setprecision(17);
  tp::Random random(1);
  for (int sort = 0; sort < static_cast<int>(Sort::count); ++sort) {
    const Vec2 origin = sort % 2 == 0 ? Vec2(0, 0) : Vec2(500'000, 5'400'000);
    write(out, scatter(Sort(sort), random, origin), 1,
          tp::thicken(scatter(Sort(sort), random, origin), {.tolerance = 1}));
  }

  // At the second width, neighbouring branches just touch.
  using Twig = tp::Branch<tp::HexTurns, tp::StopAtClearance>;
  tp::World<Twig> world({.cell_size = 2, .seed = 4, .threads = 1});
  world.add(Twig{.position = {2, 0}});
  world.run(14);
  for (const double width : {0.5, std::sqrt(3.0), 2.0})
    write(out, world, width, tp::Region(tp::Box2{{0, 0}, {12, 12}}));
}

TEST_CASE("Outlines have the same bits on every platform") {
  tp::Random random(2);
  tp::Drawing results;
  for (const Sort sort : {Sort::sticks, Sort::tubes})
    results.draw(tp::thicken(scatter(sort, random, {0, 0}), {.tolerance = 0.02}).offset(0.1, 0.02));
  CHECK(results.hash() == 0x7c01dfdceca58f62);
}

}  // namespace cutting_specimens_test
#endif
