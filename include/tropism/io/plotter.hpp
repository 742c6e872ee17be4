#pragma once

#include <tropism/io/detail/cad/cutting_order.hpp>
#include <tropism/io/detail/cad/plot_surface.hpp>
#include <tropism/io/detail/files/output_file.hpp>

namespace tropism {

/// Lengths are in millimetres. The default page is A4, on its side.
struct PlotterSettings {
  double width = 297, height = 210;
  double margin = 15;
  double pen_width = 0.3;
  double azimuth = radians(30), elevation = radians(25);  ///< as in PictureSettings
  std::string title = {};
  std::size_t max_pens = 32;  ///< with more colours than this, like ones share a pen
  double scale = 0;           ///< millimetres for each model unit; 0 fits the drawing to the page
  /// The page becomes the drawing and its margin, at `scale`, or at 1 if that is 0.
  bool trim_page = false;

  void validate() const {
    require_between("the page's width", width, 1, 1e5);
    require_between("the page's height", height, 1, 1e5);
    require_between("margin", margin, 0, trim_page ? 1e4 : 0.49 * std::fmin(width, height));
    require_non_negative("scale", scale);
    require_positive("pen_width", pen_width);
    require_between("max_pens", static_cast<double>(max_pens), 1, 1000);
  }
};

namespace detail {

inline Paper paper_for(const Camera& camera, const PlotterSettings& page) {
  const Vec2 room(page.width - 2 * page.margin, page.height - 2 * page.margin);
  if (page.scale == 0 && !page.trim_page) {
    const double fitted = std::fmin(room[0] / camera.across, room[1] / camera.along);
    return {page.width, page.height, std::isfinite(fitted) ? fitted : 1};
  }
  const double scale = page.scale > 0 ? page.scale : 1;
  const auto on_paper = [&](double pixels) {
    return std::round(pixels / camera.scale * scale * 1e6) / 1e6;
  };
  const Vec2 size(on_paper(camera.across), on_paper(camera.along));
  const auto trimmed = [&](double side) {
    return std::fmax(std::round((side + 2 * page.margin) * 1e6) / 1e6, page.pen_width);
  };
  const bool fits = page.trim_page ? size.maxCoeff() <= 1e5
                                   : size[0] <= room[0] + 1e-6 && size[1] <= room[1] + 1e-6;
  if (!fits)
    fail({"at a scale of ", scale, " the drawing is ", size[0], " x ", size[1], " mm, ",
          page.trim_page ? "but a page's sides are 100 m at most"
                         : join({"which does not fit a page of ", page.width, " x ", page.height,
                                 " mm with a margin of ", page.margin})});
  return {page.trim_page ? trimmed(size[0]) : page.width,
          page.trim_page ? trimmed(size[1]) : page.height, scale / camera.scale};
}

/// Whether to keep each outline whole, and order the strokes for a cutter.
inline bool is_for_cutting(const Scene& scene, const PlotterSettings& page) {
  bool is_cut = page.scale > 0 || page.trim_page || scene.has_named_layers();
  if (!is_cut)
    scene.for_each([&](const Figure& figure, const FigureOrigin&) { is_cut |= !is_basic(figure); });
  return is_cut;
}

class PlotWriter {
 public:
  PlotWriter(const FilePath& path, const Scene& scene, const PlotterSettings& page)
      : scene_(scene),
        page_(page),
        camera_(scene, {.line_width = 1,
                        .azimuth = page.azimuth,
                        .elevation = page.elevation,
                        .show_space = false}),
        paper_(paper_for(camera_, page)),
        survey_(scene, ""),
        pens_(scene, page.max_pens),
        file_(path) {
    for (std::size_t pen = 0; pen < pens_.colours.size(); ++pen)
      for (const Survey::Layer& layer : survey_.layers)
        if (pens_.uses.contains({pen, layer.kind})) groups_.push_back({pen, &layer});
  }

  void write() {
    file_.write({R"(<svg xmlns="http://www.w3.org/2000/svg")",
                 R"( xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" width=")",
                 paper_.width, R"(mm" height=")", paper_.height, R"(mm" viewBox="0 0 )",
                 paper_.width, " ", paper_.height, "\">\n"});
    if (!page_.title.empty()) file_.write({"<title>", xml_text(page_.title), "</title>\n"});
    if (pens_.colour_count() > page_.max_pens)
      file_.write(
          {"<desc>", pens_.colour_count(), " colours share ", page_.max_pens, " pens.</desc>\n"});
    !camera_.is_3d&& is_for_cutting(scene_, page_) ? write_inside_first() : write_as_drawn();
    file_.write(open_ == nullptr ? "</svg>\n" : "</g>\n</svg>\n");
    file_.commit();
  }

 private:
  /// What one pen draws of one kind.
  struct Group {
    std::size_t pen;
    const Survey::Layer* layer;
  };

  void trace(const Group& group, bool keeps_outlines, PlotSurface::Sink sink) const {
    PlotSurface surface(camera_, paper_, pens_, keeps_outlines, sink);
    surface.pen = group.pen;
    Painter painter(surface, camera_, {});
    scene_.for_each([&](const Figure& figure, const FigureOrigin& origin) {
      if (origin.kind != group.layer->kind) return;
      if (figure.form == Form::image || pens_.pen_for(figure.style.colour.packed()) == group.pen)
        painter.paint(figure);
    });
    surface.flush();
  }

  void write_as_drawn() {
    for (const Group& group : groups_) {
      enter(group);
      trace(group, false, [this](const PenStroke& stroke) { put(stroke); });
    }
  }

  void write_inside_first() {
    struct Kept {
      PenStroke::Type type;
      std::size_t first, count;
      double radius;
    };
    std::vector<Kept> kept;
    std::vector<Vec2> points;
    CuttingOrder order(groups_.size());
    for (std::size_t group = 0; group < groups_.size(); ++group) {
      trace(groups_[group], true, [&](const PenStroke& stroke) {
        const auto& [type, own, radius] = stroke;
        kept.push_back({type, points.size(), own.size(), radius});
        points.insert(points.end(), own.begin(), own.end());
        if (type == PenStroke::line) return order.add_line(group, own);
        order.add_outline(
            group, type == PenStroke::loop
                       ? Enclosure::of(own)
                       : Enclosure{bounding_box(Sphere<2>{own[0], radius}), pi * radius * radius});
      });
    }
    for (const std::size_t index : order.strokes()) {
      enter(groups_[order.group_of(index)]);
      const auto [type, first, count, radius] = kept[index];
      put({type, {&points[first], count}, radius});
    }
  }

  /// Plotting programs choose layers by the number that starts their names.
  void enter(const Group& group) {
    if (open_ == &group) return;
    if (std::exchange(open_, &group) != nullptr) file_.write("</g>\n");
    file_.write({R"(<g inkscape:groupmode="layer" inkscape:label=")", group.pen + 1, " ",
                 xml_text(group.layer->name), R"(" fill="none" stroke=")",
                 hex_colour(pens_.colours[group.pen]), R"(" stroke-width=")", page_.pen_width,
                 R"(" stroke-linecap="round" stroke-linejoin="round">)", "\n"});
  }

  void put(const PenStroke& stroke) {
    const Vec2& first = stroke.points[0];
    if (stroke.type == PenStroke::circle)
      return file_.write(
          {"<circle cx=\"", first[0], "\" cy=\"", first[1], "\" r=\"", stroke.radius, "\"/>\n"});
    file_.write(stroke.type == PenStroke::loop ? "<polygon points=\"" : "<polyline points=\"");
    for (const Vec2& point : stroke.points)
      file_.write({&point == &first ? "" : " ", point[0], ",", point[1]});
    file_.write("\"/>\n");
  }

  const Scene& scene_;
  const PlotterSettings& page_;
  Camera camera_;
  Paper paper_;
  Survey survey_;
  Pens pens_;
  OutputFile file_;
  std::vector<Group> groups_;
  const Group* open_ = nullptr;
};

}  // namespace detail

/// SVG for a pen plotter or a cutter: outlines only, fitted to a page or at true scale, with a
/// layer for each colour of each kind, and joined segments merged into polylines. Hidden lines are
/// not removed.
inline void write_plotter_svg(const FilePath& path, const Scene& scene,
                              const PlotterSettings& page = {}) {
  page.validate();
  detail::PlotWriter(path, scene, page).write();
}

}  // namespace tropism
