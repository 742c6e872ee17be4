#pragma once
// A copy of the tiles' points that is quicker to search, for when they fill their bounds well.
//
// It has a list for every cell of a box, empty or not, in reading order. So a search needs no
// hashing, and no branch on which cells are occupied. Coordinates and ids are in separate columns,
// at the indices that their entries have. Crowds are not copied.

#include <tropism/space/detail/cell_lists.hpp>
#include <tropism/space/detail/grid.hpp>

namespace tropism::detail {

template <int Dim, class Scalar>
class CellWindow {
  static constexpr std::size_t axes = Dim;

 public:
  /// Columns can be read this many at a time, from anywhere in a list.
  static constexpr Id batch = 8;

  Cell<Dim> sides = {};
  Buffer<CellList> lists;
  Buffer<Scalar> columns[axes];
  Buffer<Id> ids;

  bool is_open() const { return !lists.empty(); }

  /// Covers these cells and room to spread, all empty, unless that would take more than `most`.
  void open(const Cell<Dim>& first, const Cell<Dim>& last, std::size_t most) {
    double count = 1;
    for (int axis = 0; axis < Dim; ++axis) {
      const std::int64_t margin = (last.at[axis] - first.at[axis]) / 8 + 2;
      sides.at[axis] = last.at[axis] - first.at[axis] + 1 + 2 * margin;
      origin_[axis] = static_cast<double>(first.at[axis] - margin);
      low_[axis] = high_[axis] = static_cast<double>(margin);
      count *= std::abs(origin_[axis]) < 0x1p32 ? static_cast<double>(sides.at[axis]) : infinity;
    }
    if (count <= static_cast<double>(most)) lists.assign(static_cast<std::size_t>(count), {0, 0});
  }

  /// Keeps the memory, as points that drift soon open it again.
  void close() { lists.clear(); }

  /// Along one axis, the first and last cells in the window that can hold a point from `scaled` on,
  /// or up to it. That is in cell widths. The slack covers the rounding of the subtraction.
  TROPISM_INLINE std::int64_t first_from(int axis, double scaled) const {
    return nearest_used(axis, scaled - (origin_[axis] + 0x1p-16));
  }
  TROPISM_INLINE std::int64_t last_up_to(int axis, double scaled) const {
    return nearest_used(axis, scaled - origin_[axis]);
  }

  /// For a cell whose list has changed. One that is outside closes the window.
  TROPISM_INLINE void copy(const Cell<Dim>& cell, CellList list, const auto* entries) {
    double index = 0;
    TROPISM_UNROLL
    for (int axis = Dim - 1; axis >= 0; --axis) {
      const double at = static_cast<double>(cell.at[axis]) - origin_[axis];
      const auto side = static_cast<double>(sides.at[axis]);
      if (at < 0 || at >= side) return close();
      index = index * side + at;
      low_[axis] = lesser(low_[axis], at);
      high_[axis] = greater(high_[axis], at);
    }
    const std::size_t end = list.is_crowd() ? 0 : list.begin + list.size;
    if (ids.size() < end + batch) lengthen(end + batch);
    lists.data()[static_cast<std::int64_t>(index)] = list;
    for (std::size_t i = list.begin; i < end; ++i) {
      move(i, entries[i].position);
      ids[i] = entries[i].id;
    }
  }

  /// For an entry that stays in its cell, which is not a crowd.
  TROPISM_INLINE void move(std::size_t index, const Vec<Dim, Scalar>& position) {
    TROPISM_UNROLL
    for (int axis = 0; axis < Dim; ++axis) columns[axis][index] = position[axis];
  }

 private:
  TROPISM_INLINE std::int64_t nearest_used(int axis, double at) const {
    return static_cast<std::int64_t>(lesser(greater(at, low_[axis]), high_[axis]));
  }

  TROPISM_COLD void lengthen(std::size_t size) {
    for (Buffer<Scalar>& column : columns)
      while (column.size() < size) column.push(0);
    while (ids.size() < size) ids.push(0);
  }

  double origin_[axes] = {};                 ///< the first cell
  double low_[axes] = {}, high_[axes] = {};  ///< from there, the bounds of the cells ever occupied
};

}  // namespace tropism::detail
