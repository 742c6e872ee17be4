// Writes the files that the scripts in this folder read, into the current folder.

#include <cstdio>
#include <locale>
#include <tropism/core/drawing.hpp>
#include <tropism/core/world.hpp>

#include "support/every_writer.hpp"
#include "support/helpers.hpp"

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

TEST_CASE("specimens", "[.]") {
  std::locale::global(std::locale(""));
  std::printf("one half is %.1f\n", 0.5);
  const tp::PictureSettings look{
      .size = 500, .line_width = 1.5, .background = {1, 1, 1}, .title = awkward};
  const auto write_all = [&](const std::string& name, const tp::Scene& scene) {
    for (const writers::Writer& writer : writers::all())
      writer.write(name + writer.ending, scene, look);
  };

  tp::World<Beetle, Garden> world({.threads = 1});
  write_all("empty", world);
  world.add(Garden{});
  for (const double x : {60, 72, 84}) world.add(Beetle{.position = {x, 10}});
  world.add(Beetle{.position = {96, 10}, .lifetime = 5});
  tp::Film film;
  tp::Film short_film({.max_frames = 4});
  const auto record = [&](const auto&) {
    for (tp::Film* each : {&film, &short_film}) {
      world.now() == 10 ? each->keep(world) : void(each->record(world));
      each->plot(awkward, 1.5 * static_cast<double>(world.now()));
    }
  };
  record(world);
  world.run(10, record);
  write_all("flat", world);
  CHECK(tp::write_html("film.html", film, look).empty());
  CHECK(!tp::write_html("thinned.html", short_film, look).empty());

  tp::Drawing solid;
  solid.draw(tp::Sphere{Vec3(0, 0, 0), 2.0}, Colour::hex(0xff0000));
  solid.draw(tp::Box3{{4, -1, -1}, {6, 2, 3}}, Colour::hex(0x00ff00));
  solid.draw(tp::Segment{Vec3(-6, -4, 0), Vec3(-3, 0, 0)}, Colour::hex(0x0000ff));
  write_all("solid", solid);
  tp::write_obj("tubes.obj", solid, {.tube_radius = 0.5, .tube_sides = 32, .sphere_sides = 48});

  for (const writers::Writer& writer : writers::all())
    if (writer.ending != ".csv") writer.write("lattice" + writer.ending, Chequers{}, look);
  tp::write_svg("wide.svg", Chequers{40'000, 10}, look);
  tp::write_svg("tall.svg", Chequers{10, 40'000}, look);
}

}  // namespace specimens_test
