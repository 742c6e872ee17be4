// Needs: libstb-dev

#if defined(HAS_IMAGES)

#include <stb/stb_image.h>

#include <tropism/adapters/read_image.hpp>

#include "image_files.hpp"
#include "support/helpers.hpp"

namespace read_image_test {

using namespace image_files;
using tp::Vec2;
using Channel = tp::ImageSettings::Channel;
using Fit = tp::ImageSettings::Fit;
using Values = std::vector<double>;

template <class Size = double>
tp::Field<2> field_of(const std::string& bytes, const tp::ImageSettings& settings = {},
                      const Size& size = 6) {
  static const ScratchFolder folder;
  std::ofstream(folder / "a.PNG", std::ios::binary) << bytes;
  return tp::read_image(folder / "a.PNG", size, settings);
}

Values values_of(const std::string& bytes, const tp::ImageSettings& settings = {}) {
  const tp::Field<2> field = field_of(bytes, settings);
  return {field.values().begin(), field.values().end()};
}

const std::string six = png(3, grey, 8, {{0, 51, 102}, {153, 204, 255}});

TEST_CASE("an image has y up, black at 0 and white at 1, and can keep its proportions") {
  CHECK(values_of(six) == Values{0.6, 0.8, 1, 0, 0.2, 0.4});
  CHECK(field_of(six).area().high == Vec2(6, 4));
  const tp::Field<2> placed = field_of(six, {}, tp::Box2{{10, 20}, {13, 40}});
  CHECK(placed(Vec2(10, 40)) == 0);
  CHECK(placed(Vec2(12.5, 25)) == 1);
}

TEST_CASE("every kind of PNG is read at its full precision") {
  CHECK(values_of(png(3, grey, 1, {{0b10100000}})) == Values{1, 0, 1});
  CHECK(values_of(png(2, grey, 4, {{0x3f}})) == Values{0.2, 1});
  CHECK(values_of(png(2, grey, 16, {{1, 40001}})) == Values{1 / 65535., 40001 / 65535.});
  CHECK(values_of(png(1, rgb, 16, {{40001, 40001, 40001}})) == Values{40001 / 65535.});
  const std::string colours = png(3, rgb, 8, {{255, 0, 0, 0, 255, 0, 0, 0, 255}});
  CHECK(values_of(colours) == Values{0.299, 0.587, 0.114});
  CHECK(values_of(colours, {Channel::red}) == Values{1, 0, 0});
  CHECK(values_of(colours, {Channel::green}) == Values{0, 1, 0});
  CHECK(values_of(colours, {Channel::blue}) == Values{0, 0, 1});
  CHECK(values_of(colours, {Channel::alpha}) == Values{1, 1, 1});
  CHECK(values_of(six, {Channel::blue}) == values_of(six));
}

TEST_CASE("paper shows through every kind of transparency") {
  for (const std::string& file :
       {png(3, grey_alpha, 8, {{0, 0, 0, 51, 0, 255}}),
        png(3, rgba, 16, {{9, 9, 9, 0, 0, 0, 0, 13107, 0, 0, 0, 65535}}),
        png(3, palette, 8, {{1, 0, 2}},
            chunk("PLTE", std::string(9, 0)) + chunk("tRNS", bytes_of(0x3300, 2)))}) {
    CHECK(values_of(file) == Values{1, 0.8, 0});
    CHECK(values_of(file, {.paper = 0.5}) == Values{0.5, 0.4, 0});
    CHECK(values_of(file, {Channel::alpha}) == Values{0, 0.2, 1});
  }
  CHECK(values_of(png(2, grey, 8, {{7, 51}}, chunk("tRNS", bytes_of(7, 2)))) == Values{1, 0.2});
  CHECK(values_of(png(2, rgb, 16, {{1, 2, 3, 0, 0, 0}},
                      chunk("tRNS", bytes_of(0x00010002, 4) + bytes_of(3, 2)))) == Values{1, 0});
}

TEST_CASE("a photograph is turned as its EXIF orientation says") {
  // How a camera stores the picture `six` under each orientation.
  const std::vector<std::vector<unsigned>> stored[] = {
      {{0, 51, 102}, {153, 204, 255}},   {{102, 51, 0}, {255, 204, 153}},
      {{255, 204, 153}, {102, 51, 0}},   {{153, 204, 255}, {0, 51, 102}},
      {{0, 153}, {51, 204}, {102, 255}}, {{102, 255}, {51, 204}, {0, 153}},
      {{255, 102}, {204, 51}, {153, 0}}, {{153, 0}, {204, 51}, {255, 102}}};
  const tp::Field<2> upright = field_of(six);
  for (unsigned orientation = 1; orientation <= 8; ++orientation) {
    CAPTURE(orientation);
    const auto& rows = stored[orientation - 1];
    const std::string tag = chunk("eXIf", exif(orientation, orientation % 2 == 0));
    CHECK(values_of(png(orientation < 5 ? 3 : 2, grey, 8, rows, tag)) == values_of(six));
    const tp::Field<2> photo = field_of(jpeg(rows, exif(orientation, orientation % 2 == 1)));
    REQUIRE(photo.counts() == std::array{24, 16});
    for (std::size_t i = 0; i < 6; ++i)
      CHECK(std::abs(photo(upright.centre_of(i)) - upright.values()[i]) < 0.005);
  }
  for (const std::string& faulty : {exif(9, true), exif(6, true).substr(0, 25), std::string("II")})
    CHECK(field_of(jpeg(stored[0], faulty)).counts() == std::array{24, 16});
}

TEST_CASE("an image is the same if the program has told stb to flip its textures") {
  const Values expected = values_of(six);
  stbi_set_flip_vertically_on_load(1);
  CHECK(values_of(six) == expected);
  stbi_set_flip_vertically_on_load(0);
}

TEST_CASE("an image stretches over, covers or lies within an area of other proportions") {
  std::string notes;
  const auto fitted = [&](Fit fit, double width, double height) {
    return field_of(six, {.fit = fit, .note = [&](const std::string& note) { notes += note; }},
                    tp::Box2{{0, 0}, {width, height}});
  };
  CHECK(fitted(Fit::cover, 6, 6).area().low == Vec2(-1.5, 0));
  CHECK(fitted(Fit::cover, 12, 4).area().high == Vec2(12, 6));
  const tp::Field<2> tall = fitted(Fit::contain, 6, 20), wide = fitted(Fit::contain, 20, 4);
  CHECK(tall.cell_size() == Vec2(2, 2));
  CHECK(Values{tall(Vec2(1, 11)), tall(Vec2(1, 9)), tall(Vec2(1, 19))} == Values{0, 0.6, 1});
  CHECK(Values{wide(Vec2(8, 3)), wide(Vec2(12, 3)), wide(Vec2(1, 3))} == Values{0, 0.4, 1});
  CHECK(fitted(Fit::contain, 30, 20).counts() == std::array{3, 2});
  CHECK(fitted(Fit::stretch, 30, 20).area().high == Vec2(30, 20));
  CHECK(notes.empty());
  CHECK(fitted(Fit::stretch, 6, 6).cell_size() == Vec2(2, 3));
  CHECK_THAT(notes, mentions("stretched by 50% along y"));
}

TEST_CASE("an animation is read only by those who take notes") {
  const std::string film = png(1, grey, 8, {{51}}, chunk("acTL", bytes_of(12, 4) + bytes_of(0, 4)));
  CHECK_THROWS_WITH(values_of(film), mentions("12 frames") && mentions("`note`"));
  std::string notes;
  CHECK(values_of(film, {.note = [&](const std::string& note) { notes += note; }}) == Values{0.2});
  CHECK_THAT(notes, mentions("first of its 12 frames"));
}

TEST_CASE("a file that is missing, foreign, damaged or huge is refused by name") {
  CHECK_THROWS_WITH(tp::read_image("no/such.png", 1), mentions("cannot read no/such.png"));
  CHECK_THROWS_WITH(values_of(""), mentions("a.PNG: the file is empty"));
  CHECK_THROWS_WITH(values_of("hello"), mentions("not a PNG or JPEG"));
  CHECK_THROWS_WITH(values_of("RIFF....WEBPVP8 "), mentions("WebP"));
  CHECK_THROWS_WITH(values_of("....ftypheic"), mentions("HEIC"));
  CHECK_THROWS_WITH(values_of(png(200000000, grey, 8, {{0}, {0}})),
                    mentions("200000000 x 2 pixels"));
  CHECK_THROWS_WITH(values_of(png(0, grey, 8, {{0}})), mentions("no pixels"));
  CHECK_THROWS_WITH(values_of(png(9, grey, 8, {{0}})), mentions("cannot be decoded"));
  std::string damaged = six;
  damaged[50] ^= 1;
  CHECK_THROWS_WITH(values_of(damaged), mentions("IDAT chunk fails its checksum"));
  damaged = jpeg({{0}});
  damaged[damaged.find("\xFF\xC0") + 1] = '\xC9';
  CHECK_THROWS_WITH(values_of(damaged), mentions("arithmetic"));
  CHECK_THROWS_WITH(field_of(six, {}, -1.0), mentions("width"));
  CHECK_THROWS_WITH(field_of(six, {}, tp::Box2{{0, 0}, {1, 0}}), mentions("height"));
  CHECK_THROWS_WITH(values_of(six, {.paper = NAN}), mentions("paper"));
}

TEST_CASE("a file that is cut short anywhere is refused, and one with more at its end is read") {
  for (const std::string& file : {six, jpeg({{0, 99}}, exif(1, true))}) {
    for (std::size_t size = 8; size < file.size(); ++size)
      REQUIRE_THROWS_WITH(values_of(file.substr(0, size)), mentions("cut short"));
    CHECK(values_of(file + "more") == values_of(file));
  }
}

}  // namespace read_image_test

#endif
