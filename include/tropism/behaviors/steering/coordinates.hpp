#pragma once

#include <tropism/geometry/colour.hpp>
#include <tropism/space/space.hpp>

namespace tropism {

/// A point or a direction in a policy's settings, which lets one policy serve any vehicle. It is
/// made from `{x, y}`, `{x, y, z}` or any vector. 2D vehicles ignore z.
struct Coordinates {
  Vec3 value = Vec3::Zero();

  Coordinates() = default;
  TROPISM_DEVICE Coordinates(double x, double y, double z = 0) : value(x, y, z) {}

  template <Vector V>
  TROPISM_DEVICE Coordinates(const V& vector) {
    const VecOf<V>& given = vector;
    for (int axis = 0; axis < V::RowsAtCompileTime; ++axis)
      value[axis] = static_cast<double>(given[axis]);
  }

  template <Vector V>
  TROPISM_DEVICE V as() const {
    V result;
    for (int axis = 0; axis < V::RowsAtCompileTime; ++axis)
      result[axis] = static_cast<ScalarOf<V>>(value[axis]);
    return result;
  }

  /// As a point; on a torus, the copy of it that is nearest to `viewer`.
  template <Vector V>
  TROPISM_DEVICE V seen_from(const V& viewer, const Space& space) const {
    V result = as<V>();
    for (int axis = 0; axis < V::RowsAtCompileTime; ++axis) {
      const Axis& line = space[axis];
      if (line.edge == Edge::periodic)
        result[axis] = viewer[axis] + line.shortest(line.confined(result[axis]) - viewer[axis]);
    }
    return result;
  }

  void fields(auto& field) { field("value", value); }
};

inline void require_finite(const char* name, const Coordinates& point) {
  for (int axis = 0; axis < 3; ++axis) require_finite(name, point.value[axis]);
}

namespace detail {

inline constexpr Colour scenery_ink = Colour::hex(0x1f2933);

/// A bull's-eye.
template <Vector V>
void mark_place(auto& canvas, const V& place, const Colour& colour) {
  canvas.draw(place, {blend(colour, {1, 1, 1}, 0.85), 4.5});
  canvas.draw(place, {colour, 3});
}

}  // namespace detail
}  // namespace tropism
