#include <map>
#include <set>
#include <tropism/space/multi_lattice.hpp>
#include <tropism/space/single_lattice.hpp>

#include "support/helpers.hpp"

namespace hexagon_test {

using tp::Edge;
using tp::Site2;
using Shape = tp::LatticeShape<2>;
using Cells = std::multiset<std::size_t>;

constexpr tp::Edges all_edges[] = {
    Edge::walled, Edge::periodic, {Edge::periodic, Edge::walled}, {Edge::walled, Edge::periodic}};

Cells within(const Shape& shape, const Site2& site, int radius, tp::Reach reach = {}) {
  Cells found;
  shape.for_each_within(
      site, radius, [&](const Site2& other) { found.insert(shape.index_of(other)); }, reach);
  return found;
}

double distance(const Shape& shape, const tp::Vec2& point, std::size_t cell) {
  return tp::length(shape.space().offset(point, shape.centre_of(shape.site_of(cell))));
}

/// By the distances between centres.
Cells in_disc(const Shape& shape, std::size_t own, int radius) {
  Cells found;
  for (std::size_t cell = 0; cell < shape.cell_count(); ++cell)
    if (cell != own && distance(shape, shape.centre_of(shape.site_of(own)), cell) < radius + 1e-9)
      found.insert(cell);
  return found;
}

/// By spreading to the cells that touch.
Cells in_steps(const Shape& shape, std::size_t own, int radius) {
  std::set<std::size_t> reached = {own};
  for (int step = 0; step < radius; ++step)
    for (const std::size_t cell : std::set(reached))
      for (const std::size_t next : in_disc(shape, cell, 1)) reached.insert(next);
  reached.erase(own);
  return {reached.begin(), reached.end()};
}

TEST_CASE("A hexagon has six mutual neighbours, and 1 + 3r(r + 1) cells within r") {
  const Shape torus = Shape::hexagonal(11, 12, Edge::periodic);
  for (std::size_t cell = 0; cell < torus.cell_count(); ++cell) {
    const Site2 site = torus.site_of(cell);
    for (int r = 0; r <= 5; ++r)
      REQUIRE(int(1 + within(torus, site, r).size()) == 1 + 3 * r * (r + 1));
    for (const std::size_t other : within(torus, site, 1))
      REQUIRE(within(torus, torus.site_of(other), 1).count(cell) == 1);
    Cells stepped;
    for (const Site2& step : {Site2(1, 0), Site2(1, 1), Site2(0, 1)}) {
      for (const int way : {-1, 1}) stepped.insert(torus.index_of(torus.moved(site, way * step)));
      REQUIRE(torus.moved(torus.moved(site, step), 2 * step) == torus.moved(site, 3 * step));
      REQUIRE(torus.moved(torus.moved(site, 3 * step), -3 * step) == site);
    }
    REQUIRE(stepped == within(torus, site, 1));
  }
}

TEST_CASE("Hexagons within a radius are those of brute force, for any edges and size") {
  tp::Random random(1);
  for (int round = 0; round < 300; ++round) {
    const tp::Edges edges = all_edges[round % 4];
    // A column of one would need cells outside it for its steps.
    const int width = 2 + random.below(8), rows = 1 + random.below(6);
    const Shape shape = Shape::hexagonal(width, edges.y == Edge::walled ? rows : 2 * rows, edges);
    const Site2 site = shape.random_site(random);
    const int radius = random.below(round % 3 == 0 ? 9 : 3);
    CAPTURE(round, width, rows, site[0], site[1], radius);
    const Cells expected = in_steps(shape, shape.index_of(site), radius);
    REQUIRE(within(shape, site, radius) == expected);
    REQUIRE(within(shape, site, radius, tp::Reach::diamond) == expected);
    REQUIRE(within(shape, site, radius, tp::Reach::disc) ==
            in_disc(shape, shape.index_of(site), radius));
    REQUIRE(tp::CellField<char>(shape).count_within(site, radius, 0) == expected.size());
  }
  const Shape tall = Shape::hexagonal(40, 40);
  CHECK(within(tall, {20, 20}, 14, tp::Reach::disc) == in_disc(tall, 820, 14));
  CHECK(within(tall, {20, 20}, INT32_MAX, tp::Reach::disc).size() == 1599);
}

TEST_CASE("A random neighbour of a hexagon is any of those that exist, equally") {
  tp::Random random(2);
  for (const tp::Edges edges : all_edges)
    for (const Site2& size : {Site2(5, 4), Site2(2, 2), Site2(1, 4)})
      for (const Site2& site : {Site2(0, 0), Site2(size / 2), Site2(size - Site2(1, 1))}) {
        const Shape shape = Shape::hexagonal(size[0], size[1], edges);
        const Cells expected = in_disc(shape, shape.index_of(site), 1);
        std::map<std::size_t, int> hits;
        for (std::size_t i = 0; i < 1000 * expected.size(); ++i)
          ++hits[shape.index_of(shape.random_neighbour(site, random))];
        REQUIRE(hits.size() == expected.size());
        for (const std::size_t cell : expected) REQUIRE(std::abs(hits[cell] - 1000) < 130);
      }
}

TEST_CASE("A point belongs to the hexagon with the nearest centre") {
  tp::Random random(3);
  for (int round = 0; round < 2000; ++round) {
    const Shape shape = Shape::hexagonal(5, 4, all_edges[round % 4]);
    const tp::Vec2 point = random.point_in(tp::Box2{{-2, -2}, {8, 6}});
    const tp::Vec2 inside = shape.space().confined(point);
    double least = tp::infinity;
    for (std::size_t cell = 0; cell < 20; ++cell)
      least = std::fmin(least, distance(shape, inside, cell));
    REQUIRE(distance(shape, inside, shape.index_of(shape.site_of(point))) < least + 1e-12);
  }
  CHECK_THROWS_WITH(Shape::hexagonal(2, 2).site_of(tp::Vec2(0, NAN)), mentions("finite"));
  CHECK_THROWS_WITH(Shape::hexagonal(4, 3, Edge::periodic), mentions("even height"));
}

TEST_CASE("Occupants find each other among hexagons") {
  const Shape shape = Shape::hexagonal(4, 4, Edge::periodic);
  tp::SingleLattice<int> single(shape);
  tp::MultiLattice<int> multi(shape);
  for (const Site2& site : {Site2(3, 3), Site2(1, 1), Site2(1, 0)})
    single.add(site, 7), multi.add(site, 7);
  int sum = 0;
  single.for_each_within({0, 0}, 1, [&](const Site2&, int one) { sum += one; });
  multi.for_each_within({0, 0}, 1, [&](const Site2&, int one) { sum += one; });
  CHECK(sum == 28);
  CHECK(single.count_within({0, 0}, 1, 7) == 2);
}

struct Corners {
  std::map<std::pair<long, long>, int> uses;

  void draw(const tp::Image&) { FAIL("hexagons are no image"); }
  void draw(const tp::Polygon<2>& polygon, const tp::Colour&) {
    REQUIRE(polygon.vertices.size() == 6);
    for (const tp::Vec2& corner : polygon.vertices)
      ++uses[{std::lround(corner[0] * 1000), std::lround(corner[1] * 1000)}];
  }
};

TEST_CASE("Hexagons are drawn as hexagons, which share their corners") {
  Corners canvas;
  tp::CellField<int>(Shape::hexagonal(5, 4)).draw(canvas, [](int) { return tp::Colour(1, 0, 0); });
  CHECK(canvas.uses.size() == 2 * (5 * 4 + 5 + 4));
}

}  // namespace hexagon_test
