#pragma once

#include <tropism/adapters/detail/drawings/svg_document.hpp>
#include <tropism/adapters/detail/drawings/svg_path.hpp>

namespace tropism::detail::drawings {

/// What an element's lengths are measured against.
struct SvgSpace {
  Affine frame;
  Vec2 viewport = Vec2(0, 0);
  double font_size = 16;

  enum Way { across, down, radial };

  /// Nothing, if it is absent or "auto".
  std::optional<double> size(Element element, const char* name, Way way) const {
    const std::string_view text = attribute_of(element, name);
    if (text.empty() || text == "auto") return std::nullopt;
    SvgScanner scanner(name, text);
    const double value =
        scanner.size(way == radial ? length(viewport) / std::sqrt(2.0) : viewport[way], font_size);
    if (!scanner.is_done()) fail({"`", name, "` needs one length, not ", quoted_text(text)});
    if (value < 0 && is_one_of(name, {"width", "height", "r", "rx", "ry"}))
      fail({"`", name, "` must not be negative, as ", quoted_text(text), " is"});
    return value;
  }

  Vec2 pair(Element element, const char* x, const char* y) const {
    return {size(element, x, across).value_or(0), size(element, y, down).value_or(0)};
  }

  /// Either stands for the other.
  Vec2 radii(Element element) const {
    const std::optional<double> x = size(element, "rx", across);
    const std::optional<double> y = size(element, "ry", down);
    return {x.value_or(y.value_or(0)), y.value_or(x.value_or(0))};
  }
};

inline void draw_rectangle(Pen& pen, const Affine& frame, const Vec2& low, const Vec2& size,
                           const Vec2& wanted_radii = Vec2(0, 0)) {
  if (size[0] == 0 || size[1] == 0) return;
  const bool is_round = wanted_radii[0] > 0 && wanted_radii[1] > 0;
  const double rx = is_round ? (std::min)(wanted_radii[0], size[0] / 2) : 0;
  const double ry = is_round ? (std::min)(wanted_radii[1], size[1] / 2) : 0;
  const auto at = [&](double x, double y) -> Vec2 { return low + Vec2(x, y); };
  const double w = size[0];
  const double h = size[1];
  const Vec2 ends[] = {at(w - rx, 0), at(w, ry),     at(w, h - ry), at(w - rx, h),
                       at(rx, h),     at(0, h - ry), at(0, ry),     at(rx, 0)};
  SvgPath path(pen, frame);
  path.move_to(ends[7]);
  for (int i = 0; i < 8; i += 2) {
    path.line_to(ends[i]);
    path.arc_to({rx, ry}, 0, false, true, ends[i + 1]);
  }
  pen.lift(true);
}

inline bool is_svg_shape(std::string_view name) {
  return is_one_of(name, {"path", "rect", "circle", "ellipse", "line", "polyline", "polygon"});
}

inline void draw_svg_shape(Pen& pen, Element element, std::string_view name,
                           const SvgSpace& space) {
  const Affine& frame = space.frame;
  if (name == "path") {
    SvgPath(pen, frame).draw(attribute_of(element, "d"));
  } else if (name == "rect") {
    draw_rectangle(pen, frame, space.pair(element, "x", "y"),
                   space.pair(element, "width", "height"), space.radii(element));
  } else if (name == "circle" || name == "ellipse") {
    const double radius = space.size(element, "r", SvgSpace::radial).value_or(0);
    const Vec2 radii = name == "circle" ? Vec2(radius, radius) : space.radii(element);
    if (radii[0] == 0 || radii[1] == 0) return;
    pen.whole({frame.point(space.pair(element, "cx", "cy")), frame.direction(Vec2(radii[0], 0)),
               frame.direction(Vec2(0, radii[1]))});
  } else if (name == "line") {
    pen.line_to(frame.point(space.pair(element, "x1", "y1")));
    pen.line_to(frame.point(space.pair(element, "x2", "y2")));
    pen.lift();
  } else {
    for (SvgScanner scanner("points", attribute_of(element, "points")); !scanner.is_done();)
      pen.line_to(frame.point(scanner.pair()));
    pen.lift(name == "polygon");
  }
}

/// Whether a fill would show: a straight line is filled black by default, and is still a line.
inline bool has_inside(const Curve& curve) {
  const Points& points = curve.points;
  const Vec2 way = unit(Vec2(points[1] - points[0]));
  return std::any_of(points.begin(), points.end(), [&](const Vec2& point) {
    const Vec2 offset = point - points[0];
    return std::abs(cross(way, offset)) > 1e-9 * length(offset);
  });
}

}  // namespace tropism::detail::drawings
