#pragma once

#include <cstdint>
#include <tropism/geometry/shapes.hpp>

namespace tropism {

/// One line of a tree or of an L-system. In a list, each comes after the one that it grows from.
template <int Dim = 2>
struct Limb {
  Segment<Dim> line;
  std::uint32_t depth = 0;  ///< the number of limbs between it and the root
  bool is_tip = true;       ///< nothing grows from it
};

}  // namespace tropism
