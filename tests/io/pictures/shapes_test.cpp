// Tubes, polylines, regions and facets: as marks, on layers, and on their way to a cutter.

#include <set>
#include <tropism/core/drawing.hpp>
#include <tropism/io/checkpoint.hpp>

#include "support/every_writer.hpp"
#include "support/helpers.hpp"
#include "support/places.hpp"

namespace shapes_test {

using places::rectangle;
using tp::Vec2;
using tp::Vec3;

/// Leaves the shapes of the bits that are set, so that each detail can be changed alone.
struct Scribe : tp::IDynamics<Scribe> {
  unsigned bits = 0;

  void update(auto& turn) {
    const std::vector<Vec2> line = {{0, 0}, {1, 2}, {3, 1}};
    turn.draw(tp::Sphere{Vec2(1, 1), 2}, bits & 1 ? tp::Style().outlined() : tp::Style());
    if (bits & 2) turn.draw(tp::Tube{Vec3(0, 0, 0), Vec3(1, 2, 3), 1, bits & 4 ? 0.5 : 0.25});
    bits & 8 ? turn.draw(tp::Polyline{line}) : turn.draw(tp::Polygon{line});
    if (bits & 16) turn.draw(tp::Region({rectangle(0, 0, 9, 9), rectangle(1, 1, 2, 2)}, {line}));
    if (bits & 32) turn.draw(places::torus(3, 3).mesh());
    bits = 0;
  }
  void fields(auto&) {}
};

TEST_CASE("every mark is in the hash and in checkpoints, which are of format 2 only if need be") {
  const ScratchFolder folder;
  std::set<std::uint64_t> hashes, drawn_hashes;
  for (const unsigned bits : {0U, 1U, 2U, 6U, 8U, 16U, 32U, 63U}) {
    tp::World<Scribe> world({.threads = 1});
    world.add(Scribe{{}, bits});
    world.run(2);
    tp::save_checkpoint(folder / "saved", world);
    CHECK(read_file(folder / "saved")[8] == (bits == 0 ? 1 : 2));
    const auto loaded = tp::load_checkpoint<tp::World<Scribe>>(folder / "saved");
    CHECK(loaded.hash() == world.hash());
    tp::Drawing before, after;
    before.layer("a").draw(world);
    after.layer("a").draw(loaded);
    CHECK(before.hash() == after.hash());
    hashes.insert(world.hash());
    drawn_hashes.insert(before.hash());
  }
  CHECK((hashes.size() == 8 && drawn_hashes.size() == 8));
}

TEST_CASE("a drawing's layers are kinds, in the order that they were named") {
  tp::Drawing drawing, renamed;
  for (tp::Drawing* own : {&drawing, &renamed}) {
    const auto cut = own->layer(own == &drawing ? "cut" : "cat");
    own->layer("engrave").draw(Vec2(1, 0));
    cut.draw(Vec2(2, 0));
    own->draw(Vec2(3, 0));
    own->layer("engrave").draw(Vec2(4, 0), tp::Colour(0, 0, 0, 0));
  }
  CHECK(drawing.hash() != renamed.hash());
  drawing.layer("cut").draw(drawing, tp::Colour(1, 0, 0));
  const ScratchFolder folder;
  tp::write_csv(folder / "a.csv", drawing);
  CHECK(read_file(folder / "a.csv") ==
        "x,y,colour,shape,kind\n3,0,#1f2933,point,Drawing\n2,0,#1f2933,point,cut\n"
        "3,0,#ff0000,point,cut\n2,0,#ff0000,point,cut\n1,0,#ff0000,point,cut\n"
        "1,0,#1f2933,point,engrave\n4,0,#000000,point,engrave\n");
  CHECK_THROWS_WITH(drawing.layer(""), mentions("name must not be empty"));
  CHECK_THROWS_WITH(drawing.draw(tp::Tube{Vec2(0, 0), Vec2(1, 0), 1, tp::infinity}),
                    mentions("not finite"));
}

TEST_CASE("a plot at true scale that does not fit gives both sizes, and leaves the old file") {
  const ScratchFolder folder;
  const tp::Region box(tp::Box2{{0, 0}, {100, 50}});
  tp::write_plotter_svg(folder / "a.svg", box, {.scale = 2.67});
  const std::string old = read_file(folder / "a.svg");
  CHECK_THAT(old, mentions("15,171.75 282,171.75 282,38.25 15,38.25"));
  CHECK_THROWS_WITH(tp::write_plotter_svg(folder / "a.svg", box, {.scale = 3}),
                    mentions("300 x 150 mm, which does not fit a page of 297 x 210 mm"));
  CHECK_THROWS_WITH(tp::write_plotter_svg(folder / "a.svg", box, {.scale = -1}), mentions("scale"));
  CHECK_THROWS_WITH(tp::write_plotter_svg(folder / "a.svg", box, {.scale = 1e9, .trim_page = true}),
                    mentions("100 m at most"));
  CHECK_THROWS_WITH(tp::write_dxf(folder / "a.svg", box, {.scale = 0}), mentions("scale"));
  CHECK_THROWS_WITH(tp::write_dxf(folder / "a.svg", box, {.scale = 1e308}), mentions("scale"));
  CHECK(read_file(folder / "a.svg") == old);
}

TEST_CASE("whatever lies inside an outline is cut before it, in any group") {
  tp::Random random(GENERATE(1U, 2U, 3U));
  const std::size_t groups = GENERATE(1U, 3U);
  tp::detail::CuttingOrder order(groups);
  std::vector<tp::Box2> boxes;
  const auto is_open = [](std::size_t i) { return i % 5 == 0; };
  for (std::size_t i = 0; i < 300; ++i) {  // on a grid, so that many touch
    const Vec2 low(random.below(20), random.below(20));
    const Vec2 high = low + Vec2(1 + random.below(9), 1 + random.below(9));
    boxes.push_back({low, high});
    is_open(i)
        ? order.add_line(random.below(groups), std::array{low, high})
        : order.add_outline(random.below(groups),
                            tp::detail::Enclosure::of(rectangle(low[0], low[1], high[0], high[1])));
  }
  const std::vector<std::size_t> strokes = order.strokes();
  CHECK(std::set(strokes.begin(), strokes.end()).size() == boxes.size());
  const auto holds = [&](std::size_t a, std::size_t b) {
    return !is_open(a) && boxes[a].contains(boxes[b].low) && boxes[a].contains(boxes[b].high);
  };
  std::size_t early = 0;
  for (std::size_t i = 0; i < strokes.size(); ++i)
    for (std::size_t j = i + 1; j < strokes.size(); ++j)
      early += holds(strokes[i], strokes[j]) && !holds(strokes[j], strokes[i]) ? 1U : 0U;
  CHECK(early == 0);
}

TEST_CASE("joined lines keep makers and a step's colours apart, and may come backwards") {
  std::multiset<std::size_t> sizes;
  const auto count = [&](const tp::Figure& figure) { sizes.insert(figure.points.size()); };
  tp::detail::SegmentChains chains(1e-6, count);
  const auto add = [&](const Vec2& a, const Vec2& b, double red, std::uint64_t key,
                       std::uint64_t step) {
    tp::detail::emit(tp::Segment{a, b}, tp::Colour(red, 0, 0), [&](const tp::Figure& figure) {
      chains.add(figure, {0, key, step});
    });
  };
  for (std::uint64_t step = 0; step < 30; ++step) {
    const auto x = static_cast<double>(step);
    add({x + 1e-9, 0}, {x + 1, 0}, x / 40, 1, step);  // a trail that fades
    add({x + 1, 0}, {x + 1, 5}, 1, 1, step);          // and a feeler from its end
    add({x, 0}, {x + 1, 0}, 0, 2, step);
    add({-x - 1, 0}, {-x, 0}, 0, 3, 0);
  }
  chains.finish();
  CHECK((sizes.count(31) == 3 && sizes.count(2) == 30 && sizes.size() == 33));
}

TEST_CASE("a region's faces cover it once, even where its loops touch") {
  const tp::Region region({rectangle(0, 0, 20, 20),
                           places::ring({6, 6}, 4, 50, 0.2),
                           places::ring({6, 6}, 1, 4),
                           {{20, 10}, {15, 12}, {15, 8}},
                           rectangle(2, 14, 4, 16),
                           rectangle(4, 16, 6, 18),
                           {{20, 20}, {25, 21}, {21, 25}}});
  double area = 0;
  region.for_each_figure([&](const tp::Figure& figure, int) {
    const tp::detail::Trapezoids faces(figure, [&](std::span<const Vec3> face) {
      Vec2 middle(0, 0);
      for (const Vec3& corner : face) middle += corner.head<2>() / static_cast<double>(face.size());
      CHECK(region.signed_distance(middle) < 1e-9);
      for (std::size_t i = 2; i < face.size(); ++i)
        area += tp::cross(face[i - 1] - face[0], face[i] - face[0])[2] / 2;
    });
  });
  CHECK(area == Approx(region.area()).epsilon(1e-12));
}

}  // namespace shapes_test
