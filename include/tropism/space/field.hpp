#pragma once

#include <span>
#include <tropism/geometry/detail/expression.hpp>
#include <tropism/geometry/field_sum.hpp>
#include <tropism/space/detail/diffusion/diffuse.hpp>
#include <tropism/space/detail/field_layout.hpp>
#include <tropism/space/detail/field_picture.hpp>
#include <utility>
#include <vector>

namespace tropism {

/// A number or a vector for each cell of a grid over an area of the world. Between the cells'
/// centres it blends them, and past the outermost it is as at the nearest edge. It has at most a
/// billion cells. Const calls are thread-safe.
template <int Dim, class Value = double>
class Field {
  static_assert(Dim == 2 || Dim == 3, "A Field has 2 or 3 dimensions.");
  static_assert(std::is_floating_point_v<Value> || Vector<Value>,
                "A Field holds doubles, floats, or 2D or 3D vectors of them.");

 public:
  static constexpr int dimension = Dim;
  static constexpr bool is_field = true;
  /// A cell's place along each axis, from 0; or how many there are.
  using Cell = std::array<int, std::size_t{Dim}>;

  /// Empty, which cannot be sampled.
  Field() = default;

  /// Zero everywhere.
  Field(const Box<Dim>& area, const Cell& counts)
      : layout_(Layout::over(area, counts)), high_(area.high) {
    values_.assign(layout_.affordable_size("field", sizeof(Value)), zero());
  }

  /// `values` goes along x, then y, then z.
  Field(const Box<Dim>& area, const Cell& counts, std::vector<Value> values)
      : layout_(Layout::over(area, counts)), high_(area.high), values_(std::move(values)) {
    check();
  }

  /// Samples `function(point)`, which may be another field, at the centre of each cell in order.
  template <class Function>
  requires(!Vector<std::remove_cvref_t<Function>> && std::invocable<Function&, Vec<Dim>>)
      Field(const Box<Dim>& area, const Cell& counts, Function&& function)
      : Field(area, counts) {
    detail::warn_if_expression<std::invoke_result_t<Function&, Vec<Dim>>,
                               std::remove_cvref_t<Function>>();
    for (std::size_t i = 0; i < values_.size(); ++i) {
      if constexpr (Vector<Value>) {
        values_[i] = function(centre_of(i)).template cast<ScalarOf<Value>>();
      } else {
        values_[i] = static_cast<Value>(function(centre_of(i)));
      }
    }
    check();
  }

  /// A double, or a vector with the point's scalar.
  template <Vector V>
  auto operator()(const V& point) const {
    validate();
    const auto value_at = [this](std::size_t i) { return detail::widened(values_[i]); };
    return detail::field_answer<V>(
        layout_.template blend<decltype(value_at(0))>(detail::field_point<Dim>(point), value_at));
  }

  /// The rise for each unit of distance, measured across one cell's width, so that it has no jumps.
  /// Near and past an edge, it is that between the last two cells.
  template <Vector V>
  VecOf<V> gradient(const V& point) const requires(!Vector<Value>) {
    validate();
    const Vec<Dim> place = detail::field_point<Dim>(point);
    Vec<Dim> slope = Vec<Dim>::Zero();
    std::size_t stride = 1;
    TROPISM_UNROLL
    for (int axis = 0; axis < Dim; ++axis) {
      const auto rise = [&](std::size_t i) { return double{values_[i + stride]} - values_[i]; };
      if (layout_.count(axis) > 1)
        slope[axis] = layout_.template blend<double>(place, rise, axis) / cell_size()[axis];
      stride *= static_cast<std::size_t>(layout_.count(axis));
    }
    return detail::field_answer<V>(slope);
  }

  Box<Dim> area() const { return {layout_.low, high_}; }
  const Cell& counts() const { return layout_.counts; }
  const Vec<Dim>& cell_size() const { return layout_.cell_size; }

  /// Along x, then y, then z. Keep them finite.
  std::span<Value> values() { return values_; }
  std::span<const Value> values() const { return values_; }

  Value& operator[](const Cell& cell) { return values_[index_of(cell)]; }
  const Value& operator[](const Cell& cell) const { return values_[index_of(cell)]; }

  /// Into values(). It throws for a cell outside the grid.
  TROPISM_INLINE std::size_t index_of(const Cell& cell) const {
    std::size_t index = 0;
    TROPISM_UNROLL
    for (std::size_t done = 0; done < Dim; ++done) {
      const std::size_t axis = Dim - 1 - done;
      if (cell[axis] < 0 || cell[axis] >= counts()[axis]) [[unlikely]]
        refuse(axis, cell[axis]);
      index =
          index * static_cast<std::size_t>(counts()[axis]) + static_cast<std::size_t>(cell[axis]);
    }
    return index;
  }

  /// `index` must be below values().size().
  Vec<Dim> centre_of(std::size_t index) const { return layout_.centre_of(index); }

  /// The cell that holds `point`, or else the nearest.
  template <Vector V>
  TROPISM_INLINE Cell cell_at(const V& point) const {
    validate();
    const Vec<Dim> place = detail::field_point<Dim>(point);
    Cell cell;
    TROPISM_UNROLL
    for (int axis = 0; axis < Dim; ++axis) {
      const double across = (place[axis] - layout_.low[axis]) / cell_size()[axis];
      const int last = layout_.count(axis) - 1;
      cell[static_cast<std::size_t>(axis)] =
          across > 0 ? (across < last ? static_cast<int>(across) : last) : 0;
    }
    return cell;
  }

  /// Spreads and decays the values over a time of any length. `threads` is a Turn or a World, and
  /// changes no result.
  template <class Threads = detail::diffusion::OneThread>
  void diffuse(const Diffusion& settings, double time_step, Threads&& threads = {}) {
    validate();
    const auto side_of = [this](int axis) {
      return detail::diffusion::Side{layout_.count(axis), cell_size()[axis], Edge::walled};
    };
    detail::diffusion::diffuse<Dim>(values_.data(), side_of, scratch_, settings, time_step,
                                    threads);
  }

  /// For a show(), in `colour_of(value)`. Vectors are darts, and numbers an Image, or dots in 3D.
  void draw(auto& canvas, const auto& colour_of) const {
    detail::draw_field<Dim, Value>(*this, canvas, colour_of);
  }

  /// Numbers go from black for the least to white for the greatest.
  void draw(auto& canvas) const { draw_between(canvas, {0, 0, 0}, {1, 1, 1}, Style().colour); }

  /// Faintly, so that trails show through it.
  void show_scenery(auto& canvas, const auto&) const {
    const Colour ink = Colour::hex(0x1f2933, 0.3);
    draw_between(canvas, ink, Colour::hex(0x1f2933, 0), ink);
  }

  /// Makes it a Scene, for any writer.
  template <class Visit>
  void for_each_figure(const Visit& visit) const {
    const detail::FigureRelay<Visit> canvas{visit};
    draw(canvas);
  }

  void validate() const {
    if (values_.empty()) detail::fail({"the field is empty: give it at least one cell"});
  }

  void fields(auto& field) {
    layout_.fields(field);
    field("high", high_);
    field("values", values_);
  }

  void loaded() const {
    if (!values_.empty() || counts() != Cell{}) check();
  }

 private:
  using Layout = detail::FieldLayout<Dim>;

  static Value zero() {
    if constexpr (Vector<Value>) {
      return Value::Zero();
    } else {
      return 0;
    }
  }

  [[noreturn]] TROPISM_COLD void refuse(std::size_t axis, int place) const {
    detail::fail(
        {"a field with ", counts()[axis], " cells on axis ", axis, " has no cell ", place});
  }

  void check() const {
    if (const std::size_t size = layout_.checked_size("field"); size != values_.size())
      detail::fail({"a field of ", size, " cells has ", values_.size(), " values"});
    if (Layout::over(area(), counts()).cell_size != cell_size())
      detail::fail({"a field's cells do not fill its area"});
    for (std::size_t i = 0; i < values_.size(); ++i) {
      if (detail::is_finite_value(values_[i])) continue;
      const Vec3 at = detail::in_3d(centre_of(i));
      detail::fail({"a field's values must be finite, but that at (", at[0], ", ", at[1],
                    Dim == 3 ? detail::join({", ", at[2]}) : "", ") is not"});
    }
  }

  void draw_between(auto& canvas, Colour least, Colour most, Colour darts) const {
    const detail::LevelRange range(values_);
    draw(canvas, [&](const Value& value) {
      return detail::is_direction<Dim, Value>
                 ? darts
                 : blend(least, most, range.share(detail::level_of(value)));
    });
  }

  Layout layout_;
  Vec<Dim> high_ = Vec<Dim>::Zero();
  std::vector<Value> values_;
  detail::diffusion::Scratch scratch_;
};

}  // namespace tropism
