#pragma once

#include <algorithm>
#include <tropism/space/space.hpp>

/// How far a segment goes before it is in an image of a box, or infinity. It tries the start, and
/// the plane of each face.
template <int Dim, class Scalar>
double brute_strike(const tropism::Space& space, const tropism::Segment<Dim, Scalar>& way,
                    const tropism::Box<Dim, Scalar>& box, int images = 1) {
  const auto exact = [](const auto& v) -> tropism::Vec<Dim> { return v.template cast<double>(); };
  const tropism::Vec<Dim> along = exact(way.b) - exact(way.a);
  const auto first_in = [&](const tropism::Vec<Dim>& from, int axis, const auto& again) -> double {
    double first = tropism::infinity;
    if (axis < Dim) {
      const int most = space[axis].edge == tropism::Edge::periodic ? images : 0;
      const Scalar period =
          static_cast<Scalar>(space[axis].high) - static_cast<Scalar>(space[axis].low);
      for (int image = -most; image <= most; ++image) {
        tropism::Vec<Dim> moved = from;
        if (image != 0) moved[axis] += image * static_cast<double>(period);
        if (std::min(moved[axis], moved[axis] + along[axis]) <= box.high[axis] &&
            std::max(moved[axis], moved[axis] + along[axis]) >= box.low[axis])
          first = std::min(first, again(moved, axis + 1, again));
      }
      return first;
    }
    const tropism::Box<Dim> solid{exact(box.low), exact(box.high)};
    if (solid.contains(from)) return 0;
    for (int face = 0; face < 2 * Dim; ++face) {
      const double plane = (face < Dim ? solid.low : solid.high)[face % Dim];
      const double share = (plane - from[face % Dim]) / along[face % Dim];
      tropism::Vec<Dim> point = from + along * share;
      point[face % Dim] = plane;
      if (share >= 0 && share <= 1 && solid.contains(point))
        first = std::min(first, share * tropism::length(along));
    }
    return first;
  };
  return first_in(exact(way.a), 0, first_in);
}
