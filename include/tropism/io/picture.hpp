#pragma once

#include <string>
#include <tropism/geometry/colour.hpp>
#include <tropism/geometry/require.hpp>

namespace tropism {

/// The part of a model that a picture shows. Any Box converts to it; by default there is none.
class PictureView {
 public:
  PictureView() = default;

  template <int Dim, class Scalar>
  PictureView(const Box<Dim, Scalar>& box) : dimension_(Dim) {
    for (int axis = 0; axis < Dim; ++axis) {
      box_.low[axis] = static_cast<double>(box.low[axis]);
      box_.high[axis] = static_cast<double>(box.high[axis]);
    }
  }

  /// 2 or 3, or 0 if there is none.
  int dimension() const { return dimension_; }
  const Box3& box() const { return box_; }

 private:
  int dimension_ = 0;
  Box3 box_ = {Vec3(0.0, 0.0, 0.0), Vec3(0.0, 0.0, 0.0)};
};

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
  /// In pixels. Either replaces `size`, and one that is 0 follows the drawing.
  int width = 0, height = 0;
  /// Is framed instead of the drawing, with no margin. Line width and haze then follow it too.
  PictureView view = {};
  double scale = 0;  ///< above 0, millimetres for each model unit in SVG and PDF

  TROPISM_COLD void validate() const {
    require_between("size", size, 16, 1e6);
    require_non_negative("line_width", line_width);
    require_between("taper", taper, 0, 1);
    require_finite("azimuth", azimuth);
    require_finite("elevation", elevation);
    if (width != 0) require_between("width", width, 16, 1e6);
    if (height != 0) require_between("height", height, 16, 1e6);
    for (int axis = 0; axis < view.dimension(); ++axis) {
      const double side = view.box().high[axis] - view.box().low[axis];
      axis < 2 ? require_positive("each side of the view", side)
               : require_non_negative("the view's side along z", side);
    }
    require_non_negative("scale", scale);
  }
};

}  // namespace tropism
