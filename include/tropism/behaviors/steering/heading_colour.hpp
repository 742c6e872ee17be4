#pragma once

#include <tropism/geometry/colour.hpp>

namespace tropism {

/// A colour for a direction in the xy plane: teal along +x, then blue, plum, coral and amber.
template <Vector V>
TROPISM_DEVICE Colour heading_colour(const V& direction) {
  static constexpr Colour wheel[] = {Colour::hex(0x1a9a8c), Colour::hex(0x2563b0),
                                     Colour::hex(0x7d3f98), Colour::hex(0xdc4b55),
                                     Colour::hex(0xe8a02c)};
  const double place = 5 + heading(direction) * (2.5 / pi);
  if (std::isnan(place)) return wheel[0];
  const int before = static_cast<int>(place);
  return blend(wheel[before % 5], wheel[(before + 1) % 5], place - before);
}

}  // namespace tropism
