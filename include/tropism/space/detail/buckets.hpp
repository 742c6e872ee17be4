#pragma once
// Maps the unbounded cells to a number of buckets in proportion to the points, keeping their order.
//
// Inside a window round the bulk of the points, a bucket is one cell. The cells before and after
// each row of the window (and each plane, and the window itself) share one bucket, so an outlier
// costs nothing. If the window is too large, its buckets span several cells. Users of a shared
// bucket must sort and search it. The window changes speed only, never a result.

#include <cmath>
#include <tropism/detail/buffer.hpp>
#include <tropism/space/detail/grid.hpp>

namespace tropism::detail {

template <int Dim>
class Buckets {
 public:
  struct Place {
    Id bucket;
    bool shared;
  };

  /// Fits the window to a sample of the points from `first` on, which stand for `population`.
  template <class Scalar>
  void fit(const Grid<Dim, Scalar>& grid, Strided<Vec<Dim, Scalar>> points, Id first, Id count,
           Id population) {
    const double budget = std::fmin(4.0 * population + 64, 0x1p30);
    const Id stride = count / sample_size + 1;
    const Id trimmed = (count + stride - 1) / stride / 64;
    Extremes lowest[axes], highest[axes];
    for (Id i = 0; i < count; i += stride) {
      const Cell<Dim> cell = grid.cell_of(points[first + i]);
      for (int axis = 0; axis < Dim; ++axis) {
        lowest[axis].offer(cell.at[axis], trimmed);
        highest[axis].offer(-cell.at[axis], trimmed);
      }
    }
    double room = budget;
    for (int axis = Dim - 1; axis >= 0; --axis) {
      const std::int64_t from = lowest[axis].smallest[trimmed];
      const std::int64_t to = -highest[axis].smallest[trimmed];
      const std::int64_t margin = (to - from) / 12 + 2;
      low_[axis] = from - margin;
      span_[axis] = static_cast<std::uint64_t>(to + margin - low_[axis] + 1);
      shift_[axis] = 0;
      while (slots(axis) > 1 && static_cast<double>(slots(axis) + 2) > room) ++shift_[axis];
      room /= static_cast<double>(slots(axis) + 2);
    }
    count_ = 1;
    for (int axis = 0; axis < Dim; ++axis) {
      const bool plain = shift_[axis] == 0 && std::abs(low_[axis]) < last_cell / 2;
      plain_low_[axis] = plain ? static_cast<double>(low_[axis]) : infinity;
      plain_high_[axis] = plain_low_[axis] + static_cast<double>(span_[axis]);

      stride_[axis] = shift_[axis] != 0 ? 1 : count_;
      count_ = static_cast<Id>(slots(axis)) * stride_[axis] + 2;
    }
  }

  TROPISM_DEVICE Id count() const { return count_; }

  /// How many buckets apart neighbouring cells of the window are.
  TROPISM_DEVICE Id stride(int axis) const { return stride_[axis]; }

  /// place() of the point's cell, with a short cut for the usual case.
  template <class Scalar>
  TROPISM_INLINE TROPISM_DEVICE Place place(const Grid<Dim, Scalar>& grid,
                                            const Vec<Dim, Scalar>& point) const {
    Id bucket = Dim;
    TROPISM_UNROLL
    for (int axis = 0; axis < Dim; ++axis) {
      const double scaled = static_cast<double>(point[axis]) * grid.cells_per_unit;
      if (!(scaled >= plain_low_[axis] && scaled < plain_high_[axis])) [[unlikely]]
        return place_unusual(grid, point);
      bucket += static_cast<Id>(whole_below(scaled) - low_[axis]) * (axis == 0 ? 1 : stride_[axis]);
    }
    return {bucket, false};
  }

  TROPISM_INLINE TROPISM_DEVICE Place place(const Cell<Dim>& cell) const {
    Id bucket = 0;
    TROPISM_UNROLL
    for (int axis = Dim - 1; axis >= 0; --axis) {
      const auto along = static_cast<std::uint64_t>(cell.at[axis] - low_[axis]);
      if (along >= span_[axis]) [[unlikely]]
        return {cell.at[axis] < low_[axis]
                    ? bucket
                    : bucket + 1 + static_cast<Id>(slots(axis)) * stride_[axis],
                true};
      if (shift_[axis] != 0) return {bucket + 1 + static_cast<Id>(along >> shift_[axis]), true};
      bucket += 1 + static_cast<Id>(along) * stride_[axis];
    }
    return {bucket, false};
  }

 private:
  static constexpr std::size_t axes = Dim;
  static constexpr Id sample_size = 512;

  /// The few smallest values offered, in ascending order.
  struct Extremes {
    std::int64_t smallest[sample_size / 64 + 1] = {};
    Id size = 0;

    void offer(std::int64_t value, Id last) {
      if (size > last && value >= smallest[last]) return;
      Id at = size > last ? last : size++;
      for (; at > 0 && value < smallest[at - 1]; --at) smallest[at] = smallest[at - 1];
      smallest[at] = value;
    }
  };

  template <class Scalar>
  TROPISM_NOINLINE TROPISM_DEVICE Place place_unusual(const Grid<Dim, Scalar>& grid,
                                                      const Vec<Dim, Scalar>& point) const {
    return place(grid.cell_of(point));
  }

  TROPISM_DEVICE std::uint64_t slots(int axis) const {
    return ((span_[axis] - 1) >> shift_[axis]) + 1;
  }

  std::int64_t low_[axes] = {};
  std::uint64_t span_[axes] = {};
  int shift_[axes] = {};
  double plain_low_[axes] = {},
         plain_high_[axes] = {};  ///< in cells; empty if buckets span several
  Id stride_[axes] = {};
  Id count_ = 0;
};

}  // namespace tropism::detail
