#pragma once
// The points of SortedCells that lie round a box, cut into strips for the kernels.

#include <tropism/space/detail/sorted_cells.hpp>

namespace tropism::detail {

/// What a search reads.
template <int Dim, class Scalar>
struct Haystack {
  const Grid<Dim, Scalar>& grid;
  const SortedCells<Dim, Scalar>& cells;
  const Strided<Vec<Dim, Scalar>>& points;  ///< by id
  Kernel kernel;
};

template <int Dim, class Scalar>
Band band_of(const Grid<Dim, Scalar>& grid, double radius) {
  constexpr double rounding = Dim == 2 ? 1.42 : 1.74;  // a unit on each axis
  const double scale = grid.cells_per_unit * rough_units;
  const double error = rounding + 2 * (grid.widened(radius) - radius) * scale;
  const double inner = radius * scale - error, outer = radius * scale + error;
  if (!(outer < (rough_reach + 1) * rough_units)) return {-1, INT32_MAX};
  return {inner <= 0 ? 0 : static_cast<std::int32_t>(inner * inner),
          static_cast<std::int32_t>(outer * outer) + 1};
}

template <int Dim, class Scalar>
class Strips {
 public:
  using Point = Vec<Dim, Scalar>;

  /// Strips whose points are all carried to their images by one shift, which is zero but at a seam.
  struct Stretch {
    Id end;
    Vec<Dim> shift;
  };

  Buffer<Strip> strips;       ///< in cell order
  Buffer<Stretch> stretches;  ///< may be empty away from a seam
  std::size_t count = 0;      ///< of points
  Id end = 0;                 ///< of the last row, or of an earlier one
  bool near_seam = false;     ///< an offset can cross a periodic edge
  bool is_blind = false;      ///< rough coordinates say nothing of these points

  /// Lists the points in the cells that meet [low, high], and perhaps others, in strips of up to
  /// `width`. They serve centres that are at least `reach` inside that box.
  TROPISM_INLINE void list(const Haystack<Dim, Scalar>& source, const double* low,
                           const double* high, double reach, Id width) {
    strips.clear();
    stretches.clear();
    count = 0;
    const double scale = source.grid.cells_per_unit;
    Id cells[axes];
    const Id* const corner =
        reach * scale <= rough_reach ? source.cells.plain_block(low, high, scale, cells) : nullptr;
    if (corner == nullptr) [[unlikely]] {
      Box<Dim> box;
      for (int axis = 0; axis < Dim; ++axis) {
        box.low[axis] = low[axis];
        box.high[axis] = high[axis];
      }
      return list_anywhere(source, box, reach, width);
    }
    near_seam = is_blind = false;
    is_loose_ = spans_too_far(greater(cells[0], greater(cells[1], cells[Dim - 1])), reach * scale);
    const Id planes = Dim == 3 ? cells[Dim - 1] : 1, rows = cells[1], length = cells[0];
    const Id plane_stride = source.cells.stride(Dim - 1), row_stride = source.cells.stride(1);
    Strip* out = strips.data();
    std::size_t total = 0;
    const Id* row = corner;
    for (Id z = 0; z < planes; ++z) {
      for (Id y = 0; y < rows; ++y) {
        row = corner + z * plane_stride + y * row_stride;
        total += row[length] - row[0];
        out = add_range(out, row[0], row[length], width);
      }
    }
    strips.resize_within_capacity(static_cast<std::size_t>(out - strips.data()));
    count = total;
    end = row[length];
    TROPISM_PREFETCH(row + length + 16);
  }

  /// As much of a radius's band as holds for these points.
  TROPISM_INLINE Band limit(Band band) const {
    return {is_loose_ ? INT32_MIN + 1 : band.inner2, is_blind ? INT32_MAX : band.outer2};
  }

  void end_stretch(const Vec<Dim>& shift) {
    if (!stretches.empty() && stretches.back().shift == shift) stretches.pop();
    stretches.push({static_cast<Id>(strips.size()), shift});
  }

 private:
  static constexpr std::size_t axes = Dim;

  /// Beyond this the squares of three rough differences could overflow, and later they repeat.
  static bool spans_too_far(double cells, double reach) { return cells - reach > 6.5; }

  TROPISM_NOINLINE void list_anywhere(const Haystack<Dim, Scalar>& source, const Box<Dim>& box,
                                      double reach, Id width) {
    const Grid<Dim, Scalar>& grid = source.grid;
    const double scale = grid.cells_per_unit;
    near_seam = is_loose_ = false;
    is_blind = !(reach * scale <= rough_reach);
    Runs runs[axes];
    for (int axis = 0; axis < Dim; ++axis) {
      grid.find_runs(axis, box.low[axis], box.high[axis], scale, runs[axis]);
      near_seam |= box.low[axis] < grid.seam_low(axis) || box.high[axis] > grid.seam_high(axis);
      is_loose_ |= spans_too_far(runs[axis].cells(), reach * scale);
      is_blind |=
          runs[axis].laps || !(greater(-box.low[axis], box.high[axis]) * scale < rough_limit);
      for (const Runs::Run& run : runs[axis])
        is_blind |= !(std::abs(run.shift) * scale < rough_limit);
    }
    if (source.cells.is_fewer_than_rows(runs)) {
      is_blind = true;
      add_range(0, source.cells.size(), width);
      end_stretch(Vec<Dim>::Zero());
    } else {
      for_each_block<Dim>(
          runs, [&](const Cell<Dim>& first, const Cell<Dim>& last, const double* shifts) {
            source.cells.for_each_row(grid, first, last, [&](Id begin, Id stop, bool is_one_row) {
              is_loose_ |= !is_one_row;
              add_range(begin, stop, width);
              return true;
            });
            end_stretch(Eigen::Map<const Vec<Dim>>(shifts));
            return true;
          });
    }
    is_loose_ |= is_blind;
  }

  void add_range(Id begin, Id stop, Id width) {
    const Strip* const last = add_range(strips.end(), begin, stop, width);
    strips.resize_within_capacity(static_cast<std::size_t>(last - strips.data()));
    count += stop - begin;
  }

  /// Writes strips from `out` on, and returns their end. `width` is a power of two. Most rows fill
  /// under four, which are written without a loop.
  TROPISM_INLINE Strip* add_range(Strip* out, Id begin, Id stop, Id width) {
    const Id whole = (stop - begin) >> std::countr_zero(width), rest = (stop - begin) & (width - 1);
    const std::uint32_t all = (std::uint32_t{1} << width) - 1;
    if (whole >= 4 || strips.data() + strips.capacity() - out < 4) [[unlikely]]
      out = add_long_range(out, begin, whole, width);
    TROPISM_UNROLL
    for (Id i = 0; i < 4; ++i) out[i] = {begin + i * width, all};
    out[whole].lanes = (std::uint32_t{1} << rest) - 1;
    return out + whole + (rest != 0 ? 1 : 0);
  }

  /// Makes room, writes all but the first four, and returns where `out` now is.
  TROPISM_NOINLINE Strip* add_long_range(const Strip* out, Id begin, Id whole, Id width) {
    strips.resize_within_capacity(static_cast<std::size_t>(out - strips.data()));
    strips.reserve(strips.size() + whole + 4);
    for (Id i = 4; i <= whole; ++i)
      strips.end()[i] = {begin + i * width, (std::uint32_t{1} << width) - 1};
    return strips.end();
  }

  bool is_loose_ = false;  ///< some may be so far off that they seem near
};

}  // namespace tropism::detail
