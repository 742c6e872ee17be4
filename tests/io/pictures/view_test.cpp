#if defined(HAS_CAIRO)
#include <tropism/core/drawing.hpp>
#include <tropism/io/svg.hpp>

#include "pixels.hpp"

namespace view_test {

using Span = std::vector<int>;

tp::Drawing plate(double width = 100, double height = 50) {
  tp::Drawing drawing;
  drawing.draw(tp::Box2{{0, 0}, {width, height}}, tp::Colour(1, 0, 0));
  return drawing;
}

Pixels painted(const tp::Scene& scene, const tp::PictureSettings& picture) {
  const ScratchFolder folder;
  tp::write_png(folder / "a.png", scene, picture);
  return Pixels::of_png(folder / "a.png");
}

Span size_of(const Pixels& pixels) { return {pixels.width, pixels.height}; }

TEST_CASE("a picture takes a given width and height") {
  const Pixels both = painted(plate(), {.width = 100, .height = 300});
  CHECK(size_of(both) == Span{100, 300});
  CHECK(both.span_of(0xff0000) == Span{4, 127, 96, 173});
  CHECK(size_of(painted(plate(), {.width = 100})) == Span{100, 54});
  CHECK(size_of(painted(plate(), {.height = 100})) == Span{192, 100});
  CHECK(size_of(painted(plate(0, 9), {.width = 50})) == Span{50, 200});
  CHECK(size_of(painted(tp::Drawing(), {.width = 50})) == Span{50, 50});
}

TEST_CASE("a view fills the picture, whatever else is drawn") {
  const tp::PictureSettings picture{.size = 200, .view = tp::Box2{{-20, -10}, {180, 90}}};
  tp::Drawing drawing = plate();
  const Pixels alone = painted(drawing, picture);
  CHECK(size_of(alone) == Span{200, 100});
  CHECK(alone.span_of(0xff0000) == Span{20, 40, 120, 90});
  drawing.draw(tp::Sphere{tp::Vec2(1 << 24, 0), 9});  // where Cairo's numbers wrap round
  CHECK(painted(drawing, picture).difference(alone) == 0);
}

TEST_CASE("in a view, haze and line width do not depend on the other shapes") {
  const tp::PictureSettings picture{.size = 300, .view = tp::Box3{{0, 0, 0}, {9, 9, 9}}};
  tp::Drawing drawing;
  drawing.draw(tp::Segment{tp::Vec3(1, 1, 1), tp::Vec3(5, 6, 5)});
  drawing.draw(tp::Sphere{tp::Vec3(7, 7, 3), 1});
  const Pixels alone = painted(drawing, picture);
  for (int i = 0; i < 2000; ++i)
    drawing.draw(tp::Segment{tp::Vec3(0, 0, 40), tp::Vec3(0, -30, 80)});
  CHECK(painted(drawing, picture).difference(alone) == 0);
}

TEST_CASE("shapes in front of a view are still sorted by depth") {
  tp::Drawing drawing;
  drawing.draw(tp::Sphere{tp::Vec3(0, -9, 0), 1}, tp::Colour(1, 0, 0));
  drawing.draw(tp::Sphere{tp::Vec3(0, -5, 0), 1}, tp::Colour(0, 0, 1));
  const Pixels pixels = painted(
      drawing,
      {.size = 20, .azimuth = 0, .elevation = 0, .view = tp::Box3{{-1, -1, -1}, {1, 1, 1}}});
  CHECK(Pixels::difference(pixels.at(10, 10), 0xff0000) < 100);
}

TEST_CASE("SVG and PDF state a true scale") {
  const ScratchFolder folder;
  const tp::PictureSettings picture{.view = tp::Box2{{0, 0}, {127, 63.5}}, .scale = 2};
  tp::write_svg(folder / "a.svg", plate(), picture);
  CHECK_THAT(read_file(folder / "a.svg"),
             mentions(R"(width="254mm" height="127mm" viewBox="0 0 1200 600")"));
  tp::write_pdf(folder / "a.pdf", plate(), picture);
  const std::string render = "cd '" + folder.path().string() + "' && pdftoppm -r 25.4 -png a.pdf a";
  if (std::system(render.c_str()) != 0) {
    WARN("the PDF is not checked, as that needs pdftoppm");
    return;
  }
  const Pixels millimetres = Pixels::of_png(folder / "a-1.png");
  CHECK(std::abs(millimetres.width - 254) <= 1);
  const Span span = millimetres.span_of(0xff0000);
  CHECK(std::abs(span[2] - span[0] - 200) <= 1);
  CHECK(std::abs(span[3] - span[1] - 100) <= 1);
}

TEST_CASE("a bad view, size or scale is named") {
  const ScratchFolder folder;
  const auto write = [&](const tp::PictureSettings& picture) {
    tp::write_svg(folder / "a.svg", plate(), picture);
  };
  CHECK_THROWS_WITH(write({.width = -1}), mentions("width"));
  CHECK_THROWS_WITH(write({.height = 3}), mentions("height"));
  CHECK_THROWS_WITH(write({.view = tp::Box2{{0, 0}, {1, 0}}}), mentions("view"));
  CHECK_THROWS_WITH(write({.view = tp::Box3{{0, 0, 0}, {1, 1, -1}}}), mentions("view"));
  CHECK_THROWS_WITH(write({.scale = -1}), mentions("scale"));
  CHECK_THROWS_WITH(write({.scale = 1e9}), mentions("scale"));
  CHECK_THROWS_WITH(painted(plate(), {.width = 40'000}), mentions("size of a PNG"));
  CHECK(std::filesystem::is_empty(folder.path()));
}

}  // namespace view_test

#endif
