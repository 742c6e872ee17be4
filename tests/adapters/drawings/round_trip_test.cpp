#if defined(HAS_DRAWINGS)
#include <tropism/core/drawing.hpp>
#include <tropism/io/dxf.hpp>
#include <tropism/io/plotter.hpp>

#include "reading.hpp"
#include "support/places.hpp"

namespace round_trip_test {

TEST_CASE("a region that is written for a cutter is read back whole") {
  const tp::Region part({places::ring({7, -3}, 40, 300, 0.1), places::ring({7, -3}, 20, 70),
                         places::ring({7, -3}, 10, 9), places::ring({7, -3}, 1e-3, 5)});
  const ScratchFolder folder;
  tp::Drawing drawing;
  drawing.layer("engrave").draw(tp::Sphere{tp::Vec2(37, 0), 2});
  drawing.layer("cut").draw(part);
  tp::write_dxf(folder / "mm.dxf", part, {.units = tp::Units::mm, .scale = 2});
  tp::write_dxf(folder / "inch.dxf", part, {.units = tp::Units::inch, .scale = 2});
  tp::write_dxf(folder / "layers.dxf", drawing, {.scale = 2});
  tp::write_plotter_svg(folder / "page.svg", part, {.scale = 2});
  tp::write_plotter_svg(folder / "trimmed.svg", part, {.margin = 0, .scale = 2, .trim_page = true});
  for (const std::string name : {"mm.dxf", "inch.dxf", "layers.dxf", "page.svg", "trimmed.svg"}) {
    INFO(name);
    const tp::Region back =
        tp::read_region(folder / name, {.layer = name == "layers.dxf" ? "cut" : ""});
    CHECK(back.area() == Approx(4 * part.area()).epsilon(1e-9));
    CHECK((back.holes() == 2 && back.pieces() == 2));
  }
}

}  // namespace round_trip_test
#endif
