#pragma once
// Radius queries on SortedCells. One thread keeps the candidates round the cell that it last asked
// from, so askers that come in cell order share one gather.
//
// Invariant: the list holds every point that can be within `reach_` of a centre in `home_`, in cell
// and key order. Extra candidates are harmless, so results do not depend on earlier queries.

#include <tropism/space/detail/sorted_cells.hpp>
#include <tropism/space/detail/workspace.hpp>

namespace tropism::detail {

/// The definition of "within": every path ends in this test, or in a proof of its outcome.
template <int Dim, class Scalar>
TROPISM_INLINE bool is_within(const Grid<Dim, Scalar>& grid, const Vec<Dim, Scalar>& centre,
                              const Vec<Dim, Scalar>& point, Scalar radius, bool near_seam) {
  Vec<Dim, Scalar> offset;
  for (int axis = 0; axis < Dim; ++axis) offset[axis] = point[axis] - centre[axis];
  if (near_seam) offset = grid.space.offset(centre, point);
  return squared_length(offset) <= radius * radius;
}

template <int Dim, class Scalar>
class Candidates {
 public:
  using Point = Vec<Dim, Scalar>;

  struct Context {
    const Grid<Dim, Scalar>& grid;
    const Kernels<Dim, Scalar>& kernels;
    const SortedCells<Dim, Scalar>& cells;
    const Strided<Point>& points;
  };

  /// Replaces `found` by the ids within `radius` of `centre`, except `self`.
  TROPISM_INLINE void search(const Context& context, const Point& centre, Scalar radius, Id self,
                             Buffer<Id>& found) {
    bool reusable = (version_ == context.cells.version()) & (radius == radius_);
    for (int axis = 0; axis < Dim; ++axis)
      reusable &= (static_cast<double>(centre[axis]) >= home_low_[axis]) &
                  (static_cast<double>(centre[axis]) <= home_high_[axis]);
    if (!reusable) prepare(context, centre, radius);

    for (int axis = 0; axis < Dim; ++axis)
      probe_.centre[axis] = static_cast<float>((centre[axis] - origin_[axis]) * scale_);
    probe_.self = self;
    found.reserve(count_ + kernel_padding);
    const Sifted sifted = context.kernels.sift(columns_, count_, probe_, found.data());
    found.resize_raw(sifted.count);
    if (sifted.doubtful) [[unlikely]]
      settle_doubt(context, centre, radius, found);
  }

 private:
  static constexpr std::size_t axes = Dim;

  TROPISM_NOINLINE static void settle_doubt(const Context& context, const Point& centre,
                                            Scalar radius, Buffer<Id>& found) {
    filter_ids(found, [&](Id id) {
      return is_within(context.grid, centre, context.points[id], radius, context.grid.wraps);
    });
  }

  TROPISM_NOINLINE void prepare(const Context& context, const Point& centre, Scalar radius) {
    const Grid<Dim, Scalar>& grid = context.grid;
    const auto wanted = static_cast<double>(radius);
    bool reusable = version_ == context.cells.version() && wanted <= reach_ &&
                    (wanted > reach_ / 2 || reach_ <= grid.cell_size);
    for (int axis = 0; axis < Dim; ++axis)
      reusable &= (static_cast<double>(centre[axis]) >= home_low_[axis]) &
                  (static_cast<double>(centre[axis]) <= home_high_[axis]);
    if (!reusable) gather(context, centre, wanted);

    radius_ = radius;
    const double scaled = wanted * static_cast<double>(scale_);
    const double band = 0x1p-18 + 2 * grid.widened(0) * static_cast<double>(scale_);
    probe_.outer2 = blind_ ? 1 : static_cast<float>((scaled + band) * (scaled + band));
    probe_.inner2 =
        blind_ || scaled <= band ? -1 : static_cast<float>((scaled - band) * (scaled - band));
  }

  void gather(const Context& context, const Point& centre, double radius) {
    const Grid<Dim, Scalar>& grid = context.grid;
    version_ = 0;
    reach_ = grid.cell_size;
    if (radius > reach_)
      reach_ = std::fmax(radius, std::ceil(radius * grid.cells_per_unit - 1e-6) * grid.cell_size);
    const double reach = grid.widened(reach_);
    blind_ = !(reach_ > 1e-15 && reach_ < 1e15 && reach < 2 * reach_);

    // Home is the centre's cell, less a rim so thin that `reach` from it ends inside a whole ring.
    const Cell<Dim> cell = grid.cell_of(centre);
    Runs runs[axes];
    for (int axis = 0; axis < Dim; ++axis) {
      const auto x = static_cast<double>(centre[axis]);
      const double rim = 2 * (reach - reach_) + 0x1p-49 * (std::abs(x) + reach_);
      const double low = static_cast<double>(cell.at[axis]) * grid.cell_size + rim;
      const double high = low + grid.cell_size - 2 * rim;
      const bool fits = low < high && std::abs(x - low) < 2 * grid.cell_size;
      home_low_[axis] = fits && low < x ? low : x;
      home_high_[axis] = fits && high > x ? high : x;
      runs[axis] =
          grid.runs(axis, home_low_[axis] - reach, home_high_[axis] + reach, grid.cells_per_unit);
      blind_ |= runs[axis].laps;
      origin_[axis] = centre[axis];
    }
    list_rows(context, runs);
    scale_ = blind_ ? 0 : static_cast<Scalar>(1 / reach_);
    fill(context);
    version_ = context.cells.version();
  }

  void list_rows(const Context& context, const Runs (&runs)[axes]) {
    rows_.clear();
    count_ = 0;
    if (runs[1].cells() * (Dim == 3 ? runs[Dim - 1].cells() : 1) > context.cells.size() + 16.0) {
      blind_ = true;  // more rows than points: take them all
      count_ = context.cells.size();
      rows_.push({0, context.cells.size(), {}});
      return;
    }
    Cell<Dim> cell{};
    Row<Scalar> row{};
    list_rows_along<Dim - 1>(context, runs, cell, row);
  }

  template <int Axis>
  TROPISM_INLINE void list_rows_along(const Context& context, const Runs (&runs)[axes],
                                      Cell<Dim>& cell, Row<Scalar>& row) {
    for (const Runs::Run& run : runs[Axis]) {
      row.origin[Axis] = static_cast<Scalar>(static_cast<double>(origin_[Axis]) - run.shift);
      if constexpr (Axis > 0) {
        for (cell.at[Axis] = run.first; cell.at[Axis] <= run.last; ++cell.at[Axis])
          list_rows_along<Axis - 1>(context, runs, cell, row);
      } else {
        cell.at[0] = run.first;
        row.begin = context.cells.count_before(context.grid, cell);
        cell.at[0] = run.last + 1;
        row.end = context.cells.count_before(context.grid, cell);
        count_ += row.end - row.begin;
        rows_.push(row);
      }
    }
  }

  void fill(const Context& context) {
    if (count_ + kernel_padding > ids_.size()) {
      const std::size_t room = (2 * count_ + 256) / kernel_padding * kernel_padding;
      ids_.assign(room, 0);
      coordinates_.assign(room * axes, 0);
      columns_ = {{coordinates_.data(), coordinates_.data() + room,
                   coordinates_.data() + room * (axes - 1)},
                  ids_.data()};
    }
    context.kernels.gather({context.cells.columns(), columns_, rows_.data(), rows_.size(), scale_});
    for (int axis = 0; axis < Dim; ++axis) {
      if (blind_) std::memset(columns_.axes[axis], 0, count_ * sizeof(float));
      for (std::size_t i = 0; i < kernel_padding; ++i) columns_.axes[axis][count_ + i] = far_away;
    }
  }

  std::uint64_t version_ = 0;
  double home_low_[axes] = {}, home_high_[axes] = {};
  double reach_ = 0;
  Scalar radius_ = 0, scale_ = 0;
  Scalar origin_[axes] = {};
  bool blind_ = false;  ///< floats cannot stand in for these candidates, so all get the exact test
  Probe probe_{};
  std::size_t count_ = 0;
  Columns<float> columns_{};
  Buffer<float> coordinates_;
  Buffer<Id> ids_;
  Buffer<Row<Scalar>> rows_;
};

}  // namespace tropism::detail
