#pragma once

#include <cstdint>
#include <span>
#include <tropism/geometry/colour.hpp>
#include <tropism/geometry/shapes.hpp>
#include <vector>

namespace tropism {

enum class Form : std::uint8_t {
  point,
  arrow,
  segment,
  sphere,
  box,
  polygon,
  image,
  tube,
  polyline,
  region,
  facet
};

/// Any shape, as writers see it: in doubles and in 3D, with z = 0 for a flat one. It owns nothing,
/// and is valid during the call that receives it.
struct Figure {
  Form form;
  int dimension;
  /// A point or a sphere has its centre; an arrow, its position and direction; a segment or a
  /// tube, its ends; a box or an image, its low and high corners; the rest, their vertices. A facet
  /// is one triangle of a Mesh.
  std::span<const Vec3> points;
  double radius = 0;
  Style style = {};
  const Image* image = nullptr;
  double end_radius = 0;  ///< a tube's, at its second point
  /// Where each of a region's loops ends in `points`. Outlines run counter-clockwise, and holes
  /// clockwise.
  std::span<const std::uint32_t> loop_ends = {};
  bool is_of_solid = false;  ///< a facet of a closed mesh, counter-clockwise as seen from outside
};

namespace detail {

template <Vector V>
TROPISM_DEVICE Vec3 in_3d(const V& v) {
  const VecOf<V>& value = v;
  return {static_cast<double>(value[0]), static_cast<double>(value[1]),
          V::RowsAtCompileTime == 3 ? static_cast<double>(value[V::RowsAtCompileTime - 1]) : 0};
}

using FigureSink = Callback<void(const Figure&)>;

/// A picture would not show it, so neither does a format that has no opacity.
inline bool is_clear(const Figure& figure) {
  return figure.form != Form::image && (figure.style.colour.packed() & 255) == 0;
}

/// A figure's form and flags as one number, for hashes and files.
inline constexpr unsigned form_bits = 15, unfilled_bit = 16, of_solid_bit = 32;
inline unsigned code_of(const Figure& figure) {
  return static_cast<unsigned>(figure.form) | (figure.style.is_filled ? 0 : unfilled_bit) |
         (figure.is_of_solid ? of_solid_bit : 0);
}

/// Whether its points, radius, colour and weight say all, as format 1 of checkpoints needs.
inline bool is_basic(const Figure& figure) {
  return code_of(figure) <= static_cast<unsigned>(Form::image);
}

/// Hands over each loop of a region, and otherwise all the points.
void for_each_loop(const Figure& figure, const auto& visit) {
  if (figure.form != Form::region) return void(visit(figure.points));
  std::size_t start = 0;
  for (const std::size_t end : figure.loop_ends) {
    visit(figure.points.subspan(start, end - start));
    start = end;
  }
}

/// Any shape of one or two points, as a Figure would have it.
struct SmallFigure {
  Form form;
  int dimension, point_count;
  Vec3 points[2];
  double radius = 0, end_radius = 0;
};

template <Vector V>
TROPISM_DEVICE SmallFigure pair_figure(Form form, const V& a, const V& b) {
  return {form, V::RowsAtCompileTime, 2, {in_3d(a), in_3d(b)}};
}

template <Vector V>
TROPISM_DEVICE SmallFigure small_figure(const V& point) {
  return {Form::point, V::RowsAtCompileTime, 1, {in_3d(point), Vec3(0.0, 0.0, 0.0)}};
}

template <int Dim, class Scalar>
TROPISM_DEVICE SmallFigure small_figure(const Sphere<Dim, Scalar>& sphere) {
  return {Form::sphere,
          Dim,
          1,
          {in_3d(sphere.centre), Vec3(0.0, 0.0, 0.0)},
          static_cast<double>(sphere.radius)};
}

template <int Dim, class Scalar>
TROPISM_DEVICE SmallFigure small_figure(const Arrow<Dim, Scalar>& arrow) {
  return pair_figure(Form::arrow, arrow.position, arrow.direction);
}

template <int Dim, class Scalar>
TROPISM_DEVICE SmallFigure small_figure(const Segment<Dim, Scalar>& segment) {
  return pair_figure(Form::segment, segment.a, segment.b);
}

template <int Dim, class Scalar>
TROPISM_DEVICE SmallFigure small_figure(const Box<Dim, Scalar>& box) {
  return pair_figure(Form::box, box.low, box.high);
}

template <int Dim, class Scalar>
TROPISM_DEVICE SmallFigure small_figure(const Tube<Dim, Scalar>& tube) {
  SmallFigure figure = pair_figure(Form::tube, tube.a, tube.b);
  figure.radius = static_cast<double>(tube.radius_a);
  figure.end_radius = static_cast<double>(tube.radius_b);
  return figure;
}

template <int Dim, class Scalar>
TROPISM_DEVICE Form form_of(const Polygon<Dim, Scalar>&) {
  return Form::polygon;
}

template <int Dim, class Scalar>
TROPISM_DEVICE Form form_of(const Polyline<Dim, Scalar>&) {
  return Form::polyline;
}

template <class Drawn>
concept VertexShape = requires(const Drawn& shape) {
  form_of(shape);
};

template <class Drawn>
concept SmallShape = requires(const Drawn& shape) {
  small_figure(shape);
};

template <SmallShape Drawn>
void emit(const Drawn& shape, const Style& style, FigureSink sink) {
  const SmallFigure own = small_figure(shape);
  sink({own.form,
        own.dimension,
        {own.points, static_cast<std::size_t>(own.point_count)},
        own.radius,
        style,
        nullptr,
        own.end_radius});
}

template <VertexShape Drawn>
void emit(const Drawn& shape, const Style& style, FigureSink sink) {
  constexpr std::size_t on_stack = 16;
  const std::size_t count = shape.vertices.size();
  if (count == 0) return;
  Vec3 few[on_stack];
  std::vector<Vec3> many(count > on_stack ? count : 0);
  Vec3* points = count > on_stack ? many.data() : few;
  for (std::size_t i = 0; i < count; ++i) points[i] = in_3d(shape.vertices[i]);
  constexpr int dimension = decltype(shape.vertices)::value_type::RowsAtCompileTime;
  sink({form_of(shape), dimension, {points, count}, 0, style});
}

inline void emit(const Image& image, const Style& style, FigureSink sink) {
  if (image.width <= 0 || image.height <= 0) return;
  const Vec3 points[] = {in_3d(image.area.low), in_3d(image.area.high)};
  sink({Form::image, 2, points, 0, style, &image});
}

/// Hands over a flat box for each run of one colour along an image's rows, unless it is clear.
inline void for_each_run(const Image& image, FigureSink sink) {
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0, end = 1; x < image.width; x = end++) {
      const Colour colour = image.colour_at(x, y);
      while (end < image.width && image.colour_at(end, y) == colour) ++end;
      if ((colour.packed() & 255) != 0) emit(image.cells(x, y, end - x), colour, sink);
    }
  }
}

template <int Dim>
class Facets;

/// A Region or a Mesh.
template <class Place>
requires std::is_base_of_v<Facets<Place::dimension>, Place>
void emit(const Place& place, const Style& style, FigureSink sink) {
  place.for_each_figure([&](Figure figure, std::nullptr_t) {
    figure.style = style;
    sink(figure);
  });
}

}  // namespace detail

/// A vector (drawn as a dot), Arrow, Segment, Sphere, Box, Polygon, Polyline, Tube, Image, Region
/// or Mesh.
template <class T>
concept Shape = requires(const T& shape, detail::FigureSink sink) {
  detail::emit(shape, Style{}, sink);
};

}  // namespace tropism
