#pragma once

#include <tropism/io/detail/solids/union_field.hpp>

namespace tropism::detail::solids {

/// The sum of squared distances to some tangent planes of the true surface, each in units of its
/// slack (Garland and Heckbert, 1997). Its argument is an offset from the vertex that has it.
struct Quadric {
  Vec3 squares, products;  ///< xx, yy and zz; yz, zx and xy
  Vec3 slope;              ///< half the gradient at the vertex
  double error, planes;

  static Quadric of(const Probe& probe, double slack) {
    const Vec3 n = probe.normal / slack;
    const double height = probe.value / slack;
    return {
        n.cwiseProduct(n), {n[1] * n[2], n[2] * n[0], n[0] * n[1]}, n * height, height * height, 1};
  }

  TROPISM_INLINE Vec3 times(const Vec3& v) const {
    return {squares[0] * v[0] + products[2] * v[1] + products[1] * v[2],
            squares[1] * v[1] + products[0] * v[2] + products[2] * v[0],
            squares[2] * v[2] + products[1] * v[0] + products[0] * v[1]};
  }

  TROPISM_INLINE double at(const Vec3& offset) const {
    return error + dot(times(offset) + slope * 2, offset);
  }

  /// The same planes, for a vertex that has moved by `offset`.
  Quadric moved(const Vec3& offset) const {
    return {squares, products, slope + times(offset), at(offset), planes};
  }

  Quadric operator+(const Quadric& other) const {
    return {squares + other.squares, products + other.products, slope + other.slope,
            error + other.error, planes + other.planes};
  }

  /// Towards its least. The more `damping`, the less it goes in directions that gain little.
  Vec3 descent(double damping) const {
    const Vec3 d = squares + Vec3::Constant(damping * (squares[0] + squares[1] + squares[2]));
    const Vec3 x(d[0], products[2], products[1]), y(products[2], d[1], products[0]),
        z(products[1], products[0], d[2]);
    const double volume = dot(x, cross(y, z));
    if (!(volume > 0)) return Vec3::Zero();
    return Vec3(dot(cross(y, z), slope), dot(cross(z, x), slope), dot(cross(x, y), slope)) /
           -volume;
  }
};

/// A piece of the surface. A vertex that is not free may have triangles elsewhere.
struct Patch {
  struct Vertex {
    Probe probe;
    Quadric quadric;
    bool is_free;
  };

  /// A vertex on the border of a block, named by the lattice edge that it lies on.
  struct Seam {
    std::array<std::int32_t, 4> edge;
    Index vertex;
  };

  std::vector<Vertex> vertices;
  std::vector<Mesh::Triangle> triangles;
  std::vector<Seam> seams;
  /// Cells that seemed simple, but whose finer neighbours made a triangle in them stray.
  std::vector<Cell> faults;
};

struct Skin {
  std::vector<Vec3> vertices;
  std::vector<Mesh::Triangle> triangles;
};

}  // namespace tropism::detail::solids
