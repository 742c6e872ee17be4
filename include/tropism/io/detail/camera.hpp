#pragma once

#include <tropism/core/scene.hpp>
#include <tropism/io/picture.hpp>

namespace tropism::detail {

/// A point on the page, with y down. Larger depths are nearer.
struct Spot {
  double x, y, depth;
};

/// A corner of a box figure; bit n of `index` picks the high end of axis n.
inline Vec3 corner_of(const Figure& box, int index) {
  return {box.points[index & 1][0], box.points[index >> 1 & 1][1], box.points[index >> 2 & 1][2]};
}

/// An orthographic view that frames a whole scene.
class Camera {
 public:
  bool is_3d = false;
  double width = 0, height = 0;
  double scale = 1;       ///< pixels to a unit
  double line_width = 1;  ///< in pixels, at weight 1

  TROPISM_COLD Camera(const Scene& scene, const PictureSettings& settings) {
    settings.validate();
    scene.for_each([this](const Figure& figure, const Origin&) { is_3d |= figure.dimension == 3; });
    if (is_3d) {
      const SineCosine round = sine_cosine(settings.azimuth);
      const SineCosine up = sine_cosine(settings.elevation);
      right_ = {round.cosine, round.sine, 0};
      down_ = {round.sine * up.sine, -round.cosine * up.sine, -up.cosine};
      towards_ = {round.sine * up.cosine, -round.cosine * up.cosine, up.sine};
    }
    scene.for_each([this](const Figure& figure, const Origin&) { measure(figure); });
    frame(settings);
  }

  TROPISM_NOINLINE Spot project(const Vec3& point) const {
    return {(dot(point, right_) - centre_.x) * scale + width / 2,
            (dot(point, down_) - centre_.y) * scale + height / 2, dot(point, towards_)};
  }

  /// 0 at the back of the scene, 1 at the front.
  double nearness(double depth) const {
    return high_.depth > low_.depth ? (depth - low_.depth) / (high_.depth - low_.depth) : 1;
  }
  const Vec3& towards_viewer() const { return towards_; }

 private:
  TROPISM_NOINLINE void include(const Vec3& point, double radius) {
    const Spot spot = project(point);
    low_ = {std::fmin(low_.x, spot.x - radius), std::fmin(low_.y, spot.y - radius),
            std::fmin(low_.depth, spot.depth)};
    high_ = {std::fmax(high_.x, spot.x + radius), std::fmax(high_.y, spot.y + radius),
             std::fmax(high_.depth, spot.depth)};
  }

  void measure(const Figure& figure) {
    if (figure.form == Form::box) {
      for (int corner = 0; corner < 8; ++corner) include(corner_of(figure, corner), 0);
    } else if (figure.form == Form::arrow) {
      include(figure.points[0], length(figure.points[1]) / 2);
    } else {
      for (const Vec3& point : figure.points) include(point, std::abs(figure.radius));
    }
    if (figure.form != Form::segment) return;
    const Spot a = project(figure.points[0]);
    const Spot b = project(figure.points[1]);
    ink_ += std::sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
  }

  void frame(const PictureSettings& settings) {
    if (low_.x > high_.x) low_ = high_ = {};
    const double across = high_.x - low_.x;
    const double along = high_.y - low_.y;
    const double longer = std::fmax(across, along);
    require_finite("the extent of the picture", longer);
    const double margin = settings.size * 0.04;
    scale = longer > 1e-300 ? (settings.size - 2 * margin) / longer : 1;
    width = across == longer ? settings.size : std::ceil(across * scale + 2 * margin);
    height = along == longer ? settings.size : std::ceil(along * scale + 2 * margin);
    centre_ = {low_.x + across / 2, low_.y + along / 2, 0};
    // Lines cover about a quarter of a crowded page.
    const double fitting = ink_ > 0 ? 0.2 * width * height / (ink_ * scale) : infinity;
    line_width = settings.line_width > 0 ? settings.line_width
                                         : std::fmin(std::fmax(fitting, 0.1), settings.size / 600);
  }

  Vec3 right_{1, 0, 0}, down_{0, -1, 0}, towards_{0, 0, 1};
  Spot low_{infinity, infinity, infinity}, high_{-infinity, -infinity, -infinity}, centre_{};
  double ink_ = 0;  ///< the total length of the segments
};

}  // namespace tropism::detail
