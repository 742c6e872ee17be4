#pragma once
// The formats that Assimp parses, and the unit and up axis of each.

#include <assimp/config.h>

#include <assimp/Importer.hpp>
#include <tropism/adapters/detail/meshes/assimp_log.hpp>
#include <tropism/adapters/detail/meshes/assimp_scene.hpp>
#include <tropism/adapters/detail/meshes/stream.hpp>
#include <tropism/adapters/detail/meshes/unit_of_3mf.hpp>

namespace tropism::detail {

/// Assimp makes room for whatever the header promises.
inline void check_counts_of_off(MeshStream& stream, const MeshDraft& draft) {
  for (std::string_view line; stream.next_line(line);) {
    TextCursor cursor{line.substr(0, line.find('#'))};
    cursor.skip("off");
    const std::optional<std::int64_t> vertices = cursor.trim().natural(),
                                      faces = cursor.trim().natural();
    if (!faces) continue;
    draft.expect(static_cast<std::uint64_t>(*vertices), static_cast<std::uint64_t>(*faces));
    if (stream.drain() < 5 * static_cast<std::uint64_t>(*vertices + *faces))
      stream.refuse({"the file is too short for ", *vertices, " vertices and ", *faces, " faces"});
    return;
  }
}

inline const aiScene& parse_with_assimp(Assimp::Importer& importer, const MeshDraft& draft) {
  const FileRemarks& remarks = draft.remarks;
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_IGNORE_UP_DIRECTION,
                           draft.settings.y_is_up.has_value());
  AssimpComplaints complaints;
  const aiScene* const scene = [&] {
    const AssimpListener listener(complaints);
    return importer.ReadFile(remarks.name, 0);
  }();
  if (scene == nullptr || scene->mRootNode == nullptr) remarks.refuse({importer.GetErrorString()});
  if (!complaints.damage.empty()) remarks.refuse({complaints.damage});
  if (!complaints.loss.empty()) remarks.note_loss({"Assimp says \"", complaints.loss, "\""});
  if (!complaints.other.empty()) remarks.note({"Assimp says \"", complaints.other, "\""});
  return *scene;
}

inline void read_with_assimp(std::string_view ending, MeshStream& stream, MeshDraft& draft) {
  const bool is_gltf = ending == ".gltf" || ending == ".glb";
  draft.has_floats = true;
  draft.states_y_up = is_gltf || ending == ".dae" || ending == ".fbx";
  if (!draft.states_y_up && ending != ".3mf" && ending != ".3ds" && ending != ".off")
    draft.remarks.refuse(
        {"a mesh's name must end in .obj, .stl, .ply, .gltf, .glb, .3mf, .dae, "
         ".fbx, .3ds or .off"});
  if (ending == ".off") check_counts_of_off(stream, draft);
  Assimp::Importer importer;
  const aiScene& scene = parse_with_assimp(importer, draft);
  AssimpScene reader(scene, draft);
  NodePlacement root = NodePlacement().after(scene.mRootNode->mTransformation);
  if (is_gltf) {
    draft.stated_unit = 1000;
  } else if (ending == ".fbx") {
    root = reader.frame_of_fbx();
  } else if (ending == ".3mf" && draft.settings.unit == 0) {
    draft.stated_unit = unit_of_3mf(draft.remarks);
  } else if (ending == ".3ds") {  // The file has z up, and the root would turn it.
    root = {};
  } else if (ending == ".dae") {  // The root scales to metres, by a float that was a decimal.
    const double metres = length(root.rows[0]);
    draft.stated_unit = 1000 * read_real(Piece(static_cast<float>(metres)).view()).value_or(metres);
    for (Vec3& row : root.rows) row /= metres;
  }
  reader.read(root);
}

}  // namespace tropism::detail
