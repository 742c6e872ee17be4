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

/// An orthographic view that frames a whole scene, all the scenes of a film, or a given box.
class Camera {
 public:
  bool is_3d = false, shows_space = false;
  double width = 0, height = 0;
  double across = 0, along = 0;  ///< the size of what is framed, in pixels
  double scale = 1;              ///< pixels to a unit
  double line_width = 1;         ///< in pixels, at weight 1
  std::size_t figure_count = 0;  ///< of the largest scene
  Vec3 space[2];                 ///< its corners, if it is shown

  TROPISM_COLD Camera(const Scene& scene, const PictureSettings& settings)
      : Camera(settings, has_3d_figures(scene)) {
    take_in(scene);
    frame(scene.space(), settings);
  }

  /// For a film: take_in() each scene, and then frame() them. With a `pivot`, the frame holds them
  /// from every side of the upright axis through it.
  TROPISM_COLD Camera(const PictureSettings& settings, bool has_3d, const Vec3* pivot = nullptr)
      : is_3d(has_3d || settings.view.dimension() == 3),
        is_turning_(is_3d && pivot != nullptr),
        has_view_(settings.view.dimension() != 0) {
    settings.validate();
    if (is_turning_) pivot_ = {(*pivot)[0], (*pivot)[1], 0};
    up_ = sine_cosine(settings.elevation);
    turn_to(settings.azimuth);
  }

  TROPISM_COLD static bool has_3d_figures(const Scene& scene) {
    bool found = false;
    scene.for_each(
        [&](const Figure& figure, const FigureOrigin&) { found |= figure.dimension == 3; });
    return found;
  }

  TROPISM_COLD void turn_to(double azimuth) {
    if (!is_3d) return;
    const SineCosine round = sine_cosine(azimuth);
    right_ = {round.cosine, round.sine, 0};
    down_ = {round.sine * up_.sine, -round.cosine * up_.sine, -up_.cosine};
    towards_ = {round.sine * up_.cosine, -round.cosine * up_.cosine, up_.sine};
  }

  TROPISM_COLD void take_in(const Scene& scene) {
    const double most_ink = ink_;
    const std::size_t most_figures = figure_count;
    ink_ = 0;
    figure_count = 0;
    scene.for_each([this](const Figure& figure, const FigureOrigin&) { measure(figure); });
    ink_ = std::fmax(ink_, most_ink);
    if (figure_count < most_figures) figure_count = most_figures;
  }

  TROPISM_COLD void frame(const Space& around, const PictureSettings& settings) {
    const double inked_area = (high_.x - low_.x) * (high_.y - low_.y);
    shows_space = settings.show_space && find_ends(around, is_3d, space);
    if (shows_space) include_box(space);
    if (has_view_) frame_only(settings.view);
    const bool is_sized = settings.width != 0 || settings.height != 0;
    fit(settings, is_sized);
    // Lines cover about a fifth of a crowded drawing.
    const bool is_crowded = !has_view_ && ink_ > 0 && inked_area > 0 && figure_count > 100;
    const double fitting = is_crowded ? 0.22 * inked_area / ink_ * scale : 1e9;
    const double widest = (is_sized ? std::fmax(width, height) : settings.size) / 600;
    line_width =
        settings.line_width > 0 ? settings.line_width : std::fmin(std::fmax(fitting, 0.1), widest);
  }

  /// The page's width and height in millimetres, with `true_scale` of them to a unit.
  TROPISM_COLD Spot page_at(double true_scale) const {
    const double pixel = true_scale / scale;
    require_between("the page's longer side, in millimetres at this scale,",
                    std::fmax(width, height) * pixel, 0.1, 1e5);
    return {std::round(width * pixel * 1e8) / 1e8, std::round(height * pixel * 1e8) / 1e8, 0};
  }

  TROPISM_NOINLINE Spot project(const Vec3& point) const {
    return {(component(point, right_) - centre_.x) * scale + width / 2,
            (component(point, down_) - centre_.y) * scale + height / 2, component(point, towards_)};
  }

  /// 0 at the back of what is framed, 1 at the front. What lies beyond a view is squeezed into the
  /// ends of that range, and so can still be sorted.
  TROPISM_NOINLINE double nearness(const Figure& figure) const {
    const std::size_t count = figure.form == Form::arrow ? 1 : figure.points.size();
    double depth = 0;
    for (std::size_t i = 0; i < count; ++i)
      depth += component(figure.points[i], towards_) / static_cast<double>(count);
    double share = (depth - low_.depth) / (high_.depth - low_.depth);
    constexpr double end = 1.0 / 32;
    if (has_view_)
      share = share < 0   ? end / (1 - share)
              : share > 1 ? 1 - end / share
                          : end + (1 - 2 * end) * share;
    return std::fmax(0, std::fmin(1, share));
  }

  /// Whether the high side of a box along `axis` is the one in view.
  bool sees_high_side(int axis) const {
    return (axis == 0 ? towards_.x : axis == 1 ? towards_.y : towards_.depth) > 0;
  }

 private:
  double component(const Vec3& point, const Spot& axis) const {
    return (point[0] - pivot_.x) * axis.x + (point[1] - pivot_.y) * axis.y + point[2] * axis.depth;
  }

  TROPISM_NOINLINE Spot include(const Vec3& point, double radius) {
    const Spot spot = project(point);
    Spot middle = spot, reach{radius, radius, 0};
    if (is_turning_) {  // it goes round a level circle
      const double x = point[0] - pivot_.x, y = point[1] - pivot_.y;
      const double arm = std::sqrt(x * x + y * y);
      middle = {0, -point[2] * up_.cosine, point[2] * up_.sine};
      reach = {radius + arm, radius + arm * std::abs(up_.sine), arm * std::abs(up_.cosine)};
    }
    low_ = {std::fmin(low_.x, middle.x - reach.x), std::fmin(low_.y, middle.y - reach.y),
            std::fmin(low_.depth, middle.depth - reach.depth)};
    high_ = {std::fmax(high_.x, middle.x + reach.x), std::fmax(high_.y, middle.y + reach.y),
             std::fmax(high_.depth, middle.depth + reach.depth)};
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

  /// A flat view says nothing of depth, so that stays as the scene has it.
  TROPISM_COLD void frame_only(const PictureView& view) {
    const double back = low_.depth, front = high_.depth;
    const Vec3 ends[] = {view.box().low, view.box().high};
    low_ = {infinity, infinity, infinity};
    high_ = {-infinity, -infinity, -infinity};
    include_box(ends);
    if (view.dimension() == 3) return;
    low_.depth = back;
    high_.depth = front;
  }

  void fit(const PictureSettings& settings, bool is_sized) {
    if (low_.x > high_.x) low_ = high_ = {};
    across = high_.x - low_.x;
    along = high_.y - low_.y;
    const double longer = std::fmax(across, along);
    require_finite("the extent of the picture", longer);
    // A side that follows the drawing is at most four times one that is given.
    const auto room = [&](int given, int other) {
      return !is_sized ? settings.size : given != 0 ? given : 4.0 * other;
    };
    width = room(settings.width, settings.height);
    height = room(settings.height, settings.width);
    const double given = std::fmin(width, height);
    const double margin = has_view_ ? 0 : given * 0.04;
    scale = longer > 1e-300
                ? std::fmin((width - 2 * margin) / across, (height - 2 * margin) / along)
                : 1;
    const auto following = [&](double extent) {
      if (is_sized ? across == along : extent == longer) return given;
      return has_view_ ? std::fmax(std::round(extent * scale * 1e9) / 1e9, 1)
                       : std::ceil(extent * scale + 2 * margin);
    };
    if (settings.width == 0) width = following(across);
    if (settings.height == 0) height = following(along);
    centre_ = {low_.x + across / 2, low_.y + along / 2, 0};
    across *= scale;
    along *= scale;
  }

  bool is_turning_, has_view_;
  SineCosine up_{};
  Spot pivot_{};
  Spot right_{1, 0, 0}, down_{0, -1, 0}, towards_{0, 0, 1};
  Spot low_{infinity, infinity, infinity}, high_{-infinity, -infinity, -infinity}, centre_{};
  double ink_ = 0;  ///< the total length of a scene's segments
};

}  // namespace tropism::detail
