#pragma once
// The formats of scans and surveys. Assimp would round their coordinates to floats, take several
// times the mesh's memory, or make up the end of a file that was cut short.

#include <tropism/adapters/detail/meshes/obj_reader.hpp>
#include <tropism/adapters/detail/meshes/ply_reader.hpp>
#include <tropism/adapters/detail/meshes/stl_reader.hpp>

namespace tropism::detail {

/// Returns whether `ending` is one of them.
inline bool read_streamed_mesh(std::string_view ending, MeshStream& stream, MeshDraft& draft) {
  if (ending == ".obj") {
    ObjReader(stream, draft).read();
  } else if (ending == ".stl") {
    StlReader(stream, draft).read();
  } else if (ending == ".ply") {
    PlyReader(stream, draft).read();
  } else {
    return false;
  }
  return true;
}

}  // namespace tropism::detail
