#pragma once

#include <tropism/geometry/shapes.hpp>
#include <tropism/physics/transform.hpp>

namespace tropism {

/// A box at any angle, inclusive of its faces.
template <int Dim, class Scalar = double>
struct OrientedBox {
  using Vec = tropism::Vec<Dim, Scalar>;

  Vec centre = Vec::Zero();
  Vec half_size = Vec::Zero();
  Rotation<Dim, Scalar> rotation = {};

  /// Bit n of `index` picks the high end of the box's own axis n.
  Vec corner(int index) const {
    Vec local = half_size;
    for (int axis = 0; axis < Dim; ++axis)
      if ((index >> axis & 1) == 0) local[axis] = -local[axis];
    return rotation(local) + centre;
  }

  /// Half of its width along `direction`, times the length of `direction`.
  Scalar reach_along(const Vec& direction) const {
    Scalar reach = 0;
    for (int axis = 0; axis < Dim; ++axis)
      reach += std::abs(dot(rotation.axis(axis), direction) * half_size[axis]);
    return reach;
  }

  void fields(auto& field) {
    field("centre", centre);
    field("half_size", half_size);
    field("rotation", rotation);
  }
};

template <int Dim, class Scalar>
Box<Dim, Scalar> bounding_box(const OrientedBox<Dim, Scalar>& box) {
  Vec<Dim, Scalar> reach = Vec<Dim, Scalar>::Zero();
  for (int axis = 0; axis < Dim; ++axis)
    reach += (box.rotation.axis(axis) * box.half_size[axis]).cwiseAbs();
  return {box.centre - reach, box.centre + reach};
}

}  // namespace tropism
