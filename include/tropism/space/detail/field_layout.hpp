#pragma once
// Where a grid's cells lie, and how a point blends their values. It holds no values itself.

#include <array>
#include <cstdint>
#include <new>
#include <tropism/geometry/require.hpp>
#include <tropism/geometry/shapes.hpp>

namespace tropism::detail {

inline constexpr double most_field_cells = 1e9;

/// A value belongs to the centre of its cell. Cells go along x, then y, then z.
template <int Dim>
struct FieldLayout {
  using Counts = std::array<int, std::size_t{Dim}>;

  Vec<Dim> low = Vec<Dim>::Zero(), cell_size = Vec<Dim>::Ones();
  Counts counts = {};

  /// Axes that `area` lacks get one cell, of size 1.
  template <int AreaDim, class Scalar>
  static FieldLayout over(const Box<AreaDim, Scalar>& area,
                          const std::array<int, std::size_t{AreaDim}>& cells) {
    FieldLayout layout;
    layout.counts.fill(1);
    for (int axis = 0; axis < AreaDim; ++axis) {
      const auto at = static_cast<std::size_t>(axis);
      layout.counts[at] = cells[at];
      layout.low[axis] = static_cast<double>(area.low[axis]);
      layout.cell_size[axis] =
          (static_cast<double>(area.high[axis]) - layout.low[axis]) / cells[at];
    }
    return layout;
  }

  int count(int axis) const { return counts[static_cast<std::size_t>(axis)]; }

  /// The number of cells. Errors speak of the `owner`.
  TROPISM_COLD std::size_t checked_size(const char* owner) const {
    const auto its = [owner](const char* part) { return join({"a ", owner, "'s ", part}); };
    double size = 1;
    for (const int cells : counts) {
      if (cells < 1) fail({"the ", owner, " is empty: it has ", cells, " cells on an axis"});
      size *= cells;
    }
    require_between(its("number of cells").c_str(), size, 1, most_field_cells);
    for (int axis = 0; axis < Dim; ++axis) require_finite(its("area").c_str(), low[axis]);
    for (int axis = 0; axis < Dim; ++axis) require_positive(its("extent").c_str(), cell_size[axis]);
    return static_cast<std::size_t>(size);
  }

  /// checked_size(), if the system will also lend that many values of `bytes` each.
  TROPISM_COLD std::size_t affordable_size(const char* owner, std::size_t bytes) const {
    const std::size_t size = checked_size(owner);
    void* const volatile room =
        size <= PTRDIFF_MAX / bytes ? ::operator new(size* bytes, std::nothrow) : nullptr;
    if (room == nullptr)
      fail({"a ", owner, " of ", size, " cells needs ", std::uint64_t{size} * bytes / 1000000,
            " MB, which is more memory than there is"});
    ::operator delete(room);
    return size;
  }

  Vec<Dim> centre_of(std::size_t index) const {
    Vec<Dim> centre;
    for (int axis = 0; axis < Dim; ++axis) {
      const auto cells = static_cast<std::size_t>(count(axis));
      centre[axis] = low[axis] + (static_cast<double>(index % cells) + 0.5) * cell_size[axis];
      index /= cells;
    }
    return centre;
  }

  /// Blends `value_at(index)` of the cells round `point`, linearly along each axis. Past the
  /// outermost centres it is as at the nearest place between them.
  /// Along the axis `staggered`, values belong to the faces between each cell and the next.
  template <class Value>
  TROPISM_INLINE Value blend(const Vec<Dim>& point, const auto& value_at,
                             int staggered = -1) const {
    std::size_t first = 0, stride = 1;
    Span spans[std::size_t{Dim}];
    TROPISM_UNROLL
    for (int axis = 0; axis < Dim; ++axis) {
      const bool on_faces = axis == staggered;
      const double across = (point[axis] - low[axis]) / cell_size[axis] - (on_faces ? 1 : 0.5);
      const double last = count(axis) - (on_faces ? 2 : 1);
      const double inside = across > 0 ? (across < last ? across : last) : 0;
      const auto before = static_cast<int>(inside);
      spans[axis] = {inside < last ? stride : 0, inside - before};
      first += static_cast<std::size_t>(before) * stride;
      stride *= static_cast<std::size_t>(count(axis));
    }
    return blend_along<Dim - 1, Value>(first, spans, value_at);
  }

  void fields(auto& field) {
    field("low", low);
    field("cell_size", cell_size);
    field("counts", counts);
  }

 private:
  /// From one value to the next along an axis: the change of index, and how far the point is.
  struct Span {
    std::size_t step;
    double part;
  };

  template <int Axis, class Value>
  TROPISM_INLINE static Value blend_along(std::size_t first, const Span* spans,
                                          const auto& value_at) {
    if constexpr (Axis < 0) {
      return value_at(first);
    } else {
      const auto [step, part] = spans[Axis];
      Value a = blend_along<Axis - 1, Value>(first, spans, value_at);
      if (Axis == 2 && step == 0) return a;
      const Value b = blend_along<Axis - 1, Value>(first + step, spans, value_at);
      return a + (b - a) * part;
    }
  }
};

}  // namespace tropism::detail
