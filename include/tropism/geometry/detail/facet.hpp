#pragma once
// One edge in 2D or one triangle in 3D. Whether it is touched or crossed is decided exactly, so
// nothing slips between two that share corners.

#include <array>
#include <optional>
#include <tropism/geometry/detail/exact_volume.hpp>
#include <tropism/geometry/exact_intersection.hpp>

namespace tropism::detail {

template <int Dim>
using Facet = std::array<Vec<Dim>, std::size_t{Dim}>;

template <int Dim, std::size_t Count>
TROPISM_INLINE Box<Dim> box_of(const std::array<Vec<Dim>, Count>& corners) {
  Box<Dim> box{corners[0], corners[0]};
  TROPISM_UNROLL
  for (std::size_t i = 1; i < Count; ++i) {
    box.low = box.low.cwiseMin(corners[i]);
    box.high = box.high.cwiseMax(corners[i]);
  }
  return box;
}

/// Outwards, if its loop or its corners run counter-clockwise. It is as long as the edge, or twice
/// the triangle's area.
inline Vec2 normal_of(const Facet<2>& edge) {
  return {edge[1][1] - edge[0][1], edge[0][0] - edge[1][0]};
}
inline Vec3 normal_of(const Facet<3>& triangle) {
  return cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
}

/// The same bits whichever end comes first, so triangles that share the edge tie exactly.
template <int Dim>
TROPISM_INLINE Vec<Dim> nearest_between(const Vec<Dim>& a, const Vec<Dim>& b,
                                        const Vec<Dim>& point) {
  const Vec<Dim> span = b - a;
  const double past_a = dot(point - a, span), before_b = dot(b - point, span);
  if (past_a <= 0) return a;
  if (before_b <= 0) return b;
  if (past_a == before_b) return (a + b) * 0.5;
  const double whole = past_a + before_b;
  return past_a < before_b ? Vec<Dim>(a + span * (past_a / whole))
                           : Vec<Dim>(b - span * (before_b / whole));
}

/// Nothing, if it is sure to be farther than the root of `reach2`.
inline std::optional<Vec2> nearest_on(const Facet<2>& edge, const Vec2& point, double /*reach2*/) {
  return nearest_between<2>(edge[0], edge[1], point);
}

/// Nothing too for a triangle so thin that it has no sure normal. Its neighbours stand in for it.
inline std::optional<Vec3> nearest_on(const Facet<3>& triangle, const Vec3& point, double reach2) {
  const Vec3 sides[] = {triangle[1] - triangle[0], triangle[2] - triangle[1],
                        triangle[0] - triangle[2]};
  const Vec3 normal = cross(sides[2], sides[0]);
  const double size2 = squared_length(normal);
  if (size2 <= 1e-20 * squared_length(sides[0]) * squared_length(sides[2])) return {};
  const double height = dot(point - triangle[0], normal) / size2;
  if (height * height * size2 * (1 - 0x1p-16) > reach2) return {};
  Vec3 best = point - normal * height;
  double least = infinity;
  for (std::size_t i = 0; i < 3; ++i) {
    if (dot(cross(sides[i], point - triangle[i]), normal) > 0) continue;
    const Vec3 on_side = nearest_between<3>(triangle[i], triangle[(i + 1) % 3], point);
    if (const double size = squared_length(on_side - point); size < least) {
      least = size;
      best = on_side;
    }
  }
  return best;
}

/// The first point that `way` shares with it, if any.
inline std::optional<Vec2> first_shared(const Facet<2>& edge, const Segment2& way) {
  const Intersection<2> hit = ExactIntersection().segments(way, {edge[0], edge[1]});
  return hit ? std::optional(hit.point) : std::nullopt;
}

inline Vec2 without_axis(const Vec3& point, int axis) {
  return {point[(axis + 1) % 3], point[(axis + 2) % 3]};
}

/// first_shared(), for a way in the triangle's plane.
TROPISM_NOINLINE inline std::optional<Vec3> first_shared_in_plane(const Facet<3>& triangle,
                                                                  const Segment3& way) {
  const Vec3 normal = normal_of(triangle).cwiseAbs();
  const int axis = normal[0] > normal[1] && normal[0] > normal[2] ? 0
                   : normal[1] > normal[2]                        ? 1
                                                                  : 2;
  const auto flat = [&](std::size_t corner) { return without_axis(triangle[corner % 3], axis); };
  const Segment2 flat_way{without_axis(way.a, axis), without_axis(way.b, axis)};
  const int turn = side(flat(0), flat(1), flat(2));
  if (turn == 0) return {};
  bool starts_inside = true;
  double least = infinity;
  for (std::size_t i = 0; i < 3; ++i) {
    starts_inside = starts_inside && side(flat(i), flat(i + 1), flat_way.a) != -turn;
    if (const auto point = first_shared(Facet<2>{flat(i), flat(i + 1)}, flat_way))
      least = std::fmin(least, length(*point - flat_way.a));
  }
  if (starts_inside) return way.a;
  if (least == infinity) return {};
  return way.a + (way.b - way.a) * (least / length(flat_way.b - flat_way.a));
}

inline std::optional<Vec3> first_shared(const Facet<3>& triangle, const Segment3& way) {
  const auto& [a, b, c] = triangle;
  bool left = false, right = false;
  for (std::size_t i = 0; i < 3; ++i) {
    const double turn = signed_volume(way.a, triangle[i], triangle[(i + 1) % 3], way.b);
    left |= turn > 0;
    right |= turn < 0;
    if (left && right) return {};
  }
  const double from = signed_volume<36>(a, b, c, way.a), to = signed_volume<36>(a, b, c, way.b);
  if ((from > 0 && to > 0) || (from < 0 && to < 0)) return {};
  if (from == 0 && to == 0) return first_shared_in_plane(triangle, way);
  if (to == 0) return way.b;
  const Box3 box = box_of(triangle);
  const Vec3 point = way.a + (way.b - way.a) * (from / (from - to));
  return point.cwiseMax(box.low).cwiseMin(box.high);
}

/// For a ray along +x from a point that is not on it: 1 if the ray leaves through it, -1 if it
/// enters, and 0 if it misses. A ray through a corner counts as passing just above it.
inline int exits_through(const Facet<2>& edge, const Vec2& point) {
  const int rise = int{edge[1][1] > point[1]} - int{edge[0][1] > point[1]};
  return rise != 0 && side(edge[0], edge[1], point) == rise ? rise : 0;
}

/// A ray through a side or a corner counts as moved a little along y, and far less along z.
inline int exits_through(const Facet<3>& triangle, const Vec3& point) {
  const auto turn_of = [&](std::size_t from, std::size_t to) {
    const Vec2 a = without_axis(triangle[from], 0), b = without_axis(triangle[to], 0);
    if (const int turn = side(a, b, without_axis(point, 0)); turn != 0) return turn;
    return a[1] != b[1] ? (a[1] > b[1] ? 1 : -1) : int{b[0] > a[0]} - int{b[0] < a[0]};
  };
  const int turn = turn_of(0, 1);
  if (turn_of(1, 2) != turn || turn_of(2, 0) != turn) return 0;
  return signed_volume(triangle[0], triangle[1], triangle[2], point) * turn < 0 ? turn : 0;
}

}  // namespace tropism::detail
