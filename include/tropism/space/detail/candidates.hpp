#pragma once
// Radius queries on SortedCells. One thread keeps the candidates round the cell that it last asked
// from, so askers that come in cell order share one gather.
//
// Invariant: the list holds every point that can be within `reach_` of a centre in `home_`, in cell
// and key order. Extra candidates are harmless, so results do not depend on earlier queries.

#include <tropism/space/detail/sorted_cells.hpp>
#include <tropism/space/detail/workspace.hpp>

namespace tropism::detail {

template <int Dim, class Scalar>
class Candidates {
 public:
  using Point = Vec<Dim, Scalar>;

  struct Context {
    const Grid<Dim, Scalar>& grid;
    const Kernels<Dim, Scalar>& kernels;
    const SortedCells<Dim, Scalar>& cells;
    const Strided<Point>& points;
    bool prefetch;  ///< askers will read the points that they find
  };

  /// Whether sift() can answer at once. If so, `centre` is finite and needs no wrapping.
  TROPISM_INLINE bool is_ready(std::uint64_t version, const Point& centre, Scalar radius) const {
    return version_ == version && radius == radius_ && is_home(centre);
  }

  /// Whether an offset in the last search could cross a periodic edge.
  bool near_seam() const { return near_seam_; }

  /// Replaces `found` by the ids within `radius` of `centre`, except `self`.
  TROPISM_INLINE void search(const Context& context, const Point& centre, Scalar radius, Id self,
                             Buffer<Id>& found) {
    if (!is_ready(context.cells.version(), centre, radius)) prepare(context, centre, radius);
    if (sift(context.kernels, centre, self, found)) settle_doubt(context, centre, radius, found);
  }

  /// Returns whether `found` still needs settle_doubt().
  TROPISM_INLINE bool sift(const Kernels<Dim, Scalar>& kernels, const Point& centre, Id self,
                           Buffer<Id>& found) {
    for (int axis = 0; axis < Dim; ++axis)
      probe_.centre[axis] = static_cast<float>((centre[axis] - origin_[axis]) * scale_);
    probe_.self = self;
    found.reserve(count_ + kernel_padding);
    const Sifted sifted = kernels.sift(columns_, count_, probe_, found.data());
    found.resize_within_capacity(sifted.count);
    return sifted.doubtful;
  }

  TROPISM_NOINLINE static void settle_doubt(const Context& context, const Point& centre,
                                            Scalar radius, Buffer<Id>& found) {
    filter_ids(found, [&](Id id) {
      return is_within(context.grid, centre, context.points[id], radius, context.grid.wraps);
    });
  }

 private:
  static constexpr std::size_t axes = Dim;
  static constexpr std::uint64_t stale = ~std::uint64_t{0};

  TROPISM_INLINE bool is_home(const Point& centre) const {
    for (int axis = 0; axis < Dim; ++axis)
      if (!(static_cast<double>(centre[axis]) >= home_low_[axis] &&
            static_cast<double>(centre[axis]) <= home_high_[axis]))
        return false;
    return true;
  }

  TROPISM_NOINLINE void prepare(const Context& context, const Point& centre, Scalar radius) {
    const Grid<Dim, Scalar>& grid = context.grid;
    const auto wanted = static_cast<double>(radius);
    const bool suits = wanted <= reach_ && (wanted > reach_ / 2 || reach_ <= grid.cell_size);
    if (!(version_ == context.cells.version() && suits && is_home(centre)))
      gather(context, centre, wanted);

    radius_ = radius;
    const double scaled = wanted * static_cast<double>(scale_);
    const double band = 0x1p-18 + 2 * grid.widened(0) * static_cast<double>(scale_);
    probe_.outer2 = blind_ ? 1 : static_cast<float>((scaled + band) * (scaled + band));
    probe_.inner2 =
        blind_ || scaled <= band ? -1 : static_cast<float>((scaled - band) * (scaled - band));
  }

  /// In cells along x. While askers sweep along a thinly filled row, several cells share a gather.
  double home_width(const Grid<Dim, Scalar>& grid, const Point& centre) const {
    constexpr double worth_a_gather = 88;  // candidates
    constexpr double widest = 6;           // beyond which floats would round by more than the band
    const double onward = static_cast<double>(centre[0]) - home_high_[0];
    bool sweeps = onward > 0 && onward < widest * grid.cell_size;
    for (int axis = 1; axis < Dim; ++axis) {
      const auto x = static_cast<double>(centre[axis]);
      sweeps = sweeps && x >= home_low_[axis] && x <= home_high_[axis];
    }
    if (!sweeps) return 1;
    const double fitting = worth_a_gather * (width_ + 2) / (static_cast<double>(count_) + 1) - 2;
    return static_cast<int>(greater(1, lesser(fitting, widest)));
  }

  void gather(const Context& context, const Point& centre, double radius) {
    const Grid<Dim, Scalar>& grid = context.grid;
    width_ = home_width(grid, centre);
    version_ = stale;
    reach_ = grid.cell_size;
    if (radius > reach_)
      reach_ = greater(radius, std::ceil(radius * grid.cells_per_unit - 1e-6) * grid.cell_size);
    const double reach = grid.widened(reach_);
    blind_ = !(reach_ > 1e-15 && reach_ < 1e15 && reach < 2 * reach_);
    near_seam_ = false;

    // Home begins at the centre's cell. It lacks a rim so thin that `reach` from it ends inside a
    // whole ring of cells.
    const Cell<Dim> cell = grid.cell_of(centre);
    Runs runs[axes];
    for (int axis = 0; axis < Dim; ++axis) {
      const auto x = static_cast<double>(centre[axis]);
      const double rim = 2 * (reach - reach_) + 0x1p-49 * (std::abs(x) + reach_);
      const double corner = static_cast<double>(cell.at[axis]) * grid.cell_size;
      const double low = greater(corner, grid.seam_low(axis)) + rim;
      const double high =
          lesser(corner + grid.cell_size * (axis == 0 ? width_ : 1), grid.seam_high(axis)) - rim;
      const bool fits = low < high && std::abs(x - low) < 2 * grid.cell_size;
      const double from = (home_low_[axis] = fits ? lesser(low, x) : x) - reach;
      const double to = (home_high_[axis] = fits ? greater(high, x) : x) + reach;
      grid.find_runs(axis, from, to, grid.cells_per_unit, runs[axis]);
      near_seam_ |= from < grid.seam_low(axis) || to > grid.seam_high(axis);
      blind_ |= runs[axis].laps;
      origin_[axis] = centre[axis];
    }
    list_rows(context, runs);
    scale_ = blind_
                 ? 0
                 : static_cast<Scalar>(reach_ == grid.cell_size ? grid.cells_per_unit : 1 / reach_);
    fill(context);
    version_ = context.cells.version();
  }

  void list_rows(const Context& context, const Runs (&runs)[axes]) {
    rows_.clear();
    count_ = 0;
    if (context.cells.is_fewer_than_rows(runs)) {
      blind_ = true;  // more rows than points: take them all
      count_ = context.cells.size();
      rows_.push({0, context.cells.size(), {}});
      return;
    }
    rows_.reserve(2 * static_cast<std::size_t>(row_count(runs)));
    Cell<Dim> first, last;
    const double shifts[axes] = {};
    if (!near_seam_) {
      for (int axis = 0; axis < Dim; ++axis) {
        first.at[axis] = runs[axis].runs[0].first;
        last.at[axis] = runs[axis].runs[0].last;
      }
      return add_rows(context, first, last, shifts);
    }
    for_each_line<Dim>(runs, [&](const Cell<Dim>& from, const Cell<Dim>& to, const double* moved) {
      add_rows(context, from, to, moved);
      return true;
    });
  }

  TROPISM_INLINE void add_rows(const Context& context, const Cell<Dim>& first,
                               const Cell<Dim>& last, const double* shifts) {
    Row<Scalar> row{};
    for (int axis = 0; axis < Dim; ++axis)
      row.origin[axis] = static_cast<Scalar>(static_cast<double>(origin_[axis]) - shifts[axis]);
    Row<Scalar>* next = rows_.end();
    std::size_t count = 0;
    context.cells.for_each_row(context.grid, first, last, [&](Id begin, Id end) {
      *next = {begin, end, {row.origin[0], row.origin[1], row.origin[2]}};
      next += begin != end ? 1 : 0;
      count += end - begin;
      return true;
    });
    rows_.resize_within_capacity(static_cast<std::size_t>(next - rows_.data()));
    count_ += count;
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
      for (std::size_t i = 0; i < 16; ++i) columns_.axes[axis][count_ + i] = far_away;
    }
    if (!context.prefetch || count_ < 16) return;
    // The next cell's askers will find what follows each row, and the last row is new to the cache.
    const Id* const ahead = context.cells.ids() + rows_.back().end + 8;
    TROPISM_UNROLL
    for (int i = 0; i < 24; ++i) TROPISM_PREFETCH(&context.points[ahead[i]]);
  }

  std::uint64_t version_ = stale;
  double home_low_[axes] = {}, home_high_[axes] = {};
  double reach_ = 0, width_ = 1;
  Scalar radius_ = 0, scale_ = 0;
  Scalar origin_[axes] = {};
  bool near_seam_ = false;
  bool blind_ = false;  ///< floats cannot stand in for these candidates, so all get the exact test
  Probe probe_{};
  std::size_t count_ = 0;
  Columns<float> columns_{};
  Buffer<float> coordinates_;
  Buffer<Id> ids_;
  Buffer<Row<Scalar>> rows_;
};

}  // namespace tropism::detail
