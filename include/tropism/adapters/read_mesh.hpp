#pragma once
// A Mesh from a file. Link tropism::meshes.
// Needs: libassimp-dev libminizip-dev

#include <tropism/adapters/detail/linkage.hpp>
#include <tropism/adapters/mesh_settings.hpp>
#include <tropism/geometry/mesh.hpp>
#include <tropism/io/file_path.hpp>

#if !defined(TROPISM_LINKS_MESHES)
#include <tropism/adapters/detail/meshes/assimp_formats.hpp>
#include <tropism/adapters/detail/meshes/streamed.hpp>
#endif

namespace tropism {

/// OBJ, STL, PLY, glTF, 3MF, COLLADA, FBX, 3DS or OFF, by its extension. All its bodies become one
/// welded mesh with z up, in millimetres if the file states a unit. A bad file throws
/// "NAME: line N: cause".
Mesh read_mesh(const FilePath& path, const MeshSettings& settings = {});

#if !defined(TROPISM_LINKS_MESHES)

TROPISM_ADAPTER_BODY Mesh read_mesh(const FilePath& path, const MeshSettings& settings) {
  settings.validate();
  const detail::FileRemarks remarks{path.string(), settings.note};
  const std::string ending =
      detail::in_lower_case(std::filesystem::path(path.string()).extension().string());
  detail::MeshStream stream(remarks, settings.max_bytes);
  detail::MeshDraft draft(remarks, settings);
  if (!detail::read_streamed_mesh(ending, stream, draft))
    detail::read_with_assimp(ending, stream, draft);
  return draft.finish();
}

#endif

}  // namespace tropism
