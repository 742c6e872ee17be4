#if defined(HAS_DRAWINGS)
#include "reading.hpp"

namespace dxf_test {
using namespace reading;
using tp::pi;

const std::string tile = "0 BLOCK 2 Tile 10 5 20 5" + square(5, 5, 2) + " 0 ENDBLK ";

TEST_CASE("DXF: each curve encloses its closed form's area") {
  const std::string diameter = line(-10, 0, 10, 0);
  const std::pair<std::string, double> cases[] = {
      {"0 ARC 10 0 20 0 40 10 50 -180 51 360" + diameter, 50 * pi},
      {"0 ARC 10 0 20 0 40 10 50 30 51 390", 100 * pi},
      {"0 LWPOLYLINE 70 1 10 0 20 0 42 -1 10 20 20 0 42 -1", 100 * pi},
      {"0 LWPOLYLINE 70 1 10 0 20 0 10 10 20 0 42 -2.41421356237 10 0 20 10", 75 * pi},
      {"0 POLYLINE 70 8 0 VERTEX 10 0 20 0 0 VERTEX 10 9 20 9 70 16 0 VERTEX 10 4 20 0 30 7 "
       "0 VERTEX 10 0 20 5 0 VERTEX 10 0 20 0 0 SEQEND",
       10},
      {"0 ELLIPSE 10 1 20 2 11 6 21 8 40 0.5 41 0 42 6.2832", 50 * pi},
      {"0 ELLIPSE 10 0 20 0 11 10 21 0 40 0.5 41 3.14159265 42 0" + diameter, 25 * pi},
      {"0 SPLINE 71 3 10 -10 20 0 10 -10 20 10 10 10 20 10 10 10 20 0" + diameter, 120},
      // A periodic quadratic on a square cuts a third of each corner's triangle.
      {"0 SPLINE 70 3 71 2 40 0 40 1 40 2 40 3 40 4 40 5 40 6 40 7 40 8 10 0 20 0 10 6 20 0 "
       "10 6 20 6 10 0 20 6 10 0 20 0 10 6 20 0",
       30},
      // Tangents of length 1 over a chord of 20 put the controls 20 / 3 above the ends.
      {"0 SPLINE 12 0 22 1 13 0 23 -1 11 -10 21 0 11 10 21 0" + diameter, 80},
      // A natural spline has the controls 1/2 out from each of four points round a circle.
      {"0 SPLINE 70 1 11 10 21 0 11 0 21 10 11 -10 21 0 11 0 21 -10", 305},
      {"0 SOLID 10 0 20 0 11 4 21 0 12 0 22 3 13 4 23 3", 12},
      {"0 HATCH 10 0 20 0 91 2 92 2 72 0 73 1 93 3 10 -40 20 -20 10 40 20 -20 10 0 20 40 97 0 "
       "92 0 93 2 72 2 10 0 20 0 40 10 50 0 51 180 73 0 72 1 10 -10 20 0 11 10 21 0 97 0 "
       "75 0 98 1 10 99 20 99",
       2400 - 50 * pi},
      {"0 CIRCLE 10 0 20 0 40 10 210 0 220 0.6 230 0.8", 80 * pi}};
  for (const auto& [entities, area] : cases) {
    INFO(entities);
    CHECK(has_area(dxf(entities), area));
  }
}

TEST_CASE("DXF: the default tolerance suits any size, and a given one is kept") {
  for (const double radius : {0.01, 2.5, 250'000.0})
    CHECK(has_area(dxf(join({"0 CIRCLE 10 0 20 0 40 ", radius})), pi * radius * radius));
  const std::string circle = read_file(data_file("drawings/spline.dxf"));
  for (const double tolerance : {0.5, 0.001}) {
    for (const std::string& text : {circle, dxf("0 CIRCLE 10 40 20 35 40 15")}) {
      const tp::Region region = region_of(text, {.tolerance = tolerance});
      const double error = 15 - region.nearest(tp::Vec2(40, 35)).distance;
      CHECK((error <= tolerance && error > tolerance / 5));
    }
  }
}

TEST_CASE("DXF: extrusions, blocks and units") {
  const std::string down = " 210 0 220 0 230 -1";
  CHECK(spans(region_of(dxf(square(1, 2, 3, down))), -4, 2, -1, 5));
  CHECK(spans(region_of(dxf("0 ARC 10 5 20 0 40 2 50 -90 51 90" + down + line(-5, 2, -5, -2))), -7,
              -2, -5, 2));
  CHECK(spans(region_of(dxf("0 ELLIPSE 10 5 20 0 11 2 21 0 40 1 41 0 42 3.14159265" + down +
                            line(3, 0, 7, 0) + down)),
              3, -2, 7, 0));
  CHECK(spans(region_of(dxf("0 INSERT 2 TILE 10 10 20 0 41 -2 42 3 50 90", tile)), 4, -4, 10, 0));
  CHECK(spans(region_of(dxf("0 INSERT 2 Tile 10 10 20 0" + down, tile)), -12, 0, -10, 2));
  const tp::Region grid =
      region_of(dxf("0 INSERT 2 Row 50 90 41 2 42 2",
                    "0 BLOCK 2 Row 0 INSERT 2 Tile 41 0.5 70 3 71 2 44 5 45 4 0 ENDBLK " + tile));
  CHECK(grid.pieces() == 6);
  CHECK(spans(grid, -12, 0, 0, 22));
  CHECK(has_area(dxf(square(0, 0, 1), "", "", 2), 304.8 * 304.8));
  CHECK(has_area(dxf(square(0, 0, 1), "", "", 6), 1e6));
  CHECK(has_area(dxf(square(0, 0, 1), "", "", 6), 4, {.unit = 2}));
}

TEST_CASE("DXF: layers") {
  const std::string layers = "0 LAYER 2 Cut 62 7 0 LAYER 2 Off 62 -7 0 LAYER 2 Cold 70 1";
  const std::string blocks =
      tile + "0 BLOCK 2 Mixed" + square(0, 0, 1, "8 0") + square(2, 0, 2, "8 Cut") + " 0 ENDBLK";
  const std::string text = dxf(
      square(0, 0, 10, "8 CUT") + square(20, 0, 5, "8 Off") + square(30, 0, 3, "8 Cold") +
          square(40, 0, 9, "67 1") + square(50, 0, 9, "60 1") +
          " 0 INSERT 2 Mixed 8 Off 10 70 20 0 0 INSERT 2 Mixed 8 Cold 10 80 20 0 0 MTEXT 8 Words",
      blocks, layers);
  Reader reader;
  CHECK(reader.region(text).area() == 104);
  for (const char* words :
       {"hidden layers (4)", "paper space (1)", "invisible", "MTEXT entities (1)"})
    CHECK(says(reader.notes, words));
  CHECK(has_area(text, 108, {.layer = "cut"}));
  CHECK(has_area(text, 36, {.layer = "Off,Cold"}));
  CHECK(says(error_of(text, {.layer = "Etch"}), "'Cold', 'Cut', 'Off' and 'Words'"));
}

TEST_CASE("DXF: line ends, a byte-order mark, comments and decimal commas change nothing") {
  const std::string text = dxf("999 remark 0 CIRCLE 10 +1.5 20 0 40 2,5 1001 APP 1040 9");
  for (const char* end : {"\r\n", "\r", " \n  "}) {
    std::string changed = "\xef\xbb\xbf";
    for (const char c : text) changed += c == '\n' ? end : std::string(1, c);
    CHECK(spans(region_of(changed), -1, -2.5, 4, 2.5));
  }
}

TEST_CASE("DXF: a binary file reads as its text does") {
  const std::vector<std::string> words =
      split(dxf(square(1, 2, 3, "90 4 230 -1"), "", "", 5), '\n');
  for (const int code_size : {1, 2}) {
    std::string bytes("AutoCAD Binary DXF\r\n\x1a\0", 22);
    const auto put = [&](std::uint64_t bits, int size) {
      for (int i = 0; i < size; ++i) bytes += static_cast<char>(bits >> 8 * i);
    };
    for (std::size_t i = 0; i + 1 < words.size(); i += 2) {
      const std::uint64_t code = std::stoul(words[i]);
      put(code, code_size);
      if (code < 10)
        bytes += words[i + 1] + '\0';
      else if (code == 70 || code == 90)
        put(std::stoul(words[i + 1]), code == 70 ? 2 : 4);
      else
        put(std::bit_cast<std::uint64_t>(std::stod(words[i + 1])), 8);
    }
    CHECK(spans(region_of(bytes), -40, 20, -10, 50));
    CHECK(says(error_of(bytes.substr(0, bytes.size() - 20)), "cut short"));
  }
}

TEST_CASE("DXF: bad files and bombs are refused by name") {
  const std::string good = dxf(square(0, 0, 1));
  CHECK(says(error_of(good.substr(0, good.rfind("0\nENDSEC"))), "cut short"));
  CHECK(says(error_of(dxf("0 CIRCLE 10 0 20 nan 40 1")), "line 32: group 20 needs a number"));
  CHECK(says(error_of(dxf("0 CIRCLE 10 0 20 0")), "line 27: CIRCLE lacks group 40"));
  CHECK(says(error_of(dxf("0 CIRCLE ten 0")), "line 29: expected a DXF group code"));
  CHECK(says(error_of(dxf("0 SPLINE 71 1 40 0 40 1 10 0 20 0 10 1 20 1")), "4 rising knots"));
  CHECK(says(error_of(dxf("0 INSERT 2 Lost")), "no block 'Lost'"));
  CHECK(says(error_of(dxf("0 INSERT 2 A", "0 BLOCK 2 A 0 INSERT 2 A 0 ENDBLK")), "in itself"));
  CHECK(says(error_of(dxf("0 INSERT 2 Tile 70 32000 71 32000 44 3 45 3", tile)), "expand"));
  std::string doubling, deep;
  for (int i = 0; i < 300; ++i) {
    deep += join({" 0 BLOCK 2 B", i, " 0 INSERT 2 B", i + 1, " 0 ENDBLK"});
    if (i < 40)
      doubling +=
          join({" 0 BLOCK 2 B", i, " 0 INSERT 2 B", i + 1, " 0 INSERT 2 B", i + 1, " 0 ENDBLK"});
  }
  CHECK(says(error_of(dxf("0 INSERT 2 B0", doubling)), "expand"));
  CHECK(says(error_of(dxf("0 INSERT 2 B0", deep)), "nest over 200"));
  CHECK(says(error_of("AC1032"), "DWG"));
  CHECK(says(error_of(""), "empty"));
  CHECK(says(error_of(good, {.gap = -1}), "gap must"));
}

}  // namespace dxf_test
#endif
