#pragma once

#if __has_include(<cairo.h>)
#include <cairo-pdf.h>
#include <cairo.h>
#else
#include <cairo/cairo-pdf.h>
#include <cairo/cairo.h>
#endif

#include <algorithm>
#include <cstring>
#include <memory>
#include <tropism/io/detail/pictures/arcs.hpp>
#include <tropism/io/detail/pictures/lighting.hpp>
#include <vector>

namespace tropism::detail {

struct CairoRelease {
  void operator()(cairo_t* context) const { cairo_destroy(context); }
  void operator()(cairo_surface_t* surface) const { cairo_surface_destroy(surface); }
  void operator()(cairo_pattern_t* pattern) const { cairo_pattern_destroy(pattern); }
};

template <class Object>
using CairoOwner = std::unique_ptr<Object, CairoRelease>;

inline void check_cairo(cairo_status_t status) {
  if (status != CAIRO_STATUS_SUCCESS) fail({"Cairo failed: ", cairo_status_to_string(status)});
}

/// What a Painter paints on, for Cairo. Lines of one style in a row share a path.
class CairoSurface {
 public:
  /// Cairo keeps about a kilobyte for each path of a PDF. So if it `regroups`, it rounds widths by
  /// up to 3%, and sorts each few thousand lines by style.
  CairoSurface(cairo_surface_t* target, const Colour& background, bool regroups)
      : owner_(cairo_create(target)), pen_(owner_.get()), regroups_(regroups) {
    cairo_set_line_cap(pen_, CAIRO_LINE_CAP_ROUND);
    set_colour(background.packed());
    cairo_paint(pen_);
  }

  void line(const Spot& from, const Spot& to, std::uint32_t colour, double width) {
    if (regroups_ && width > 0) width = std::exp2(std::round(12 * std::log2(width)) / 12);
    lines_.push_back({{colour, width}, from, to});
    if (lines_.size() == 8000) end_path();
  }

  void disc(const Spot& centre, double radius, std::uint32_t colour) {
    end_path();
    cairo_arc(pen_, centre.x, centre.y, std::abs(radius), 0, 2 * pi);
    fill(colour);
  }

  /// The shading of the SVG, mixed with the colour: a PDF is much simpler if it is opaque.
  void ball(const Spot& centre, double radius, std::uint32_t colour, double shading) {
    end_path();
    const double x = centre.x - 0.28 * radius;
    const double y = centre.y - 0.4 * radius;
    const CairoOwner<cairo_pattern_t> light(
        cairo_pattern_create_radial(x, y, 0, x, y, 1.5 * radius));
    const auto add_stop = [&](double offset, const Colour& tint, double amount) {
      const Colour mixed = blend(Colour::hex(colour >> 8), tint, amount * shading);
      cairo_pattern_add_color_stop_rgba(light.get(), offset, mixed.red, mixed.green, mixed.blue,
                                        (colour & 255) / 255.0);
    };
    add_stop(0, {1, 1, 1}, 0.6);
    add_stop(0.4, {0.5, 0.5, 0.5}, 0.04);
    add_stop(1, Colour::hex(0x110022), 0.6);
    cairo_set_source(pen_, light.get());
    cairo_arc(pen_, centre.x, centre.y, radius, 0, 2 * pi);
    cairo_fill(pen_);
  }

  void corner(const Spot& spot, bool is_first) {
    end_path();
    (is_first ? cairo_move_to : cairo_line_to)(pen_, spot.x, spot.y);
  }

  void fill(std::uint32_t colour) {
    set_colour(colour);
    cairo_fill(pen_);
  }

  void next_loop(const Spot& spot) {
    cairo_close_path(pen_);
    cairo_move_to(pen_, spot.x, spot.y);
  }

  void outline(const TubeOutline& arcs) {
    end_path();
    for (const auto& [centre, radius, start, sweep] : arcs)
      cairo_arc(pen_, centre[0], centre[1], radius, start, start + sweep);
  }

  void stroke(std::uint32_t colour, double width, bool is_closed) {
    if (is_closed) cairo_close_path(pen_);
    set_colour(colour);
    cairo_set_line_width(pen_, width);
    cairo_set_line_join(pen_, CAIRO_LINE_JOIN_ROUND);
    cairo_stroke(pen_);
    cairo_set_line_join(pen_, CAIRO_LINE_JOIN_MITER);
  }

  void seal(std::uint32_t colour) {
    set_colour(colour);
    cairo_fill_preserve(pen_);
    stroke(colour, 1, true);
  }

  void shade(const Vec2& from, const Vec2& to, std::span<const Tint> tints) {
    const CairoOwner<cairo_pattern_t> light(
        cairo_pattern_create_linear(from[0], from[1], to[0], to[1]));
    for (const auto& [share, rgba] : tints)
      cairo_pattern_add_color_stop_rgba(light.get(), share, (rgba >> 24) / 255.0,
                                        (rgba >> 16 & 255) / 255.0, (rgba >> 8 & 255) / 255.0,
                                        (rgba & 255) / 255.0);
    cairo_set_source(pen_, light.get());
    cairo_fill(pen_);
  }

  void ring(const Spot& centre, double radius, std::uint32_t colour, double width) {
    end_path();
    cairo_arc(pen_, centre.x, centre.y, radius, 0, 2 * pi);
    stroke(colour, width, true);
  }

  void image(const Image& cells, const Spot& start, const Spot& row_end, const Spot& column_end) {
    end_path();
    const int width = (std::min)(cells.width, 16384);  // Cairo's limit is twice this
    const int height = (std::min)(cells.height, 16384);
    const cairo_matrix_t place{(row_end.x - start.x) / width,
                               (row_end.y - start.y) / width,
                               (column_end.x - start.x) / height,
                               (column_end.y - start.y) / height,
                               start.x,
                               start.y};
    const double cell_area = std::abs(place.xx * place.yy - place.xy * place.yx);
    if (cell_area < 1e-9) return;  // seen edge on
    const CairoOwner<cairo_surface_t> pixels = rasterised(cells, width, height);
    const bool is_raster =
        cairo_surface_get_type(cairo_get_target(pen_)) == CAIRO_SURFACE_TYPE_IMAGE;
    cairo_save(pen_);
    cairo_transform(pen_, &place);
    cairo_set_source_surface(pen_, pixels.get(), 0, 0);
    cairo_pattern_set_filter(cairo_get_source(pen_),
                             is_raster && cell_area < 4 ? CAIRO_FILTER_GOOD : CAIRO_FILTER_NEAREST);
    cairo_paint(pen_);
    cairo_restore(pen_);
  }

  void finish() {
    end_path();
    check_cairo(cairo_status(pen_));
  }

 private:
  struct Line {
    std::pair<std::uint32_t, double> style;  ///< the colour and the width
    Spot from, to;
  };

  static CairoOwner<cairo_surface_t> rasterised(const Image& cells, int width, int height) {
    CairoOwner<cairo_surface_t> pixels(
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height));
    check_cairo(cairo_surface_status(pixels.get()));
    unsigned char* row = cairo_image_surface_get_data(pixels.get());
    for (std::int64_t y = 0; y < height; ++y, row += cairo_image_surface_get_stride(pixels.get())) {
      for (std::int64_t x = 0; x < width; ++x) {
        const Colour colour = cells.colour_at(static_cast<int>(x * cells.width / width),
                                              static_cast<int>(y * cells.height / height));
        const std::uint32_t rgba = colour.packed();
        std::uint32_t premultiplied = rgba << 24;
        for (int shift = 0; shift < 24; shift += 8)
          premultiplied |= ((rgba >> (shift + 8) & 255) * (rgba & 255) + 127) / 255 << shift;
        std::memcpy(row + 4 * x, &premultiplied, 4);
      }
    }
    cairo_surface_mark_dirty(pixels.get());
    return pixels;
  }

  void set_colour(std::uint32_t rgba) {
    cairo_set_source_rgba(pen_, (rgba >> 24) / 255.0, (rgba >> 16 & 255) / 255.0,
                          (rgba >> 8 & 255) / 255.0, (rgba & 255) / 255.0);
  }

  void end_path() {
    if (regroups_)
      std::stable_sort(lines_.begin(), lines_.end(),
                       [](const Line& a, const Line& b) { return a.style < b.style; });
    for (std::size_t i = 0; i < lines_.size(); ++i) {
      const Line& line = lines_[i];
      cairo_move_to(pen_, line.from.x, line.from.y);
      cairo_line_to(pen_, line.to.x, line.to.y);
      if (i + 1 < lines_.size() && lines_[i + 1].style == line.style && i % 100 != 99) continue;
      set_colour(line.style.first);
      cairo_set_line_width(pen_, line.style.second);
      cairo_stroke(pen_);
    }
    lines_.clear();
  }

  CairoOwner<cairo_t> owner_;
  cairo_t* pen_;
  bool regroups_;
  std::vector<Line> lines_;  ///< not yet drawn
};

}  // namespace tropism::detail
