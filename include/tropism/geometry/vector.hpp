#pragma once
// Vectors are Eigen's. Their +, -, and products with a scalar keep their bits everywhere; Eigen's
// dot(), norm() and matrix products do not, so these functions fix the order of operations.

#if defined(__NVCC__)
#pragma nv_diagnostic push
#pragma nv_diag_suppress 20012  // Eigen 3.4 marks defaulted functions for the device
#endif
#include <Eigen/Core>
#if defined(__NVCC__)
#pragma nv_diagnostic pop
#endif

#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>
#include <tropism/detail/compiler.hpp>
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

namespace detail {

/// GCC 12's vectoriser fuses `a * b - c` with a neighbouring `d * e + f`, as in a rotation, even
/// under -ffp-contract=off. It cannot see a product that has been through this.
template <class Real>
TROPISM_INLINE TROPISM_DEVICE Real unfused(Real product) {
#if defined(__CUDA_ARCH__)
#elif defined(__GNUC__) && !defined(__clang__) && (defined(__FMA__) || defined(__AVX512F__))
  asm("" : "+x"(product));
#elif defined(__GNUC__) && !defined(__clang__) && defined(__ARM_FEATURE_COMPLEX)
  asm("" : "+w"(product));
#endif
  return product;
}

}  // namespace detail

template <Vector A, Vector B>
TROPISM_INLINE TROPISM_DEVICE ScalarOf<A> dot(const A& a, const B& b) {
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
TROPISM_INLINE TROPISM_DEVICE ScalarOf<V> squared_length(const V& v) {
  const VecOf<V>& value = v;
  return dot(value, value);
}

template <Vector V>
TROPISM_DEVICE ScalarOf<V> length(const V& v) {
  return std::sqrt(squared_length(v));
}

/// A vector in 3D; in 2D, its z component.
template <Vector A, Vector B>
TROPISM_DEVICE auto cross(const A& a, const B& b) {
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
template <class Value>
TROPISM_NOINLINE TROPISM_DEVICE Value unit_of_extreme(Value v) {
  typename Value::Scalar largest = 0;
  for (int axis = 0; axis < Value::RowsAtCompileTime; ++axis)
    largest = std::abs(v[axis]) > largest ? std::abs(v[axis]) : largest;
  if (largest == 0) return v;
  v /= largest;
  v /= length(v);
  return v;
}

}  // namespace detail

/// The same direction at length 1. Zero stays zero.
template <Vector V>
TROPISM_INLINE TROPISM_DEVICE VecOf<V> unit(const V& v) {
  using Limits = std::numeric_limits<ScalarOf<V>>;
  VecOf<V> result = v;
  const auto size2 = squared_length(result);
  if (size2 < (Limits::min)() || size2 > (Limits::max)()) [[unlikely]]
    return detail::unit_of_extreme<VecOf<V>>(result);
  result /= std::sqrt(size2);
  return result;
}

/// The same direction at the given length. Zero stays zero.
template <Vector V>
TROPISM_INLINE TROPISM_DEVICE VecOf<V> with_length(const V& v, double size) {
  VecOf<V> result = unit(v);
  result *= static_cast<ScalarOf<V>>(size);
  return result;
}

/// `v`, shortened to `limit` if it is longer.
template <Vector V>
TROPISM_INLINE TROPISM_DEVICE VecOf<V> capped(const V& v, double limit) {
  const VecOf<V>& value = v;
  return static_cast<double>(squared_length(value)) > limit * limit ? with_length(value, limit)
                                                                    : value;
}

/// A finite `v` if `condition` holds, and otherwise zero. In a loop over neighbours this is faster
/// than an `if`, whose outcome the processor cannot predict.
template <Vector V>
TROPISM_INLINE TROPISM_DEVICE VecOf<V> only_if(bool condition, const V& v) {
  if constexpr (detail::compiling_for_gpu) {
    return v * static_cast<ScalarOf<V>>(condition);
  } else {
    static constexpr ScalarOf<V> factors[2][3] = {{0, 0, 0}, {1, 1, 1}};
    return v.cwiseProduct(Eigen::Map<const VecOf<V>>(factors[condition]));
  }
}

/// only_if(value < limit, v), and faster still, as the comparison stays in the vector unit.
template <Vector V>
TROPISM_INLINE TROPISM_DEVICE VecOf<V> only_if_less(ScalarOf<V> value, ScalarOf<V> limit,
                                                    const V& v) {
  if constexpr (std::is_same_v<VecOf<V>, Vec2>) {
#if defined(__GNUC__) && !defined(__CUDA_ARCH__)
    using Pair [[gnu::vector_size(16)]] = double;
    VecOf<V> result = v;
    using Mask [[gnu::vector_size(16)]] = std::int64_t;
    const auto mask = reinterpret_cast<Mask>(Pair{value, value} < Pair{limit, limit});
    Mask bits;
    std::memcpy(&bits, result.data(), sizeof bits);
    bits &= mask;
    std::memcpy(result.data(), &bits, sizeof bits);
    return result;
#else
    return value < limit ? Vec2(v) : Vec2(0, 0);
#endif
  } else {
    return only_if(value < limit, v);
  }
}

/// Turned counter-clockwise about +z.
template <Vector V>
TROPISM_DEVICE VecOf<V> rotated(const V& v, double angle) {
  const SineCosine turn = sine_cosine(angle);
  const auto s = static_cast<ScalarOf<V>>(turn.sine);
  const auto c = static_cast<ScalarOf<V>>(turn.cosine);
  VecOf<V> result = v;
  const auto x = result[0];
  result[0] = detail::unfused(c * x) - detail::unfused(s * result[1]);
  result[1] = detail::unfused(s * x) + detail::unfused(c * result[1]);
  return result;
}

/// Turned about `axis`, right-handed. A zero axis turns nothing.
template <Vector V, Vector Pivot>
requires(V::RowsAtCompileTime == 3)
    TROPISM_DEVICE VecOf<V> rotated(const V& v, double angle, const Pivot& axis) {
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
TROPISM_DEVICE double heading(const V& v) {
  const VecOf<V>& value = v;
  return arctangent(static_cast<double>(value[1]), static_cast<double>(value[0]));
}

}  // namespace tropism
