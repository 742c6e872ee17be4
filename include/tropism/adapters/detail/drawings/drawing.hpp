#pragma once
// What both parsers give: polylines in millimetres, with y up.

#include <cstdint>
#include <optional>
#include <tropism/detail/text.hpp>
#include <tropism/geometry/shapes.hpp>
#include <utility>
#include <vector>

namespace tropism::detail::drawings {

using Points = std::vector<Vec2>;
using Loops = std::vector<Points>;

inline constexpr std::uint32_t no_index = 0xffffffff;
/// Of elements, uses and blocks.
inline constexpr int deepest_nesting = 200;

enum class Paint : std::uint8_t {
  spare,  ///< read only if the drawing has nothing else, as a background is
  line,
  non_zero,
  even_odd
};

/// It has two points or more, and none repeats the one before it.
struct Curve {
  Points points;
  bool is_closed = false;
  Paint paint = Paint::line;
  std::uint32_t shape = 0;  ///< the curves of one filled shape are in a row
  std::uint32_t clip = no_index;

  bool is_filled() const { return paint >= Paint::non_zero; }
};

struct Clip {
  std::vector<Curve> curves;  ///< filled
  std::uint32_t outer;        ///< an earlier clip, which applies too
};

struct Drawing {
  std::vector<Curve> curves;
  std::vector<Clip> clips;
  double unit = 1;          ///< the millimetres that one of the file's units was taken as
  std::string layers = {};  ///< their names, for a message
};

inline Box2 empty_box() { return {Vec2(infinity, infinity), Vec2(-infinity, -infinity)}; }

inline Box2 box_of(std::span<const Vec2> points, Box2 box = empty_box()) {
  for (const Vec2& point : points) box = box.including(point);
  return box;
}

inline double diagonal(const Box2& box) { return length(Vec2(box.high - box.low)); }

inline bool holds(const Box2& outer, const Box2& inner) {
  return outer.contains(inner.low) && outer.contains(inner.high);
}

inline double distance_between(const Vec2& a, const Vec2& b) { return length(Vec2(b - a)); }

inline double distance_to_segment(const Vec2& point, const Vec2& a, const Vec2& b) {
  const Vec2 side = b - a;
  const Vec2 offset = point - a;
  const double along = dot(offset, side);
  if (along <= 0) return length(offset);
  if (along >= squared_length(side)) return distance_between(point, b);
  return std::abs(cross(side, offset)) / length(side);
}

/// Twice the area that a polyline sweeps about `pivot`, counter-clockwise.
inline double swept_area(const Points& points, const Vec2& pivot) {
  double sum = 0;
  for (std::size_t i = 1; i < points.size(); ++i)
    sum += cross(Vec2(points[i - 1] - pivot), Vec2(points[i] - pivot));
  return sum;
}

/// The box that `curves` outline, if they are one upright rectangle.
inline std::optional<Box2> as_rectangle(std::span<const Curve> curves) {
  if (curves.size() != 1 || curves[0].points.size() > 5) return std::nullopt;
  const Points& points = curves[0].points;
  const Box2 box = box_of(points);
  const double area = (box.high[0] - box.low[0]) * (box.high[1] - box.low[1]);
  if (std::abs(swept_area(points, points[0])) < (2 - 1e-9) * area) return std::nullopt;
  return box;
}

/// To a ten-thousandth.
inline std::string place_text(const Vec2& point) {
  const auto plain = [](double value) {
    char digits[40];
    const double rounded = std::round(value * 1e4) / 1e4 + 0.0;
    return std::string(digits,
                       std::to_chars(digits, digits + 40, rounded, std::chars_format::fixed).ptr);
  };
  return join({"(", plain(point[0]), ", ", plain(point[1]), ")"});
}

}  // namespace tropism::detail::drawings
