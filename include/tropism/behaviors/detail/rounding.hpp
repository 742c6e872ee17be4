#pragma once

#include <tropism/geometry/vector.hpp>
#include <type_traits>

namespace tropism::detail {

/// The nearest point that a Scalar can hold.
template <class Scalar, int Dim>
Vec<Dim> rounded_to(Vec<Dim> point) {
  if constexpr (std::is_same_v<Scalar, float>) {
    for (int axis = 0; axis < Dim; ++axis) {
      // GCC 12's vectoriser drops a cast to float and back, unless the float is volatile.
      const volatile auto held = static_cast<float>(point[axis]);
      point[axis] = static_cast<double>(held);
    }
  }
  return point;
}

}  // namespace tropism::detail
