#pragma once
// Simplex noise (Perlin, "Noise Hardware", 2001). Space is cut into triangles or tetrahedra. Each
// corner has a random slope, which fades as (1/2 - distance^2)^4, and so reaches no other simplex.

#include <tropism/geometry/vector.hpp>
#include <tropism/random/detail/mix.hpp>

namespace tropism::detail {

/// A corner of the simplex round a point.
template <int Dim>
struct NoiseCorner {
  std::uint64_t bits;  ///< random, and the same from every side
  Vec<Dim> offset;     ///< from it to the point
  double room;         ///< 1/2 - distance^2, or 0 if that is less

  /// One of 32 directions in 2D, or of the 12 to a cube's edges. `pick` is from 0 to 3.
  TROPISM_INLINE TROPISM_DEVICE Vec<Dim> slope(int pick) const {
    const std::uint64_t random = bits >> 16 * pick & 0xffff;
    if constexpr (Dim == 2) {
      constexpr double a = 0.9951847266721969, b = 0.9569403357322088, c = 0.881921264348355,
                       d = 0.773010453362737, e = 0.6343932841636455, f = 0.47139673682599764,
                       g = 0.29028467725446233, h = 0.0980171403295606;
      static constexpr double cosines[] = {a,  b,  c,  d,  e,  f,  g,  h,  -h, -g, -f,
                                           -e, -d, -c, -b, -a, -a, -b, -c, -d, -e, -f,
                                           -g, -h, h,  g,  f,  e,  d,  c,  b,  a};
      return Vec2(cosines[random % 32], cosines[(random + 24) % 32]);
    } else {
      constexpr double s = 0.7071067811865476;
      static constexpr double edges[12][3] = {{s, s, 0}, {-s, s, 0}, {s, -s, 0}, {-s, -s, 0},
                                              {s, 0, s}, {-s, 0, s}, {s, 0, -s}, {-s, 0, -s},
                                              {0, s, s}, {0, -s, s}, {0, s, -s}, {0, -s, -s}};
      const double* const edge = edges[random * 12 >> 16];
      return Vec3(edge[0], edge[1], edge[2]);
    }
  }

  /// Its share of the noise, and of that share's gradient.
  TROPISM_INLINE TROPISM_DEVICE double value() const {
    return room * room * (room * room) * dot(slope(0), offset);
  }
  TROPISM_INLINE TROPISM_DEVICE Vec<Dim> gradient(int pick = 0) const {
    const Vec<Dim> rise = slope(pick);
    return (rise * room - offset * (8 * dot(rise, offset))) * (room * room * room);
  }

  /// The curl of one noise that points along z, or in 3D of three that make a vector.
  TROPISM_INLINE TROPISM_DEVICE Vec<Dim> curl() const {
    const Vec<Dim> x = gradient(0);
    if constexpr (Dim == 2) {
      return Vec2(x[1], -x[0]);
    } else {
      const Vec3 y = gradient(1), z = gradient(2);
      return Vec3(z[1] - y[2], x[2] - z[0], y[0] - x[1]);
    }
  }
};

/// Keeps the sum of the corners' values within 1, were all their slopes to point at the point.
template <int Dim>
inline constexpr double noise_gain = Dim == 2 ? 99.2 : 107.6;

/// Calls `visit(corner)` for each corner round `point`; for none if it is NaN, or past 2^52.
template <int Dim, class Visit>
TROPISM_INLINE TROPISM_DEVICE void for_each_noise_corner(const Vec<Dim>& point, std::uint64_t seed,
                                                         const Visit& visit) {
  // (sqrt(Dim + 1) - 1) / Dim takes simplices to cubes, and (1 - 1 / sqrt(Dim + 1)) / Dim back.
  constexpr double skew = Dim == 2 ? 0.3660254037844386 : 1. / 3;
  constexpr double unskew = Dim == 2 ? 0.21132486540518713 : 1. / 6;
  constexpr std::uint64_t strides[] = {0xd1b54a32d192ed03, 0xabc98388fb8fac03, 0x8cb92ba72f3d8dd7};
  const double lean = (point[0] + point[1] + (Dim == 3 ? point[Dim - 1] : 0)) * skew;
  double inside[std::size_t{Dim}], total = 0;
  std::uint64_t cube = seed;
  TROPISM_UNROLL
  for (int axis = 0; axis < Dim; ++axis) {
    // The seed also shifts the lattice, at whose corners noise is zero.
    const double shift =
        static_cast<double>(static_cast<int>(seed >> 16 * axis & 0xffff)) * 0x1p-16;
    const double across = point[axis] + lean + shift;
    if (!(std::abs(across) < 0x1p52)) return;
    auto whole = static_cast<std::int64_t>(across);
    whole -= across < static_cast<double>(whole);
    inside[axis] = across - static_cast<double>(whole);
    total += inside[axis];
    cube += static_cast<std::uint64_t>(whole) * strides[axis];
  }
  // The corners are a walk across the cube, along the axes in order of how far the point is.
  int ranks[std::size_t{Dim}] = {};
  TROPISM_UNROLL
  for (int pair = 0; pair < (Dim == 2 ? 1 : 3); ++pair) {
    const int a = pair / 2, b = pair == 0 ? 1 : Dim - 1;
    ranks[a] += inside[a] < inside[b];
    ranks[b] += inside[a] >= inside[b];
  }
  TROPISM_UNROLL
  for (int steps = 0; steps <= Dim; ++steps) {
    std::uint64_t corner = cube;
    Vec<Dim> offset;
    TROPISM_UNROLL
    for (int axis = 0; axis < Dim; ++axis) {
      const int stepped = steps == Dim || (steps > 0 && ranks[axis] < steps);
      corner += static_cast<std::uint64_t>(stepped) * strides[axis];
      offset[axis] = inside[axis] - stepped - (total - steps) * unskew;
    }
    const double room = 0.5 - squared_length(offset);
    visit(NoiseCorner<Dim>{mix(corner), offset, (room + std::abs(room)) / 2});
  }
}

}  // namespace tropism::detail
