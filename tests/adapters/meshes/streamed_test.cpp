#if defined(HAS_MESHES)

#include <tropism/core/drawing.hpp>
#include <tropism/io/obj.hpp>

#include "fuzz/meshes.hpp"
#include "mesh_file.hpp"

namespace streamed_test {

using tp::detail::join;

const std::string obj_vertices = "v 0 0 0\nv 1 0 0\nv 0 2 0\nv 0 0 3\n";
const std::string obj_faces = "f 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";
const std::string obj = obj_vertices + obj_faces;

/// Each corner is moved by up to 12 times `jitter`.
std::string text_stl(double shift = 0, double jitter = 0) {
  std::string text = "solid a facet\n";
  int count = 0;
  for (const auto& face : tetrahedron_faces) {
    text += " facet normal -1.#IND nan 0\n  outer loop\n";
    for (const int corner : face) {
      const int* at = tetrahedron_vertices[corner];
      const double error = jitter * count++;
      text += join({"\tvertex ", at[0] + shift + error, " ", at[1] - error, " ", at[2], "\n"});
    }
    text += "  endloop\n endfacet\n";
  }
  return text + "endsolid a\n";
}

std::string binary_stl(std::string header, std::uint32_t count = 4) {
  header.resize(80, ' ');
  header += bytes_of(count);
  for (const auto& face : tetrahedron_faces) {
    header.append(12, '\0');
    for (const int corner : face)
      for (const int value : tetrahedron_vertices[corner])
        header += bytes_of(static_cast<float>(value));
    header.append(2, '\0');
  }
  return header;
}

std::string ply_header(const char* format) {
  return join({"ply\r\nformat ", format, " 1.0\r\nCreated by a program\r\nelement vertex 4\r\n",
               "property uchar red\nproperty double x\nproperty float y\nproperty short z\n",
               "element face 4\nproperty list uchar int vertex_indices\nend_header\n"});
}

const std::string text_ply = ply_header("ascii") + "9 0 0 0\n9 1 0 0\n9 0 2 0\n9 0 0 3\n" +
                             "3 0 2 1\n3 0 1 3\n3 0 3 2\n3 1 2 3\n";

std::string binary_ply(std::endian order) {
  std::string bytes =
      ply_header(order == std::endian::big ? "binary_big_endian" : "binary_little_endian");
  for (const auto& at : tetrahedron_vertices)
    bytes += '\n' + bytes_of<double>(at[0], order) + bytes_of(static_cast<float>(at[1]), order) +
             bytes_of(static_cast<std::int16_t>(at[2]), order);
  for (const auto& face : tetrahedron_faces)
    bytes += '\3' + bytes_of(face[0], order) + bytes_of(face[1], order) + bytes_of(face[2], order);
  return bytes;
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
    text.replace(at, from.size(), to);
  return text;
}

const std::vector<std::pair<std::string, std::string>> spellings = {
    {"a.obj", obj},
    {"A.OBJ", "\xEF\xBB\xBF" + replaced(obj, "\n", "\r\n") + "\x1A"},
    {"a.obj", replaced(obj, "\n", " # a unit cube in 3D \\\r")},
    {"a.obj", obj_faces + obj_vertices},
    {"a.obj", "# " + std::string(200'000, 'x') + '\n' + obj},
    {"a.obj",
     "mtllib C:\\a\\\nv -0 0 0 1\nv +1,0 0 0 .5 .5 .5\nv 0 \\\n2e0\\\n 0\nvn 0 0 1\nvt 0 0\n"
     "f -3/1 -1//1 -2/1/1\no other\ns off\nv 0 0 3\nv 0 0 0\nv 9 9 9\nf 5 2 4 4\nf 1 4 3\nf 2 3 4"},
    {"a.stl", text_stl()},
    {"a.Stl", replaced(replaced(text_stl(), "facet", "FACET"), "\n", "\r\n")},
    {"a.stl", replaced(text_stl(), "\n", " ")},
    {"a.stl", binary_stl("")},
    {"a.stl", binary_stl("solid a\nfacet normal") + "\n"},
    {"a.stl", binary_stl("streamed", 0)},
    {"a.ply", text_ply},
    {"a.ply", binary_ply(std::endian::little)},
    {"a.PLY", binary_ply(std::endian::big)}};

TEST_CASE("Every spelling of a mesh gives the same solid") {
  for (const auto& each : spellings) {
    CAPTURE(each.second.substr(0, 200));
    const tp::Mesh mesh = MeshFile(each.first, each.second).read();
    CHECK(mesh.vertices().size() == 4);
    CHECK(mesh.triangles().size() == 4);
    CHECK(mesh.area() == Approx(9));
    CHECK(mesh.volume() == Approx(1));
    CHECK(mesh.bounds().high == tp::Vec3(1, 2, 3));
  }
  CHECK(MeshFile("a.stl", text_stl() + text_stl(5)).read().volume() == Approx(2));
}

TEST_CASE("A mesh keeps survey coordinates, and takes a unit and an up axis") {
  const MeshFile survey("a.obj",
                        "v 500000.123 5400000.456 1\nv 500000.124 5400000.456 1\n"
                        "v 500000.123 5400000.457 1\nf 1 2 3\n");
  CHECK(survey.read().vertices()[1] == tp::Vec3(500000.124, 5400000.456, 1));
  CHECK(MeshFile("a.stl", text_stl(5400000.456)).read().bounds().low[0] == 5400000.456);
  for (const char* comment : {"# File units = centimeters\n", "# Units: cm\n",
                              "# This file uses centimeters as units for coordinates.\n"}) {
    const MeshFile file("a.obj", comment + obj);
    CHECK(file.read().volume() == Approx(1000));
    CHECK(file.read({.unit = 2}).volume() == Approx(8));
  }
  CHECK(MeshFile("a.stl", binary_stl("UNITS=IN")).read().bounds().high[0] == 25.4);
  const tp::Box3 turned = MeshFile("a.obj", obj).read({.y_is_up = true}).bounds();
  CHECK((turned.low == tp::Vec3(0, -3, 0) && turned.high == tp::Vec3(1, 0, 2)));
}

TEST_CASE("A unit in a comment is taken only if it is plain, and is noted") {
  const std::pair<std::string, double> plain[] = {{"Units are in millimeters", 1},
                                                  {"All units are in meters.", 1000},
                                                  {"Units in feet", 304.8},
                                                  {"1 unit = 1 meter", 1000},
                                                  {"1 unit = .5cm", 5},
                                                  {"Units: in", 25.4}};
  for (const auto& [comment, unit] : plain) {
    for (const bool is_obj : {true, false}) {
      MeshFile file(is_obj ? "a.obj" : "a.stl",
                    is_obj ? join({"# ", comment, "\n", obj}) : binary_stl(comment));
      CHECK(file.read_noting().bounds().high[0] == unit);
      CHECK(file.notes.starts_with("a comment gives its unit as"));
    }
  }
  for (const std::string comment : {"10 units = 1 m", "1 unit = 1/2 inch", "Units: cm or m"}) {
    MeshFile file("a.obj", join({"# ", comment, "\n", obj}));
    CHECK(file.read_noting().bounds().high[0] == 1);
    CHECK(file.notes.starts_with("passed over a comment"));
  }
  CHECK(MeshFile("a.obj", "# Units are in the manual\n" + obj).read().bounds().high[0] == 1);
  CHECK_THAT(MeshFile("a.obj", "# Units: mm\n# Units: m\n" + obj).refusal(),
             mentions("different units"));
}

TEST_CASE("Seams that differ by rounding are welded, and nothing else is") {
  MeshFile rounded("a.stl", text_stl(0, 1e-6));
  CHECK(rounded.read_noting().volume() == Approx(1).epsilon(1e-4));
  CHECK(rounded.notes.starts_with("welded seams"));
  const MeshFile cracked("a.stl", text_stl(0, 1e-3));
  CHECK(cracked.read().vertices().size() == 12);
  CHECK(cracked.read({.gap = 0.02}).is_closed());
  CHECK(MeshFile("a.stl", text_stl() + text_stl(1 + 1e-9)).read({.gap = 0.1}).vertices().size() ==
        8);
}

TEST_CASE("A polygon's triangles cover it once") {
  std::mt19937 random(1);
  for (int trial = 0; trial < 60; ++trial) {
    // A skyline, with corners in a row wherever two heights are the same.
    std::vector<std::array<int, 2>> outline;
    const int width = 2 + trial;
    int area = 0;
    for (int x = 0; x <= width; ++x) outline.push_back({x, 0});
    for (int x = width; x > 0; --x) {
      const int height = 1 + static_cast<int>(random() % 4);
      if (outline.back()[1] != height) outline.push_back({x, height});
      outline.push_back({x - 1, height});
      area += height;
    }
    std::rotate(outline.begin(), outline.begin() + static_cast<int>(random() % outline.size()),
                outline.end());
    if (trial % 2 != 0) std::reverse(outline.begin(), outline.end());
    std::string text, face = "f";
    for (std::size_t i = 0; i < outline.size(); ++i) {
      std::array at = {5 * outline[i][0], 4 * outline[i][1], 3 * outline[i][1]};
      std::rotate(at.begin(), at.begin() + trial % 3, at.end());
      text += join({"v ", at[0], " ", at[1], " ", at[2], "\n"});
      face += join({" ", i + 1});
    }
    const tp::Mesh mesh = MeshFile("a.obj", text + face).read();
    CHECK(mesh.area() == Approx(25 * area));
    CHECK(mesh.triangles().size() == outline.size() - 2);
  }
  const std::string frame =
      "v 0 0 0\nv 3 0 0\nv 3 3 0\nv 0 3 0\nv 1 1 0\nv 2 1 0\nv 2 2 0\nv 1 2 0\n";
  CHECK(MeshFile("a.obj", frame + "f 1 2 3 4 1 5 8 7 6 5").read().area() == Approx(8));
  CHECK(MeshFile("a.obj", frame + "f 1 2 4 3 6").refusal().find("cross themselves") !=
        std::string::npos);
}

TEST_CASE("What write_obj writes reads back") {
  tp::Drawing drawing;
  drawing.draw(tp::Box3{{0.1, 0, 0}, {1.1, 2, 3}});
  drawing.draw(tp::Segment<3>{{5, 0, 0}, {5, 0, 10}});
  MeshFile file("a.obj");
  tp::write_obj(file.path, drawing, {.tube_radius = 1, .tube_sides = 4});
  CHECK(file.read().volume() == Approx(6 + 20));
  drawing.draw(tp::Sphere{tp::Vec3(20, 0, 0), 1.0});
  tp::write_obj(file.path, drawing, {.sphere_sides = 128});
  CHECK(file.read_noting().volume() == Approx(6 + 4 * tp::pi / 3).epsilon(1e-3));
  CHECK(file.notes ==
        "passed over 1 point or line statement (line 19)\n"
        "passed over vertices that no face uses: 2\n");
}

TEST_CASE("A bad mesh is refused by its line") {
  const std::string stl = text_stl(), binary = binary_ply(std::endian::little);
  const std::array<std::string, 3> cases[] = {
      {"a.obj", "", "it has no faces"},
      {"a.obj", obj_vertices, "it has no faces, only points"},
      {"a.obj", "<html>", "line 1: '<html>' is not OBJ"},
      {"a.obj", obj + "v 1 2\n", "line 9: a vertex needs three coordinates"},
      {"a.obj", obj + "v 1 2x 3\n", "line 9: '2x' is not a finite number"},
      {"a.obj", obj + "v 1 nan 3\n", "line 9: 'nan' is not a finite number"},
      {"a.obj", obj + "f 1 2 5\n\n", "line 9: a face uses vertex 5, but there are only 4"},
      {"a.obj", obj + "f 1 2 -5\n", "line 9: a face uses vertex -5, but only 4"},
      {"a.obj", obj + "f 0 1 2\n", "line 9: a face uses vertex 0"},
      {"a.obj", obj + "f 1 2", "line 9: a face needs three corners"},
      {"a.obj", obj + "f 1 2 3.5", "line 9: '3.5' is not the number of a vertex"},
      {"a.obj", obj + "F 1 2 3",
       "passed over 1 unknown statement (line 9), such as 'F'; set `note`"},
      {"a.obj", obj_vertices + "surf 0 1 0 1 1 2 3 4", "line 5: it has free-form geometry"},
      {"a.stl", stl.substr(0, stl.find("\tvertex 1")), "line 5: expected 'vertex', not the end"},
      {"a.stl", stl.substr(0, stl.find("endsolid")), "it ends at line 29 with no 'endsolid'"},
      {"a.stl", binary_stl("solid", 5), "it is cut short in triangle 5 of 5"},
      {"a.stl", binary_stl("", 3), "passed over 50 bytes after the 3 triangles"},
      {"a.stl", binary_stl("", 100'000'001), "the mesh is past the limit on size"},
      {"a.ply", replaced(text_ply, "3 1 2 3\n", ""), "line 18: 'face' 4 of 4 is missing"},
      {"a.ply", replaced(text_ply, "3 1 2 3", "3 1 2 4"), "line 19: 'face' 4 of 4 uses vertex 4"},
      {"a.ply", text_ply + "3 0 1 2\n", "passed over what follows"},
      {"a.ply", binary.substr(0, binary.size() - 1), "'face' 4 of 4 is missing"},
      {"a.3dm", obj, "a mesh's name must end in .obj"}};
  for (const auto& each : cases)
    CHECK_THAT(MeshFile(each[0], each[1]).refusal(), Catch::Matchers::StartsWith(each[2]));
  CHECK(MeshFile("a.obj", obj).refusal({.max_triangles = 3}).ends_with("(`max_triangles`)"));
  CHECK(MeshFile("a.obj", obj).refusal({.max_bytes = 9}).ends_with("(`max_bytes`)"));
}

TEST_CASE("A damaged mesh is read or refused, never worse") {
  std::mt19937 random(1);
  int accepted = 0;
  for (int trial = 0; trial < 1500; ++trial) {
    std::string text = spellings[random() % spellings.size()].second.substr(0, 1000);
    const std::size_t from = random() % text.size(), to = random() % text.size();
    text.replace(to, 2, text.substr(from, 1 + static_cast<std::size_t>(trial % 3)));
    accepted += fuzz_meshes::check(text) ? 1 : 0;
  }
  CHECK(accepted > 100);
}

}  // namespace streamed_test

#endif
