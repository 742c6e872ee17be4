#pragma once
// Where a ray first meets one shape, which is filled and includes its boundary. All is in double.
// Other folders add overloads of strike() for their shapes.

#include <optional>
#include <tropism/geometry/ray.hpp>
#include <tropism/space/detail/grid.hpp>

namespace tropism::detail {

template <Vector V>
TROPISM_INLINE Vec<V::RowsAtCompileTime> in_double(const V& v) {
  return v.template cast<double>();
}

/// A ray or a segment.
template <int Dim>
struct Course {
  Vec<Dim> origin;
  Vec<Dim> stride;  ///< not zero. Unrounded, so that a segment which ends on a face meets it.
  double reach;
  Vec<Dim> ahead = unit(stride);
  double stride_length = dot(stride, ahead);

  static Course along(const Vec<Dim>& from, const Vec<Dim>& offset) {
    if (!is_finite(from) || !is_finite(offset))
      fail({"a ray or segment must be finite, but goes from ", text_of(from), " by ",
            text_of(offset)});
    const double size = dot(offset, unit(offset));
    return {from, size == 0 ? Vec<Dim>::UnitX() : offset, size};
  }

  template <class Scalar>
  static Course of(const Segment<Dim, Scalar>& segment) {
    return along(in_double(segment.a), in_double(segment.b) - in_double(segment.a));
  }

  template <class Scalar>
  static Course of(const Ray<Dim, Scalar>& ray) {
    const Course given = along(in_double(ray.origin), in_double(ray.direction));
    if (given.reach == 0) fail({"a ray's direction must not be zero"});
    return {given.origin, given.ahead, infinity, given.ahead, 1};
  }
};

template <class Way, int Dim>
concept RayOrSegment = requires(const Way& way) {
  Course<Dim>::of(way);
};

template <int Dim>
struct Strike {
  double distance;
  Vec<Dim> normal;
};

/// In strides: the part of a course that is between the faces on each axis so far. Rounding keeps
/// order, so a box is never entered later, or left sooner, than a box inside it.
struct Passage {
  double enter = 0, leave = infinity;

  /// `low` and `high` are from the origin. Along a face they give NaN, which changes nothing.
  TROPISM_INLINE void clip(double low, double high, double stride) {
    const bool is_backward = std::signbit(stride);
    enter = greater((is_backward ? high : low) / stride, enter);
    leave = lesser((is_backward ? low : high) / stride, leave);
  }

  bool exists() const { return enter <= leave && enter != infinity; }
};

template <int Dim, class Scalar>
std::optional<Strike<Dim>> strike(const Course<Dim>& course, const Box<Dim, Scalar>& box) {
  Passage passage;
  Vec<Dim> normal = -course.ahead;
  for (int axis = 0; axis < Dim; ++axis) {
    const double before = passage.enter;
    passage.clip(static_cast<double>(box.low[axis]) - course.origin[axis],
                 static_cast<double>(box.high[axis]) - course.origin[axis], course.stride[axis]);
    if (passage.enter == before) continue;
    normal.setZero();
    normal[axis] = course.stride[axis] > 0 ? -1 : 1;
  }
  if (!passage.exists()) return {};
  return Strike<Dim>{passage.enter * course.stride_length, normal};
}

template <int Dim, class Scalar>
std::optional<Strike<Dim>> strike(const Course<Dim>& course, const Sphere<Dim, Scalar>& sphere) {
  const Vec<Dim> offset = in_double(sphere.centre) - course.origin;
  const auto radius = static_cast<double>(sphere.radius);
  if (squared_length(offset) <= radius * radius) return Strike<Dim>{0, -course.ahead};
  const double along = dot(offset, course.ahead);
  const Vec<Dim> aside = offset - course.ahead * along;
  const double half_chord2 = radius * radius - squared_length(aside);
  if (!(along >= 0 && half_chord2 >= 0)) return {};
  const double half_chord = std::sqrt(half_chord2);
  const Vec<Dim> inward = radius == 0 ? course.ahead : unit(aside + course.ahead * half_chord);
  return Strike<Dim>{along - half_chord, -inward};
}

/// Each end's side of the course is decided alone, so nothing slips between two that share an end.
template <class Scalar>
std::optional<Strike<2>> strike(const Course<2>& course, const Segment<2, Scalar>& segment) {
  const Vec2 a = in_double(segment.a) - course.origin, b = in_double(segment.b) - course.origin;
  const auto side = [&](const Vec2& end) {
    return unfused(course.stride[0] * end[1]) - unfused(course.stride[1] * end[0]);
  };
  const double side_a = side(a), side_b = side(b);
  if (lesser(side_a, side_b) > 0 || greater(side_a, side_b) < 0) return {};
  const double to_a = dot(a, course.ahead), to_b = dot(b, course.ahead);
  if (side_a == side_b) {  // end on
    if (greater(to_a, to_b) < 0) return {};
    return Strike<2>{greater(lesser(to_a, to_b), 0), -course.ahead};
  }
  const double strides = (unfused(a[0] * b[1]) - unfused(a[1] * b[0])) / (side_b - side_a);
  if (!(strides >= 0)) return {};
  const Vec2 left = unit(Vec2(a[1] - b[1], b[0] - a[0]));
  return Strike<2>{strides * course.stride_length, side_a < side_b ? left : Vec2(-left)};
}

template <int Dim, class Shape>
requires requires(const Shape& shape, Ray<Dim> ray) { shape.first_hit(ray)->normal; }
std::optional<Strike<Dim>> strike(const Course<Dim>& course, const Shape& shape) {
  const auto hit = shape.first_hit(Ray<Dim>{course.origin, course.stride});
  if (!hit) return {};
  return Strike<Dim>{static_cast<double>(hit->distance), in_double(hit->normal)};
}

/// The same for what a caller gives as an item's shape. `usual()` is what `true` means.
template <int Dim, class Given>
std::optional<Strike<Dim>> strike_given(const Course<Dim>& course, const Given& given,
                                        [[maybe_unused]] const auto& usual) {
  if constexpr (std::is_same_v<Given, bool>) {
    return given ? usual() : std::nullopt;
  } else if constexpr (requires { strike(course, given); }) {
    return strike(course, given);
  } else if constexpr (requires { !given, *given; }) {
    return given ? strike_given(course, *given, usual) : std::nullopt;
  } else {
    static_assert(sizeof(Given) == 0,
                  "A ray can hit a Sphere, a Box, a 2D Segment, anything with a first_hit(ray) "
                  "and, with <tropism/physics/collisions.hpp>, the shapes of collisions.");
    return {};
  }
}

/// Every item has its usual shape.
struct AllOpaque {
  bool operator()(const auto&) const { return true; }
};

}  // namespace tropism::detail
