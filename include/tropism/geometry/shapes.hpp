#pragma once
// Plain shapes. `Segment{a, b}` takes its dimension and scalar from its arguments.

#include <limits>
#include <span>
#include <tropism/geometry/vector.hpp>

namespace tropism {

template <int Dim, class Scalar = double>
struct Segment {
  Vec<Dim, Scalar> a, b;
};

/// A circle in 2D.
template <int Dim, class Scalar = double>
struct Sphere {
  Vec<Dim, Scalar> centre;
  Scalar radius;
};

/// A point with a direction. It is drawn as a dart as long as `direction`.
template <int Dim, class Scalar = double>
struct Arrow {
  Vec<Dim, Scalar> position, direction;
};

/// A closed outline through vertices that it does not own.
template <int Dim, class Scalar = double>
struct Polygon {
  std::span<const Vec<Dim, Scalar>> vertices;
};

/// An open line through vertices that it does not own.
template <int Dim, class Scalar = double>
struct Polyline {
  std::span<const Vec<Dim, Scalar>> vertices;
};

/// A segment with a thickness in model units: the hull of two balls, or in 2D of two discs.
template <int Dim, class Scalar = double>
struct Tube {
  Vec<Dim, Scalar> a, b;
  Scalar radius_a, radius_b;
};

/// Axis-aligned, and inclusive of its faces.
template <int Dim, class Scalar = double>
struct Box {
  Vec<Dim, Scalar> low, high;

  TROPISM_DEVICE bool contains(const Vec<Dim, Scalar>& point) const {
    return meets({point, point});
  }

  TROPISM_DEVICE bool meets(const Box& other) const {
    bool apart = false;
    for (int axis = 0; axis < Dim; ++axis) {
      apart |= low[axis] > other.high[axis];
      apart |= other.low[axis] > high[axis];
    }
    return !apart;
  }

  /// Larger by `margin` on every side.
  TROPISM_DEVICE Box grown(double margin) const {
    Box result = *this;
    for (int axis = 0; axis < Dim; ++axis) {
      result.low[axis] -= static_cast<Scalar>(margin);
      result.high[axis] += static_cast<Scalar>(margin);
    }
    return result;
  }

  /// The smallest box that holds this one and `point`.
  TROPISM_DEVICE Box including(const Vec<Dim, Scalar>& point) const {
    Box result = *this;
    for (int axis = 0; axis < Dim; ++axis) {
      result.low[axis] = point[axis] < low[axis] ? point[axis] : low[axis];
      result.high[axis] = point[axis] > high[axis] ? point[axis] : high[axis];
    }
    return result;
  }
};

using Segment2 = Segment<2>;
using Segment3 = Segment<3>;
using Box2 = Box<2>;
using Box3 = Box<3>;

template <Vector A, Vector B>
Segment(A, B) -> Segment<A::RowsAtCompileTime, ScalarOf<A>>;
template <Vector A, class Radius>
Sphere(A, Radius) -> Sphere<A::RowsAtCompileTime, ScalarOf<A>>;
template <Vector A, Vector B>
Arrow(A, B) -> Arrow<A::RowsAtCompileTime, ScalarOf<A>>;
template <Vector A, Vector B>
Box(A, B) -> Box<A::RowsAtCompileTime, ScalarOf<A>>;
template <class Vertices>
Polygon(const Vertices&)
    -> Polygon<Vertices::value_type::RowsAtCompileTime, ScalarOf<typename Vertices::value_type>>;
template <class Vertices>
Polyline(const Vertices&)
    -> Polyline<Vertices::value_type::RowsAtCompileTime, ScalarOf<typename Vertices::value_type>>;
template <Vector A, Vector B, class RadiusA, class RadiusB>
Tube(A, B, RadiusA, RadiusB) -> Tube<A::RowsAtCompileTime, ScalarOf<A>>;

template <int Dim, class Scalar>
TROPISM_DEVICE Box<Dim, Scalar> bounding_box(const Segment<Dim, Scalar>& segment) {
  return Box<Dim, Scalar>{segment.a, segment.a}.including(segment.b);
}

template <int Dim, class Scalar>
TROPISM_DEVICE Box<Dim, Scalar> bounding_box(const Sphere<Dim, Scalar>& sphere) {
  return Box<Dim, Scalar>{sphere.centre, sphere.centre}.grown(static_cast<double>(sphere.radius));
}

/// The offsets within `half_angle` of a direction, its edge included. A zero offset is inside,
/// and a zero direction sees all round.
template <int Dim, class Scalar = double>
class Cone {
 public:
  TROPISM_DEVICE Cone(const Vec<Dim, Scalar>& direction, double half_angle)
      : axis_(unit(direction)) {
    const auto edge = static_cast<Scalar>(half_angle < pi ? cosine(half_angle) : -1);
    const Scalar signed_square = squared_length(axis_) == 0 ? -1 : edge * std::abs(edge);
    threshold_ = signed_square - 8 * std::numeric_limits<Scalar>::epsilon();
  }

  TROPISM_DEVICE bool contains(const Vec<Dim, Scalar>& offset) const {
    const Scalar along = dot(offset, axis_);
    return along * std::abs(along) >= threshold_ * squared_length(offset);
  }

 private:
  Vec<Dim, Scalar> axis_;
  Scalar threshold_;
};

}  // namespace tropism
