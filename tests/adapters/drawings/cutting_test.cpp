#if defined(HAS_DRAWINGS)
#include <tropism/adapters/cutting.hpp>
#include <tropism/core/drawing.hpp>

#include "support/helpers.hpp"

namespace cutting_test {
using tp::pi;
using tp::Region;
using tp::Vec2;

Region box(double left, double bottom, double right, double top) {
  return Region(tp::Box2{{left, bottom}, {right, top}});
}

Region thick(const auto& shape, const tp::ThickenSettings& settings, const tp::Style& style = {}) {
  tp::Drawing drawing;
  drawing.draw(shape, style);
  return tp::thicken(drawing, settings);
}

Approx about(double area) { return Approx(area).epsilon(0.002); }

TEST_CASE("Each shape thickens to its formula's area") {
  const tp::ThickenSettings two = {.width = 2};
  const tp::Style outlined = tp::Style().outlined();
  CHECK(thick(tp::Segment2{{1, 1}, {4, 5}}, two).area() == about(10 + pi));
  CHECK(thick(tp::Segment2{{1, 1}, {1, 1}}, two).area() == about(pi));
  CHECK(thick(Vec2(1, 1), two).area() == about(pi));
  CHECK(thick(tp::Sphere<2>{{1, 1}, 0.1}, two).area() == about(0.01 * pi));
  CHECK(thick(tp::Sphere<2>{{1, 1}, 5}, two, outlined).area() == about(20 * pi));
  CHECK(thick(tp::Sphere<2>{{1, 1}, 0.5}, two, outlined).area() == about(2.25 * pi));
  CHECK(thick(tp::Box2{{0, 0}, {10, 6}}, two).loops() == box(0, 0, 10, 6).loops());
  CHECK(thick(tp::Box2{{0, 0}, {10, 6}}, two, outlined).area() == about(60 + pi));
  CHECK(thick(tp::Arrow<2>{{3, 3}, {6, 8}}, two).area() == about(100 * 0.78 * 0.28));
  CHECK(thick(Vec2(1, 1), two, tp::Colour{0, 0, 0, 0}).empty());

  const std::vector<Vec2> bow = {{0, 0}, {4, 4}, {4, 0}, {0, 4}};
  CHECK(thick(tp::Polygon<2>{bow}, two).area() == 8);
  CHECK(thick(tp::Polygon<2>{bow}, two).pieces() == 2);
  const std::vector<Vec2> bend = {{0, 0}, {10, 0}, {10, 0}, {10, 10}};
  CHECK(thick(tp::Polyline<2>{bend}, two).area() == about(39 + 1.25 * pi));

  // The sides lean by 30 degrees.
  CHECK(thick(tp::Tube<2>{{0, 0}, {4, 0}, 3, 1}, two).area() ==
        about(9 * pi * 2 / 3 + pi / 3 + 4 * std::sqrt(12)));
  CHECK(thick(tp::Tube<2>{{0, 0}, {4, 0}, 0, 0.5}, two).area() == about(8 + pi));
  CHECK(thick(tp::Tube<2>{{0, 0}, {1, 0}, 1, 3}, two).area() == about(9 * pi));
}

struct Chequers {
  void for_each_figure(tp::Scene::Visitor visit) const {
    const auto colour = [](int x, int y) { return tp::Colour{0, 0, 0, float((x + y) % 2)}; };
    tp::detail::emit(tp::Image{{{0, 0}, {32, 16}}, 16, 16, colour}, {},
                     [&](const tp::Figure& figure) { visit(figure, {}); });
  }
};

TEST_CASE("An image's cells that meet at corners are loose pieces") {
  const Region cells = tp::thicken(Chequers());
  CHECK(cells.area() == 256);
  CHECK(cells.pieces() == 128);
  CHECK(cells.holes() == 0);
  CHECK(cells.offset(0.01, 0.01).pieces() == 1);
}

TEST_CASE("Regions combine exactly where their corners are round numbers") {
  const Region a = box(0, 0, 4, 4), b = box(2, 2, 6, 6), none;
  CHECK(tp::unite(a, b).area() == 28);
  CHECK(tp::intersect(a, b).loops() == box(2, 2, 4, 4).loops());
  CHECK(tp::subtract(a, b).area() == 12);
  CHECK(tp::unite(a, box(4, 0, 8, 4)).loops() == box(0, 0, 8, 4).loops());
  CHECK(tp::unite(a, box(4 + 1e-12, 0, 8, 4)).pieces() == 1);
  CHECK(tp::unite(a, box(4 + 1e-6, 0, 8, 4)).pieces() == 2);
  CHECK(tp::unite(a, a).loops() == a.loops());
  CHECK(tp::unite(none, a).loops() == a.loops());
  CHECK(tp::subtract(a, none).loops() == a.loops());
  for (const Region& nothing :
       {tp::subtract(a, a), tp::intersect(a, box(4, 0, 8, 4)), tp::intersect(a, none),
        tp::subtract(none, a), tp::unite(none, none), none.offset(1), none.border(1),
        tp::thicken(none)})
    CHECK(nothing.empty());

  const Region notched = tp::subtract(a, Region({{{0, 2}, {2, 1}, {2, 3}}}));
  CHECK((notched.pieces() == 1 && notched.holes() == 1 && notched.area() == 14));
}

TEST_CASE("Offsets and borders follow their formulas") {
  const Region plate = tp::subtract(box(0, 0, 20, 10), box(8, 4, 12, 6));
  CHECK(plate.offset(0.5).area() == about(230 + pi / 4 - 3));
  CHECK(plate.offset(1).holes() == 0);
  CHECK(plate.offset(-1).area() == about(144 - 20 - pi));
  CHECK(plate.offset(-2).pieces() == 2);
  CHECK(plate.offset(-1e300).empty());
  CHECK(plate.offset(0).loops() == plate.loops());
  CHECK(plate.border(1).area() == about(56 + 12 + pi));
  CHECK(plate.border(1).pieces() == 2);
  CHECK(plate.border(50).loops() == plate.loops());

  std::vector<Vec2> ring;
  ring.reserve(7);
  for (int i = 0; i < 7; ++i) ring.push_back(tp::rotated(Vec2(1, 0), 2 * pi * i / 7));
  CHECK(Region({ring}).offset(-0.9).pieces() == 1);
  CHECK(Region({ring}).offset(-0.93).empty());
}

TEST_CASE("An arc's sides keep within the tolerance") {
  for (const double tolerance : {0.0, 0.01, 0.5, 1e3}) {
    const Region round = box(0, 0, 1, 1).offset(40, tolerance);
    double worst = 0;
    for (std::size_t i = 0; i < round.edge_count(); ++i)
      for (const Vec2& at : {round.edge(i).a, Vec2((round.edge(i).a + round.edge(i).b) / 2)})
        worst = std::max(worst, std::abs(tp::length(at - at.cwiseMax(0).cwiseMin(1)) - 40));
    CHECK(worst <= (tolerance == 0 ? 40.0 / 800 : tolerance));
    CHECK(worst > std::min(tolerance, 1.0) / 4);
  }
}

TEST_CASE("Specks and small holes go, with whatever is inside them") {
  Region::Lines loops = box(100, 0, 101, 1).loops();
  for (const double half : {20, 10, 4, 3, 2, 1})
    loops.push_back(box(-half, -half, half, half).loops()[0]);
  const Region nest(loops, {{{50, 0}, {60, 0}}});
  CHECK(tp::drop_specks(nest, 1).loops() == nest.loops());
  CHECK(tp::drop_specks(nest, 65).area() == 1200);
  CHECK(tp::drop_specks(nest, 1000).area() == 1200);
  CHECK(tp::drop_specks(nest, 17).area() == 1200 + 28);
  CHECK(tp::fill_holes(nest, 37).area() == 1201 + 64);
  CHECK(tp::fill_holes(nest, 401).area() == 1601);
  CHECK(tp::fill_holes(nest, 401).walls() == nest.walls());
  CHECK(tp::drop_specks(nest, 65).walls() == nest.walls());
}

TEST_CASE("Walls become struts, or are left out") {
  const Region site(box(0, 0, 4, 4).loops(), {{{10, 0}, {20, 0}}});
  CHECK(tp::thicken(site, {.width = 2}).area() == about(36 + pi));
  for (const Region& result : {tp::unite(site, site), site.offset(0), site.border(3)})
    CHECK((result.walls().empty() && result.area() == 16));
}

TEST_CASE("Tiles leave no points along a plate's sides") {
  tp::Drawing discs;
  for (int x = 1; x < 8; x += 2)
    for (int y = 1; y < 4; ++y) discs.draw(tp::Sphere<2>{Vec2(x, y), 0.3});
  const Region plate({{{0, -0.3}, {8, 0.1}, {8.2, 5}, {0.1, 5.3}}});
  CHECK(tp::subtract(plate, tp::thicken(discs)).edge_count() == 4 + 12 * 64);
}

TEST_CASE("A deep heap of shapes keeps its outline, and the hole in it") {
  tp::Drawing heap;
  for (int i = 0; i < 40; ++i) {
    const Vec2 shift = Vec2(i, i) / 64;
    heap.draw(Region({box(shift[0], shift[1], shift[0] + 8, shift[1] + 8).loops()[0],
                      box(shift[0] + 3, shift[1] + 3, shift[0] + 5, shift[1] + 5).loops()[0]}));
    heap.draw(tp::Box2{{20, 0}, {21, 1}});
  }
  const Region all = tp::thicken(heap);
  const double step = 1.0 / 64, hole = 2 - 39 * step;
  CHECK(all.area() == 64 + 39 * (16 * step - step * step) - hole * hole + 1);
  CHECK((all.pieces() == 2 && all.holes() == 1));
}

TEST_CASE("Cutting names what it refuses") {
  const tp::Segment2 line = {{0, 0}, {1000, 0}};
  const Region square = box(0, 0, 1, 1);
  CHECK_THROWS_WITH(thick(tp::Vec3(0, 0, 0), {}), mentions("thicken takes a flat scene"));
  CHECK_THROWS_WITH(thick(line, {.width = 0}), mentions("width must be positive"));
  CHECK_THROWS_WITH(thick(line, {.width = 1e-6}), mentions("too fine for a scene"));
  CHECK_THROWS_WITH(thick(line, {.width = 1e300}), mentions("not within 1e60"));
  CHECK_THROWS_WITH(thick(line, {.tolerance = -1}), mentions("tolerance must be"));
  CHECK_THROWS_WITH(thick(line, {.tolerance = 1e-18}), mentions("raise the tolerance"));
  CHECK_THROWS_WITH(square.offset(1, 1e-320), mentions("raise the tolerance"));
  CHECK_THROWS_WITH(square.offset(std::nan("")), mentions("distance must be finite"));
  CHECK_THROWS_WITH(square.border(-1), mentions("width must be positive"));
  CHECK_THROWS_WITH(tp::fill_holes(square, -1), mentions("least_area must be"));
}

}  // namespace cutting_test
#endif
