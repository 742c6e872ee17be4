#pragma once

#include <tropism/geometry/vector.hpp>

namespace tropism {

/// The mouse or a finger on a live page.
struct Pointer {
  Vec3 place = Vec3::Zero();  ///< in the world; in 3D, in the plane through the view's centre
  bool is_inside = false;     ///< if not, `place` is where it left the picture
  bool is_down = false;
};

}  // namespace tropism
