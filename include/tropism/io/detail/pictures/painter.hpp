#pragma once
// How figures look, for every picture format. A surface works in pixels, and has
//
//     line(from, to, rgba, width)
//     disc(centre, radius, rgba)           ball(centre, radius, rgba, strength of the shading)
//     corner(spot, is_first)               fill(rgba), which closes the corners given
//     image(image, spot of cell (0, 0), spot at the end of its row, spot at the end of its column)

#include <tropism/io/detail/pictures/camera.hpp>

namespace tropism::detail {

/// The corners of a dart, along and across its direction.
inline constexpr double dart_outline[][2] = {{0.5, 0}, {-0.5, 0.28}, {-0.28, 0}, {-0.5, -0.28}};

template <class Surface>
class Painter {
 public:
  Painter(Surface& surface, const Camera& camera, const Colour& background)
      : surface_(surface), camera_(camera), background_(background) {}

  /// The edges of a bounded space, without those that would cross in front of it.
  TROPISM_COLD void paint_space() {
    if (!camera_.shows_space) return;
    int nearest = 0;
    for (int axis = 0; axis < 3; ++axis) nearest |= camera_.sees_high_side(axis) ? 1 << axis : 0;
    for (int corner = 0; corner < (camera_.is_3d ? 8 : 4); ++corner)
      for (int bit = 1; bit < (camera_.is_3d ? 8 : 4); bit *= 2)
        if ((corner & bit) == 0 && corner != nearest && (corner | bit) != nearest)
          surface_.line(at_corner(camera_.space, corner), at_corner(camera_.space, corner | bit),
                        0x88888866, std::fmax(camera_.width, camera_.height) / 1200);
  }

  TROPISM_COLD void paint(const Figure& figure) {
    // Distant things are paler and thinner, in steps, so that lines can share paths.
    const double distance =
        camera_.is_3d ? std::round(24 * (1 - camera_.nearness(figure))) / 24 : 0;
    const bool is_solid = figure.form == Form::sphere || figure.form == Form::box;
    const double haze = distance * distance * (is_solid ? 0.5 : 0.85);
    const std::uint32_t colour = tinted(figure.style.colour, haze, 0);
    const double line_width = camera_.line_width * static_cast<double>(figure.style.weight) *
                              (camera_.is_3d ? 1.7 - 1.1 * distance : 1);
    const Vec3* points = figure.points.data();
    const Spot first = camera_.project(points[0]);
    const double radius = std::abs(figure.radius) * camera_.scale;
    switch (figure.form) {
      case Form::point: return surface_.disc(first, 1.5 * line_width, colour);
      case Form::arrow: return dart(first, points, colour, line_width);
      case Form::segment:
        return surface_.line(first, camera_.project(points[1]), colour, line_width);
      case Form::sphere:
        return figure.dimension == 3
                   ? surface_.ball(first, radius, colour,
                                   (1 - haze) * static_cast<double>(figure.style.colour.alpha))
                   : surface_.disc(first, radius, colour);
      case Form::box: return box(figure, haze);
      case Form::tube: return surface_.line(first, camera_.project(points[1]), colour, 2 * radius);
      case Form::polyline:
      case Form::region:
        return for_each_loop(figure, [&](std::span<const Vec3> line) {
          for (std::size_t i = figure.form == Form::region ? 0 : 1; i < line.size(); ++i)
            surface_.line(camera_.project(line[(i + line.size() - 1) % line.size()]),
                          camera_.project(line[i]), colour, line_width);
        });
      case Form::facet:
      case Form::polygon:
        for (const Vec3& point : figure.points)
          surface_.corner(camera_.project(point), &point == points);
        return surface_.fill(colour);
      case Form::image:
        return surface_.image(*figure.image, first, at_corner(points, 1), at_corner(points, 2));
    }
  }

 private:
  TROPISM_COLD Spot at_corner(const Vec3* ends, int index) const {
    return camera_.project(corner_of(ends, index));
  }

  /// Darker by `shade`, and then nearer the background by `haze`.
  TROPISM_COLD std::uint32_t tinted(Colour colour, double haze, double shade) const {
    const auto tint = [&](float& channel, float behind) {
      channel = static_cast<float>(static_cast<double>(channel) * (1 - shade) * (1 - haze) +
                                   static_cast<double>(behind) * haze);
    };
    tint(colour.red, background_.red);
    tint(colour.green, background_.green);
    tint(colour.blue, background_.blue);
    return colour.packed();
  }

  void dart(const Spot& centre, const Vec3* points, std::uint32_t colour, double line_width) {
    const Spot ahead = camera_.project(
        {points[0][0] + points[1][0], points[0][1] + points[1][1], points[0][2] + points[1][2]});
    const double x = ahead.x - centre.x;
    const double y = ahead.y - centre.y;
    if (x * x + y * y < 0.01) return surface_.disc(centre, line_width, colour);
    for (const auto& [along, across] : dart_outline)
      surface_.corner({centre.x + x * along - y * across, centre.y + y * along + x * across, 0},
                      along > 0);
    surface_.fill(colour);
  }

  /// The faces that look at the viewer, lit from above.
  void box(const Figure& figure, double haze) {
    for (int axis = figure.dimension == 3 ? 0 : 2; axis < 3; ++axis) {
      const int base = camera_.sees_high_side(axis) ? 1 << axis : 0;
      const int u = 1 << (axis + 1) % 3;
      const int v = 1 << (axis + 2) % 3;
      for (const int corner : {0, u, u | v, v})
        surface_.corner(at_corner(figure.points.data(), base | corner), corner == 0);
      surface_.fill(tinted(figure.style.colour, haze, 0.19 * (2 - axis)));
    }
  }

  Surface& surface_;
  const Camera& camera_;
  Colour background_;
};

}  // namespace tropism::detail
