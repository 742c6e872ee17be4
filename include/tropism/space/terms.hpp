#pragma once
// What a term of Neighbours::sum() can call. But for terms(), these are the functions of
// geometry/vector.hpp for the values that a term is handed, and they give the same bits.

#include <tropism/space/detail/bundle.hpp>
#include <tropism/space/detail/lanes.hpp>

namespace tropism {

namespace detail {

/// An Eigen expression refers to its operands, so its value is kept instead.
template <class Part>
struct Kept {
  using type = Part;
};
template <Vector V>
struct Kept<V> {
  using type = VecOf<V>;
};

}  // namespace detail

/// For a term with several parts. Take their totals apart by `const auto [a, b] = found.sum(...)`.
template <class... Parts>
TROPISM_INLINE TROPISM_DEVICE auto terms(const Parts&... parts) {
  return detail::Bundle<typename detail::Kept<Parts>::type...>{{parts}...};
}

template <int Dim, class Real>
TROPISM_INLINE TROPISM_DEVICE Real dot(const detail::LaneVec<Dim, Real>& a,
                                       const std::type_identity_t<detail::LaneVec<Dim, Real>>& b) {
  Real flat = a[0] * b[0] + a[1] * b[1];
  if constexpr (Dim == 2) {
    return flat;
  } else {
    return flat + a[2] * b[2];
  }
}

template <Vector V, int Dim, class Real>
TROPISM_INLINE TROPISM_DEVICE Real dot(const V& a, const detail::LaneVec<Dim, Real>& b) {
  return dot(b, a);
}

template <int Dim, class Real>
TROPISM_INLINE TROPISM_DEVICE Real squared_length(const detail::LaneVec<Dim, Real>& v) {
  return dot(v, v);
}

template <int Dim, class Real>
TROPISM_INLINE TROPISM_DEVICE Real length(const detail::LaneVec<Dim, Real>& v) {
  return sqrt(dot(v, v));
}

template <int Dim, class Real>
TROPISM_INLINE TROPISM_DEVICE auto unit(const detail::LaneVec<Dim, Real>& v) {
  using Limits = std::numeric_limits<typename Real::Number>;
  const Real size2 = dot(v, v), largest = abs(v[0]).at_least(abs(v[1])).at_least(abs(v[Dim - 1]));
  const auto is_zero = largest == 0;
  const auto is_extreme = (size2 < (Limits::min)() || size2 > (Limits::max)()) && !is_zero;
  const auto scaled = v / (largest.only_if(is_extreme) + Real(1).only_if(!is_extreme));
  return scaled / (length(scaled) + Real(1).only_if(is_zero));
}

/// A number or a vector if `condition` holds, and otherwise zero, even if the value is not finite.
template <class Scalar, std::size_t Width>
TROPISM_INLINE TROPISM_DEVICE auto only_if(
    const detail::Mask<Scalar, Width>& condition,
    const std::type_identity_t<detail::Lanes<Scalar, Width>>& value) {
  return value.only_if(condition);
}

template <int Dim, class Real>
TROPISM_INLINE TROPISM_DEVICE auto only_if(const typename Real::Condition& condition,
                                           const detail::LaneVec<Dim, Real>& v) {
  if constexpr (detail::is_one_pair<Dim, Real>) return detail::pair_only_if(condition, v);
  return detail::LaneVec<Dim, Real>::of([&](int axis) { return v[axis].only_if(condition); });
}

template <class Scalar, std::size_t Width, Vector V>
TROPISM_INLINE TROPISM_DEVICE auto only_if(const detail::Mask<Scalar, Width>& condition,
                                           const V& v) {
  return only_if(condition, detail::LaneVec<V::RowsAtCompileTime, detail::Lanes<Scalar, Width>>(v));
}

template <class Scalar, std::size_t Width>
TROPISM_INLINE TROPISM_DEVICE auto only_if(bool condition,
                                           const detail::Lanes<Scalar, Width>& value) {
  return value.only_if(condition);
}

}  // namespace tropism
