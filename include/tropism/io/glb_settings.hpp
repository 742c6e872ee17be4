#pragma once

#include <functional>
#include <string>
#include <tropism/geometry/require.hpp>

namespace tropism {

struct GlbSettings {
  double scale = 1;  ///< millimetres for each model unit; the file holds metres
  /// Above 0, lines become tubes and dots become spheres, of this radius times their weight.
  double tube_radius = 0;
  int tube_sides = 8;
  int sphere_sides = 32;  ///< round the equator, and round a circle
  double taper = 0;       ///< for tubes, as in PictureSettings
  /// Places spheres with EXT_mesh_gpu_instancing instead of a node each. That draws far faster, but
  /// a program that lacks the extension refuses the file.
  bool gpu_instancing = false;
  std::string title = {};
  /// Is told of faces that could not be written truly. Without it, to lose a fill is an error.
  std::function<void(const std::string&)> note = {};

  void validate() const {
    require_positive("scale", scale);
    require_non_negative("tube_radius", tube_radius);
    require_between("tube_sides", tube_sides, 3, 256);
    require_between("sphere_sides", sphere_sides, 4, 256);
    require_between("taper", taper, 0, 1);
  }
};

}  // namespace tropism
