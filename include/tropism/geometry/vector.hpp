#pragma once
// Vectors are Eigen's. Their +, -, and products with a scalar keep their bits everywhere; Eigen's
// dot(), norm() and matrix products do not, so these functions fix the order of operations.

#include <Eigen/Core>
#include <cmath>
#include <limits>
#include <tropism/geometry/detail/compiler.hpp>
#include <tropism/geometry/math.hpp>

namespace tropism {

template <int Dim, class Scalar = double>
using Vec = Eigen::Matrix<Scalar, Dim, 1>;
using Vec2 = Vec<2>;
using Vec3 = Vec<3>;
using Vec2f = Vec<2, float>;
using Vec3f = Vec<3, float>;

/// A 2D or 3D Eigen vector, or an expression that gives one.
template <class V>
concept Vector = V::ColsAtCompileTime == 1 &&
                 (V::RowsAtCompileTime == 2 || V::RowsAtCompileTime == 3);

template <Vector V>
using ScalarOf = typename V::Scalar;
template <Vector V>
using VecOf = Vec<V::RowsAtCompileTime, ScalarOf<V>>;

template <Vector A, Vector B>
TROPISM_INLINE ScalarOf<A> dot(const A& a, const B& b) {
  const VecOf<A>& u = a;
  const VecOf<A>& v = b;
  if constexpr (A::RowsAtCompileTime == 2) {
    const VecOf<A> products = u.cwiseProduct(v);
    return products[0] + products[1];
  } else {
    return u[0] * v[0] + u[1] * v[1] + u[2] * v[2];
  }
}

template <Vector V>
TROPISM_INLINE ScalarOf<V> squared_length(const V& v) {
  const VecOf<V>& value = v;
  return dot(value, value);
}

template <Vector V>
ScalarOf<V> length(const V& v) {
  return std::sqrt(squared_length(v));
}

/// A vector in 3D; in 2D, its z component.
template <Vector A, Vector B>
auto cross(const A& a, const B& b) {
  const VecOf<A>& u = a;
  const VecOf<A>& v = b;
  if constexpr (A::RowsAtCompileTime == 2) {
    return u[0] * v[1] - u[1] * v[0];
  } else {
    return VecOf<A>(u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2],
                    u[0] * v[1] - u[1] * v[0]);
  }
}

namespace detail {

/// unit() of a vector whose squared length underflows or overflows.
template <class V>
TROPISM_COLD V unit_of_extreme(V v) {
  typename V::Scalar largest = 0;
  for (int axis = 0; axis < v.size(); ++axis) largest = std::fmax(largest, std::abs(v[axis]));
  if (largest == 0) return v;
  v /= largest;
  v /= length(v);
  return v;
}

}  // namespace detail

/// The same direction at length 1. Zero stays zero.
template <Vector V>
TROPISM_INLINE VecOf<V> unit(const V& v) {
  using Limits = std::numeric_limits<ScalarOf<V>>;
  VecOf<V> result = v;
  const auto size2 = squared_length(result);
  if (size2 < Limits::min() || size2 > Limits::max()) return detail::unit_of_extreme(result);
  result /= std::sqrt(size2);
  return result;
}

/// The same direction at the given length. Zero stays zero.
template <Vector V>
VecOf<V> with_length(const V& v, double size) {
  VecOf<V> result = unit(v);
  result *= static_cast<ScalarOf<V>>(size);
  return result;
}

/// `v`, shortened to `limit` if it is longer.
template <Vector V>
VecOf<V> capped(const V& v, double limit) {
  const VecOf<V>& value = v;
  return static_cast<double>(squared_length(value)) > limit * limit ? with_length(value, limit)
                                                                    : value;
}

/// A finite `v` if `condition` holds, and otherwise zero. In a loop over neighbours this is faster
/// than an `if`, whose outcome the processor cannot predict.
template <Vector V>
TROPISM_INLINE VecOf<V> only_if(bool condition, const V& v) {
  static constexpr ScalarOf<V> factors[2][3] = {{0, 0, 0}, {1, 1, 1}};
  return v.cwiseProduct(Eigen::Map<const VecOf<V>>(factors[condition]));
}

/// Turned counter-clockwise about +z.
template <Vector V>
VecOf<V> rotated(const V& v, double angle) {
  const SineCosine turn = sine_cosine(angle);
  const auto s = static_cast<ScalarOf<V>>(turn.sine);
  const auto c = static_cast<ScalarOf<V>>(turn.cosine);
  VecOf<V> result = v;
  const auto x = result[0];
  result[0] = c * x - s * result[1];
  result[1] = s * x + c * result[1];
  return result;
}

/// Turned about `axis`, right-handed. A zero axis turns nothing.
template <Vector V, Vector Pivot>
requires(V::RowsAtCompileTime == 3) VecOf<V> rotated(const V& v, double angle, const Pivot& axis) {
  const VecOf<V>& value = v;
  const VecOf<V> k = unit(axis);
  if (squared_length(k) == 0) return value;
  const SineCosine turn = sine_cosine(angle);
  const auto s = static_cast<ScalarOf<V>>(turn.sine);
  const auto c = static_cast<ScalarOf<V>>(turn.cosine);
  return value * c + cross(k, value) * s + k * (dot(k, value) * (1 - c));
}

/// The angle of the x and y components from +x, in [-pi, pi].
template <Vector V>
double heading(const V& v) {
  const VecOf<V>& value = v;
  return arctangent(static_cast<double>(value[1]), static_cast<double>(value[0]));
}

}  // namespace tropism
