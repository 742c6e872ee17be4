#pragma once
// The definitions that the spatial hash must match, written without it.

#include <tropism/random/random.hpp>
#include <tropism/space/space.hpp>

/// The shortest of the three images on each periodic axis.
template <int Dim, class Scalar>
tropism::Vec<Dim, Scalar> brute_offset(const tropism::Space& space,
                                       const tropism::Vec<Dim, Scalar>& from,
                                       const tropism::Vec<Dim, Scalar>& to) {
  tropism::Vec<Dim, Scalar> offset;
  for (int axis = 0; axis < Dim; ++axis) {
    const Scalar direct = to[axis] - from[axis];
    offset[axis] = direct;
    if (space[axis].edge != tropism::Edge::periodic) continue;
    const Scalar period =
        static_cast<Scalar>(space[axis].high) - static_cast<Scalar>(space[axis].low);
    for (const Scalar image : {direct - period, direct + period})
      if (std::abs(image) < std::abs(offset[axis])) offset[axis] = image;
  }
  return offset;
}

template <int Dim, class Scalar>
bool brute_meets(const tropism::Space& space, const tropism::Box<Dim, Scalar>& a,
                 const tropism::Box<Dim, Scalar>& b) {
  for (int axis = 0; axis < Dim; ++axis) {
    const bool wraps = space[axis].edge == tropism::Edge::periodic;
    const Scalar period =
        wraps ? static_cast<Scalar>(space[axis].high) - static_cast<Scalar>(space[axis].low) : 0;
    bool any = false;
    for (int image = wraps ? -12 : 0; image <= (wraps ? 12 : 0); ++image) {
      const Scalar shift = period * static_cast<Scalar>(image);
      any |= a.low[axis] <= b.high[axis] + shift && b.low[axis] + shift <= a.high[axis];
    }
    if (!any) return false;
  }
  return true;
}

/// Each axis is unbounded, walled or periodic, over about [-10, 20].
inline tropism::Space random_space(tropism::Random& random) {
  tropism::Space space;
  for (tropism::Axis* axis : {&space.x, &space.y, &space.z}) {
    const double low = random.chance(0.5) ? 0 : random.uniform(-10, 0);
    const double high = random.chance(0.5) ? 20 : random.uniform(8, 20);
    const int edge = random.below(4);
    if (edge > 0) *axis = edge == 1 ? tropism::walled(low, high) : tropism::periodic(low, high);
  }
  return space;
}

/// Scattered, on the integer lattice (so that there are ties), in a clump, or far away.
template <int Dim, class Scalar>
tropism::Vec<Dim, Scalar> awkward_point(tropism::Random& random, bool outliers = true) {
  const int sort = random.below(outliers ? 21 : 20);
  tropism::Vec<Dim, Scalar> point;
  for (int axis = 0; axis < Dim; ++axis) {
    double x = random.uniform(-10, 20);
    if (sort < 5) x = std::round(x / 2);
    if (sort >= 16) x = 3 + x / 100;
    if (sort == 20 && random.chance(0.6))
      x = random.uniform(-1, 1) + (random.chance(0.5) ? 1e12 : -3e18);
    point[axis] = static_cast<Scalar>(x);
  }
  return point;
}
