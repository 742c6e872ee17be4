#pragma once
// Finding agents that lie by cell and then by key. A run of cells along x is one range of them.

#include <tropism/random/detail/mix.hpp>
#include <tropism/space/detail/buckets.hpp>

namespace tropism::detail::gpu {

/// A position, padded so that a thread fetches it in whole 8- or 16-byte loads.
template <int Dim, class Scalar>
struct alignas(Dim * sizeof(Scalar) > 8 ? 16 : 8) Spot {
  Scalar at[static_cast<std::size_t>(Dim)];

  TROPISM_DEVICE static Spot of(const Vec<Dim, Scalar>& point) {
    Spot spot;
    for (int axis = 0; axis < Dim; ++axis) spot.at[axis] = point[axis];
    return spot;
  }

  TROPISM_DEVICE Vec<Dim, Scalar> point() const {
    const Spot whole = *this;
    Vec<Dim, Scalar> result;
    for (int axis = 0; axis < Dim; ++axis) result[axis] = whole.at[axis];
    return result;
  }
};

/// Some of a kind's positions, to fit its buckets to. They change speed only, never a result.
template <int Dim, class Scalar>
struct Sample {
  static constexpr Id size = 256;
  Vec<Dim, Scalar> points[size];

  Sample() {
    for (auto& point : points) point.setZero();
  }

  /// Which of `count` members gives a point. A fixed stride could fall in step with the rows.
  TROPISM_DEVICE static Id source_of(std::size_t point, Id count) {
    return static_cast<Id>((point * count + mix(point) % count) / size);
  }
};

/// The first index in [begin, end) of which `is_before` is false, or `end`.
template <class IsBefore>
TROPISM_DEVICE Id first_not_before(Id begin, Id end, const IsBefore& is_before) {
  while (begin < end) {
    const Id middle = begin + (end - begin) / 2;
    const bool before = is_before(middle);
    begin = before ? middle + 1 : begin;
    end = before ? end : middle;
  }
  return begin;
}

template <int Dim, class Scalar>
struct CellTable {
  Buckets<Dim> buckets;
  const Id* starts = nullptr;  ///< of each bucket, and then the end of the last
  const Spot<Dim, Scalar>* spots = nullptr;
  Id size = 0;

  TROPISM_DEVICE Id count_before(const Grid<Dim, Scalar>& grid, const Cell<Dim>& cell) const {
    const auto place = buckets.place(cell);
    const Id begin = starts[place.bucket];
    return first_not_before(begin, place.shared ? starts[place.bucket + 1] : begin,
                            [&](Id id) { return grid.cell_of(spots[id].point()) < cell; });
  }
};

/// The ranges that hold every agent within `reach` of a point, in ascending order.
template <int Dim, class Scalar>
class Rows {
 public:
  using Point = Vec<Dim, Scalar>;

  Id begin = 0, end = 0;  ///< the present row

  Rows() = default;
  TROPISM_INLINE TROPISM_DEVICE Rows(const Grid<Dim, Scalar>& grid,
                                     const CellTable<Dim, Scalar>& table, const Point& centre,
                                     double reach) {
    if (table.size == 0) return;
    Cell<Dim> first, last;
    for (int axis = 0; axis < Dim; ++axis) {
      first.at[axis] =
          cell_floor((static_cast<double>(centre[axis]) - reach) * grid.cells_per_unit);
      last.at[axis] = cell_floor((static_cast<double>(centre[axis]) + reach) * grid.cells_per_unit);
    }
    const auto corner = table.buckets.place(first);
    count_ = 1;
    if (corner.shared || table.buckets.place(last).shared || grid.near_seam(centre, reach)) return;
    const auto extent = [&](int axis) {
      return static_cast<Id>(last.at[axis] - first.at[axis] + 1);
    };
    bucket_ = corner.bucket;
    width_ = extent(0);
    height_ = extent(1);
    count_ = Dim == 2 ? height_ : height_ * extent(Dim - 1);
  }

  /// Moves to the next row, if there is one. It takes the constructor's arguments again, which
  /// saves the registers to keep them in.
  TROPISM_INLINE TROPISM_DEVICE bool advance(const Grid<Dim, Scalar>& grid,
                                             const CellTable<Dim, Scalar>& table,
                                             const Point& centre, double reach) {
    if (row_ == count_) return false;
    if (width_ == 0) {
      const Searched found = search(grid, table, Spot<Dim, Scalar>::of(centre), reach, row_);
      begin = found.begin;
      end = found.end;
      count_ = found.row_count;
    } else {
      begin = table.starts[bucket_];
      end = table.starts[bucket_ + width_];
      bucket_ += table.buckets.stride(1);
      if (Dim == 3 && ++line_ == height_) {
        line_ = 0;
        bucket_ += table.buckets.stride(Dim - 1) - height_ * table.buckets.stride(1);
      }
    }
    ++row_;
    return true;
  }

 private:
  struct Searched {
    Id begin, end, row_count;
  };

  /// One row of a block that crosses a periodic edge, or lies where cells share buckets.
  TROPISM_NOINLINE TROPISM_DEVICE static Searched search(const Grid<Dim, Scalar>& grid,
                                                         const CellTable<Dim, Scalar>& table,
                                                         Spot<Dim, Scalar> centre, double reach,
                                                         Id row) {
    Cell<Dim> first;
    std::int64_t last = 0;
    double row_count = 1;
    for (int axis = 0; axis < Dim; ++axis) {
      const auto x = static_cast<double>(centre.at[axis]);
      Runs runs{};
      grid.find_runs(axis, x - reach, x + reach, grid.cells_per_unit, runs);
      const double choices = axis == 0 ? runs.count : runs.cells();
      row_count *= choices;
      if (row_count > table.size + 16.0) return {0, table.size, 1};  // fewer agents than rows
      const std::int64_t choice = row % static_cast<Id>(choices);
      row /= static_cast<Id>(choices);
      const Runs::Run low = runs.runs[0];
      if (axis == 0) {
        first.at[0] = choice == 0 ? low.first : runs.runs[1].first;
        last = choice == 0 ? low.last : runs.runs[1].last;
      } else {
        const std::int64_t beyond = low.first + choice - low.last;
        first.at[axis] = beyond <= 0 ? low.first + choice : runs.runs[1].first + beyond - 1;
      }
    }
    const Id row_begin = table.count_before(grid, first);
    first.at[0] = last + 1;
    return {row_begin, table.count_before(grid, first), static_cast<Id>(row_count)};
  }

  Id row_ = 0, count_ = 0;
  /// For a block whose cells are buckets. Otherwise its width is 0.
  Id bucket_ = 0, width_ = 0, height_ = 0, line_ = 0;
};

}  // namespace tropism::detail::gpu
