#pragma once
// Hexagons with a corner at the top, in rows, whose centres are 1 apart.

#include <array>
#include <tropism/geometry/vector.hpp>

namespace tropism::detail {

inline constexpr double hexagon_pitch = 0x1.bb67ae8584caap-1;  ///< between rows: sqrt(3) / 2

inline std::array<Vec2, 6> hexagon_corners(const Vec2& centre, double width = 1) {
  constexpr double tip = 0.5 / hexagon_pitch;
  constexpr double outline[][2] = {{0.5, tip / 2},   {0, tip},  {-0.5, tip / 2},
                                   {-0.5, -tip / 2}, {0, -tip}, {0.5, -tip / 2}};
  std::array<Vec2, 6> corners;
  for (std::size_t i = 0; i < 6; ++i)
    corners[i] = centre + Vec2(outline[i][0], outline[i][1]) * width;
  return corners;
}

}  // namespace tropism::detail
