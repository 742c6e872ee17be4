#pragma once
// One edge in 2D or one triangle in 3D. Whether it is touched or crossed is decided exactly, so
// nothing slips between two that share corners.

#include <algorithm>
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

template <int Dim>
Vec<Dim> nearest_in(const Box<Dim>& box, const std::type_identity_t<Vec<Dim>>& point) {
  return point.cwiseMax(box.low).cwiseMin(box.high);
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

/// Where a way that crosses an edge's line does so, as a share of its length. It is nothing if the
/// two are so nearly parallel that the share could be wrong in its 36th binary place.
TROPISM_INLINE std::optional<double> share_to_line(const Facet<2>& edge, const Segment2& way) {
  const Vec2 span = edge[1] - edge[0], across = way.b - way.a;
  const double turn = cross(across, span);
  if (!(turn * turn > 0x1p-24 * squared_length(span) * squared_length(across))) return {};
  return cross(edge[0] - way.a, span) / turn;
}

TROPISM_NOINLINE inline std::optional<Vec2> first_shared_exactly(const Facet<2>& edge,
                                                                 const Segment2& way) {
  const Intersection<2> hit = ExactIntersection().segments(way, {edge[0], edge[1]});
  return hit ? std::optional(hit.point) : std::nullopt;
}

/// The first point that `way` shares with it, if any.
inline std::optional<Vec2> first_shared(const Facet<2>& edge, const Segment2& way) {
  const int ends = side(way.a, way.b, edge[0]) * side(way.a, way.b, edge[1]);
  if (ends > 0) return {};
  if (ends < 0) {
    const int sides = side(edge[0], edge[1], way.a) * side(edge[0], edge[1], way.b);
    if (sides > 0) return {};
    if (const auto share = share_to_line(edge, way); share && sides < 0)
      return nearest_in(box_of(edge), way.a + (way.b - way.a) * std::clamp(*share, 0.0, 1.0));
  }
  return first_shared_exactly(edge, way);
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
  return nearest_in(box_of(triangle), way.a + (way.b - way.a) * (from / (from - to)));
}

}  // namespace tropism::detail
