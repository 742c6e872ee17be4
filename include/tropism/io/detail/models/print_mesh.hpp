#pragma once

#include <tropism/geometry/mesh.hpp>
#include <tropism/io/detail/files/remarks.hpp>
#include <tropism/io/detail/models/single_precision.hpp>

namespace tropism::detail {

/// A mesh's vertices as a slicer will see them: in millimetres, and rounded to floats.
class PrintMesh {
 public:
  Vec3 origin = Vec3::Zero();         ///< was taken from each vertex, if that saves detail
  std::vector<Vec3> vertices;         ///< in the mesh's order; one that no triangle uses is zero
  std::vector<std::uint32_t> firsts;  ///< for each vertex, the first at the same place

  PrintMesh(const Mesh& mesh, double scale, const FileRemarks& remarks)
      : mesh_(mesh), scale_(scale) {
    if (mesh.empty()) return;
    const Box3 box = {mesh.bounds().low * scale, mesh.bounds().high * scale};
    if (!fits_in_float(box.low) || !fits_in_float(box.high))
      remarks.refuse({"at a scale of ", scale, " the mesh is too large for 32-bit floats"});
    const bool is_far = lies_beyond(box, sizes_that_floats_reach);
    Harm harm = round_about(is_far ? round_middle(box) : origin);
    if (!is_far && (harm.collapsed != 0 || harm.is_great()) && lies_beyond(box, 2))
      harm = round_about(round_middle(box));
    if (harm.collapsed == mesh.triangles().size() || harm.is_great()) {
      remarks.note_loss({"32-bit floats would distort the mesh, as its triangles are too small ",
                         "beside its size of ", (box.high - box.low).maxCoeff(), " mm"});
    } else if (harm.collapsed != 0) {
      remarks.note({harm.collapsed, " of the triangles are too thin for 32-bit floats"});
    }
    if (!mesh.is_closed()) remarks.note({"the mesh is open, so it is no solid to print"});
  }

  /// Whether two corners are at one place. The triangles beside it meet without it.
  bool has_collapsed(const Mesh::Triangle& own) const {
    return firsts[own[0]] == firsts[own[1]] || firsts[own[1]] == firsts[own[2]] ||
           firsts[own[2]] == firsts[own[0]];
  }

  /// As long as twice its area.
  Vec3 normal(const Mesh::Triangle& own) const { return normal(vertices, own); }

 private:
  struct Harm {
    std::size_t collapsed = 0;
    double area = 0, change = 0;  ///< the summed lengths of the normals, and of their errors

    bool is_great() const { return change > 0.01 * area; }
  };

  static Vec3 normal(const std::vector<Vec3>& points, const Mesh::Triangle& own) {
    return cross(points[own[1]] - points[own[0]], points[own[2]] - points[own[0]]);
  }

  Harm round_about(const Vec3& middle) {
    origin = middle;
    vertices.assign(mesh_.vertices().size(), Vec3::Zero());
    for (const Mesh::Triangle& own : mesh_.triangles())
      for (const std::uint32_t corner : own)
        vertices[corner] = rounded_to_float(mesh_.vertices()[corner] * scale_ - origin);
    firsts = first_at_each_place(vertices);
    Harm harm;
    for (const Mesh::Triangle& own : mesh_.triangles()) {
      const Vec3 exact = normal(mesh_.vertices(), own);
      if (has_collapsed(own) && exact != Vec3::Zero()) ++harm.collapsed;
      harm.area += length(exact);
      harm.change += length(normal(own) / scale_ / scale_ - exact);
    }
    return harm;
  }

  const Mesh& mesh_;
  double scale_;
};

}  // namespace tropism::detail
