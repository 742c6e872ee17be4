#pragma once
// Brute-force judges of a solid, which tests and benchmarks share.

#include <algorithm>
#include <tropism/geometry/mesh.hpp>
#include <vector>

namespace solids {

namespace tp = tropism;

inline double distance_to(const tp::Segment3& line, const tp::Vec3& point) {
  const tp::Vec3 span = line.b - line.a;
  const double size2 = tp::squared_length(span);
  const double share = size2 == 0 ? 0 : std::clamp(tp::dot(point - line.a, span) / size2, 0.0, 1.0);
  return tp::length(line.a + span * share - point);
}

/// The greatest distance from the struts' surface, in radii, over a grid of points on each
/// triangle.
inline double worst_error(const tp::Mesh& mesh, const std::vector<tp::Segment3>& lines,
                          double radius, int steps = 5) {
  double worst = 0;
  std::vector<tp::Segment3> around, nearby;
  tp::Sphere<3> covered{tp::Vec3::Zero(), -1};
  const auto select = [&](const auto& from, const tp::Sphere<3>& ball, auto& to) {
    to.clear();
    for (const tp::Segment3& line : from)
      if (distance_to(line, ball.centre) <= ball.radius + 2 * radius) to.push_back(line);
  };
  for (const auto& [i, j, k] : mesh.triangles()) {
    const tp::Vec3 a = mesh.vertices()[i], u = mesh.vertices()[j] - a, v = mesh.vertices()[k] - a;
    const double size = std::max(tp::length(u), tp::length(v));
    if (tp::length(a - covered.centre) + size > covered.radius)
      select(lines, covered = {a, size + 16 * radius}, around);
    select(around, {a, size}, nearby);
    for (int s = 0; s <= steps; ++s)
      for (int t = 0; s + t <= steps; ++t) {
        const tp::Vec3 point = a + (u * s + v * t) / steps;
        double least = 2 * radius;
        for (const tp::Segment3& line : nearby) least = std::min(least, distance_to(line, point));
        worst = std::max(worst, std::abs(least / radius - 1));
      }
  }
  return worst;
}

}  // namespace solids
