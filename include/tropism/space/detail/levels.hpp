#pragma once
// Grids of larger cells, for boxes.
//
// A box is filed in one cell, that of its centre, on a level whose cells are at least as wide as
// it is; a query looks that much farther on each level in use. Widths are the cell size times a
// power of two. A long thin box gets long thin cells, so that its fellows are not all in one.

#include <tropism/detail/buffer.hpp>
#include <tropism/space/detail/grid.hpp>

namespace tropism::detail {

template <int Dim>
class Levels {
  static constexpr std::size_t axes = Dim;

 public:
  struct Level {
    Id shape = 0;  ///< a byte for each axis: how often its cells are doubled
    Id size = 0;
    double scale[axes] = {};  ///< cells to a unit
    double reach[axes] = {};  ///< from a box's filed centre to its faces, at most
  };

  struct Filing {
    Cell<Dim> cell;
    Id level;
    double reach[axes];
  };

  Id size() const { return static_cast<Id>(levels_.size()); }
  const Level& operator[](Id level) const { return levels_[level]; }

  /// Where a box belongs. Its level is kept only if add() comes before the next filing.
  template <class Scalar>
  Filing filing(const Grid<Dim, Scalar>& grid, const Box<Dim, Scalar>& box) {
    Filing result;
    Vec<Dim, Scalar> centre;
    double error = grid.seam_error;
    Id doublings[axes] = {}, most = 0;
    for (int axis = 0; axis < Dim; ++axis) {
      centre[axis] = box.low[axis] / 2 + box.high[axis] / 2;
      const auto half = static_cast<double>(box.high[axis] / 2 - box.low[axis] / 2);
      error += 8 * grid.epsilon * (std::abs(static_cast<double>(centre[axis])) + half);
      result.reach[axis] = half;
      for (double fits = grid.cell_size * 0.51; half > fits && doublings[axis] < 63; fits *= 2)
        ++doublings[axis];
      most = doublings[axis] > most ? doublings[axis] : most;
    }
    // Each level costs every query a search, so cells narrow only by factors of 32.
    Id shape = 0;
    for (int axis = 0; axis < Dim; ++axis)
      shape |= (most - (most - doublings[axis]) / 5 * 5) << 8 * axis;
    result.level = find_or_add(shape, grid.cells_per_unit);

    if (!grid.holds(centre)) centre = grid.wrapped(centre);
    for (int axis = 0; axis < Dim; ++axis) {
      result.reach[axis] += error;
      result.cell.at[axis] =
          cell_floor(static_cast<double>(centre[axis]) * levels_[result.level].scale[axis]);
    }
    return result;
  }

  /// Counts a box in. One that has only changed within its cell counts as 0.
  void add(const Filing& filing, Id count) {
    Level& level = levels_[filing.level];
    for (int axis = 0; axis < Dim; ++axis)
      level.reach[axis] = greater(filing.reach[axis], level.size == 0 ? 0 : level.reach[axis]);
    level.size += count;
  }

  void remove(Id level) { --levels_[level].size; }

 private:
  Id find_or_add(Id shape, double cells_per_unit) {
    Id unused = size();
    for (Id level = 0; level < size(); ++level) {
      if (levels_[level].shape == shape) return level;
      if (levels_[level].size == 0) unused = level;
    }
    Level& level = unused == size() ? levels_.push({}) : levels_[unused];
    level.shape = shape;
    for (int axis = 0; axis < Dim; ++axis)
      level.scale[axis] =
          cells_per_unit / static_cast<double>(std::uint64_t{1} << (shape >> 8 * axis & 63));
    return unused;
  }

  Buffer<Level> levels_;
};

}  // namespace tropism::detail
