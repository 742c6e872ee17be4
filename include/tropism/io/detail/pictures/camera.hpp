#pragma once

#include <tropism/core/scene.hpp>
#include <tropism/io/picture.hpp>

namespace tropism::detail {

/// A point on the page, with y down. Larger depths are nearer.
struct Spot {
  double x, y, depth;
};

/// A corner of the box between two points; bit n of `index` picks the second's end of axis n.
inline Vec3 corner_of(const Vec3* ends, int index) {
  return {ends[index & 1][0], ends[index >> 1 & 1][1], ends[index >> 2 & 1][2]};
}

/// Sets the corners of a space, if it is bounded on every axis.
TROPISM_COLD inline bool find_ends(const Space& space, bool is_3d, Vec3* ends) {
  for (int axis = 0; axis < 3; ++axis) {
    const bool counts = axis < 2 || is_3d;
    if (counts && space[axis].edge == Edge::unbounded) return false;
    ends[0][axis] = counts ? space[axis].low : 0;
    ends[1][axis] = counts ? space[axis].high : 0;
  }
  return true;
}

/// An orthographic view that frames a whole scene.
class Camera {
 public:
  bool is_3d = false, shows_space = false;
  double width = 0, height = 0;
  double across = 0, along = 0;  ///< the width and height without the margin
  double scale = 1;              ///< pixels to a unit
  double line_width = 1;         ///< in pixels, at weight 1
  std::size_t figure_count = 0;
  Vec3 space[2];  ///< its corners, if it is shown

  TROPISM_COLD Camera(const Scene& scene, const PictureSettings& settings) {
    settings.validate();
    scene.for_each(
        [this](const Figure& figure, const FigureOrigin&) { is_3d |= figure.dimension == 3; });
    if (is_3d) {
      const SineCosine round = sine_cosine(settings.azimuth);
      const SineCosine up = sine_cosine(settings.elevation);
      right_ = {round.cosine, round.sine, 0};
      down_ = {round.sine * up.sine, -round.cosine * up.sine, -up.cosine};
      towards_ = {round.sine * up.cosine, -round.cosine * up.cosine, up.sine};
    }
    scene.for_each([this](const Figure& figure, const FigureOrigin&) { measure(figure); });
    const double inked_area = (high_.x - low_.x) * (high_.y - low_.y);
    shows_space = settings.show_space && find_ends(scene.space(), is_3d, space);
    if (shows_space) include_box(space);
    frame(settings);
    // Lines cover about a fifth of a crowded drawing.
    const double fitting =
        ink_ > 0 && inked_area > 0 && figure_count > 100 ? 0.22 * inked_area / ink_ * scale : 1e9;
    line_width = settings.line_width > 0 ? settings.line_width
                                         : std::fmin(std::fmax(fitting, 0.1), settings.size / 600);
  }

  TROPISM_NOINLINE Spot project(const Vec3& point) const {
    return {(component(point, right_) - centre_.x) * scale + width / 2,
            (component(point, down_) - centre_.y) * scale + height / 2, component(point, towards_)};
  }

  /// 0 at the back of the scene, 1 at the front.
  TROPISM_NOINLINE double nearness(const Figure& figure) const {
    const std::size_t count = figure.form == Form::arrow ? 1 : figure.points.size();
    double depth = 0;
    for (std::size_t i = 0; i < count; ++i)
      depth += component(figure.points[i], towards_) / static_cast<double>(count);
    return std::fmax(0, std::fmin(1, (depth - low_.depth) / (high_.depth - low_.depth)));
  }

  /// Whether the high side of a box along `axis` is the one in view.
  bool sees_high_side(int axis) const {
    return (axis == 0 ? towards_.x : axis == 1 ? towards_.y : towards_.depth) > 0;
  }

 private:
  static double component(const Vec3& point, const Spot& axis) {
    return point[0] * axis.x + point[1] * axis.y + point[2] * axis.depth;
  }

  TROPISM_NOINLINE Spot include(const Vec3& point, double radius) {
    const Spot spot = project(point);
    low_ = {std::fmin(low_.x, spot.x - radius), std::fmin(low_.y, spot.y - radius),
            std::fmin(low_.depth, spot.depth)};
    high_ = {std::fmax(high_.x, spot.x + radius), std::fmax(high_.y, spot.y + radius),
             std::fmax(high_.depth, spot.depth)};
    return spot;
  }

  TROPISM_COLD void include_box(const Vec3* ends) {
    for (int corner = 0; corner < (is_3d ? 8 : 4); ++corner) include(corner_of(ends, corner), 0);
  }

  TROPISM_COLD void measure(const Figure& figure) {
    ++figure_count;
    if (figure.form == Form::box || figure.form == Form::image) {
      include_box(figure.points.data());
    } else if (figure.form == Form::arrow) {
      include(figure.points[0], length(figure.points[1]) / 2);
    } else if (figure.form == Form::segment || figure.form == Form::polyline) {
      Spot a = include(figure.points[0], 0);
      for (const Vec3& point : figure.points.subspan(1)) {
        const Spot b = include(point, 0);
        ink_ += std::sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
        a = b;
      }
      figure_count += figure.points.size() > 2 ? figure.points.size() - 2 : 0;  // as its segments
    } else if (figure.form == Form::tube) {
      include(figure.points[0], std::abs(figure.radius));
      include(figure.points[1], std::abs(figure.end_radius));
    } else {
      for (const Vec3& point : figure.points) include(point, std::abs(figure.radius));
    }
  }

  void frame(const PictureSettings& settings) {
    if (low_.x > high_.x) low_ = high_ = {};
    across = high_.x - low_.x;
    along = high_.y - low_.y;
    const double longer = std::fmax(across, along);
    require_finite("the extent of the picture", longer);
    const double margin = settings.size * 0.04;
    scale = longer > 1e-300 ? (settings.size - 2 * margin) / longer : 1;
    width = across == longer ? settings.size : std::ceil(across * scale + 2 * margin);
    height = along == longer ? settings.size : std::ceil(along * scale + 2 * margin);
    centre_ = {low_.x + across / 2, low_.y + along / 2, 0};
    across *= scale;
    along *= scale;
  }

  Spot right_{1, 0, 0}, down_{0, -1, 0}, towards_{0, 0, 1};
  Spot low_{infinity, infinity, infinity}, high_{-infinity, -infinity, -infinity}, centre_{};
  double ink_ = 0;  ///< the total length of the segments
};

}  // namespace tropism::detail
