#pragma once

#include <functional>
#include <string>

namespace tropism {

class Mesh;
class Region;

/// What a program is for, if that is a part to cut or print. Its struts are then on without
/// --strut.
struct Product {
  /// Of the file that is written beside the default picture. Set it before the run.
  std::string extension = {};
  double strut = 0;  ///< its own choice of --strut
  /// The flat part, if that is more than the scene with its lines thickened.
  std::function<Region(double strut)> outline = {};
  const Mesh* solid = nullptr;  ///< if it has one already, for use without --strut
};

}  // namespace tropism
