#include <tropism/io/svg.hpp>

#include "reading.hpp"

namespace true_scale_test {

TEST_CASE("a region written at true scale reads back at that size") {
  const ScratchFolder folder;
  const tp::Region plate({{{0, 0}, {100, 0}, {100, 50}, {0, 50}}, {{10, 10}, {30, 10}, {10, 40}}});
  const auto read_back = [&](const tp::PictureSettings& picture) {
    tp::write_svg(folder / "a.svg", plate, picture);
    return reading::region_of(read_file(folder / "a.svg"));
  };
  for (const double scale : {1.0, 0.3, 25.4}) {
    const tp::Region read = read_back({.scale = scale});
    CHECK(close_to(read.bounds().high - read.bounds().low, tp::Vec2(100, 50) * scale, scale / 500));
    CHECK(read.area() == Approx(4700 * scale * scale).epsilon(1e-4));
  }
  CHECK(reading::spans(read_back({.view = tp::Box2{{-5, -7}, {120, 60}}, .scale = 2}), 10, 14, 210,
                       114));
}

}  // namespace true_scale_test
