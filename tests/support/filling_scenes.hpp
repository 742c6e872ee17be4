#pragma once
// Places for the tests and benchmarks of packing, scattering and colonisation.

#include <tropism/geometry/mesh.hpp>
#include <tropism/geometry/region.hpp>

namespace filling_scenes {

namespace tp = tropism;

inline std::vector<tp::Vec2> circle(const tp::Vec2& centre, double radius, int sides = 96) {
  std::vector<tp::Vec2> points;
  points.reserve(static_cast<std::size_t>(sides));
  for (int i = 0; i < sides; ++i)
    points.push_back(centre + tp::rotated(tp::Vec2(radius, 0), 2 * tp::pi * i / sides));
  return points;
}

inline std::vector<tp::Vec2> rectangle(double left, double bottom, double right, double top) {
  return {{left, bottom}, {right, bottom}, {right, top}, {left, top}};
}

/// A square with a round hole.
inline tp::Region plate(double side) {
  return tp::Region({rectangle(0, 0, side, side), circle({0.6 * side, 0.55 * side}, side / 6)});
}

/// A torus about the z axis. With fewer than 48 `slices`, it is an open part of one.
inline tp::Mesh ring(double major, double minor, std::uint32_t slices = 48) {
  constexpr std::uint32_t along = 48, round = 16;
  std::vector<tp::Vec3> vertices;
  std::vector<tp::Mesh::Triangle> triangles;
  const auto at = [](std::uint32_t i, std::uint32_t j) { return i % along * round + j % round; };
  for (std::uint32_t i = 0; i < along; ++i) {
    for (std::uint32_t j = 0; j < round; ++j) {
      const tp::Vec2 section = tp::rotated(tp::Vec2(minor, 0), 2 * tp::pi * j / round);
      vertices.push_back(
          tp::rotated(tp::Vec3(major + section[0], 0, section[1]), 2 * tp::pi * i / along));
      if (i >= slices) continue;
      triangles.push_back({at(i, j), at(i + 1, j), at(i + 1, j + 1)});
      triangles.push_back({at(i, j), at(i + 1, j + 1), at(i, j + 1)});
    }
  }
  return {vertices, triangles};
}

inline tp::Mesh boxes(const std::vector<tp::Box3>& bodies) {
  std::vector<tp::Vec3> vertices;
  std::vector<tp::Mesh::Triangle> triangles;
  constexpr std::uint32_t faces[][4] = {{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4},
                                        {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}};
  for (const auto& [low, high] : bodies) {
    const auto first = static_cast<std::uint32_t>(vertices.size());
    for (int i = 0; i < 8; ++i)
      vertices.emplace_back((i & 1 ? high : low)[0], (i & 2 ? high : low)[1],
                            (i & 4 ? high : low)[2]);
    for (const auto& [a, b, c, d] : faces) {
      triangles.push_back({first + a, first + b, first + c});
      triangles.push_back({first + a, first + c, first + d});
    }
  }
  return {vertices, triangles};
}

}  // namespace filling_scenes
