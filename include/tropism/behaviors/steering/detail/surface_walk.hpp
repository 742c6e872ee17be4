#pragma once
// The straightest way over a mesh. At an edge, the next triangle is unfolded into the plane of the
// last, so the way keeps its angle to the edge and its length. Only neighbours are ever entered,
// however near another sheet lies.

#include <algorithm>
#include <tropism/behaviors/detail/clearance.hpp>
#include <tropism/behaviors/steering/detail/legs.hpp>
#include <tropism/geometry/mesh.hpp>

namespace tropism::detail {

class SurfaceWalk {
 public:
  SurfaceWalk() = default;

  /// Where three or more triangles share an edge, each leads to the next.
  explicit SurfaceWalk(const Mesh& mesh) : across_(3 * mesh.triangles().size()) {
    const std::vector<std::uint32_t> firsts = first_at_each_place(mesh.vertices());
    std::vector<std::pair<std::uint64_t, std::uint32_t>> sides;  // by their ends
    sides.reserve(across_.size());
    for (std::uint32_t side = 0; side < across_.size(); ++side) {
      const auto vertex = [&](std::uint32_t k) {
        return std::uint64_t{firsts[mesh.triangles()[side / 3][(side + k) % 3]]};
      };
      const std::uint64_t a = vertex(0), b = vertex(1), c = vertex(2);
      across_[side] = side;
      if (a != b && b != c && c != a) sides.emplace_back(a < b ? a << 32 | b : b << 32 | a, side);
    }
    std::sort(sides.begin(), sides.end());
    for (std::size_t i = 1; i < sides.size(); ++i)
      if (sides[i].first == sides[i - 1].first)
        std::swap(across_[sides[i].second], across_[sides[i - 1].second]);
  }

  static Box3 bounds(const Mesh& mesh) { return mesh.bounds(); }

  /// Puts `at` on the surface, and returns its triangle: `hint`, if it is on that one.
  std::uint32_t land(const Mesh& mesh, Vec3& at, std::optional<std::uint32_t> hint,
                     double skin) const {
    if (hint && *hint < mesh.triangles().size()) {
      const auto on = nearest_on(corners_of(mesh, 3 * *hint), at, skin * skin);
      if (on && length(*on - at) <= skin) {
        at = *on;
        return *hint;
      }
    }
    const Hit<3> nearest = mesh.nearest(at);
    at = nearest.point;
    return static_cast<std::uint32_t>(nearest.index);
  }

  /// The part of `vector` that lies in a triangle.
  Vec3 along(const Mesh& mesh, std::uint32_t triangle, const Vec3& vector) const {
    const Vec3 normal = unit(normal_of(corners_of(mesh, 3 * triangle)));
    return vector - normal * dot(vector, normal);
  }

  /// Goes the length of `way`, and carries `velocity` along. An open edge is a mirror.
  void walk(const Mesh& mesh, std::uint32_t& triangle, Vec3& at, const Vec3& way, Vec3& velocity,
            const auto& pass) const {
    double rest = length(way);
    Vec3 forward = unit(way);
    std::uint32_t side = 3 * triangle;  // after the first leg, the one that it came in by
    for (int count = 0; count < most_legs; ++count) {
      const Facet<3> corners = corners_of(mesh, side);
      const Vec3 normal = normal_of(corners);
      std::optional<std::uint32_t> exit;
      double run = rest;
      for (std::uint32_t k = count == 0 ? 0 : 1; k < 3; ++k) {
        const Vec3 outward = cross(corners[(k + 1) % 3] - corners[k], normal);
        const double rate = dot(forward, outward);
        const double gap = std::fmax(dot(corners[k] - at, outward), 0.0);
        if (rate <= 0 || gap >= run * rate) continue;
        run = gap / rate;
        exit = k;
      }
      at += forward * run;
      if (!exit) return;

      const Vec3 &a = corners[*exit], &b = corners[(*exit + 1) % 3];
      at = nearest_between<3>(a, b, at);
      pass(at);
      rest -= run;
      side = beyond(mesh, side / 3 * 3 + (side + *exit) % 3, at);
      triangle = side / 3;

      const Facet<3> next = corners_of(mesh, side);
      const Vec3 edge = unit(b - a), outward = cross(edge, normal);
      const Vec3 next_edge = unit(next[1] - next[0]),
                 inward = unit(cross(normal_of(next), next_edge));
      const auto unfolded = [&](const Vec3& vector) -> Vec3 {
        const double with = dot(vector, edge);
        return next_edge * (dot(edge, next_edge) < 0 ? -with : with) +
               inward * std::copysign(length(vector - edge * with), dot(vector, outward));
      };
      forward = unfolded(forward);
      velocity = unfolded(velocity);
    }
  }

 private:
  /// A side is three times its triangle, plus the corner that it starts at, which comes first here.
  static Facet<3> corners_of(const Mesh& mesh, std::uint32_t side) {
    const Mesh::Triangle& own = mesh.triangles()[side / 3];
    const std::vector<Vec3>& points = mesh.vertices();
    return {points[own[side % 3]], points[own[(side + 1) % 3]], points[own[(side + 2) % 3]]};
  }

  /// The side by which a way that leaves by `exit`, at `point`, enters the next triangle. It steps
  /// over any that are too thin to have a direction.
  std::uint32_t beyond(const Mesh& mesh, std::uint32_t exit, const Vec3& point) const {
    std::uint32_t side = across_[exit];
    for (int count = 0; count < 100; ++count) {
      const auto [a, b, c] = corners_of(mesh, side);
      const double size2 = squared_length(b - a) + squared_length(c - a);
      if (squared_length(cross(b - a, c - a)) > 1e-18 * size2 * size2) return side;
      // Its longest side faces the other two.
      const double second = squared_length(c - b), third = squared_length(a - c);
      const bool leaves_by_second =
          squared_length(b - a) < std::fmax(second, third)
              ? second > third
              : squared_length(nearest_between<3>(b, c, point) - point) <
                    squared_length(nearest_between<3>(c, a, point) - point);
      side = across_[side / 3 * 3 + (side + (leaves_by_second ? 1 : 2)) % 3];
    }
    return exit;
  }

  std::vector<std::uint32_t> across_;  ///< for each side, its neighbour's, or else itself
};

}  // namespace tropism::detail
