#pragma once

#include <tropism/io/detail/cad/pens.hpp>
#include <tropism/io/detail/cad/strokes.hpp>
#include <tropism/io/detail/pictures/painter.hpp>

namespace tropism::detail {

/// In millimetres.
struct Paper {
  double width, height;
  double scale;  ///< to a pixel of the camera's
};

/// One movement of a pen on paper, in millimetres.
struct PenStroke {
  enum Type { line, loop, circle } type;
  std::span<const Vec2> points;  ///< a loop's first is not repeated; a circle has its centre
  double radius = 0;
};

/// What a Painter paints on, for a pen: everything becomes its outline.
class PlotSurface {
 public:
  using Sink = Callback<void(const PenStroke&)>;

  std::size_t pen = 0;  ///< the one in use

  /// If it `keeps_outlines`, a closed shape is one loop, to 1e-9 mm. Otherwise its
  /// sides are joined like any lines, to a micrometre.
  PlotSurface(const Camera& camera, const Paper& paper, const Pens& pens, bool keeps_outlines,
              Sink sink)
      : camera_(camera), paper_(paper), pens_(pens), keeps_outlines_(keeps_outlines), sink_(sink) {}
  PlotSurface(const PlotSurface&) = delete;

  void line(const Spot& from, const Spot& to, std::uint32_t = 0, double = 0) {
    strokes_.add(in_micrometres(from), in_micrometres(to));
  }

  void disc(const Spot& centre, double radius, std::uint32_t = 0) {
    const double size = std::abs(radius) * paper_.scale;
    if (keeps_outlines_) return circle(on_paper(centre), rounded(size));
    circle(in_millimetres(in_micrometres(centre)), std::round(size * 1000) / 1000);
  }
  void ball(const Spot& centre, double radius, std::uint32_t, double) { disc(centre, radius); }
  void ring(const Spot& centre, double radius, std::uint32_t, double) { disc(centre, radius); }

  void corner(const Spot& spot, bool) { path_.push_back(spot); }
  void next_loop(const Spot& spot) {
    fill(0);
    path_.push_back(spot);
  }

  /// Chords stray by at most 0.005 mm, and 0.1% of the radius.
  void outline(const TubeOutline& arcs) {
    for (const RoundEnd& arc : arcs) {
      const double angle = std::sqrt(8 * std::fmin(0.001, 0.005 / (arc.radius * paper_.scale)));
      arc.for_each_point(angle, [this](const Vec2& at) { path_.push_back({at[0], at[1], 0}); });
    }
  }

  void stroke(std::uint32_t, double, bool is_closed) {
    if (is_closed && keeps_outlines_ && path_.size() > 2) {
      points_.clear();
      for (const Spot& spot : path_) points_.push_back(on_paper(spot));
      sink_({PenStroke::loop, points_});
    } else {
      for (std::size_t i = 0; i < path_.size(); ++i) line(path_[i > 0 ? i - 1 : 0], path_[i]);
      if (is_closed) line(path_.back(), path_[0]);
    }
    path_.clear();
  }
  void fill(std::uint32_t) { stroke(0, 0, true); }
  void seal(std::uint32_t) { fill(0); }
  void shade(const Vec2&, const Vec2&, std::span<const Tint>) { fill(0); }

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

  /// Hands over the lines that wait to be joined.
  void flush() { strokes_.flush(); }

 private:
  /// It takes off what projecting has added.
  static double rounded(double millimetres) { return std::round(millimetres * 1e9) / 1e9 + 0.0; }

  Vec2 unrounded(const Spot& spot) const {
    return {(spot.x - camera_.width / 2) * paper_.scale + paper_.width / 2,
            (spot.y - camera_.height / 2) * paper_.scale + paper_.height / 2};
  }
  Vec2 on_paper(const Spot& spot) const {
    const Vec2 at = unrounded(spot);
    return {rounded(at[0]), rounded(at[1])};
  }
  PenPoint in_micrometres(const Spot& spot) const {
    const Vec2 at = unrounded(spot);
    return {static_cast<std::int32_t>(std::lround(1000 * at[0])),
            static_cast<std::int32_t>(std::lround(1000 * at[1]))};
  }
  static Vec2 in_millimetres(const PenPoint& point) { return {point.x / 1000.0, point.y / 1000.0}; }

  /// A circle of radius 0 would not be drawn, so a dot is a very small one.
  void circle(const Vec2& centre, double radius) const {
    sink_({PenStroke::circle, {&centre, 1}, std::fmax(radius, 0.01)});
  }

  struct Joined {
    PlotSurface& self;

    void operator()(std::span<const PenPoint> stroke) const {
      if (stroke.size() == 1) return self.circle(in_millimetres(stroke[0]), 0);
      const bool is_loop = self.keeps_outlines_ && stroke.size() > 3 && stroke[0] == stroke.back();
      self.points_.clear();
      for (const PenPoint& point : stroke.subspan(is_loop ? 1 : 0))
        self.points_.push_back(in_millimetres(point));
      self.sink_({is_loop ? PenStroke::loop : PenStroke::line, self.points_});
    }
  };

  const Camera& camera_;
  Paper paper_;
  const Pens& pens_;
  bool keeps_outlines_;
  Sink sink_;
  Joined joined_{*this};
  StrokeJoiner strokes_{joined_};
  std::vector<Spot> path_;
  std::vector<Vec2> points_;
};

}  // namespace tropism::detail
