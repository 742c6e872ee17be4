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
      plain_span_[axis] = plain ? static_cast<Id>(span_[axis]) : 0;

      stride_[axis] = shift_[axis] != 0 ? 1 : count_;
      count_ = static_cast<Id>(slots(axis)) * stride_[axis] + 2;
    }
  }

  TROPISM_DEVICE Id count() const { return count_; }

  /// How many buckets apart neighbouring cells of the window are.
  TROPISM_DEVICE Id stride(int axis) const { return stride_[axis]; }

  /// The cells on one axis that have a bucket each, as a half-open interval.
  std::pair<double, double> plain_cells(int axis) const {
    return {plain_low_[axis], plain_low_[axis] + plain_span_[axis]};
  }

  /// The usual case: the bucket of a point that is well inside a cell of the window, or else no_id.
  template <class Scalar>
  TROPISM_INLINE TROPISM_DEVICE Id plain_place(double cells_per_unit,
                                               const Vec<Dim, Scalar>& point) const {
    Id bucket = Dim;
    bool is_plain = true;
    TROPISM_UNROLL
    for (int axis = 0; axis < Dim; ++axis) {
      // Adding 2^32 leaves it in fixed point, with 20 bits below the cell.
      const double scaled = static_cast<double>(point[axis]) * cells_per_unit;
      const double along = scaled - plain_low_[axis] + 0x1p32;
      std::uint64_t bits;
      std::memcpy(&bits, &along, sizeof bits);
      bits -= 0x41f0000000000000;
      is_plain &= (bits >> 20 < plain_span_[axis]) &
                  ((bits & 0xfffff) != 0);  // or it may have been rounded up
      bucket += static_cast<Id>(bits >> 20) * (axis == 0 ? 1 : stride_[axis]);
    }
    return is_plain ? bucket : no_id;
  }

  template <class Scalar>
  TROPISM_INLINE TROPISM_DEVICE Place place(const Grid<Dim, Scalar>& grid,
                                            const Vec<Dim, Scalar>& point) const {
    const Id bucket = plain_place(grid.cells_per_unit, point);
    return bucket != no_id ? Place{bucket, false} : place_unusual(grid, point);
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
  double plain_low_[axes] = {};
  Id plain_span_[axes] = {};  ///< 0 if buckets span several cells
  Id stride_[axes] = {};
  Id count_ = 0;
};

}  // namespace tropism::detail
