#pragma once
// A wall stops each particle by itself, so a fast body lands with all of them in the wall's plane.
// Its ties then push only along the wall, and it would stay flat for good.

#include <tropism/space/space.hpp>

namespace tropism::detail {

inline bool has_edge(const Space& space, Edge edge) {
  return space.x.edge == edge || space.y.edge == edge || space.z.edge == edge;
}

/// If the last move pressed both ends of a tie onto one wall, and left it over 1% too short, the
/// end that came from farther stops short of the wall: at most `share` of how much farther, and
/// no more than gives the tie its length. A particle's velocity is the move that it really made.
template <class End, class Scalar = typename End::Scalar>
void unflatten(End& a, End& b, Scalar rest, Scalar share, const Space& space, Scalar time_step) {
  for (int axis = 0; axis < End::dimension; ++axis) {
    const Scalar x = a.position[axis];
    if (space[axis].edge != Edge::walled || x != b.position[axis]) continue;
    const bool is_low = x == static_cast<Scalar>(space[axis].low);
    if (!is_low && x != static_cast<Scalar>(space[axis].high)) continue;
    const Scalar inwards = is_low ? 1 : -1;
    const auto fall = [&](const End& end) {
      return end.is_fixed() ? 0 : std::fmax(Scalar{0}, -inwards * end.velocity[axis] * time_step);
    };
    const Scalar farther = std::abs(fall(a) - fall(b));
    const Scalar missing2 = rest * rest - squared_length(space.offset(a.position, b.position));
    if (farther <= rest / 100 || missing2 <= rest * rest / 50) continue;
    End& later = fall(a) > fall(b) ? a : b;
    later.position[axis] += inwards * std::fmin(share * farther, std::sqrt(missing2));
    later.velocity[axis] = 0;
  }
}

}  // namespace tropism::detail
