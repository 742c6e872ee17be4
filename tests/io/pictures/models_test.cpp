// STL, 3MF and glTF: what is refused or remarked on, and the files that models_test.py reads.

#include <tropism/core/drawing.hpp>
#include <tropism/geometry/region.hpp>
#include <tropism/io/3mf.hpp>
#include <tropism/io/glb.hpp>
#include <tropism/io/stl.hpp>

#include "support/helpers.hpp"

namespace models_test {

using tp::Colour;
using tp::Vec2;
using tp::Vec3;

constexpr const char* awkward = "solid </a>]]> \"b\" 'c' \\ &amp;\nCOLOR= 木\xff";

/// Each has sides of 1, 2 and 3 along the axes, so a volume of 1.
tp::Mesh tetrahedra(const std::vector<Vec3>& places, bool shares_vertices = true) {
  std::vector<Vec3> vertices;
  std::vector<tp::Mesh::Triangle> triangles;
  for (const Vec3& at : places) {
    const auto first = static_cast<std::uint32_t>(vertices.size());
    for (const Vec3& side : {Vec3(0, 0, 0), Vec3(1, 0, 0), Vec3(0, 2, 0), Vec3(0, 0, 3)})
      vertices.emplace_back(at + side);
    for (tp::Mesh::Triangle own : {tp::Mesh::Triangle{0, 2, 1}, {0, 1, 3}, {1, 2, 3}, {0, 3, 2}}) {
      for (std::uint32_t& corner : own) {
        corner += first;
        if (shares_vertices) continue;
        vertices.push_back(Vec3(vertices[corner]));
        corner = static_cast<std::uint32_t>(vertices.size() - 1);
      }
      triangles.push_back(own);
    }
  }
  return {vertices, triangles};
}

const Vec3 zero(0, 0, 0), survey_point(500'000.123, 5'400'000.456, 100.789);

/// Shapes over an image of 3 by 2 cells, as a world would show them.
struct Lattice {
  void for_each_figure(tp::Scene::Visitor visit) const {
    const auto sink = [&](const tp::Figure& figure) { visit(figure, {}); };
    const auto colour_at = [](int x, int y) { return Colour(x / 2.0, y, 0, x == 1 ? 0.2 : 1); };
    tp::detail::emit(tp::Image{{{0, 0}, {30, 20}}, 3, 2, colour_at}, {}, sink);
    tp::detail::emit(tp::Sphere{Vec2(5, 5), 2.0}, Colour::hex(0x0000ff), sink);
  }
};

/// A layer for each form.
tp::Drawing forms() {
  const Colour red = Colour::hex(0xff0000), teal = Colour::hex(0x008080, 0.6);
  const std::vector<Vec2> ell = {{14, 1}, {11, 1}, {11, 4}, {10, 4}, {10, 0}, {14, 0}};
  const std::vector<Vec3> upright = {{4, 9, 1}, {1, 9, 1}, {1, 9, 4},
                                     {0, 9, 4}, {0, 9, 0}, {4, 9, 0}};
  const std::vector<Vec3> trail = {{0, 6, 0}, {2, 6, 0}, {2, 6, 0}, {2, 6, 3}};
  tp::Drawing all;
  all.layer("dot").draw(Vec3(1, 2, 5));
  all.layer("segment").draw(tp::Segment{Vec2(0, -2), Vec2(4, -2)});
  all.layer("polyline").draw(tp::Polyline<3>{trail});
  all.layer("box").draw(tp::Box{Vec3(1, 2, 3), zero}, teal);
  all.layer("edges").draw(tp::Box{Vec3(3, 0, 0), Vec3(4, 2, 3)}, tp::Style(red).outlined());
  all.layer("capsule").draw(tp::Tube<3>{{7, 0, 1}, {7, 3, 5}, 1, 1}, red);
  all.layer("drop").draw(tp::Tube<3>{{7, 8, 1}, {7, 8, 5}, 1, 0}, red);
  all.layer("slot").draw(tp::Tube<2>{{11, -3}, {15, -3}, 1, 1});
  all.layer("pyramid").draw(tp::Arrow{Vec3(12, 8, 2), Vec3(0, 0, 3)});
  all.layer("dart").draw(tp::Arrow{Vec2(7, -4), Vec2(2, 0)});
  all.layer("ell").draw(tp::Polygon<2>{ell}, red);
  all.layer("upright").draw(tp::Polygon<3>{upright}, teal);
  all.layer("frame").draw(
      tp::Region({{{16, 0}, {20, 0}, {20, 4}, {16, 4}}, {{17, 1}, {19, 1}, {18, 3}}}));
  all.layer("ring").draw(tp::Sphere{Vec2(18, -3), 1.0}, tp::Style().outlined());
  all.layer("mesh").draw(tetrahedra({{17, 7, 0}}, false), Colour::hex(0xd99873));
  all.layer("tiles").draw(tp::Box{Vec2(0, -6), Vec2(2, -4)}, red);
  all.layer("tiles").draw(tp::Box{Vec2(2, -6), Vec2(4, -4)}, Colour::hex(0x008080));
  return all;
}

tp::Drawing degenerate() {
  const std::vector<Vec3> same(5, Vec3(1, 1, 1)),
      straight = {zero, {1, 0, 0}, {2, 0, 0}, {3, 0, 0}};
  const std::vector<Vec3> bow = {zero, {1, 1, 0}, {1, 0, 0}, {0, 1, 0}};
  tp::Drawing all;
  int count = 0;
  const auto draw = [&](const auto& shape) {
    all.layer(awkward + std::to_string(++count)).draw(shape);
    all.layer("outlines").draw(shape, tp::Style().outlined());
  };
  for (const double size : {0.0, 1e-300, -1.0}) {
    draw(tp::Sphere{zero, size});
    draw(tp::Sphere{Vec2(0, 0), size});
    draw(tp::Box{zero, Vec3(size, size, 0)});
    draw(tp::Arrow{zero, Vec3(0, 0, size)});
    draw(tp::Segment{zero, Vec3(size, 0, 0)});
    draw(tp::Tube<3>{zero, {size, 0, 0}, size, 0});
    draw(tp::Tube<3>{{1, 1, 1}, {2, 1, 1}, size, size});
    draw(tp::Tube<2>{{0, 0}, {size, 0}, 1, 1});
  }
  for (const std::span<const Vec3> points :
       {std::span(same), std::span(same).first(1), std::span(bow), std::span(straight),
        std::span(straight).first(2)}) {
    draw(tp::Polygon<3>{points});
    draw(tp::Polyline<3>{points});
  }
  all.layer("clear").draw(zero, Colour(0, 0, 0, 0));
  return all;
}

TEST_CASE("model specimens", "[.]") {
  const auto write_all = [](const std::string& name, const tp::Mesh& mesh) {
    tp::write_stl(name + ".stl", mesh, {.scale = 10, .title = awkward});
    tp::write_3mf(name + ".3mf", mesh, {.scale = 10, .title = awkward});
    tp::write_glb(name + ".glb", mesh, {.scale = 10, .title = awkward});
  };
  write_all("none", {});
  write_all("one", tetrahedra({zero}));
  write_all("soup", tetrahedra({zero}, false));
  write_all("touching", tetrahedra({zero, {1, 0, 0}}));
  write_all("far", tetrahedra({survey_point}));
  write_all("open", tp::Mesh({zero, {1, 0, 0}, {0, 1, 0}}, {{0, 1, 2}}));
  const Vec3 one(1, 1, 1);  // one corner is split in two, which floats cannot tell apart
  write_all("sliver", tp::Mesh({one, {2, 1, 1}, {1, 3, 1}, {1, 1, 4}, {1 + 1e-12, 1, 1}},
                               {{0, 2, 4}, {4, 2, 1}, {0, 4, 3}, {4, 1, 3}, {1, 2, 3}, {0, 3, 2}}));

  tp::write_glb("forms.glb", forms(), {.scale = 1000, .tube_sides = 48});
  tp::write_glb("tubes.glb", forms(), {.scale = 1000, .tube_radius = 0.1, .tube_sides = 48});
  tp::write_glb("degenerate.glb", degenerate());
  tp::write_glb("degenerate-tubes.glb", degenerate(), {.tube_radius = 1, .taper = 0.5});
  tp::write_glb("lattice.glb", Lattice{}, {.scale = 1000});
  tp::Drawing balls, rods;
  for (int i = 0; i < 1000; ++i) {
    const int row = i / 10 % 10, level = i / 100;
    balls.layer(i % 2 == 0 ? "even" : "odd")
        .draw(tp::Sphere{Vec3(i % 10, row, level), 0.2 + i / 4000.0},
              Colour::hsv(i % 3 / 3.0, 1, 1));
    for (const int y : {0, 1}) rods.draw(tp::Tube<3>{Vec3(i, y, 0), Vec3(i, y, 1), 0.2, 0.2});
  }
  tp::write_glb("balls.glb", balls, {.scale = 1000});
  tp::write_glb("instances.glb", balls, {.scale = 1000, .gpu_instancing = true});
  tp::write_glb("rods.glb", rods);  // too many vertices for 16-bit indices
}

TEST_CASE("a model file says what floats did to a mesh, or refuses") {
  const ScratchFolder folder;
  const auto path = folder / "model";
  std::string notes;
  const auto note = [&notes](const std::string& text) { notes += text; };
  tp::write_stl(path, tetrahedra({zero}), {.note = note});
  tp::write_3mf(path, tetrahedra({survey_point}), {.note = note});
  CHECK(notes.empty());
  tp::write_stl(path, tetrahedra({survey_point}), {.note = note});
  CHECK_THAT(notes, mentions("the file's origin is at (500000.5, 5400001.5, 102.5) mm"));
  tp::write_stl(path, tp::Mesh({zero, {1, 0, 0}, {0, 1, 0}}, {{0, 1, 2}}), {.note = note});
  CHECK_THAT(notes, mentions("the mesh is open"));

  const std::string before = read_file(path);
  const tp::Mesh apart = tetrahedra({zero, {1e9, 1e9, 1e9}}), one = tetrahedra({zero});
  for (const auto write : {tp::write_stl, tp::write_3mf}) {
    CHECK_THROWS_WITH(write(path, apart, {}), mentions("would distort"));
    CHECK_THROWS_WITH(write(path, one, {.scale = 1e-60}), mentions("would distort"));
    CHECK_THROWS_WITH(write(path, one, {.scale = 1e60}), mentions("too large"));
    CHECK_THROWS_WITH(write(path, one, {.scale = -1}), mentions("scale must be positive"));
  }
  CHECK_THROWS_WITH(tp::write_glb(path, one, {.scale = 1e60}), mentions("too large"));
  CHECK_THROWS_WITH(tp::write_glb(path, forms(), {.tube_radius = 1e60}), mentions("too large"));
  CHECK_THROWS_WITH(tp::write_glb(path, one, {.tube_sides = 2}), mentions("tube_sides"));
  CHECK(read_file(path) == before);
  tp::write_stl(path, apart, {.note = note});
  CHECK_THAT(notes, mentions("would distort"));
  tp::write_glb(path, apart, {.note = note});
  CHECK_THAT(notes, mentions("4 of the triangles are too small"));
  tp::write_glb(path, degenerate(), {.note = note});
  CHECK_THAT(notes, mentions("1 of the polygons cross themselves"));
}

TEST_CASE("a zip archive is refused from the first byte that is too many") {
  const ScratchFolder folder;
  const auto path = folder / "a.zip";
  const auto content = [](tp::detail::PieceSink put) { put({"some ", 42, " words"}); };
  const tp::detail::ZipEntry entries[] = {{"a", content}, {"b/c", content}};
  tp::detail::write_zip(path, entries);
  const std::string whole = read_file(path);
  CHECK_NOTHROW(tp::detail::write_zip(path, entries, whole.size()));
  CHECK_THROWS_WITH(tp::detail::write_zip(path, entries, whole.size() - 1),
                    mentions("bytes that a zip archive can hold"));
  CHECK(read_file(path) == whole);
}

}  // namespace models_test
