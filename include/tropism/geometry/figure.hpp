#pragma once

#include <cstdint>
#include <span>
#include <tropism/geometry/colour.hpp>
#include <tropism/geometry/shapes.hpp>
#include <vector>

namespace tropism {

enum class Form : std::uint8_t { point, arrow, segment, sphere, box, polygon, image };

/// Any shape, as writers see it: in doubles and in 3D, with z = 0 for a flat one. It owns nothing,
/// and is valid during the call that receives it.
struct Figure {
  Form form;
  int dimension;
  /// A point or a sphere has its centre; an arrow, its position and direction; a segment, its
  /// ends; a box or an image, its low and high corners; a polygon, its vertices.
  std::span<const Vec3> points;
  double radius = 0;
  Style style = {};
  const Image* image = nullptr;
};

namespace detail {

template <Vector V>
TROPISM_DEVICE Vec3 in_3d(const V& v) {
  const VecOf<V>& value = v;
  return {static_cast<double>(value[0]), static_cast<double>(value[1]),
          V::RowsAtCompileTime == 3 ? static_cast<double>(value[V::RowsAtCompileTime - 1]) : 0};
}

using FigureSink = Callback<void(const Figure&)>;

/// Any shape of one or two points, as a Figure would have it.
struct SmallFigure {
  Form form;
  int dimension, point_count;
  Vec3 points[2];
  double radius = 0;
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
        style});
}

template <int Dim, class Scalar>
void emit(const Polygon<Dim, Scalar>& polygon, const Style& style, FigureSink sink) {
  constexpr std::size_t on_stack = 16;
  const std::size_t count = polygon.vertices.size();
  if (count == 0) return;
  Vec3 few[on_stack];
  std::vector<Vec3> many(count > on_stack ? count : 0);
  Vec3* points = count > on_stack ? many.data() : few;
  for (std::size_t i = 0; i < count; ++i) points[i] = in_3d(polygon.vertices[i]);
  sink({Form::polygon, Dim, {points, count}, 0, style});
}

inline void emit(const Image& image, const Style& style, FigureSink sink) {
  if (image.width <= 0 || image.height <= 0) return;
  const Vec3 points[] = {in_3d(image.area.low), in_3d(image.area.high)};
  sink({Form::image, 2, points, 0, style, &image});
}

template <int Dim>
class Facets;

/// A Region's edges and walls, or a Mesh's triangles.
template <int Dim>
void emit(const Facets<Dim>& place, const Style& style, FigureSink sink) {
  for_each_facet(place, [&](const auto& corners) {
    if constexpr (Dim == 2) {
      emit(Segment{corners[0], corners[1]}, style, sink);
    } else {
      sink({Form::polygon, 3, corners, 0, style});
    }
  });
}

}  // namespace detail

/// A vector (drawn as a dot), Arrow, Segment, Sphere, Box, Polygon, Image, Region or Mesh.
template <class T>
concept Shape = requires(const T& shape, detail::FigureSink sink) {
  detail::emit(shape, Style{}, sink);
};

}  // namespace tropism
