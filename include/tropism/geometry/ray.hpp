#pragma once

#include <cstddef>
#include <tropism/geometry/vector.hpp>

namespace tropism {

/// A half-line. The direction may have any length but zero; distances along it are true lengths.
template <int Dim, class Scalar = double>
struct Ray {
  Vec<Dim, Scalar> origin, direction;
};

template <Vector A, Vector B>
Ray(A, B) -> Ray<A::RowsAtCompileTime, ScalarOf<A>>;

/// A point on a Region's edges or a Mesh's triangles.
template <int Dim>
struct Hit {
  Vec<Dim> point;
  /// A unit vector, square to the edge or triangle. It points out of whatever has an inside, and
  /// otherwise to the side that was asked from.
  Vec<Dim> normal;
  double distance;    ///< from the point that was asked about, or the ray's origin
  std::size_t index;  ///< of the edge or triangle
};

}  // namespace tropism
