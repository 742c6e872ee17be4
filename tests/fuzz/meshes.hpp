#pragma once
// What must hold for any bytes given to the OBJ, STL and PLY parsers: they are refused in one line,
// or else the mesh is within its limit, and every triangle has three vertices.

#include <stdexcept>
#include <tropism/adapters/detail/meshes/streamed.hpp>

namespace fuzz_meshes {

inline void expect(bool condition, const char* what) {
  if (!condition) throw std::logic_error(what);
}

inline void expect_plain(std::string_view message) {
  expect(!message.empty() && message.size() < 1000, "a message is empty or too long");
  for (const char c : message) expect(c >= ' ' && c <= '~', "a message is not plain text");
}

/// Returns whether `bytes` were a mesh in any of the formats.
inline bool check(std::string_view bytes) {
  const tropism::MeshSettings settings{.max_triangles = 500, .note = expect_plain};
  const tropism::detail::FileRemarks remarks{"mesh", settings.note};
  bool is_mesh = false;
  for (const char* ending : {".obj", ".stl", ".ply"}) {
    try {
      tropism::detail::MeshStream stream(remarks, bytes);
      tropism::detail::MeshDraft draft(remarks, settings);
      tropism::detail::read_streamed_mesh(ending, stream, draft);
      const tropism::Mesh mesh = draft.finish();
      expect(mesh.triangles().size() <= settings.max_triangles, "the limit was passed");
      for (const auto& [a, b, c] : mesh.triangles())
        expect(a != b && b != c && c != a, "a triangle has collapsed");
      is_mesh = true;
    } catch (const tropism::Error& error) {
      expect_plain(error.what());
    }
  }
  return is_mesh;
}

}  // namespace fuzz_meshes
