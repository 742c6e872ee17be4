#pragma once

#include <string>
#include <tropism/geometry/colour.hpp>
#include <tropism/geometry/require.hpp>

namespace tropism {

struct PictureSettings {
  double size = 1200;     ///< the longer side, in pixels
  double line_width = 0;  ///< in pixels; 0 suits it to the drawing
  Colour background = Colour::hex(0xfbf8f1);
  /// Where a 3D scene is seen from, in radians: round from -y, and up from the xy plane.
  double azimuth = radians(30), elevation = radians(25);
  std::string title = {};
  bool show_space = true;  ///< frames and outlines a space that is bounded on every axis
  /// Above 0, a segment's weight goes as the number that grow from it, to this power. Try 0.25.
  double taper = 0;

  TROPISM_COLD void validate() const {
    require_between("size", size, 16, 1e6);
    require_non_negative("line_width", line_width);
    require_between("taper", taper, 0, 1);
    require_finite("azimuth", azimuth);
    require_finite("elevation", elevation);
  }
};

}  // namespace tropism
