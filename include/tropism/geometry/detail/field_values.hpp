#pragma once
// What every kind of field does with its points and values, which are numbers or vectors.

#include <tropism/geometry/vector.hpp>

namespace tropism::detail {

/// A number or vector in doubles, in which all fields reckon.
template <class Value>
TROPISM_INLINE TROPISM_DEVICE auto widened(const Value& value) {
  if constexpr (Vector<Value>) {
    return Vec<Value::RowsAtCompileTime>(value.template cast<double>());
  } else {
    return static_cast<double>(value);
  }
}

/// What a field gives for a `Point`: a double, or a vector with the point's scalar.
template <Vector Point, class Value>
TROPISM_INLINE TROPISM_DEVICE auto field_answer(const Value& value) {
  if constexpr (Vector<Value>) {
    return Vec<Value::RowsAtCompileTime, ScalarOf<Point>>(value.template cast<ScalarOf<Point>>());
  } else {
    return static_cast<double>(value);
  }
}

template <class Value>
bool is_finite_value(const Value& value) {
  if constexpr (Vector<Value>) {
    return value.allFinite();
  } else {
    return std::isfinite(value);
  }
}

template <int Dim, Vector Point>
TROPISM_INLINE Vec<Dim> field_point(const Point& point) {
  static_assert(Point::RowsAtCompileTime == Dim,
                "A field takes points of its own dimension: for a 2D one, pass point.head<2>().");
  return widened(point);
}

}  // namespace tropism::detail
