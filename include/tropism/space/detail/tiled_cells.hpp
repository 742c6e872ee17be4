#pragma once
// Points and boxes that are inserted, moved and erased one at a time.
//
// Each occupied cell has a list in key order. A point is in its own cell, and a box is in one cell
// of one of the levels. Points that are searched by radius are also copied to a window, if they can
// be.

#include <atomic>
#include <tropism/geometry/callback.hpp>
#include <tropism/space/detail/cell_window.hpp>
#include <tropism/space/detail/levels.hpp>
#include <tropism/space/detail/tiles.hpp>

namespace tropism::detail {

template <int Dim, class Scalar, bool Sized>
struct TileEntry {
  Vec<Dim, Scalar> position = Vec<Dim, Scalar>::Zero();
  std::uint64_t key = 0;
  Id id = 0;
};

template <int Dim, class Scalar>
struct TileEntry<Dim, Scalar, true> : TileEntry<Dim, Scalar, false> {
  Box<Dim, Scalar> box = {this->position, this->position};
};

template <int Dim, class Scalar, bool Sized>
class TiledCells {
 public:
  using Entry = TileEntry<Dim, Scalar, Sized>;
  using Visitor = Callback<bool(const CellList* pages, std::size_t count)>;

  bool empty() const { return size_ == 0; }
  std::size_t size() const { return size_; }
  bool contains(Id id) const { return id < cell_of_id_.size() && cell_of_id_[id] != no_id; }

  /// Ahead of many puts, so that growing leaves no trail of smaller arrays.
  void reserve(std::size_t count) {
    lists_.reserve(count);
    cell_of_id_.reserve(count);
  }

  /// Inserts the entry, or moves the one with its id.
  TROPISM_INLINE void put(const Grid<Dim, Scalar>& grid, const Entry& entry) {
    if (!Sized && !window_.is_open()) consider_window();
    if (contains(entry.id)) {
      const Id where = cell_of_id_[entry.id];
      const auto& tile = tiles_[where / 64];
      if (stays(grid, entry, Tiles<Dim>::cell_of(tile, where % 64), tile.level)) {
        const CellList list = tiles_.list(tile, where % 64);
        const Id index = lists_.replace(list, entry);
        if (has_window() && !list.is_crowd()) window_.move(index, entry.position);
        return;
      }
      erase(entry.id, entry.key);
    }
    insert(grid, entry);
  }

  /// Harmless if the id is absent.
  TROPISM_NOINLINE void erase(Id id, std::uint64_t key) {
    if (!contains(id)) return;
    const Id where = std::exchange(cell_of_id_[id], no_id);
    const auto& tile = tiles_[where / 64];
    CellList& list = tiles_.list(tile, where % 64);
    lists_.erase(list, key, id);
    --size_;
    if constexpr (Sized) levels_.remove(tile.level);
    if (has_window()) refresh_window_(*this, where);
    if (list.size == 0) tiles_.vacate(where / 64, where % 64);
  }

  /// The window, if it is open. Otherwise a later put() tries to open it.
  TROPISM_INLINE const CellWindow<Dim, Scalar>* ask_for_window() const {
    if (has_window()) return &window_;
    if (request_.opener.load(std::memory_order_relaxed) == nullptr)
      request_.opener.store(&open_window, std::memory_order_relaxed);
    return nullptr;
  }

  /// What pages are ranges of.
  const Entry* entries() const { return lists_.entries(); }

  /// Calls `visit(entry)` for all of them, in no order.
  void for_each(const auto& visit) const {
    tiles_.for_each_cell([&](const Cell<Dim>&, CellList list) {
      lists_.for_pages(&list, 1, [&](const CellList* pages, std::size_t count) {
        for (const CellList* page = pages; page != pages + count; ++page)
          for (Id i = 0; i < page->size; ++i) visit(entries()[page->begin + i]);
        return true;
      });
    });
  }

  /// Calls `visit` with the pages of every cell that can hold something within `margin` of `area`,
  /// until it returns false. Returns whether the entries came by cell and then key.
  TROPISM_NOINLINE bool visit(const Grid<Dim, Scalar>& grid, const Box<Dim, Scalar>& area,
                              double margin, Visitor visit) const {
    bool ordered = !Sized;
    for (Id level = 0; level < (Sized ? levels_.size() : 1); ++level) {
      if (Sized && levels_[level].size == 0) continue;
      Runs runs[axes];
      double cell_count = 1;
      Cell<Dim> strides;
      for (int axis = 0; axis < Dim; ++axis) {
        const double reach = Sized ? margin + levels_[level].reach[axis] : margin;
        grid.find_runs(axis, static_cast<double>(area.low[axis]) - reach,
                       static_cast<double>(area.high[axis]) + reach,
                       Sized ? levels_[level].scale[axis] : grid.cells_per_unit, runs[axis]);
        strides.at[axis] = cell_count <= 64 ? static_cast<std::int64_t>(cell_count) : 0;
        cell_count *= runs[axis].cells();
      }

      // A small block's cells are put in order by their ordinals. A large one's go out in batches.
      const bool is_small = !Sized && cell_count <= 64;
      ordered &= is_small;
      CellList lists[64];
      std::uint64_t seen = 0;
      std::size_t count = 0;
      const auto note = [&](std::uint64_t ordinal, CellList list) {
        const std::uint64_t at = is_small ? ordinal : count++;
        lists[at] = list;
        TROPISM_PREFETCH(entries() + list.begin);
        seen |= std::uint64_t{1} << at;
        return count < 64 || lists_.for_pages(lists, std::exchange(count, 0), visit);
      };
      if (!visit_runs(runs, level, strides, note)) break;
      if (is_small)
        for (; seen != 0; seen &= seen - 1) lists[count++] = lists[std::countr_zero(seen)];
      if (count != 0 && !lists_.for_pages(lists, count, visit)) break;
    }
    return ordered;
  }

 private:
  static constexpr std::size_t axes = Dim;

  /// Set by searches, on any thread. The window's upkeep is reached by pointers, so that a program
  /// which never asks for it does not compile it.
  struct Request {
    std::atomic<void (*)(TiledCells&)> opener = nullptr;

    Request() = default;
    Request(Request&&) noexcept {}
    Request& operator=(Request&&) noexcept { return *this; }
  };

  bool has_window() const { return !Sized && window_.is_open(); }
  std::size_t widest_window() const { return 16 * size_ + 1024; }

  /// An attempt reads every occupied cell, so it waits for a share of puts.
  TROPISM_INLINE void consider_window() {
    if (++puts_since_attempt_ <= size_ / 2 + 16) return;
    if (const auto open = request_.opener.load(std::memory_order_relaxed)) open(*this);
  }

  static void open_window(TiledCells& own) {
    own.puts_since_attempt_ = 0;
    own.request_.opener.store(nullptr, std::memory_order_relaxed);
    if (own.empty()) return;
    Cell<Dim> low, high;
    for (int axis = 0; axis < Dim; ++axis) high.at[axis] = -(low.at[axis] = last_cell);
    own.tiles_.for_each_cell([&](const Cell<Dim>& cell, CellList) {
      for (int axis = 0; axis < Dim; ++axis) {
        low.at[axis] = cell.at[axis] < low.at[axis] ? cell.at[axis] : low.at[axis];
        high.at[axis] = cell.at[axis] > high.at[axis] ? cell.at[axis] : high.at[axis];
      }
    });
    own.window_.open(low, high, own.widest_window());
    if (!own.has_window()) return;
    own.refresh_window_ = &refresh_window;
    own.tiles_.for_each_cell(
        [&](const Cell<Dim>& cell, CellList list) { own.window_.copy(cell, list, own.entries()); });
  }

  /// After a change to a cell's list.
  static void refresh_window(TiledCells& own, Id where) {
    const auto& tile = own.tiles_[where / 64];
    own.window_.copy(Tiles<Dim>::cell_of(tile, where % 64), own.tiles_.list(tile, where % 64),
                     own.entries());
    if (own.window_.lists.size() > 2 * own.widest_window()) own.window_.close();
  }

  /// Whether the entry still belongs in its cell. A box that does is counted in again.
  TROPISM_INLINE bool stays(const Grid<Dim, Scalar>& grid, const Entry& entry,
                            const Cell<Dim>& cell, [[maybe_unused]] Id level) {
    bool same = true;
    if constexpr (Sized) {
      const auto filed = filing(grid, entry);
      same = filed.cell == cell && filed.level == level;
      if (same) levels_.add(filed, 0);
    } else {  // The position is the last thing that a turn works out, so little may wait on it.
      TROPISM_UNROLL
      for (int axis = 0; axis < Dim; ++axis) {
        const double scaled = static_cast<double>(entry.position[axis]) * grid.cells_per_unit;
        const auto low = static_cast<double>(cell.at[axis]);
        same &= (scaled >= low) & (scaled < low + 1);
      }
    }
    return same;
  }

  TROPISM_NOINLINE void insert(const Grid<Dim, Scalar>& grid, const Entry& entry) {
    const auto filed = filing(grid, entry);
    const Id tile = tiles_.find_or_add(Tiles<Dim>::tile_of(filed.cell), filed.level);
    const Id bit = Tiles<Dim>::bit_of(filed.cell);
    CellList& list = tiles_.occupy(tile, bit);
    lists_.insert(list, entry);
    while (cell_of_id_.size() <= entry.id) cell_of_id_.push(no_id);
    cell_of_id_[entry.id] = tile * 64 + bit;
    ++size_;
    if constexpr (Sized) levels_.add(filed, 1);
    if (has_window()) refresh_window_(*this, tile * 64 + bit);
  }

  typename Levels<Dim>::Filing filing(const Grid<Dim, Scalar>& grid, const Entry& entry) {
    if constexpr (Sized) {
      return levels_.filing(grid, entry.box.including(entry.position));
    } else {
      return {grid.cell_of(entry.position), 0, {}};
    }
  }

  template <class Note>
  TROPISM_INLINE bool visit_runs(const Runs (&runs)[axes], Id level, const Cell<Dim>& strides,
                                 const Note& note) const {
    unsigned split_axes = 0;
    for (int axis = 0; axis < Dim; ++axis) split_axes |= unsigned{runs[axis].count == 2} << axis;
    for (unsigned choice = split_axes;; choice = (choice - 1) & split_axes) {
      Cell<Dim> first, last;
      std::uint64_t ordinal = 0;
      for (int axis = 0; axis < Dim; ++axis) {
        const unsigned second = choice >> axis & 1;
        const Runs::Run* run = runs[axis].runs;
        first.at[axis] = run[second].first;
        last.at[axis] = run[second].last;
        ordinal += second *
                   static_cast<std::uint64_t>((run[0].last - run[0].first + 1) * strides.at[axis]);
      }
      if (!tiles_.visit_block(first, last, level, strides, ordinal, note)) return false;
      if (choice == 0) return true;
    }
  }

  Tiles<Dim> tiles_;
  CellLists<Entry> lists_;
  Levels<Dim> levels_;
  Buffer<Id> cell_of_id_;  ///< tile * 64 + bit
  CellWindow<Dim, Scalar> window_;
  mutable Request request_;
  void (*refresh_window_)(TiledCells&, Id) = nullptr;
  std::size_t size_ = 0, puts_since_attempt_ = 0;
};

}  // namespace tropism::detail
