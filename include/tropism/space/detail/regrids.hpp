#pragma once
// Grids that the index chooses for itself, for radii that the world's cell size does not suit.
//
// The world's cells define the order of neighbours, so its sort is always made. Queries of other
// radii report the work that they waste in it. Once that would have paid for another sort, the
// points are sorted again into cells of that radius, and what is found there is put back in order.

#include <atomic>
#include <mutex>
#include <tropism/space/detail/sorted_cells.hpp>

namespace tropism::detail {

template <int Dim, class Scalar>
bool suits(const Grid<Dim, Scalar>& grid, double radius) {
  const double cells = radius * grid.cells_per_unit;
  return cells > 0.3 && cells < 3.01;
}

/// Whether `size` is fit to be the cell size of a grid that stands in for `grid`.
template <int Dim, class Scalar>
bool is_usable_cell(const Grid<Dim, Scalar>& grid, double size) {
  return size > 1e-30 && size < 1e30 && size * grid.cells_per_unit > 1e-6 &&
         grid.widened(size) < 2 * size;
}

template <int Dim, class Scalar>
class Regrids {
 public:
  struct Regrid {
    Grid<Dim, Scalar> grid{};
    SortedCells<Dim, Scalar> cells;
    std::atomic<bool> is_made = false, is_used = false;
  };

  /// The world's own sort, and what it was made from.
  struct Origin {
    const Grid<Dim, Scalar>& grid;
    const SortedCells<Dim, Scalar>& cells;
    Strided<Vec<Dim, Scalar>> points;
    Id first;
  };

  /// Null if none suits. Any thread may call this, and report().
  const Regrid* find(double radius) {
    for (Regrid& regrid : regrids_) {
      if (!regrid.is_made.load(std::memory_order_acquire) || !suits(regrid.grid, radius)) continue;
      if (!regrid.is_used.load(std::memory_order_relaxed))
        regrid.is_used.store(true, std::memory_order_relaxed);
      return &regrid;
    }
    return nullptr;
  }

  /// Of a query in the world's grid, which tested and kept this many. Costs are in tests.
  TROPISM_NOINLINE void report(const Origin& origin, double radius, std::size_t tested,
                               std::size_t kept) {
    const double for_a_row = origin.cells.is_sparse() ? 64 : 8;
    constexpr double for_each_kept = 16, for_a_query = 200, for_each_sorted = 32;
    const double size = origin.cells.size(), side = 2 * radius * origin.grid.cells_per_unit + 1;
    const double rows = lesser(Dim == 3 ? side * side : side, size);
    const double waste = for_a_row * rows + static_cast<double>(tested) -
                         for_each_kept * static_cast<double>(kept) - for_a_query;
    if (!(waste > 0) || !is_usable_cell(origin.grid, radius)) return;
    const auto wasted =
        waste_.fetch_add(static_cast<std::uint64_t>(waste), std::memory_order_relaxed);
    if (static_cast<double>(wasted) < for_each_sorted * size) return;

    const std::lock_guard lock(mutex_);
    waste_.store(0, std::memory_order_relaxed);
    if (find(radius) != nullptr) return;
    for (Regrid& regrid : regrids_) {
      if (regrid.is_made.load(std::memory_order_relaxed)) continue;
      regrid.grid = {radius, origin.grid.space};
      return make(regrid, origin, {1, run_in_turn});
    }
  }

  /// Call after each sort of the world's own. Those that were in use are made again.
  TROPISM_NOINLINE void renew(const Origin& origin, const Team& team) {
    waste_.store(0, std::memory_order_relaxed);
    has_ranks_ = false;
    leader_ = nullptr;
    for (Regrid& regrid : regrids_) regrid.is_made.store(false, std::memory_order_relaxed);
    for (Regrid& regrid : regrids_) {
      regrid.cells.shrink_for(origin.cells.size());
      if (!regrid.is_used.exchange(false, std::memory_order_relaxed) || origin.cells.size() == 0)
        continue;
      make(regrid, origin, team);
      leader_ = &regrid;
    }
  }

  /// One that renew() made, if any: askers that come in its order share more of their work.
  const Regrid* leader() const { return leader_; }

  /// By id from the first: the place in the world's order. They are there if any regrid is.
  const Id* ranks() const { return ranks_.data(); }

 private:
  void make(Regrid& regrid, const Origin& origin, const Team& team) {
    const Id count = origin.cells.size();
    if (!has_ranks_) {
      ranks_.resize_raw(count);
      for (Id rank = 0; rank < count; ++rank)
        ranks_[origin.cells.ids()[rank] - origin.first] = rank;
      has_ranks_ = true;
    }
    regrid.cells.build(regrid.grid, {origin.points, {}, origin.first, count}, team);
    regrid.is_made.store(true, std::memory_order_release);
  }

  Regrid regrids_[2];
  const Regrid* leader_ = nullptr;
  Buffer<Id> ranks_;
  bool has_ranks_ = false;
  std::atomic<std::uint64_t> waste_ = 0;
  std::mutex mutex_;
};

/// The same choice for the tiles, which can change their cell size only between steps. They do if
/// all of a step's queries were far from it, and there have been enough to pay for that.
class Retiling {
 public:
  /// Any thread may call these two.
  TROPISM_INLINE void note(double radius, const auto& tile_grid) {
    const double cells = radius * tile_grid.cells_per_unit;
    if (cells > 0.1 && cells < 4.01) [[likely]]
      return note_content();
    if (is_content_.load(std::memory_order_relaxed) && !is_away_) return;
    // The first few have no say, as they may be the host's.
    const bool is_early = misfits_.fetch_add(1, std::memory_order_relaxed) < 4;
    const double widest = is_early ? 0 : widest_.load(std::memory_order_relaxed);
    if (!is_usable_cell(tile_grid, radius) ||
        (widest != 0 && (radius > 8 * widest || 8 * radius < widest)))
      return note_content();  // no one size suits them all
    if (radius > widest) widest_.store(radius, std::memory_order_relaxed);
  }
  TROPISM_INLINE void note_content() {
    if (!is_content_.load(std::memory_order_relaxed))
      is_content_.store(true, std::memory_order_relaxed);
  }

  /// At the end of a step: a better cell size for tiles that hold `count`, or else 0.
  double decide(std::size_t count, double worlds_size) {
    const bool was_content = is_content_.exchange(false, std::memory_order_relaxed);
    const bool are_few = 8 * misfits_.load(std::memory_order_relaxed) <= count + 512;
    if (!was_content && are_few) return 0;
    misfits_.store(0, std::memory_order_relaxed);
    const double widest = widest_.exchange(0, std::memory_order_relaxed);
    if (are_few || (was_content && !is_away_)) return 0;
    is_away_ = !was_content;
    return is_away_ ? widest : worlds_size;
  }

 private:
  bool is_away_ = false;  ///< from the world's cell size
  std::atomic<bool> is_content_ = false;
  std::atomic<std::uint64_t> misfits_ = 0;
  std::atomic<double> widest_ = 0;
};

}  // namespace tropism::detail
