#pragma once
// How figures look, for every picture format. A surface works in pixels, and has
//
//     line(from, to, rgba, width)          ring(centre, radius, rgba, width)
//     disc(centre, radius, rgba)           ball(centre, radius, rgba, strength of the shading)
//     image(image, spot of cell (0, 0), spot at the end of its row, spot at the end of its column)
//
// It makes a path of corner(spot, is_first) and next_loop(spot), or of one outline(arcs). These
// end it:
//
//     fill(rgba)                           stroke(rgba, width, is_closed)
//     seal(rgba), which fills a little more, so that no background shows between neighbours
//     shade(from, to, tints), which fills with a gradient

#include <tropism/io/detail/pictures/arcs.hpp>
#include <tropism/io/detail/pictures/lighting.hpp>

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
    edges(camera_.space, camera_.is_3d ? 8 : 4, nearest, 0x88888866,
          std::fmax(camera_.width, camera_.height) / 1200);
  }

  TROPISM_COLD void paint(const Figure& figure) {
    const Ink ink = ink_for(figure);
    const Vec3* points = figure.points.data();
    const Spot first = camera_.project(points[0]);
    switch (figure.form) {
      case Form::point: return surface_.disc(first, 1.5 * ink.width, ink.rgba);
      case Form::arrow: return dart(first, points, ink);
      case Form::segment:
        return surface_.line(first, camera_.project(points[1]), ink.rgba, ink.width);
      case Form::sphere: return sphere(figure, first, std::abs(figure.radius) * camera_.scale, ink);
      case Form::box: return box(figure, ink);
      case Form::tube: return tube(figure, ink);
      case Form::facet: return facet(figure, ink);
      case Form::polyline:
        if (figure.points.size() == 1) return surface_.line(first, first, ink.rgba, ink.width);
        trace(figure);
        return surface_.stroke(ink.rgba, ink.width, false);
      case Form::polygon:
      case Form::region: trace(figure); return close(ink);
      case Form::image:
        return surface_.image(*figure.image, first, at_corner(points, 1), at_corner(points, 2));
    }
  }

 private:
  struct Ink {
    std::uint32_t rgba;
    double width, haze;
    bool is_filled;
  };

  /// Distant things are paler and thinner: lines in steps, so that they can share paths.
  Ink ink_for(const Figure& figure) const {
    const Form form = figure.form;
    const bool is_filled = figure.style.is_filled;
    const bool is_smooth = is_filled && (form == Form::facet || form == Form::tube);
    double distance = camera_.is_3d ? 1 - camera_.nearness(figure) : 0;
    if (!is_smooth) distance = std::round(24 * distance) / 24;
    const bool is_solid = form == Form::sphere || form == Form::box || form == Form::tube;
    const bool is_surface = form == Form::facet || form == Form::region;
    const double haze = distance * distance * (is_surface ? 0.25 : is_solid ? 0.5 : 0.85);
    return {tinted(figure.style.colour, haze, {}),
            camera_.line_width * static_cast<double>(figure.style.weight) *
                (camera_.is_3d ? 1.7 - 1.1 * distance : 1),
            haze, is_filled};
  }

  TROPISM_COLD Spot at_corner(const Vec3* ends, int index) const {
    return camera_.project(corner_of(ends, index));
  }

  /// Lit, and then nearer the background by `haze`.
  TROPISM_COLD std::uint32_t tinted(Colour colour, double haze, const Light& light) const {
    const auto tint = [&](float& channel, float behind) {
      const double lit =
          static_cast<double>(channel) * (1 - light.shade) * (1 - light.gleam) + light.gleam;
      channel = static_cast<float>(lit * (1 - haze) + static_cast<double>(behind) * haze);
    };
    tint(colour.red, background_.red);
    tint(colour.green, background_.green);
    tint(colour.blue, background_.blue);
    return colour.packed();
  }

  TROPISM_COLD void trace(const Figure& figure) {
    for_each_loop(figure, [&](std::span<const Vec3> loop) {
      const Spot start = camera_.project(loop[0]);
      loop.data() == figure.points.data() ? surface_.corner(start, true)
                                          : surface_.next_loop(start);
      for (const Vec3& point : loop.subspan(1)) surface_.corner(camera_.project(point), false);
    });
  }

  TROPISM_COLD void close(const Ink& ink) {
    ink.is_filled ? surface_.fill(ink.rgba) : surface_.stroke(ink.rgba, ink.width, true);
  }

  /// Of a box, without those that meet at the corner `spared`.
  TROPISM_COLD void edges(const Vec3* ends, int corners, int spared, std::uint32_t rgba,
                          double width) {
    for (int corner = 0; corner < corners; ++corner)
      for (int bit = 1; bit < corners; bit *= 2)
        if ((corner & bit) == 0 && corner != spared && (corner | bit) != spared)
          surface_.line(at_corner(ends, corner), at_corner(ends, corner | bit), rgba, width);
  }

  void dart(const Spot& centre, const Vec3* points, const Ink& ink) {
    const Spot ahead = camera_.project(
        {points[0][0] + points[1][0], points[0][1] + points[1][1], points[0][2] + points[1][2]});
    const double x = ahead.x - centre.x;
    const double y = ahead.y - centre.y;
    if (x * x + y * y < 0.01) return surface_.disc(centre, ink.width, ink.rgba);
    for (const auto& [along, across] : dart_outline)
      surface_.corner({centre.x + x * along - y * across, centre.y + y * along + x * across, 0},
                      along > 0);
    close(ink);
  }

  TROPISM_COLD void sphere(const Figure& figure, const Spot& centre, double radius,
                           const Ink& ink) {
    if (!ink.is_filled) return surface_.ring(centre, radius, ink.rgba, ink.width);
    if (figure.dimension == 2) return surface_.disc(centre, radius, ink.rgba);
    surface_.ball(centre, radius, ink.rgba,
                  (1 - ink.haze) * static_cast<double>(figure.style.colour.alpha));
  }

  /// The faces that look at the viewer, lit from above.
  void box(const Figure& figure, Ink ink) {
    if (!ink.is_filled && figure.dimension == 3)
      return edges(figure.points.data(), 8, -1, ink.rgba, ink.width);
    for (int axis = figure.dimension == 3 ? 0 : 2; axis < 3; ++axis) {
      const int base = camera_.sees_high_side(axis) ? 1 << axis : 0;
      const int u = 1 << (axis + 1) % 3;
      const int v = 1 << (axis + 2) % 3;
      for (const int corner : {0, u, u | v, v})
        surface_.corner(at_corner(figure.points.data(), base | corner), corner == 0);
      ink.rgba = tinted(figure.style.colour, ink.haze, {0.19 * (2 - axis)});
      close(ink);
    }
  }

  TROPISM_COLD void tube(const Figure& figure, const Ink& ink) {
    const Spot from = camera_.project(figure.points[0]), to = camera_.project(figure.points[1]);
    const Vec2 a(from.x, from.y), b(to.x, to.y);
    const double radius_a = std::abs(figure.radius) * camera_.scale;
    const double radius_b = std::abs(figure.end_radius) * camera_.scale;
    if (radius_a + radius_b == 0) return surface_.line(from, to, ink.rgba, ink.width);
    if (is_swallowed(length(b - a), radius_a, radius_b))
      return sphere(figure, radius_a > radius_b ? from : to, std::fmax(radius_a, radius_b), ink);
    surface_.outline(tube_outline(a, radius_a, b, radius_b));
    if (figure.dimension == 2 || !ink.is_filled) return close(ink);

    const Vec2 middle = (a + b) / 2, across = unit(Vec2(a[1] - b[1], b[0] - a[0]));
    const Vec2 reach = across * (radius_a + radius_b) / 2;
    const double lean = dot(across, Vec2(-0.48, -0.88));  // towards the light
    const auto lit = [&](const Light& light) {
      return tinted(figure.style.colour, ink.haze, light);
    };
    const Tint tints[] = {{0, lit({0.38 + 0.2 * lean})},
                          {0.5 + 0.2 * lean, lit({0, 0.26})},
                          {1, lit({0.38 - 0.2 * lean})}};
    surface_.shade(middle - reach, middle + reach, tints);
  }

  TROPISM_COLD void facet(const Figure& figure, const Ink& ink) {
    const Vec3 normal = normal_in_view(camera_, figure.points);
    if (is_hidden(figure, normal) || (ink.is_filled && normal[2] == 0)) return;
    trace(figure);
    if (!ink.is_filled) return close(ink);
    const std::uint32_t rgba = tinted(figure.style.colour, ink.haze, light_on(normal));
    (rgba & 255) == 255 ? surface_.seal(rgba) : surface_.fill(rgba);
  }

  Surface& surface_;
  const Camera& camera_;
  Colour background_;
};

}  // namespace tropism::detail
