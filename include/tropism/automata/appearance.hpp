#pragma once

#include <cmath>
#include <tropism/geometry/colour.hpp>
#include <tropism/geometry/require.hpp>
#include <vector>

namespace tropism {

/// Colours spread evenly from shade 0 to shade 1.
struct Palette {
  std::vector<Colour> stops = {Colour::hex(0x1f2933), Colour::hex(0x1d7a8c), Colour::hex(0x8fc7b4),
                               Colour::hex(0xf1d9a0)};

  Colour operator()(double shade) const {
    validate();
    const double along = std::fmin(std::fmax(shade, 0), 1) * static_cast<double>(stops.size() - 1);
    const auto below = static_cast<std::size_t>(along);
    return below + 1 == stops.size()
               ? stops[below]
               : blend(stops[below], stops[below + 1], along - static_cast<double>(below));
  }

  void validate() const {
    if (stops.empty()) detail::fail({"a palette needs at least one colour"});
  }
  void fields(auto& field) { field("stops", stops); }
};

/// Where a lattice lies in the world, and its colours.
struct LatticeAppearance {
  Vec3 origin = Vec3::Zero();  ///< the corner of the cell at 0; a flat lattice ignores z
  double cell_size = 1;        ///< the distance between neighbours' centres
  bool y_down = false;         ///< rows run down the picture, as in a pattern file
  Palette palette = {};

  void validate() const {
    for (int axis = 0; axis < 3; ++axis) require_finite("origin", origin[axis]);
    require_positive("cell_size", cell_size);
    palette.validate();
  }

  void fields(auto& field) {
    field("origin", origin);
    field("cell_size", cell_size);
    field("y_down", y_down);
    field("palette", palette);
  }
  void loaded() const { validate(); }
};

}  // namespace tropism
