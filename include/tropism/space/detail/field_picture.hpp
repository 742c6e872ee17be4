#pragma once
// Drawing a Field, through its public functions.

#include <tropism/geometry/detail/field_values.hpp>
#include <tropism/geometry/figure.hpp>

namespace tropism::detail {

/// Other vectors, such as colours on a 2D grid, are drawn as their lengths.
template <int Dim, class Value>
inline constexpr bool is_direction =
    std::is_same_v<Value, Vec<Dim>> || std::is_same_v<Value, Vec<Dim, float>>;

/// A number itself, and a vector's length.
template <class Value>
double level_of(const Value& value) {
  if constexpr (Vector<Value>) {
    return length(widened(value));
  } else {
    return widened(value);
  }
}

struct LevelRange {
  double least = infinity, most = -infinity;

  explicit LevelRange(const auto& values) {
    for (const auto& value : values) {
      least = std::fmin(least, level_of(value));
      most = std::fmax(most, level_of(value));
    }
  }

  /// From 0 for the least to 1 for the most.
  double share(double level) const { return most > least ? (level - least) / (most - least) : 0.5; }
};

/// Calls `visit(point, spacing)` over an even grid, as fine as the field's or as the eye can take.
template <int Dim>
void for_each_glyph(const auto& field, const auto& visit) {
  const Vec<Dim> extent = field.area().high - field.area().low;
  const double finest = extent.maxCoeff() / (Dim == 2 ? 48 : 12);
  int counts[3] = {1, 1, 1};
  Vec<Dim> spacing;
  for (int axis = 0; axis < Dim; ++axis) {
    counts[axis] = static_cast<int>(std::fmin(field.counts()[static_cast<std::size_t>(axis)],
                                              std::floor(extent[axis] / finest + 0.5)));
    if (counts[axis] < 1) counts[axis] = 1;
    spacing[axis] = extent[axis] / counts[axis];
  }
  for (int z = 0; z < counts[2]; ++z)
    for (int y = 0; y < counts[1]; ++y)
      for (int x = 0; x < counts[0]; ++x) {
        const Vec<Dim> cell = Vec3(x + 0.5, y + 0.5, z + 0.5).head<Dim>();
        visit(Vec<Dim>(field.area().low + cell.cwiseProduct(spacing)), spacing.maxCoeff());
      }
}

template <int Dim, class Value>
void draw_field(const auto& field, auto& canvas, const auto& colour_of) {
  if (field.values().empty()) return;
  if constexpr (is_direction<Dim, Value>) {
    const double longest = LevelRange(field.values()).most;
    for_each_glyph<Dim>(field, [&](const Vec<Dim>& point, double spacing) {
      if (const Vec<Dim> value = field(point); squared_length(value) > 0)
        canvas.draw(Arrow{point, with_length(value, spacing * std::sqrt(length(value) / longest))},
                    colour_of(value.template cast<ScalarOf<Value>>().eval()));
    });
  } else if constexpr (Dim == 2) {
    const auto colour_at = [&](int x, int y) -> Colour { return colour_of(field[{x, y}]); };
    canvas.draw(Image{field.area(), field.counts()[0], field.counts()[1], colour_at});
  } else {
    for_each_glyph<Dim>(field, [&](const Vec<Dim>& point, double) {
      canvas.draw(point, {colour_of(field[field.cell_at(point)]), 2});
    });
  }
}

/// A canvas that hands its figures to a writer.
template <class Visit>
struct FigureRelay {
  const Visit& visit;

  void draw(const auto& shape, const Style& style = {}) const {
    emit(shape, style, [this](const Figure& figure) { visit(figure, {}); });
  }
};

}  // namespace tropism::detail
