#pragma once
// Moving points in order of cell and then key, so that a run of cells along x is one range.
//
// `ids` leads from a place in that order to a point, and each has its rough coordinates there. The
// exact ones are read where they lie if their owner moves them into the order too, or else copied.

#include <tropism/space/detail/cell_sort.hpp>
#include <tropism/space/detail/kernels.hpp>

namespace tropism::detail {

template <std::size_t Axes>
double row_count(const Runs (&runs)[Axes]) {
  return runs[1].cells() * (Axes == 3 ? runs[Axes - 1].cells() : 1);
}

/// Calls `visit(first, last, shifts)` for blocks of cells that make up the runs, in cell order,
/// until it returns false. Across a seam it goes a row at a time, as one axis's runs alternate
/// within those of the next.
template <int Dim>
TROPISM_NOINLINE void for_each_block(
    const Runs* runs, Callback<bool(const Cell<Dim>&, const Cell<Dim>&, const double*)> visit) {
  const Runs flat{{{0, 0, 0}, {}}, 1, false};
  const bool by_rows = runs[0].count == 2, by_planes = by_rows || runs[1].count == 2;
  for (const Runs::Run& planes : Dim == 3 ? runs[Dim - 1] : flat)
    for (std::int64_t z = planes.first; z <= (by_planes ? planes.last : planes.first); ++z)
      for (const Runs::Run& lines : runs[1])
        for (std::int64_t y = lines.first; y <= (by_rows ? lines.last : lines.first); ++y)
          for (const Runs::Run& cells : runs[0]) {
            const double shifts[] = {cells.shift, lines.shift, planes.shift};
            Cell<Dim> first, last;
            first.at[Dim - 1] = z;
            last.at[Dim - 1] = by_planes ? z : planes.last;
            first.at[1] = y;
            last.at[1] = by_rows ? y : lines.last;
            first.at[0] = cells.first;
            last.at[0] = cells.last;
            if (!visit(first, last, shifts)) return;
          }
}

/// In cell widths: the part of space that is clear of seams, has a bucket for each cell, and suits
/// rough coordinates.
template <int Dim>
struct Window {
  /// More than the rounding in a distance from `origin`.
  static constexpr double slack = 0x1p-20;

  double origin[static_cast<std::size_t>(Dim)], low[static_cast<std::size_t>(Dim)],
      high[static_cast<std::size_t>(Dim)];
};

/// Moves the points with these ids to the places in cell order from `begin` on.
using Mover = Callback<void(Id begin, std::span<const Id> ids)>;

template <int Dim, class Scalar>
class SortedCells {
 public:
  using Point = Vec<Dim, Scalar>;

  /// The points' owner may label() them ahead of a build, while it has them in the cache. This
  /// returns whether that is likely to pay. No search may be made until the build.
  bool open_labels(const Grid<Dim, Scalar>& grid, const Unsorted<Dim, Scalar>& source) {
    if (has_copies_ || source.count == 0) return false;
    fit(grid, source);
    return true;
  }
  void label(const Grid<Dim, Scalar>& grid, const Unsorted<Dim, Scalar>& source, Id begin,
             Id end) const {
    sort_.label(grid, buckets_, source, begin, end);
  }

  /// With a mover, ids then count up from `source.first`, and look_at() must follow.
  void build(const Grid<Dim, Scalar>& grid, const Unsorted<Dim, Scalar>& source, const Team& team,
             const Mover* mover = nullptr, bool is_labelled = false) {
    ++version_;
    count_ = source.count;
    if (count_ == 0) return;
    is_labelled = is_labelled && sort_.size() == count_;  // shrink_for() drops them
    Id shared = 0;
    do {  // twice, if the points have left the window that they were labelled for
      if (!is_labelled) fit(grid, source);
      shared = sort_.survey(grid, buckets_, source, team, is_labelled);
    } while (std::exchange(is_labelled, false) && shared > count_ / 16);
    // A shared bucket is searched by position, so it needs positions that no edit can change.
    any_shared_ = shared != 0;
    has_copies_ = any_shared_ || mover == nullptr;
    allocate();
    for (int axis = 0; axis < Dim; ++axis) {
      const auto [low, high] = buckets_.plain_cells(axis);
      window_.origin[axis] = low;
      window_.low[axis] = greater(low + window_.slack,
                                  greater(grid.seam_low(axis) * grid.cells_per_unit, -rough_limit));
      window_.high[axis] = lesser(high - window_.slack,
                                  lesser(grid.seam_high(axis) * grid.cells_per_unit, rough_limit));
    }
    sort_.order(grid, source, team, starts_.data(), ids_.data(),
                [&](Id begin, Id end, Id readable_end) {
                  note_points(source.points, begin, end, source.keys ? begin : readable_end,
                              grid.cells_per_unit * rough_units);
                  if (mover == nullptr) return;
                  Id* const ids = ids_.data();
                  (*mover)(begin, {ids + begin, ids + end});
                  for (Id at = begin, id = source.first + begin; at < end; ++at) ids[at] = id++;
                });
    starts_[buckets_.count()] = count_;
  }

  /// Says where the points, by id, now lie.
  void look_at(const Strided<Point>& points, Id first, std::size_t stride) {
    if (!has_copies_) points_ = {&points[first], stride};
  }

  /// Empties it and gives its memory back, if that is large and far more than `count` points need.
  void shrink_for(Id count) {
    if (ids_.capacity() / 16 <= std::size_t{count} + 4096) return;
    count_ = 0;
    has_copies_ = true;
    reset(sort_);
    reset(starts_);
    reset(ids_);
    reset(copies_);
    for (auto& words : rough_) reset(words);
  }

  Id size() const { return count_; }
  /// Whether every row must be searched for, as buckets span several cells.
  bool is_sparse() const { return !(window_.low[0] < window_.high[0]); }
  const Id* ids() const { return ids_.data(); }
  const RoughColumns& rough_columns() const { return columns_; }
  const Point& point_at(Id index) const { return points_[index]; }
  std::uint64_t version() const { return version_; }

  /// The usual case of a block of cells round [low, high]: it is inside the window. Returns where
  /// its first cell's start is kept, and its size in `cells`; or else null.
  TROPISM_INLINE const Id* plain_block(const double* low, const double* high, double cells_per_unit,
                                       Id* cells) const {
    Id bucket = Dim;
    TROPISM_UNROLL
    for (int axis = 0; axis < Dim; ++axis) {
      const double from = low[axis] * cells_per_unit, to = high[axis] * cells_per_unit;
      if (!(from > window_.low[axis] && to < window_.high[axis])) [[unlikely]]
        return nullptr;
      const auto first = static_cast<std::int32_t>(from - window_.origin[axis] - window_.slack);
      cells[axis] =
          static_cast<Id>(static_cast<std::int32_t>(to - window_.origin[axis]) - first + 1);
      bucket += static_cast<Id>(first) * (axis == 0 ? 1 : stride(axis));
    }
    return starts_.data() + bucket;
  }

  /// How far apart the starts of neighbouring cells in the window are kept.
  Id stride(int axis) const { return buckets_.stride(axis); }

  /// Fetches some points from this place in the order on.
  template <Id Count>
  TROPISM_INLINE void look_ahead(Id place) const {
    if (std::size_t{place} + 64 + Count > count_) return;
    TROPISM_PREFETCH(columns_.ids + place + 64);
    for (int word = 0; word < Dim - 1; ++word) TROPISM_PREFETCH(columns_.words[word] + place + 64);
    TROPISM_UNROLL
    for (std::size_t i = 0; i < Count; ++i)
      TROPISM_PREFETCH(reinterpret_cast<const char*>(&points_[place]) + i * points_.stride());
  }

  /// The range of the points from `first` to `last` in cell order.
  TROPISM_NOINLINE std::pair<Id, Id> range(const Grid<Dim, Scalar>& grid, const Cell<Dim>& first,
                                           Cell<Dim> last) const {
    const Id begin = count_before(grid, first);
    ++last.at[0];
    for (Id end = begin; any_shared_ && end - begin < 4;
         ++end)  // where buckets are shared, most are short
      if (end == count_ || !(cell_at(grid, end) < last)) return {begin, end};
    return {begin, count_before(grid, last)};
  }

  /// Calls `visit(begin, end, is_one_row)` for each row of a block of cells, until it returns
  /// false. Where points are sparse, one range may stand for several rows, and hold the points
  /// between them too.
  template <class Visit>
  TROPISM_INLINE bool for_each_row(const Grid<Dim, Scalar>& grid, const Cell<Dim>& first,
                                   const Cell<Dim>& last, const Visit& visit) const {
    const auto low = buckets_.place(first);
    const bool direct = !low.shared && !buckets_.place(last).shared;
    const auto width = static_cast<Id>(last.at[0] - first.at[0] + 1);
    for (std::int64_t z = 0; z <= (Dim == 3 ? last.at[Dim - 1] - first.at[Dim - 1] : 0); ++z) {
      Cell<Dim> from = first, to = last;
      if constexpr (Dim == 3) to.at[2] = from.at[2] += z;
      if (!direct && from.at[1] != to.at[1]) {
        if (const auto [begin, end] = range(grid, from, to); end - begin <= 48) {
          if (!visit(begin, end, false)) return false;
          continue;
        }
      }
      for (std::int64_t y = 0; y <= last.at[1] - first.at[1]; ++y) {
        if (direct) {
          const Id* const start =
              &starts_[low.bucket + static_cast<Id>(z) * buckets_.stride(Dim - 1) +
                       static_cast<Id>(y) * buckets_.stride(1)];
          if (!visit(start[0], start[width], true)) return false;
          continue;
        }
        to.at[1] = from.at[1] = first.at[1] + y;
        const auto [begin, end] = range(grid, from, to);
        if (!visit(begin, end, true)) return false;
      }
    }
    return true;
  }

  /// Whether it is quicker to take all the points than to look up these rows.
  bool is_fewer_than_rows(const Runs (&runs)[static_cast<std::size_t>(Dim)]) const {
    return row_count(runs) > count_ + 16.0;
  }

  /// Calls `visit(begin, end)` with ranges, in order, that hold every point within `margin` of
  /// `area`, until it returns false. There must be some points.
  TROPISM_NOINLINE void visit(const Grid<Dim, Scalar>& grid, const Box<Dim, Scalar>& area,
                              double margin, Callback<bool(Id begin, Id end)> visit) const {
    double low[axes], high[axes];
    for (int axis = 0; axis < Dim; ++axis) {
      low[axis] = static_cast<double>(area.low[axis]) - margin;
      high[axis] = static_cast<double>(area.high[axis]) + margin;
    }
    Id cells[axes];
    if (const Id* const corner = plain_block(low, high, grid.cells_per_unit, cells);
        corner != nullptr &&
        cells[1] * std::uint64_t{Dim == 3 ? cells[Dim - 1] : 1} <= count_ + 16) {
      for (Id z = 0; z < (Dim == 3 ? cells[Dim - 1] : 1); ++z)
        for (Id y = 0; y < cells[1]; ++y) {
          const Id* const row = corner + z * stride(Dim - 1) + y * stride(1);
          if (row[0] != row[cells[0]] && !visit(row[0], row[cells[0]])) return;
        }
      return;
    }
    Runs runs[axes];
    for (int axis = 0; axis < Dim; ++axis)
      grid.find_runs(axis, low[axis], high[axis], grid.cells_per_unit, runs[axis]);
    if (is_fewer_than_rows(runs)) {
      visit(0, count_);
      return;
    }
    for_each_block<Dim>(runs, [&](const Cell<Dim>& first, const Cell<Dim>& last, const double*) {
      return for_each_row(grid, first, last, [&](Id begin, Id end, bool) {
        return begin == end || visit(begin, end);
      });
    });
  }

 private:
  static constexpr std::size_t axes = Dim;

  TROPISM_NOINLINE void fit(const Grid<Dim, Scalar>& grid, const Unsorted<Dim, Scalar>& source) {
    buckets_.fit(grid, source.points, source.first, source.count, source.count);
    sort_.open(source.count);
  }

  void allocate() {
    starts_.clear();
    starts_.reserve(std::size_t{count_} * 4 + 256);  // the window may grow to this
    starts_.resize_raw(buckets_.count() + 1);
    const auto padded = [this](Buffer<std::uint32_t>& column) {
      column.reserve(count_ + kernel_padding);
      std::memset(column.data() + count_, 0, kernel_padding * sizeof(std::uint32_t));
      return column.data();
    };
    columns_ = {{padded(rough_[0]), padded(rough_[Dim - 2])}, padded(ids_)};
    copies_.reserve(count_);  // even if unused, so that a steady step never allocates
    points_ = {copies_.data(), sizeof(Point)};
  }

  /// It fetches ahead as far as `fetch_end`. A sort with keys has done that already.
  void note_points(const Strided<Point> points, Id begin, Id end, Id fetch_end, double scale) {
    const Id* const ids = ids_.data();
    std::uint32_t* const words[] = {rough_[0].data(), rough_[Dim - 2].data()};
    Point* const copies = has_copies_ ? copies_.data() : nullptr;
    for (Id at = begin; at < end; ++at) {
      if (at + 64 < fetch_end) TROPISM_PREFETCH(&points[ids[at + 64]]);
      const Point& point = points[ids[at]];
      const RoughPoint rough_point = rough(point, scale);
      for (int word = 0; word < Dim - 1; ++word) words[word][at] = rough_point.words[word];
      if (copies != nullptr) ::new (copies + at) Point(point);
    }
  }

  TROPISM_INLINE Cell<Dim> cell_at(const Grid<Dim, Scalar>& grid, Id index) const {
    return grid.cell_of(point_at(index));
  }

  Id count_before(const Grid<Dim, Scalar>& grid, const Cell<Dim>& cell) const {
    const auto [bucket, shared] = buckets_.place(cell);
    Id begin = starts_[bucket];
    Id end = shared ? starts_[bucket + 1] : begin;
    while (begin < end) {
      const Id middle = begin + (end - begin) / 2;
      const bool before = cell_at(grid, middle) < cell;
      begin = before ? middle + 1 : begin;
      end = before ? end : middle;
    }
    return begin;
  }

  Buckets<Dim> buckets_;
  Window<Dim> window_{};
  CellSort<Dim, Scalar> sort_;
  Buffer<Id> starts_, ids_;
  Buffer<std::uint32_t> rough_[static_cast<std::size_t>(Dim) - 1];
  Buffer<Point> copies_;
  Strided<Point> points_;  ///< in cell order
  RoughColumns columns_{};
  Id count_ = 0;
  bool any_shared_ = false, has_copies_ = true;
  std::uint64_t version_ = 0;
};

}  // namespace tropism::detail
