// Colour in the formats that cannot simply paint it: pens, CAD's palette, and clear shapes.

#include <tropism/core/drawing.hpp>

#include "support/every_writer.hpp"
#include "support/helpers.hpp"

namespace inks_test {

using tp::Colour;
using tp::Segment;
using tp::Vec2;

std::string written(const std::string& ending, const tp::Scene& scene) {
  const ScratchFolder folder;
  for (const writers::Writer& writer : writers::all())
    if (writer.ending == ending) writer.write(folder / "file", scene, {});
  return read_file(folder / "file");
}

/// Each layer's label and colour, and then its lines as they stand. A unit is a millimetre if the
/// scene is 10 wide.
std::vector<std::string> plotted(const tp::Scene& scene, std::size_t pens = 32) {
  const ScratchFolder folder;
  tp::write_plotter_svg(folder / "plot", scene,
                        {.width = 10, .height = 10, .margin = 0, .max_pens = pens});
  std::vector<std::string> lines;
  for (const std::string& line : split(read_file(folder / "plot"), '\n')) {
    const std::vector<std::string> parts = split(line, '"');
    if (line.starts_with("<g")) lines.push_back(parts[3] + ' ' + parts[7]);
    if (line.starts_with("<polyline")) lines.push_back(parts[1]);
    if (line.starts_with("<circle"))
      lines.push_back("dot " + parts[1] + ',' + parts[3] + ' ' + parts[5]);
    if (line.starts_with("<desc")) lines.push_back(line);
  }
  return lines;
}

using Lines = std::vector<std::string>;

TEST_CASE("each colour is a pen, and with too few pens like colours share one") {
  tp::Drawing drawing;
  drawing.draw(Segment{Vec2(0, 0), Vec2(4, 0)}, Colour::hex(0xff0000));
  drawing.draw(Segment{Vec2(4, 0), Vec2(6, 0)}, Colour::hex(0xee0000));
  drawing.draw(Segment{Vec2(6, 0), Vec2(9, 0)}, Colour::hex(0x0000ff));
  drawing.draw(Segment{Vec2(9, 0), Vec2(10, 0)}, Colour::hex(0x0000ff, 0.5));
  CHECK(plotted(drawing) == Lines{"1 Drawing #ff0000", "0,5 4,5", "2 Drawing #ee0000", "4,5 6,5",
                                  "3 Drawing #0000ff", "6,5 10,5"});
  CHECK(plotted(drawing, 2) == Lines{"<desc>3 colours share 2 pens.</desc>", "1 Drawing #ff0000",
                                     "0,5 6,5", "2 Drawing #0000ff", "6,5 10,5"});
}

TEST_CASE("a plot keeps shapes of no size as dots") {
  tp::Drawing drawing;
  drawing.draw(Segment{Vec2(0, 0), Vec2(1, 0)});
  drawing.draw(Segment{Vec2(1, 0), Vec2(1, 0)});  // the line has inked it
  drawing.draw(tp::Sphere{Vec2(3, 0), 0.0});
  for (int i = 0; i < 2; ++i) drawing.draw(Segment{Vec2(5, 0), Vec2(5, 0)});
  drawing.draw(tp::Box2{{10, 0}, {10, 0}});
  CHECK(plotted(drawing) ==
        Lines{"1 Drawing #1f2933", "dot 3,5 0.01", "dot 5,5 0.01", "dot 10,5 0.01", "0,5 1,5"});
}

TEST_CASE("a clear shape is left out of a plot, a DXF and an OBJ") {
  tp::Drawing plain, haunted;
  haunted.draw(tp::Box2{{1, 1}, {2, 2}}, Colour(0, 0, 0, 0));
  for (tp::Drawing* drawing : {&plain, &haunted})
    drawing->draw(Segment{Vec2(0, 0), Vec2(5, 5)}, Colour(1, 0, 0));
  haunted.draw(tp::Sphere{Vec2(3, 3), 1.0}, Colour(1, 0, 0, 0));
  for (const char* ending : {".plot.svg", ".dxf", ".obj"})
    CHECK(written(ending, haunted) == written(ending, plain));
}

TEST_CASE("DXF's default ink suits any background, and a basic colour follows the hue") {
  const std::pair<Colour, const char*> cases[] = {{tp::Style().colour, "7\n"},
                                                  {Colour::hex(0x202830), "7\n420\n2107440\n"},
                                                  {Colour::hex(0xff0000), "1\n420\n16711680\n"},
                                                  {Colour::hex(0xc0c0ff), "5\n420\n12632319\n"},
                                                  {Colour::hex(0x008080), "4\n420\n32896\n"}};
  for (const auto& [colour, tags] : cases) {
    tp::Drawing drawing;
    drawing.draw(Vec2(0, 0), colour);
    const std::string text = written(".dxf", drawing);
    CHECK_THAT(text, mentions("8\nDrawing\n62\n" + std::string(tags) + "100\n"));
    CHECK_THAT(text, mentions("2\nDrawing\n70\n0\n62\n" + std::string(tags) + "6\n"));
    CHECK_THAT(text, mentions("2\n0\n70\n0\n62\n7\n6\n"));
  }
}

}  // namespace inks_test
