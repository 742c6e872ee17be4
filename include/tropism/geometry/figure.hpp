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
Vec3 in_3d(const V& v) {
  const VecOf<V>& value = v;
  return {static_cast<double>(value[0]), static_cast<double>(value[1]),
          V::RowsAtCompileTime == 3 ? static_cast<double>(value[V::RowsAtCompileTime - 1]) : 0};
}

using FigureSink = Callback<void(const Figure&)>;

template <Vector V>
void emit_pair(Form form, const V& a, const V& b, const Style& style, FigureSink sink) {
  const Vec3 points[] = {in_3d(a), in_3d(b)};
  sink({form, V::RowsAtCompileTime, points, 0, style});
}

template <Vector V>
void emit(const V& point, const Style& style, FigureSink sink) {
  const Vec3 points[] = {in_3d(point)};
  sink({Form::point, V::RowsAtCompileTime, points, 0, style});
}

template <int Dim, class Scalar>
void emit(const Sphere<Dim, Scalar>& sphere, const Style& style, FigureSink sink) {
  const Vec3 points[] = {in_3d(sphere.centre)};
  sink({Form::sphere, Dim, points, static_cast<double>(sphere.radius), style});
}

template <int Dim, class Scalar>
void emit(const Arrow<Dim, Scalar>& arrow, const Style& style, FigureSink sink) {
  emit_pair(Form::arrow, arrow.position, arrow.direction, style, sink);
}

template <int Dim, class Scalar>
void emit(const Segment<Dim, Scalar>& segment, const Style& style, FigureSink sink) {
  emit_pair(Form::segment, segment.a, segment.b, style, sink);
}

template <int Dim, class Scalar>
void emit(const Box<Dim, Scalar>& box, const Style& style, FigureSink sink) {
  emit_pair(Form::box, box.low, box.high, style, sink);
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

}  // namespace detail

/// A vector (drawn as a dot), Arrow, Segment, Sphere, Box, Polygon or Image.
template <class T>
concept Shape = requires(const T& shape, detail::FigureSink sink) {
  detail::emit(shape, Style{}, sink);
};

}  // namespace tropism
