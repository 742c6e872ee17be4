#pragma once

#include <cmath>
#include <tropism/geometry/detail/exact_cross.hpp>
#include <tropism/geometry/detail/quarter_turns.hpp>

namespace tropism::detail {

/// signed_volume() without rounding, unless a product of two coordinates is beyond 1e±290.
TROPISM_NOINLINE inline double exact_volume(const Vec3& a, const Vec3& b, const Vec3& c,
                                            const Vec3& p) {
  ProductSum sum;
  const auto add_product = [&sum](double x, double y, double z) {
    const DoubleDouble product = exact_product(x, y);  // MinGW's std::fma is not exact
    sum.add(product.high, z);
    sum.add(product.low, z);
  };
  const auto add_determinant = [&](const Vec3& u, const Vec3& v, const Vec3& w) {
    for (int i = 0; i < 3; ++i) {
      add_product(u[i], v[(i + 1) % 3], w[(i + 2) % 3]);
      add_product(-u[i], v[(i + 2) % 3], w[(i + 1) % 3]);
    }
  };
  add_determinant(b, c, p);
  add_determinant(c, a, p);
  add_determinant(a, b, p);
  add_determinant(b, a, c);
  const Scaled total = sum.total();
  return std::ldexp(total.value, total.exponent);
}

/// Six times the tetrahedron's volume: positive if a, b and c run counter-clockwise as seen from
/// `p`. It is right to `Bits` binary places, so its sign is always right.
template <int Bits = 0>
TROPISM_INLINE double signed_volume(const Vec3& a, const Vec3& b, const Vec3& c, const Vec3& p) {
  const Vec3 u = b - a, v = c - a, w = p - a;
  double volume = 0, size = 0;
  TROPISM_UNROLL
  for (int i = 0; i < 3; ++i) {
    const double left = u[(i + 1) % 3] * v[(i + 2) % 3], right = u[(i + 2) % 3] * v[(i + 1) % 3];
    volume += w[i] * (left - right);
    size += std::abs(w[i]) * (std::abs(left) + std::abs(right));
  }
  // Each term carries at most eight roundings.
  constexpr double doubt = 0x1p-49 * (std::uint64_t{1} << Bits);
  return std::abs(volume) > doubt * size || size == 0 ? volume : exact_volume(a, b, c, p);
}

}  // namespace tropism::detail
