#pragma once

#include <tropism/io/detail/cad/pens.hpp>
#include <tropism/io/detail/cad/strokes.hpp>
#include <tropism/io/detail/files/output_file.hpp>
#include <tropism/io/detail/pictures/painter.hpp>

namespace tropism {

/// Lengths are in millimetres. The default page is A4, on its side.
struct PlotterSettings {
  double width = 297, height = 210;
  double margin = 15;
  double pen_width = 0.3;
  double azimuth = radians(30), elevation = radians(25);  ///< as in PictureSettings
  std::string title = {};
  std::size_t max_pens = 32;  ///< with more colours than this, like ones share a pen

  void validate() const {
    require_between("the page's width", width, 1, 1e5);
    require_between("the page's height", height, 1, 1e5);
    require_between("margin", margin, 0, 0.49 * std::fmin(width, height));
    require_positive("pen_width", pen_width);
    require_between("max_pens", static_cast<double>(max_pens), 1, 1000);
  }
};

namespace detail {

/// A circle of radius 0 would not be drawn, so a dot is a very small one.
inline void plot_circle(OutputFile& file, PenPoint centre, double radius) {
  file.write({"<circle cx=\"", centre.x / 1000.0, "\" cy=\"", centre.y / 1000.0, "\" r=\"",
              std::fmax(std::round(radius * 1000), 10) / 1000, "\"/>\n"});
}

/// What a Painter paints on, for a pen: everything becomes its outline.
class PlotterSurface {
 public:
  std::size_t pen = 0;  ///< the one in use

  PlotterSurface(OutputFile& file, const Camera& camera, const PlotterSettings& page,
                 const Pens& pens, StrokeJoiner& strokes)
      : file_(file), camera_(camera), page_(page), pens_(pens), strokes_(strokes) {
    scale_ = std::fmin((page.width - 2 * page.margin) / camera.across,
                       (page.height - 2 * page.margin) / camera.along);
    if (!std::isfinite(scale_)) scale_ = 1;
  }

  void line(const Spot& from, const Spot& to, std::uint32_t = 0, double = 0) {
    strokes_.add(on_paper(from), on_paper(to));
  }

  void disc(const Spot& centre, double radius, std::uint32_t) {
    plot_circle(file_, on_paper(centre), std::abs(radius) * scale_);
  }
  void ball(const Spot& centre, double radius, std::uint32_t, double) { disc(centre, radius, 0); }

  void corner(const Spot& spot, bool is_first) {
    if (is_first) first_ = last_ = spot;
    line(std::exchange(last_, spot), spot);
  }
  void fill(std::uint32_t) { line(last_, first_); }

  /// The borders between this pen's cells and those of other colours. Beyond the edge all is clear.
  void image(const Image& cells, const Spot& start, const Spot& row_end, const Spot& column_end) {
    const auto colour_at = [&](int x, int y) {
      const bool is_inside = x >= 0 && y >= 0 && x < cells.width && y < cells.height;
      const std::uint32_t rgba = is_inside ? cells.colour_at(x, y).packed() : 0;
      return (rgba & 255) == 0 ? 0 : rgba;
    };
    const auto is_border = [this](std::uint32_t a, std::uint32_t b) {
      return a != b && (pens_.pen_for(a) == pen || pens_.pen_for(b) == pen);
    };
    const auto spot_of = [&](double x, double y) {
      const double u = x / cells.width;
      const double v = y / cells.height;
      return Spot{start.x + u * (row_end.x - start.x) + v * (column_end.x - start.x),
                  start.y + u * (row_end.y - start.y) + v * (column_end.y - start.y), 0};
    };
    for (int y = 0; y <= cells.height; ++y) {
      for (int x = 0; x <= cells.width; ++x) {
        const std::uint32_t here = colour_at(x, y);
        if (is_border(here, colour_at(x - 1, y))) line(spot_of(x, y), spot_of(x, y + 1));
        if (is_border(here, colour_at(x, y - 1))) line(spot_of(x, y), spot_of(x + 1, y));
      }
    }
  }

 private:
  PenPoint on_paper(const Spot& spot) const {
    const auto micrometres = [this](double pixels, double side) {
      return static_cast<std::int32_t>(std::lround(1000 * (pixels * scale_ + side / 2)));
    };
    return {micrometres(spot.x - camera_.width / 2, page_.width),
            micrometres(spot.y - camera_.height / 2, page_.height)};
  }

  OutputFile& file_;
  const Camera& camera_;
  const PlotterSettings& page_;
  const Pens& pens_;
  StrokeJoiner& strokes_;
  double scale_;  ///< millimetres to a pixel
  Spot first_{}, last_{};
};

}  // namespace detail

/// SVG for a pen plotter or a cutter: outlines only, fitted to a page, with a layer for each colour
/// of each kind, and joined segments merged into polylines. Hidden lines are not removed.
inline void write_plotter_svg(const FilePath& path, const Scene& scene,
                              const PlotterSettings& page = {}) {
  page.validate();
  const detail::Camera camera(
      scene,
      {.line_width = 1, .azimuth = page.azimuth, .elevation = page.elevation, .show_space = false});
  const detail::Survey survey(scene, "");
  const detail::Pens pens(scene, page.max_pens);
  detail::OutputFile file(path);
  file.write({R"(<svg xmlns="http://www.w3.org/2000/svg")",
              R"( xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" width=")",
              page.width, R"(mm" height=")", page.height, R"(mm" viewBox="0 0 )", page.width, " ",
              page.height, "\">\n"});
  if (!page.title.empty()) file.write({"<title>", detail::xml_text(page.title), "</title>\n"});
  if (pens.colour_count() > page.max_pens)
    file.write(
        {"<desc>", pens.colour_count(), " colours share ", page.max_pens, " pens.</desc>\n"});
  const auto write_stroke = [&file](std::span<const detail::PenPoint> points) {
    if (points.size() == 1) return detail::plot_circle(file, points[0], 0);
    for (const detail::PenPoint& point : points)
      file.write({&point == points.data() ? "<polyline points=\"" : " ", point.x / 1000.0, ",",
                  point.y / 1000.0});
    file.write("\"/>\n");
  };
  detail::StrokeJoiner strokes(write_stroke);
  detail::PlotterSurface surface(file, camera, page, pens, strokes);
  detail::Painter painter(surface, camera, {});
  const auto write_layer = [&](const detail::Survey::Layer& layer) {
    // Plotting programs choose layers by the number that starts their names.
    file.write({R"(<g inkscape:groupmode="layer" inkscape:label=")", surface.pen + 1, " ",
                detail::xml_text(layer.name), R"(" fill="none" stroke=")",
                detail::hex_colour(pens.colours[surface.pen]), R"(" stroke-width=")",
                page.pen_width, R"(" stroke-linecap="round" stroke-linejoin="round">)", "\n"});
    scene.for_each([&](const Figure& figure, const FigureOrigin& origin) {
      if (origin.kind != layer.kind) return;
      if (figure.form == Form::image || pens.pen_for(figure.style.colour.packed()) == surface.pen)
        painter.paint(figure);
    });
    strokes.flush();
    file.write("</g>\n");
  };
  for (; surface.pen < pens.colours.size(); ++surface.pen)
    for (const detail::Survey::Layer& layer : survey.layers)
      if (pens.uses.contains({surface.pen, layer.kind})) write_layer(layer);
  file.write("</svg>\n");
  file.commit();
}

}  // namespace tropism
