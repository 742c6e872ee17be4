// Writes the files that the scripts in this folder read, into the current folder.

#include <cstdio>
#include <fstream>
#include <locale>
#include <tropism/behaviors/steering.hpp>
#include <tropism/core/drawing.hpp>
#include <tropism/core/world.hpp>
#include <tropism/io/detail/player/frame.hpp>

#include "support/every_writer.hpp"
#include "support/helpers.hpp"
#include "support/places.hpp"

namespace specimens_test {

using tp::Colour;
using tp::Vec2;
using tp::Vec3;

constexpr const char* awkward =
    "</script><!--<img src=x onerror=console.log(1)> \"a\" 'b' \\ &amp;\nv 9 9 9\n0\nEOF 木 Ω";

/// Walks up a unit a step, and leaves after `lifetime` steps.
struct Beetle : tp::IAgent<Beetle> {
  static constexpr const char* kind_name = awkward;
  Vec2 position = Vec2::Zero();
  std::uint64_t lifetime = 100;
  double energy = 0.5;
  std::string label = awkward;

  void update(auto& turn) {
    position[1] += 1;
    energy -= 0.25;
    if (turn.age() + 1 == lifetime) turn.remove();
  }
  void show(auto& canvas) const { canvas.draw(tp::Sphere{position, 4.0}, Colour::hex(0x0000ff)); }
  void fields(auto& field) {
    field("energy", energy);
    field(awkward, label);
  }
};

/// One of each other shape, from (0, 0) to (100, 50).
struct Garden : tp::IDynamics<Garden> {
  void update(auto& turn) {
    const Vec2 path[] = {{0, 40}, {10, 45}, {20, 40}, {30, 45}};
    if (turn.now() < 3)
      turn.draw(tp::Segment{path[turn.now()], path[turn.now() + 1]}, {Colour(), 4});
  }

  void show(auto& canvas) const {
    canvas.draw(tp::Box2{{0, 0}, {20, 20}}, Colour::hex(0xff0000));
    canvas.draw(tp::Polygon{std::vector<Vec2>{{30, 0}, {50, 0}, {40, 20}}}, Colour::hex(0x804000));
    canvas.draw(Vec2(50.5, 45), {Colour::hex(0xff00ff), 4});
    canvas.draw(tp::Arrow{Vec2(65, 42), Vec2(12, 0)}, Colour::hex(0x008080));
    const Colour cells[] = {{0, 1, 0}, {1, 1, 0}, {0, 1, 1}, {0, 0, 0, 0}};
    const auto colour_at = [&](int x, int y) { return cells[2 * y + x]; };
    canvas.draw(tp::Image{{{80, 30}, {100, 50}}, 2, 2, colour_at});
  }
};

/// Cells that make ten red and blue squares each way.
struct Chequers {
  int width = 1000, height = 1000;

  void for_each_figure(tp::Scene::Visitor visit) const {
    const auto colour_at = [this](int x, int y) {
      return Colour::hex((10 * x / width + 10 * y / height) % 2 == 0 ? 0xff0000 : 0x0000ff);
    };
    const tp::Image image{{{0, 0}, {100, 100}}, width, height, colour_at};
    const Vec3 corners[] = {{0, 0, 0}, {100, 100, 0}};
    visit({tp::Form::image, 2, corners, 0, {}, &image}, {});
  }
};

/// From (0, 0) to (100, 50). The plate has a hole, and in that an island with a hole.
tp::Drawing parts() {
  using places::rectangle;
  tp::Drawing drawing;
  const auto cut = drawing.layer("cut"), engrave = drawing.layer(awkward);
  cut.draw(tp::Region({rectangle(0, 0, 50, 50), rectangle(20, 20, 30, 30),
                       rectangle(24, 24, 26, 26), rectangle(10, 10, 40, 40)}),
           Colour::hex(0xff0000));
  engrave.draw(tp::Polyline{std::vector<Vec2>{{2, 20}, {8, 30}, {2, 40}}},
               {Colour::hex(0x0000ff), 4});
  engrave.draw(tp::Tube{Vec2(62, 10), Vec2(90, 10), 8, 2}, Colour::hex(0x00ff00));
  engrave.draw(tp::Sphere{Vec2(65, 35), 10}, tp::Style(Colour(), 4).outlined());
  engrave.draw(tp::Box2{{80, 25}, {100, 45}}, tp::Style(Colour(), 4).outlined());
  return drawing;
}

tp::Drawing organs() {
  tp::Drawing drawing;
  drawing.draw(places::torus(24, 12).mesh(), Colour::hex(0xff0000));
  drawing.draw(tp::Tube{Vec3(0, 0, -3), Vec3(0, 0, 4), 1, 1}, Colour::hex(0x00ff00));
  drawing.draw(tp::Tube{Vec3(6, 0, 0), Vec3(9, 4, 0), 1, 0}, Colour::hex(0xffff00));
  drawing.draw(tp::Polyline{std::vector<Vec3>{{-6, -6, 0}, {-6, 0, 2}, {6, 6, 0}}},
               Colour::hex(0x0000ff));
  return drawing;
}

/// A frame as a running model would send it, for the script that plays the model's part.
std::string frame_in_script(const tp::Scene& scene, const tp::PictureSettings& look) {
  namespace player = tp::detail::player;
  const player::EncodedFrame frame = player::encode_frame(scene, look, {{"half", {0.5}}});
  const auto number = [](char byte) { return std::to_string(static_cast<unsigned char>(byte)); };
  return "[" + frame.description + "," + player::json_list(frame.tracks, number) + "],";
}

/// Cubes in a row, of which the first is gone after the first step.
struct Row : tp::IDynamics<Row> {
  int first = 0;

  void update(auto&) { first = 1; }
  void show(auto& canvas) const {
    for (int i = first; i < 3; ++i)
      canvas.draw(tp::Box3{{2.0 * i, 0, 0}, {2.0 * i + 1, 1, 1}}, Colour::hex(0xff0000));
  }
  void fields(auto& field) { field("first", first); }
};

/// A skewer through the solids, in so many pieces that the player takes to WebGL.
const tp::Drawing& skewered(tp::Drawing& solid) {
  for (int i = 0; i < 6000; ++i)
    solid.draw(tp::Segment{Vec3(i / 400.0 - 7, 0, 0), Vec3((i + 1) / 400.0 - 7, 0, 0)},
               {Colour(), 4});
  return solid;
}

/// Ten, of 200 steps each.
void write_trails() {
  using Wanderer = tp::Vehicle<tp::Wander, tp::Trail>;
  tp::World<Wanderer> world({.threads = 1});
  for (int i = 0; i < 10; ++i) world.add(Wanderer(Vec2(0, 0), Vec2(1, 0)));
  world.run(200);
  tp::write_dxf("lines.dxf", world);
  tp::write_dxf("trails.dxf", world, {.join_lines = true});
  tp::write_csv("trails.csv", world, {.origin = true});
}

TEST_CASE("specimens", "[.]") {
  std::locale::global(std::locale(""));
  std::printf("one half is %.1f\n", 0.5);
  const tp::PictureSettings look{
      .size = 500, .line_width = 1.5, .background = {1, 1, 1}, .title = awkward};
  const auto write_all = [&](const std::string& name, const tp::Scene& scene) {
    for (const writers::Writer& writer : writers::all())
      writer.write(name + writer.ending, scene, look);
  };

  tp::World<Beetle, Garden, Row> world({.threads = 1});
  write_all("empty", world);
  world.add(Garden{});
  for (const double x : {60, 72, 84}) world.add(Beetle{.position = {x, 10}});
  world.add(Beetle{.position = {96, 10}, .lifetime = 5});
  tp::Film film;
  tp::Film short_film({.max_frames = 4});
  std::string sent;
  const auto record = [&](const auto&) {
    sent += frame_in_script(world, look);
    for (tp::Film* each : {&film, &short_film}) {
      world.now() == 10 ? each->keep(world) : void(each->record(world));
      each->plot(awkward, 1.5 * static_cast<double>(world.now()));
    }
    film.plot("beetles", static_cast<double>(world.count(tp::kind<Beetle>)));
  };
  record(world);
  world.run(10, record);
  write_all("flat", world);
  CHECK(tp::write_html("film.html", film, look).empty());
  CHECK(!tp::write_html("thinned.html", short_film, look).empty());
  std::ofstream("live.html") << tp::detail::player::empty_page(
      "live", "<script>const sent = [" + sent + "];</script>");

  tp::World<Beetle, Garden, Row> cubes({.threads = 1});
  tp::Film cubes_film;
  cubes.add(Row{});
  cubes_film.record(cubes);
  cubes.run(1, [&](auto&) { cubes_film.record(cubes); });
  tp::write_html("cubes.html", cubes_film, look);

  tp::Drawing solid;
  solid.draw(tp::Sphere{Vec3(0, 0, 0), 2.0}, Colour::hex(0xff0000));
  solid.draw(tp::Box3{{4, -1, -1}, {6, 2, 3}}, Colour::hex(0x00ff00));
  solid.draw(tp::Segment{Vec3(-6, -4, 0), Vec3(-3, 0, 0)}, Colour::hex(0x0000ff));
  write_all("solid", solid);
  tp::write_obj("tubes.obj", solid, {.tube_radius = 0.5, .tube_sides = 32, .sphere_sides = 48});
  tp::write_html("large.html", skewered(solid), look);

  write_all("parts", parts());
  tp::write_dxf("inches.dxf", parts(), {.units = tp::Units::inch, .scale = 12.7});
  tp::write_plotter_svg("true.svg", parts(), {.scale = 1});
  tp::write_plotter_svg("trimmed.svg", parts(), {.margin = 5, .scale = 10, .trim_page = true});
  write_all("organs", organs());
  tp::write_obj("capsules.obj", organs(), {.tube_sides = 48});
  // A slab with a small block on its far corner, which whole triangles would hide.
  write_all("mesh",
            places::Soup().box({0, 0, 0}, {20, 20, 1}).box({1, 17, 1.1}, {3, 19, 3}).mesh());
  write_trails();

  for (const writers::Writer& writer : writers::all())
    if (writer.ending != ".csv") writer.write("lattice" + writer.ending, Chequers{}, look);
  tp::write_svg("wide.svg", Chequers{40'000, 10}, look);
  tp::write_svg("tall.svg", Chequers{10, 40'000}, look);
}

}  // namespace specimens_test
