#pragma once
// What the walls of the world do to a move.

#include <tropism/space/space.hpp>

namespace tropism::detail {

/// Where the walls stop a move to `point`. It is not wrapped.
template <int Dim, class Scalar>
TROPISM_DEVICE Vec<Dim, Scalar> within_walls(const Vec<Dim, Scalar>& point, const Space& space) {
  Vec<Dim, Scalar> result = point;
  for (int axis = 0; axis < Dim; ++axis)
    if (space[axis].edge == Edge::walled) result[axis] = space[axis].confined(point[axis]);
  return result;
}

/// A wall that has been reached takes the speed into it.
template <int Dim, class Scalar>
TROPISM_INLINE TROPISM_DEVICE void stop_at_walls(Vec<Dim, Scalar>& position,
                                                 Vec<Dim, Scalar>& velocity, const Space& space) {
  TROPISM_UNROLL
  for (int axis = 0; axis < Dim; ++axis) {
    if (space[axis].edge != Edge::walled) continue;
    const auto low = static_cast<Scalar>(space[axis].low);
    const auto high = static_cast<Scalar>(space[axis].high);
    if (position[axis] > low && position[axis] < high) [[likely]]
      continue;
    if (position[axis] <= low ? velocity[axis] < 0 : velocity[axis] > 0) velocity[axis] = 0;
    position[axis] = space[axis].confined(position[axis]);
  }
}

}  // namespace tropism::detail
