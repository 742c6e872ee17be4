#pragma once
// Rough coordinates: 16 bits for each axis, in 4096ths of a cell, so they repeat every 16 cells.
// The difference of two is right to within one unit if the points are under 8 cells apart.

#include <bit>
#include <cstdint>
#include <tropism/geometry/vector.hpp>

namespace tropism::detail {

inline constexpr double rough_units = 4096;  ///< to a cell
/// In cells: the widest reach that they can test, and how far from the origin.
inline constexpr double rough_reach = 5.01, rough_limit = 0x1p32;

/// x and y share the first word, and z has the second.
struct RoughPoint {
  std::uint32_t words[2];
};

/// `scale` is rough units to a unit of space.
template <int Dim, class Scalar>
TROPISM_INLINE RoughPoint rough(const Vec<Dim, Scalar>& point, double scale) {
  const auto along = [&](int axis) {  // adding this rounds it into the lowest bits
    return static_cast<std::uint32_t>(
        std::bit_cast<std::uint64_t>(static_cast<double>(point[axis]) * scale + 0x1.8p52));
  };
  return {{(along(0) & 0xffff) | along(1) << 16, Dim == 3 ? along(Dim - 1) & 0xffff : 0}};
}

}  // namespace tropism::detail
