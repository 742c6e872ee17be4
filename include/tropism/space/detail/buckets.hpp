#pragma once
// Maps the unbounded cells to a number of buckets in proportion to the points, keeping their order.
//
// Inside a window round the bulk of the points, a bucket is one cell. The cells before and after
// each row of the window (and each plane, and the window itself) share one bucket, so an outlier
// costs nothing. If the window is too large, its buckets span several cells. Users of a shared
// bucket must sort and search it. The window changes speed only, never a result.

#include <cmath>
#include <tropism/space/detail/buffer.hpp>
#include <tropism/space/detail/grid.hpp>

namespace tropism::detail {

template <int Dim>
class Buckets {
 public:
  struct Place {
    Id bucket;
    bool shared;
  };

  /// Fits the window to a sample of the points from `first` on.
  template <class Scalar>
  void fit(const Grid<Dim, Scalar>& grid, Strided<Vec<Dim, Scalar>> points, Id first, Id count) {
    const double budget = std::fmin(4.0 * count + 64, 0x1p30);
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
      stride_[axis] = shift_[axis] != 0 ? 1 : count_;
      count_ = static_cast<Id>(slots(axis)) * stride_[axis] + 2;
    }
  }

  Id count() const { return count_; }

  TROPISM_INLINE Place place(const Cell<Dim>& cell) const {
    Id bucket = 0;
#pragma GCC unroll 3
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

  std::uint64_t slots(int axis) const { return ((span_[axis] - 1) >> shift_[axis]) + 1; }

  std::int64_t low_[axes] = {};
  std::uint64_t span_[axes] = {};
  int shift_[axes] = {};
  Id stride_[axes] = {};
  Id count_ = 0;
};

}  // namespace tropism::detail
