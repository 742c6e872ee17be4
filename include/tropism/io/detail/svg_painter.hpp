#pragma once

#include <tropism/io/detail/camera.hpp>
#include <tropism/io/detail/escape.hpp>
#include <tropism/io/detail/output_file.hpp>

namespace tropism::detail {

/// Paints figures in the order given. Lines of one style in a row share a path.
class SvgPainter {
 public:
  TROPISM_COLD SvgPainter(OutputFile& file, const Camera& camera, const PictureSettings& settings)
      : file_(file), camera_(camera), background_(settings.background) {
    file_.write({R"(<svg xmlns="http://www.w3.org/2000/svg" width=")", camera.width,
                 R"(" height=")", camera.height, R"(" viewBox="0 0 )", camera.width, " ",
                 camera.height, R"(" stroke-linecap="round">)", "\n"});
    if (!settings.title.empty()) file_.write({"<title>", xml_text(settings.title), "</title>\n"});
    if (camera.is_3d)
      file_.write(
          R"(<radialGradient id="lit" cx=".36" cy=".3" r=".75"><stop stop-color="#fff" stop-opacity=".55"/>)"
          R"(<stop offset=".4" stop-color="#888" stop-opacity=".04"/><stop offset="1" stop-opacity=".55"/></radialGradient>)"
          "\n");
    file_.write(R"(<rect width="100%" height="100%")");
    end_with("fill", background_);
  }

  TROPISM_NOINLINE void paint(const Figure& figure) {
    const Spot first = camera_.project(figure.points[0]);
    const double line_width = camera_.line_width * static_cast<double>(figure.style.weight);
    if (figure.form == Form::segment)
      return line(first, camera_.project(figure.points[1]), figure.style.colour, line_width);
    end_path();
    if (figure.form == Form::point) circle(first, 1.5 * line_width, figure.style.colour);
    if (figure.form == Form::sphere) sphere(first, figure);
    if (figure.form == Form::arrow) dart(first, figure, line_width);
    if (figure.form == Form::box) box(figure);
    if (figure.form == Form::polygon) polygon(figure.points, figure.style.colour);
    if (figure.form == Form::image) image(*figure.image);
  }

  void finish() {
    end_path();
    file_.write("</svg>\n");
  }

 private:
  /// A hundredth of a pixel.
  static double rounded(double value) { return std::round(value * 100) / 100 + 0.0; }

  TROPISM_NOINLINE void put(const char* command, const Spot& spot) {
    file_.write({command, rounded(spot.x), " ", rounded(spot.y)});
  }

  TROPISM_NOINLINE void end_with(const char* attribute, const Colour& colour) {
    file_.write({" ", attribute, "=\"", hex_colour(colour.packed()), "\""});
    if (colour.alpha < 1)
      file_.write({" opacity=\"", rounded((colour.packed() & 255) / 255.0), "\""});
    file_.write("/>\n");
  }

  void line(const Spot& from, const Spot& to, Colour colour, double width) {
    if (camera_.is_3d) {  // far lines are thinner and paler, in steps, so that they share paths
      const double far =
          std::round(16 * (1 - camera_.nearness(from.depth / 2 + to.depth / 2))) / 16;
      colour = blend(colour, {background_.red, background_.green, background_.blue, colour.alpha},
                     0.75 * far);
      width *= 1.6 - far;
    }
    if (colour.packed() != path_colour_.packed() || width != path_width_ || path_lines_ == 1000)
      end_path();
    if (path_lines_++ == 0) file_.write("<path d=\"");
    path_colour_ = colour;
    path_width_ = width;
    put("M", from);
    put("L", to);
  }

  TROPISM_NOINLINE void end_path() {
    if (std::exchange(path_lines_, 0) == 0) return;
    file_.write({R"(" fill="none" stroke-width=")", std::fmax(rounded(path_width_), 0.01), "\""});
    end_with("stroke", path_colour_);
  }

  TROPISM_NOINLINE void start_circle(const Spot& centre, double radius) {
    file_.write({"<circle cx=\"", rounded(centre.x), "\" cy=\"", rounded(centre.y), "\" r=\"",
                 rounded(std::abs(radius)), "\""});
  }

  void circle(const Spot& centre, double radius, const Colour& colour) {
    start_circle(centre, radius);
    end_with("fill", colour);
  }

  void sphere(const Spot& centre, const Figure& figure) {
    circle(centre, figure.radius * camera_.scale, figure.style.colour);
    if (figure.dimension != 3) return;
    start_circle(centre, figure.radius * camera_.scale);
    file_.write(" fill=\"url(#lit)\"/>\n");
  }

  void dart(const Spot& centre, const Figure& figure, double line_width) {
    const Spot ahead = camera_.project(figure.points[0] + figure.points[1]);
    const double x = ahead.x - centre.x;
    const double y = ahead.y - centre.y;
    if (x * x + y * y < 0.01) return circle(centre, line_width, figure.style.colour);
    constexpr double outline[][2] = {{0.5, 0}, {-0.5, 0.28}, {-0.28, 0}, {-0.5, -0.28}};
    for (const auto& [along, across] : outline)
      put(along > 0 ? "<path d=\"M" : "L",
          {centre.x + x * along - y * across, centre.y + y * along + x * across, 0});
    file_.write("Z\"");
    end_with("fill", figure.style.colour);
  }

  TROPISM_NOINLINE void polygon(std::span<const Vec3> points, const Colour& colour) {
    for (const Vec3& point : points)
      put(&point == points.data() ? "<path d=\"M" : "L", camera_.project(point));
    file_.write("Z\"");
    end_with("fill", colour);
  }

  /// The faces that look at the viewer, lit from above.
  TROPISM_NOINLINE void box(const Figure& figure) {
    constexpr double shade[] = {0.35, 0.18, 0};
    for (int axis = figure.dimension == 3 ? 0 : 2; axis < 3; ++axis) {
      const int base = camera_.towards_viewer()[axis] > 0 ? 1 << axis : 0;
      const int u = 1 << (axis + 1) % 3;
      const int v = 1 << (axis + 2) % 3;
      const Vec3 face[] = {corner_of(figure, base), corner_of(figure, base | u),
                           corner_of(figure, base | u | v), corner_of(figure, base | v)};
      polygon(face, blend(figure.style.colour, {0, 0, 0, figure.style.colour.alpha}, shade[axis]));
    }
  }

  /// A rectangle for each run of one colour.
  void image(const Image& cells) {
    file_.write("<g shape-rendering=\"crispEdges\">\n");
    for (int y = 0; y < cells.height; ++y) {
      for (int x = 0, end = 1; x < cells.width; x = end++) {
        const Colour colour = cells.colour_at(x, y);
        while (end < cells.width && cells.colour_at(end, y) == colour) ++end;
        if (colour.alpha > 0)
          emit(cells.cells(x, y, end - x), colour, [this](const Figure& run) { box(run); });
      }
    }
    file_.write("</g>\n");
  }

  OutputFile& file_;
  const Camera& camera_;
  Colour background_, path_colour_;
  double path_width_ = 0;
  int path_lines_ = 0;
};

}  // namespace tropism::detail
