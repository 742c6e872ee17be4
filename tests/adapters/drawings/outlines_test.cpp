#if defined(HAS_DRAWINGS)
#include <tropism/core/drawing.hpp>
#include <tropism/io/dxf.hpp>
#include <tropism/io/plotter.hpp>
#include <tropism/io/svg.hpp>

#include "fuzz/drawings.hpp"
#include "reading.hpp"

namespace outlines_test {
using namespace reading;
using tp::pi;

std::string loose_square(double x, double y, double side) {
  return line(x, y, x + side, y) + line(x, y + side, x + side, y + side) + line(x, y, x, y + side) +
         line(x + side, y + side, x + side, y);
}

TEST_CASE("One plate in many spellings has one area") {
  const std::vector<std::string> rows = split(read_file(data_file("drawings/expected.csv")), '\n');
  for (std::size_t i = 1; i <= 9; ++i) {
    const std::vector<std::string> cells = split(rows[i], ',');
    INFO(cells[0]);
    const tp::Region region = tp::read_region(data_file("drawings/" + cells[0]));
    CHECK(std::abs(region.area() / std::stod(cells[1]) - 1) < 1e-4);
    CHECK(spans(region, 0, 0, 100, 60));
    CHECK(region.pieces() == 1);
    CHECK(region.holes() == std::stoul(cells[2]));
    CHECK(region.contains(tp::Vec2(40, 49)) == (region.holes() == 0));
  }
  CHECK(says(error_of(read_file(data_file("drawings/bad-gap.dxf"))),
             "open ends at (0, 0) and (0, 4)"));
}

TEST_CASE("Loose lines join in any order and direction, with noise and duplicates") {
  std::mt19937 random(2);
  for (const int sides : {3, 40, 1000}) {
    const auto corner = [&](int i) {
      const double noise = static_cast<double>(random() % 100) * 1e-7;
      return tp::rotated(tp::Vec2(5 + noise, 0), 2 * pi * i / sides);
    };
    std::vector<std::string> lines;
    for (int i = 0; i < sides; ++i) {
      const int flip = static_cast<int>(random() % 2);
      const tp::Vec2 a = corner(i + flip), b = corner(i + 1 - flip);
      lines.push_back(line(a[0], a[1], b[0], b[1]));
      if (random() % 4 == 0) lines.push_back(line(b[0], b[1], a[0], a[1]));
    }
    std::string entities;
    for (; !lines.empty(); lines.pop_back()) {
      std::swap(lines[random() % lines.size()], lines.back());
      entities += lines.back();
    }
    // The finest has sides shorter than the gap.
    const tp::Region region = region_of(dxf(entities), {.gap = 0.1});
    CHECK(region.edge_count() == static_cast<std::size_t>(sides));
    CHECK(std::abs(region.area() - 12.5 * sides * std::sin(2 * pi / sides)) < 1e-3);
  }
}

TEST_CASE("A gap is joined only if it is within `gap`") {
  const auto gapped = [](double gap) {
    return dxf(line(0, 0, 90, 0) + line(90, 0, 0, 90) + line(0, 90, 0, gap));
  };
  CHECK(has_area(gapped(0.005), 4050));
  CHECK(says(error_of(gapped(0.1)), "(0, 0) and (0, 0.1)"));
  CHECK(has_area(gapped(0.1), 4050, {.gap = 0.2}));
}

TEST_CASE("Outlines nest, touch and cross, and count once if drawn twice") {
  const tp::Region nested =
      region_of(dxf(square(2, 2, 2) + square(0, 0, 10) + loose_square(1, 1, 5)));
  CHECK((nested.area() == 79 && nested.pieces() == 2 && nested.holes() == 1));
  CHECK(has_area(dxf(square(0, 0, 10) + square(10, 10, -10)), 100));
  CHECK(has_area(dxf(square(0, 0, 10) + loose_square(0, 0, 10)), 100));
  CHECK(has_area(dxf(square(0, 0, 10) + line(0, 0, 10, 0)), 100));
  CHECK(has_area(dxf(loose_square(0, 0, 10) + line(0, 0, 4, 0)), 100));
  CHECK(has_area(dxf(loose_square(0, 0, 10) + loose_square(10, 10, 5)), 125));
  CHECK(region_of(dxf(square(0, 0, 10) + square(10, 0, 10))).pieces() == 1);
  Reader reader;
  CHECK(reader.region(dxf(square(0, 0, 10) + square(5, 5, 10))).area() == 150);
  CHECK(says(reader.notes, "outlines cross, as at (5, 10)"));
}

TEST_CASE("Outlines that share slanted edges leave no hairlines") {
  const std::string blocks = "0 BLOCK 2 Abut" + square(0, 0, 4) + square(4, 1, 2) +
                             square(4, 3, 3) + " 0 ENDBLK 0 BLOCK 2 Lap" + square(0, 0, 4) +
                             square(3, 0, 4) + " 0 ENDBLK";
  for (int degrees = 6; degrees < 360; degrees += 14) {
    const auto turned = [&](const char* name) {
      return region_of(dxf(join({"0 INSERT 2 ", name, " 10 1 20 2 50 ", degrees}), blocks));
    };
    const tp::Region abutting = turned("Abut"), lapping = turned("Lap");
    CHECK((abutting.loops().size() == 1 && std::abs(abutting.area() - 29) < 1e-6));
    CHECK((lapping.loops().size() == 2 && std::abs(lapping.area() - 24) < 1e-6));
  }
}

TEST_CASE("Survey coordinates keep their precision through a union") {
  const double east = 512'345.678, north = 6'123'456.789;  // metres
  const tp::Region site = region_of(dxf(
      square(east, north, 100) + square(east + 100, north, 50) + square(east + 1, north + 1, 0.001),
      "", "", 6));
  CHECK((site.pieces() == 1 && site.holes() == 1));
  CHECK(std::abs(site.area() - (12'500e6 - 1)) < 0.5);
  CHECK(close_to(site.bounds().low, tp::Vec2(east * 1000, north * 1000), 1e-5));
}

TEST_CASE("A floor plan's inner lines are an error, or walls") {
  const std::string rooms = loose_square(0, 0, 10) + loose_square(10, 0, 10);
  CHECK(says(error_of(dxf(rooms)), "lines branch off an outline at (10, 10) and (10, 0)"));
  const tp::Region plan = region_of(
      dxf(rooms + line(2, 2, 2, 8) + line(5, 8, 2, 8) + square(14, 4, 2)), {.walls = true});
  CHECK((plan.area() == 196 && plan.walls().size() == 2));
  CHECK(plan.nearest(tp::Vec2(9, 5)).distance == 1);
  CHECK(region_of(dxf(line(0, 0, 1, 1)), {.walls = true}).walls().size() == 1);
  const tp::Region painted =
      region_of(svg("<rect width='50' height='50'/><path d='M9 9h9v9z' fill='none' stroke='red'/>"),
                {.walls = true});
  CHECK((painted.area() == 2500 && painted.edge_count() == 7));
}

TEST_CASE("Paths are joined where just two ends meet, and keep their direction") {
  const std::vector<tp::Path> paths =
      Reader().paths(dxf(square(50, 0, 2) + line(5, 0, 3, 0) + line(0, 0, 3, 0) + line(5, 0, 9, 0) +
                         line(9, 0, 9, 1) + line(9, 0, 9, -2)));
  REQUIRE(paths.size() == 4);
  CHECK((paths[0].is_closed() && paths[0].length() == 8));
  CHECK((!paths[1].is_closed() && paths[1].length() == 9 && paths[1].at(0).value[0] == 9));
  const std::vector<tp::Path> plate = tp::read_paths(data_file("drawings/loose-r12.dxf"));
  REQUIRE(plate.size() == 2);
  CHECK((plate[1].is_closed() && std::abs(plate[1].length() - 30 * pi) < 0.01));
}

TEST_CASE("Without `note`, to lose content is an error") {
  const ScratchFolder folder;
  std::ofstream(folder / "a.DXF") << dxf(square(0, 0, 1) + " 0 TEXT 8 Words 0 DIMENSION 8 Words");
  CHECK_THROWS_WITH(tp::read_region(folder / "a.DXF"),
                    (folder / "a.DXF").string() +
                        ": reading it would pass over TEXT entities (1) and DIMENSION "
                        "entities (1); set `note` to allow that, or choose a `layer`");
  CHECK(tp::read_region(folder / "a.DXF", {.layer = "0"}).area() == 1);
}

TEST_CASE("What the writers write reads back") {
  const ScratchFolder folder;
  tp::Drawing scene;
  scene.draw(tp::Box2{{0, 0}, {40, 20}});
  scene.draw(tp::Sphere{tp::Vec2(60, 10), 10.0});
  tp::write_dxf(folder / "a.dxf", scene);
  tp::write_svg(folder / "a.svg", scene);
  tp::write_plotter_svg(folder / "b.svg", scene);
  CHECK(spans(tp::read_region(folder / "a.dxf"), 0, 0, 70, 20));
  for (const char* name : {"a.dxf", "a.svg", "b.svg"}) {
    const tp::Region region = tp::read_region(folder / name);
    const double scale = (region.bounds().high[0] - region.bounds().low[0]) / 70;
    CHECK(std::abs(region.area() / scale / scale - (800 + 100 * pi)) < 0.5);
    CHECK(tp::read_paths(folder / name).size() == 2);
  }
}

TEST_CASE("A written region reads back with its holes") {
  const ScratchFolder folder;
  const tp::Region plate = region_of(dxf(square(0, 0, 10) + square(1, 1, 5) + square(2, 2, 2)));
  tp::write_dxf(folder / "a.dxf", plate);
  tp::write_svg(folder / "a.svg", plate);
  for (const char* name : {"a.dxf", "a.svg"}) {
    const tp::Region region = tp::read_region(folder / name);
    const double scale = (region.bounds().high[0] - region.bounds().low[0]) / 10;
    CHECK(std::abs(region.area() / scale / scale - 79) < 0.01);
    CHECK((region.pieces() == 2 && region.holes() == 1));
  }
}

TEST_CASE("Damaged drawings are read or refused") {
  std::mt19937 random(3);
  int read = 0, refused = 0;
  for (const char* name : {"minified.svg", "layers-in-pixels.svg", "strokes-only.svg",
                           "loose-r12.dxf", "spline.dxf"}) {
    const std::string original = read_file(data_file(join({"drawings/", name})));
    const std::size_t start = original.find("ENTITIES") + 1;  // 0 in an SVG
    for (int round = 0; round < 12; ++round) {
      std::string text = original;
      const std::size_t at = start + random() % std::min<std::size_t>(text.size() - start, 1500);
      text[at] = "0123456789-.e \n<\"z"[random() % 18];
      ++(fuzz::check_drawing(text) ? read : refused);
    }
  }
  CHECK((read > 5 && refused > 5));
}

}  // namespace outlines_test
#endif
