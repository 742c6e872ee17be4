#pragma once
// Regions and meshes that tests and benchmarks share.

#include <tropism/geometry/mesh.hpp>
#include <tropism/geometry/region.hpp>

namespace places {

namespace tp = tropism;

/// A regular polygon, whose radius swings by `wave` seven times on the way round.
inline std::vector<tp::Vec2> ring(const tp::Vec2& centre, double radius, int sides,
                                  double wave = 0) {
  std::vector<tp::Vec2> points;
  for (int i = 0; i < sides; ++i) {
    const double angle = 2 * tp::pi * i / sides;
    points.emplace_back(centre +
                        tp::rotated(tp::Vec2(radius + wave * tp::sine(7 * angle), 0), angle));
  }
  return points;
}

inline std::vector<tp::Vec2> rectangle(double left, double bottom, double right, double top) {
  return {{left, bottom}, {right, bottom}, {right, top}, {left, top}};
}

/// The arrays of a mesh, which may be added to.
struct Soup {
  std::vector<tp::Vec3> vertices;
  std::vector<tp::Mesh::Triangle> triangles;

  tp::Mesh mesh() const { return {vertices, triangles}; }

  /// Twelve triangles that share no vertices.
  Soup& box(const tp::Vec3& low, const tp::Vec3& high, bool faces_in = false) {
    for (int axis = 0; axis < 3; ++axis)
      for (const bool is_high : {false, true}) {
        const int u = 1 << (axis + (is_high != faces_in ? 1 : 2)) % 3, v = 7 - u - (1 << axis);
        for (const int corner : {0, u, u | v, 0, u | v, v}) {
          const int bits = corner | (is_high ? 1 << axis : 0);
          vertices.emplace_back((bits & 1 ? high : low)[0], (bits & 2 ? high : low)[1],
                                (bits & 4 ? high : low)[2]);
          const auto count = static_cast<std::uint32_t>(vertices.size());
          if (count % 3 == 0) triangles.push_back({count - 3, count - 2, count - 1});
        }
      }
    return *this;
  }
};

/// About z, with radii 3 and 1, and 2 * `around` * `across` triangles.
inline Soup torus(std::uint32_t around, std::uint32_t across) {
  Soup soup;
  const auto index = [=](std::uint32_t i, std::uint32_t j) {
    return i % around * across + j % across;
  };
  for (std::uint32_t i = 0; i < around; ++i)
    for (std::uint32_t j = 0; j < across; ++j) {
      const double tube = 2 * tp::pi * j / across;
      soup.vertices.push_back(
          tp::rotated(tp::Vec3(3 + tp::cosine(tube), 0, tp::sine(tube)), 2 * tp::pi * i / around));
      soup.triangles.push_back({index(i, j), index(i + 1, j), index(i + 1, j + 1)});
      soup.triangles.push_back({index(i, j), index(i + 1, j + 1), index(i, j + 1)});
    }
  return soup;
}

}  // namespace places
