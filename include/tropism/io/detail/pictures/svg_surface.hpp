#pragma once

#include <tropism/io/detail/files/escape.hpp>
#include <tropism/io/detail/pictures/arcs.hpp>
#include <tropism/io/detail/pictures/embedded_png.hpp>
#include <tropism/io/detail/pictures/lighting.hpp>

namespace tropism::detail {

/// What a Painter paints on, for SVG. Lines of one style in a row share a path.
class SvgSurface {
 public:
  TROPISM_COLD SvgSurface(OutputFile& file, const Camera& camera, const PictureSettings& settings)
      : file_(file) {
    file_.write(
        R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width=")");
    if (settings.scale > 0) {
      const Spot page = camera.page_at(settings.scale);
      file_.write({page.x, "mm\" height=\"", page.y, "mm\" viewBox=\"0 0 ", camera.width, " ",
                   camera.height});
    } else {
      put("", camera.width);
      put("\" height=\"", camera.height);
      put("\" viewBox=\"0 0 ", camera.width);
      put(" ", camera.height);
    }
    file_.write("\" stroke-linecap=\"round\">\n");
    if (!settings.title.empty()) file_.write({"<title>", xml_text(settings.title), "</title>\n"});
    if (camera.is_3d)
      file_.write(
          R"(<radialGradient id="lit" cx=".36" cy=".3" r=".75"><stop stop-color="#fff" stop-opacity=".6"/>)"
          R"(<stop offset=".4" stop-color="#888" stop-opacity=".04"/><stop offset="1" stop-color="#102" stop-opacity=".6"/></radialGradient>)"
          "\n");
    file_.write(R"(<rect width="100%" height="100%)");
    end_with("\" fill=\"#", settings.background.packed());
  }

  TROPISM_COLD void line(const Spot& from, const Spot& to, std::uint32_t colour, double width) {
    if (colour != path_colour_ || width != path_width_ || path_lines_ == 1000) end_path();
    put(path_lines_++ == 0 ? "<path d=\"M" : "M", from);
    put("L", to);
    path_colour_ = colour;
    path_width_ = width;
  }

  TROPISM_COLD void disc(const Spot& centre, double radius, std::uint32_t colour) {
    start_circle(centre, radius);
    end_with("\" fill=\"#", colour);
  }

  void ball(const Spot& centre, double radius, std::uint32_t colour, double shading) {
    disc(centre, radius, colour);
    start_circle(centre, radius);
    put("\" fill=\"url(#lit)\" fill-opacity=\"", shading);
    file_.write("\"/>\n");
  }

  TROPISM_COLD void corner(const Spot& spot, bool is_first) {
    end_path();
    put(is_first ? "<path d=\"M" : "L", spot);
  }

  void next_loop(const Spot& spot) { put("ZM", spot); }

  /// A long arc is several, as its ends alone would not fix its centre well.
  TROPISM_COLD void outline(const TubeOutline& arcs) {
    for (const RoundEnd& arc : arcs) {
      int count = 0;
      arc.for_each_point(2.2, [&](const Vec2& at) {
        if (count++ == 0) return corner({at[0], at[1], 0}, &arc == arcs.data());
        put("A", Spot{arc.radius, arc.radius, 0});
        put(" 0 0 1 ", Spot{at[0], at[1], 0});
      });
    }
  }

  void fill(std::uint32_t colour) { end_with("Z\" fill=\"#", colour); }

  TROPISM_COLD void stroke(std::uint32_t colour, double width, bool is_closed) {
    if (is_closed) file_.write("Z");
    file_.write(R"(" stroke-linejoin="round)");
    end_stroke(colour, width);
  }

  TROPISM_COLD void seal(std::uint32_t colour) {
    file_.write({R"(Z" stroke-linejoin="round" stroke=")", hex_colour(colour)});
    end_with("\" fill=\"#", colour);
  }

  TROPISM_COLD void shade(const Vec2& from, const Vec2& to, std::span<const Tint> tints) {
    file_.write({"Z\" fill=\"url(#t", ++gradients_, ")"});
    if (const std::uint32_t alpha = tints[0].rgba & 255; alpha != 255)
      put("\" opacity=\"", alpha / 255.0);
    file_.write({"\"/><linearGradient id=\"t", gradients_});
    put(R"(" gradientUnits="userSpaceOnUse" x1=")", from[0]);
    put("\" y1=\"", from[1]);
    put("\" x2=\"", to[0]);
    put("\" y2=\"", to[1]);
    file_.write("\">");
    for (const Tint& tint : tints) {
      put("<stop offset=\"", tint.share);
      file_.write({"\" stop-color=\"", hex_colour(tint.rgba), "\"/>"});
    }
    file_.write("</linearGradient>\n");
  }

  TROPISM_COLD void ring(const Spot& centre, double radius, std::uint32_t colour, double width) {
    start_circle(centre, radius);
    end_stroke(colour, width);
  }

  /// One that Inkscape knows. It lasts until the next, or the end.
  TROPISM_COLD void start_layer(std::string_view name) {
    end_path();
    file_.write({std::exchange(is_in_layer_, true) ? "</g>\n" : "",
                 R"(<g xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape")",
                 R"( inkscape:groupmode="layer" inkscape:label=")", xml_text(name), "\">\n"});
  }

  /// Cells are enlarged to about their size on the page, as many viewers would blur them. They
  /// refuse a bitmap with a side of over 32,767, so such a side is sampled.
  TROPISM_COLD void image(const Image& cells, const Spot& start, const Spot& row_end,
                          const Spot& column_end) {
    end_path();
    const Spot row{row_end.x - start.x, row_end.y - start.y, 0};
    const Spot column{column_end.x - start.x, column_end.y - start.y, 0};
    const int width = cells.width < 32'768 ? cells.width : 16'384;
    const int height = cells.height < 32'768 ? cells.height : 16'384;
    const auto colour_at = [&](std::int64_t x, std::int64_t y) {
      return cells.colour_at(static_cast<int>(x * cells.width / width),
                             static_cast<int>(y * cells.height / height));
    };
    const auto zoom = [](double shown, int count) {
      return 1 + static_cast<unsigned>(std::fmin(std::abs(shown), 2000) / count);
    };
    put(R"(<image width="1" height="1" preserveAspectRatio="none" image-rendering="optimizeSpeed" )"
        R"(style="image-rendering:pixelated" transform="matrix()",
        row);
    put(" ", column);
    put(" ", start);
    file_.write(")\" xlink:href=\"data:image/png;base64,");
    const EmbeddedPng png(file_, {cells.area, width, height, colour_at}, zoom(row.x, width),
                          zoom(column.y, height));
    file_.write("\"/>\n");
  }

  void finish() {
    end_path();
    file_.write(is_in_layer_ ? "</g>\n</svg>\n" : "</svg>\n");
  }

 private:
  /// To a hundredth.
  TROPISM_COLD void put(const char* text, double number) {
    file_.write({text, std::round(number * 100) / 100 + 0.0});
  }

  TROPISM_COLD void put(const char* command, const Spot& spot) {
    put(command, spot.x);
    put(" ", spot.y);
  }

  TROPISM_COLD void end_with(const char* attribute, std::uint32_t rgba) {
    char digits[6];
    for (int i = 0; i < 6; ++i) digits[i] = "0123456789abcdef"[rgba >> (28 - 4 * i) & 15];
    file_.write(attribute);
    file_.write(std::string_view(digits, 6));
    if ((rgba & 255) != 255) put("\" opacity=\"", (rgba & 255) / 255.0);
    file_.write("\"/>\n");
  }

  TROPISM_COLD void end_path() {
    if (std::exchange(path_lines_, 0) != 0) end_stroke(path_colour_, path_width_);
  }

  TROPISM_COLD void end_stroke(std::uint32_t colour, double width) {
    put(R"(" fill="none" stroke-width=")", std::fmax(width, 0.01));
    end_with("\" stroke=\"#", colour);
  }

  TROPISM_COLD void start_circle(const Spot& centre, double radius) {
    end_path();
    put("<circle cx=\"", centre.x);
    put("\" cy=\"", centre.y);
    put("\" r=\"", std::abs(radius));
  }

  OutputFile& file_;
  std::uint32_t path_colour_ = 0;
  double path_width_ = 0;
  int path_lines_ = 0;
  std::uint64_t gradients_ = 0;
  bool is_in_layer_ = false;
};

}  // namespace tropism::detail
