#if defined(HAS_MESHES)

#include <minizip/zip.h>

#include <assimp/DefaultLogger.hpp>
#include <assimp/Exporter.hpp>
#include <assimp/Importer.hpp>

#include "mesh_file.hpp"

namespace assimp_test {

using tp::detail::join;

const std::string off = "OFF\n4 4 0\n0 0 0\n1 0 0\n0 2 0\n0 0 3\n3 0 2 1\n3 0 1 3\n3 0 3 2\n";

void check_bounds(const tp::Mesh& mesh, const tp::Vec3& low, const tp::Vec3& high) {
  CAPTURE(mesh.bounds().low, mesh.bounds().high);
  CHECK(close_to(mesh.bounds().low, low, 1e-9));
  CHECK(close_to(mesh.bounds().high, high, 1e-9));
  CHECK(mesh.is_closed());
}

TEST_CASE("What Assimp would patch or round is refused") {
  check_bounds(MeshFile("a.OFF", off + "3 1 2 3\n").read(), {0, 0, 0}, {1, 2, 3});
  CHECK(MeshFile("a.off", off + "3 1 2 7\n").refusal().find("out of range") != std::string::npos);
  CHECK(MeshFile("a.off", off).refusal().find("number of faces") != std::string::npos);
  CHECK(MeshFile("a.off", "OFF\n90000000 9 0\n")
            .refusal()
            .starts_with("line 2: the file is too short"));
  CHECK(MeshFile("a.off", "OFF\n3 1 0\n0 5400000.1 0\n1 5400000.1 0\n0 5400001.4 0\n3 0 1 2\n")
            .refusal()
            .starts_with("rounded coordinates"));
  CHECK(MeshFile("a.glb", "glTF").refusal() != "accepted");
  CHECK(Assimp::DefaultLogger::isNullLogger());
}

TEST_CASE("glTF is in metres with y up, and its nodes place copies") {
  const MeshFile file("a.gltf", R"({"asset": {"version": "2.0"}, "scene": 0,
    "scenes": [{"nodes": [0]}],
    "nodes": [{"translation": [0, 1, 0], "mesh": 0, "children": [1]},
              {"translation": [-1, 0, 0], "scale": [-2, 1, 1], "mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
    "buffers": [{"uri": "a.bin", "byteLength": 96}],
    "bufferViews": [{"buffer": 0, "byteLength": 96}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
      {"bufferView": 0, "byteOffset": 48, "componentType": 5125, "count": 12, "type": "SCALAR"}]})");
  std::string bytes;
  for (const auto& at : tetrahedron_vertices)
    for (const int value : at) bytes += bytes_of(static_cast<float>(value));
  for (const auto& face : tetrahedron_faces)
    for (const int corner : face) bytes += bytes_of(corner);
  std::ofstream(file.folder / "a.bin", std::ios::binary) << bytes;
  check_bounds(file.read(), {-3000, -3000, 1000}, {1000, 0, 3000});
  CHECK(file.read().volume() == Approx(3e9));
  check_bounds(file.read({.unit = 1, .y_is_up = false}), {-3, 1, 0}, {1, 3, 3});

  bytes[92] = 9;
  std::ofstream(file.folder / "a.bin", std::ios::binary) << bytes;
  CHECK(file.refusal().find("out-of-range") != std::string::npos);
}

TEST_CASE("COLLADA states its unit and up axis") {
  const auto collada = [](const char* up) {
    return join(
        {R"(<?xml version="1.0"?><COLLADA version="1.4.1"><asset><unit meter="0.0254"/><up_axis>)",
         up, R"(</up_axis></asset><library_geometries><geometry id="g"><mesh>
      <source id="s"><float_array id="f" count="12">0 0 0 1 0 0 0 2 0 0 0 3</float_array>
      <technique_common><accessor source="#f" count="4" stride="3"><param name="X" type="float"/>
      <param name="Y" type="float"/><param name="Z" type="float"/></accessor></technique_common>
      </source><vertices id="v"><input semantic="POSITION" source="#s"/></vertices>
      <triangles count="4"><input semantic="VERTEX" source="#v" offset="0"/>
      <p>0 2 1 0 1 3 0 3 2 1 2 3</p></triangles></mesh></geometry></library_geometries>
      <library_visual_scenes><visual_scene id="w"><node><translate>1 0 0</translate>
      <instance_geometry url="#g"/></node></visual_scene></library_visual_scenes>
      <scene><instance_visual_scene url="#w"/></scene></COLLADA>)"});
  };
  check_bounds(MeshFile("a.dae", collada("Z_UP")).read(), {25.4, 0, 0}, {50.8, 50.8, 76.2});
  check_bounds(MeshFile("a.dae", collada("Y_UP")).read(), {25.4, -76.2, 0}, {50.8, 0, 50.8});
  check_bounds(MeshFile("a.dae", collada("Z_UP")).read({.unit = 1, .y_is_up = false}), {1, 0, 0},
               {2, 2, 3});
}

TEST_CASE("FBX states its unit and axes") {
  const auto fbx = [](int up, int front, int front_sign) {
    const auto setting = [](const char* name, const char* type, int value) {
      return join({"P: \"", name, "\", \"", type, "\", \"\", \"\",", value, "\n"});
    };
    return join({"; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\n",
                 "GlobalSettings: {\nProperties70: {\n", setting("UpAxis", "int", up),
                 setting("FrontAxis", "int", front), setting("FrontAxisSign", "int", front_sign),
                 setting("CoordAxis", "int", 0), setting("UnitScaleFactor", "double", 100), R"(}
      }
      Objects: {
        Geometry: 1, "Geometry::", "Mesh" {
          Vertices: *12 { a: 0,0,0,1,0,0,0,2,0,0,0,3 }
          PolygonVertexIndex: *12 { a: 0,2,-2,0,1,-4,0,3,-3,1,2,-4 }
        }
        Model: 2, "Model::a", "Mesh" { Version: 232 }
      }
      Connections: {
        C: "OO",2,0
        C: "OO",1,2
      }
    )"});
  };
  check_bounds(MeshFile("a.fbx", fbx(2, 1, -1)).read(), {0, 0, 0}, {1000, 2000, 3000});
  check_bounds(MeshFile("a.fbx", fbx(1, 2, 1)).read(), {0, -3000, 0}, {1000, 0, 2000});
}

TEST_CASE("3MF states its unit, and places its items") {
  std::string model = R"(<?xml version="1.0"?><model xml:lang="en" unit = 'centimeter'><resources>
                         <object id="1" type="model"><mesh><vertices>)";
  for (const auto& at : tetrahedron_vertices)
    model += join({"<vertex x='", at[0], "' y='", at[1], "' z='", at[2], "'/>"});
  model += "</vertices><triangles>";
  for (const auto& face : tetrahedron_faces)
    model += join({"<triangle v1='", face[0], "' v2='", face[1], "' v3='", face[2], "'/>"});
  model += R"(</triangles></mesh></object></resources><build><item objectid="1"/>
              <item objectid="1" transform="1 0 0 0 1 0 0 0 1 5 0 0"/></build></model>)";
  const std::string links = R"(<Relationships><Relationship Target="/3D/3dmodel.model" Id="a"
      Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/></Relationships>)";
  const MeshFile file("a.3mf");
  zipFile zip = zipOpen(file.path.string().c_str(), APPEND_STATUS_CREATE);
  for (const auto& [name, text] :
       {std::pair("_rels/.rels", links), std::pair("3D/3dmodel.model", model)}) {
    zipOpenNewFileInZip(zip, name, nullptr, nullptr, 0, nullptr, 0, nullptr, Z_DEFLATED, 1);
    zipWriteInFileInZip(zip, text.data(), static_cast<unsigned>(text.size()));
  }
  zipClose(zip, nullptr);
  check_bounds(file.read(), {0, 0, 0}, {60, 20, 30});
  CHECK(file.read().volume() == Approx(2000));
}

TEST_CASE("3DS has z up already") {
  const MeshFile source("a.off", off + "3 1 2 3\n"), file("a.3ds");
  Assimp::Importer importer;
  Assimp::Exporter().Export(importer.ReadFile(source.path.string(), 0), "3ds", file.path.string());
  check_bounds(file.read(), {0, 0, 0}, {1, 2, 3});
}

}  // namespace assimp_test

#endif
