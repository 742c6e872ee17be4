#pragma once
// From Assimp's tree of nodes to one list of faces, placed in double precision.

#include <assimp/scene.h>

#include <tropism/adapters/detail/meshes/draft.hpp>

namespace tropism::detail {

/// An affine map, as the top three rows of its matrix.
struct NodePlacement {
  Vec3 rows[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  Vec3 shift = Vec3::Zero();

  Vec3 turned(const Vec3& v) const { return {dot(rows[0], v), dot(rows[1], v), dot(rows[2], v)}; }
  bool mirrors() const { return dot(rows[0], cross(rows[1], rows[2])) < 0; }

  NodePlacement after(const aiMatrix4x4& inner) const {
    const auto column = [&](unsigned i) { return turned({inner[0][i], inner[1][i], inner[2][i]}); };
    NodePlacement both;
    for (int i = 0; i < 3; ++i)
      for (int row = 0; row < 3; ++row) both.rows[row][i] = column(static_cast<unsigned>(i))[row];
    both.shift = column(3) + shift;
    return both;
  }
};

class AssimpScene {
 public:
  AssimpScene(const aiScene& scene, MeshDraft& draft) : scene_(scene), draft_(draft) {}

  /// Whether Assimp puts FBX's axes and unit in the root depends on its version, so they are taken
  /// from the file's settings.
  NodePlacement frame_of_fbx() {
    NodePlacement frame;
    if (scene_.mMetaData == nullptr) return frame;
    const aiMetadata& data = *scene_.mMetaData;
    float single = 1;
    double centimetres = 1;
    if (data.Get("UnitScaleFactor", single)) centimetres = single;
    data.Get("UnitScaleFactor", centimetres);
    draft_.stated_unit = 10 * centimetres;
    if (draft_.settings.y_is_up) return frame;
    int row = 0;
    for (const std::string name : {"CoordAxis", "UpAxis", "FrontAxis"}) {
      std::int32_t axis = row, sign = 1;
      data.Get(name, axis);
      data.Get(name + "Sign", sign);
      frame.rows[row] = Vec3::Zero();
      if (axis >= 0 && axis < 3) frame.rows[row][axis] = sign < 0 ? -1 : 1;
      ++row;
    }
    if (dot(frame.rows[0], cross(frame.rows[1], frame.rows[2])) == 0)
      draft_.remarks.refuse({"its axes are not at right angles; set `y_is_up`"});
    return frame;
  }

  void read(const NodePlacement& root) {
    std::uint64_t vertices = 0, faces = 0;
    walk(*scene_.mRootNode, root, 0, [&](const aiMesh& mesh, const NodePlacement&) {
      draft_.expect(vertices += mesh.mNumVertices, faces += mesh.mNumFaces);
    });
    walk(*scene_.mRootNode, root, 0,
         [this](const aiMesh& mesh, const NodePlacement& placement) { add(mesh, placement); });
    const FileRemarks& remarks = draft_.remarks;
    if (strokes_ != 0 && strokes_ != faces)
      remarks.note_loss({"passed over points and lines: ", strokes_});
    if (is_posed_) remarks.note({"took its shape at rest, with no skin, morph or animation"});
    const double reach = (std::max)(-low_.minCoeff(), high_.maxCoeff());
    if (sizeof(ai_real) == sizeof(float) && 0x1p-24 * reach > 1e-4 * length(high_ - low_))
      remarks.note_loss(
          {"rounded coordinates that are too far from the origin for single "
           "precision (OBJ and PLY are read in double)"});
  }

 private:
  static constexpr int max_depth = 1000;

  void walk(const aiNode& node, const NodePlacement& placement, int depth,
            Callback<void(const aiMesh&, const NodePlacement&)> visit) const {
    if (depth > max_depth)
      draft_.remarks.refuse({"its nodes are past the limit on nesting, ", max_depth});
    for (unsigned i = 0; i < node.mNumMeshes; ++i) {
      if (node.mMeshes[i] >= scene_.mNumMeshes) draft_.remarks.refuse({"a node's mesh is missing"});
      visit(*scene_.mMeshes[node.mMeshes[i]], placement);
    }
    for (unsigned i = 0; i < node.mNumChildren; ++i)
      walk(*node.mChildren[i], placement.after(node.mChildren[i]->mTransformation), depth + 1,
           visit);
  }

  void add(const aiMesh& mesh, const NodePlacement& placement) {
    if (!mesh.HasPositions() || !mesh.HasFaces()) return;
    is_posed_ |= mesh.HasBones() || mesh.mNumAnimMeshes != 0 || scene_.HasAnimations();
    std::vector<std::uint32_t> vertices, corners;
    for (unsigned i = 0; i < mesh.mNumVertices; ++i) {
      const Vec3 own(mesh.mVertices[i].x, mesh.mVertices[i].y, mesh.mVertices[i].z);
      const Vec3 place = placement.turned(own) + placement.shift;
      if (!place.allFinite()) draft_.remarks.refuse({"a coordinate is not finite"});
      vertices.push_back(draft_.add_vertex(place));
      low_ = low_.cwiseMin(own), high_ = high_.cwiseMax(own);
    }
    for (unsigned i = 0; i < mesh.mNumFaces; ++i) {
      const aiFace& face = mesh.mFaces[i];
      if (face.mNumIndices < 3) {
        ++strokes_;
        continue;
      }
      corners.clear();
      for (const unsigned index : std::span(face.mIndices, face.mNumIndices)) {
        if (index >= vertices.size())
          draft_.remarks.refuse(
              {"a face uses vertex ", index, ", but there are only ", vertices.size()});
        corners.push_back(vertices[index]);
      }
      if (placement.mirrors()) std::reverse(corners.begin(), corners.end());
      draft_.add_face(corners, 0);
    }
  }

  const aiScene& scene_;
  MeshDraft& draft_;
  Vec3 low_ = Vec3::Constant(infinity), high_ = -low_;  ///< of the coordinates as stored
  std::uint64_t strokes_ = 0;
  bool is_posed_ = false;
};

}  // namespace tropism::detail
