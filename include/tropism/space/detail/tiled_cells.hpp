#pragma once
// Points and boxes that are inserted, moved and erased one at a time.
//
// Each occupied cell has a contiguous list in key order. A point is in its own cell. A box is in
// one cell too, that of its centre, on the level whose cells (doubling with each level) are at
// least as wide as it is; a query looks that much farther on each level in use.

#include <tropism/geometry/callback.hpp>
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
  using Point = Vec<Dim, Scalar>;

  bool empty() const { return size_ == 0; }
  bool contains(Id id) const { return id < cell_of_id_.size() && cell_of_id_[id] != no_id; }

  /// Inserts the entry, or moves the one with its id.
  TROPISM_NOINLINE void put(const Grid<Dim, Scalar>& grid, const Entry& entry) {
    const auto [cell, level, reach] = filing(grid, entry);
    const Cell<Dim> place = Tiles<Dim>::tile_of(cell);
    const Id bit = Tiles<Dim>::bit_of(cell);
    if (contains(entry.id)) {
      const auto& tile = tiles_[cell_of_id_[entry.id] / 64];
      if (cell_of_id_[entry.id] % 64 == bit && tile.place == place && tile.level == level) {
        *locate(tile.cells[bit], entry.key, entry.id) = entry;
        if (reach > levels_[level].reach) levels_[level].reach = reach;
        return;
      }
      erase(entry.id, entry.key);
    }
    const Id index = tiles_.find_or_add(place, level);
    auto& tile = tiles_[index];
    if ((tile.occupied >> bit & 1) == 0) tile.cells[bit] = {0, 0};
    tile.occupied |= std::uint64_t{1} << bit;
    CellList& list = tile.cells[bit];
    resize(list, list.size + 1);
    Entry* at = arena_.data() + list.begin + list.size - 1;
    for (; at != arena_.data() + list.begin && entry.key < at[-1].key; --at) *at = at[-1];
    *at = entry;

    while (cell_of_id_.size() <= entry.id) cell_of_id_.push(no_id);
    cell_of_id_[entry.id] = index * 64 + bit;
    ++size_;
    ++levels_[level].size;
    if (reach > levels_[level].reach) levels_[level].reach = reach;
    levels_in_use_ |= std::uint64_t{1} << level;
  }

  /// Harmless if the id is absent.
  TROPISM_NOINLINE void erase(Id id, std::uint64_t key) {
    if (!contains(id)) return;
    const Id where = std::exchange(cell_of_id_[id], no_id);
    auto& tile = tiles_[where / 64];
    CellList& list = tile.cells[where % 64];
    for (Entry* at = locate(list, key, id); at + 1 != arena_.data() + list.begin + list.size; ++at)
      *at = at[1];
    resize(list, list.size - 1);
    --size_;
    if (--levels_[tile.level].size == 0) {
      levels_[tile.level].reach = 0;
      levels_in_use_ &= ~(std::uint64_t{1} << tile.level);
    }
    if (list.size == 0) tile.occupied &= ~(std::uint64_t{1} << where % 64);
    if (tile.occupied == 0) tiles_.release(where / 64);
  }

  /// The entries of one cell.
  struct Span {
    const Entry *first, *last;

    const Entry* begin() const { return first; }
    const Entry* end() const { return last; }
  };

  /// Calls `visit(span)` for every cell that can hold something within `margin` of `area`, until
  /// it returns false. Returns whether the entries came by cell and then key.
  TROPISM_NOINLINE bool visit(const Grid<Dim, Scalar>& grid, const Box<Dim, Scalar>& area,
                              double margin,
                              Callback<bool(const Span* spans, std::size_t count)> visit) const {
    bool ordered = !Sized;
    for (std::uint64_t levels = levels_in_use_; levels != 0; levels &= levels - 1) {
      const int level = Sized ? std::countr_zero(levels) : 0;
      const double reach = margin + levels_[level].reach;
      Runs runs[axes];
      double cell_count = 1;
      Cell<Dim> strides;
      for (int axis = 0; axis < Dim; ++axis) {
        grid.find_runs(axis, static_cast<double>(area.low[axis]) - reach,
                       static_cast<double>(area.high[axis]) + reach, scale(grid, level),
                       runs[axis]);
        strides.at[axis] = cell_count <= 64 ? static_cast<std::int64_t>(cell_count) : 0;
        cell_count *= runs[axis].cells();
      }

      // A small block's cells are put in order by their ordinals. A large one's go out in batches.
      const bool small = !Sized && cell_count <= 64;
      ordered &= small;
      Span spans[64];
      std::uint64_t seen = 0;
      std::size_t count = 0;
      const auto note = [&](std::uint64_t ordinal, CellList list) {
        const std::uint64_t at = small ? ordinal : count++;
        spans[at] = {arena_.data() + list.begin, arena_.data() + list.begin + list.size};
        seen |= std::uint64_t{1} << at;
        return count < 64 || visit(spans, std::exchange(count, 0));
      };
      if (!visit_runs(runs, level, strides, note)) break;
      if (small)
        for (; seen != 0; seen &= seen - 1) spans[count++] = spans[std::countr_zero(seen)];
      if (count != 0 && !visit(spans, count)) break;
    }
    return ordered;
  }

 private:
  static constexpr std::size_t axes = Dim;
  static constexpr int top_level = Sized ? 63 : 0;

  struct Level {
    Id size = 0;
    double reach = 0;  ///< from a box's filed centre to its farthest face, at most
  };

  struct Filing {
    Cell<Dim> cell;
    int level;
    double reach;
  };

  static double scale(const Grid<Dim, Scalar>& grid, int level) {
    return level == 0 ? grid.cells_per_unit
                      : grid.cells_per_unit / static_cast<double>(std::uint64_t{1} << level);
  }

  static Filing filing(const Grid<Dim, Scalar>& grid, const Entry& entry) {
    if constexpr (Sized) {
      const Box<Dim, Scalar> hull = entry.box.including(entry.position);
      Point centre;
      double half = 0;
      double error = grid.seam_error;
      for (int axis = 0; axis < Dim; ++axis) {
        centre[axis] = hull.low[axis] / 2 + hull.high[axis] / 2;
        const auto own_half = static_cast<double>(hull.high[axis] / 2 - hull.low[axis] / 2);
        half = own_half > half ? own_half : half;
        error += 8 * grid.epsilon * (std::abs(static_cast<double>(centre[axis])) + own_half);
      }
      if (!grid.holds(centre)) centre = grid.wrapped(centre);
      Filing result{{}, 0, half + error};
      for (double fits = grid.cell_size * 0.51; half > fits && result.level < top_level; fits *= 2)
        ++result.level;
      for (int axis = 0; axis < Dim; ++axis)
        result.cell.at[axis] =
            cell_floor(static_cast<double>(centre[axis]) * scale(grid, result.level));
      return result;
    } else {
      return {grid.cell_of(entry.position), 0, 0};
    }
  }

  template <class Note>
  TROPISM_INLINE bool visit_runs(const Runs (&runs)[axes], int level, const Cell<Dim>& strides,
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

  Entry* locate(CellList list, std::uint64_t key, Id id) const {
    Entry* at = arena_.data() + list.begin;
    for (Id size = list.size; size > 1; size -= size / 2)
      at += at[size / 2].key < key ? size / 2 : 0;
    while (at->id != id) ++at;
    return at;
  }

  /// A list of this size has room for 2^result / 2 entries.
  static unsigned size_class(Id size) {
    return size == 0 ? 0 : 33 - static_cast<unsigned>(std::countl_zero(size - 1));
  }

  /// Vacant blocks of each class are chained through their first entry's id.
  void resize(CellList& list, Id size) {
    const unsigned from = size_class(list.size);
    const unsigned to = size_class(size);
    const CellList old = list;
    list.size = size;
    if (from == to) return;
    if (to != 0 && vacant_[to] != 0) {
      list.begin = vacant_[to] - 1;
      vacant_[to] = arena_[list.begin].id;
    } else if (to != 0) {
      if (arena_.size() + 2 * std::size_t{size} >= no_id) fail({"the spatial hash is full"});
      list.begin = static_cast<Id>(arena_.size());
      for (Id room = Id{1} << (to - 1); room > 0; --room) arena_.push(Entry{});
    }
    for (Id i = 0; i < size && i < old.size; ++i) arena_[list.begin + i] = arena_[old.begin + i];
    if (from != 0) arena_[old.begin].id = std::exchange(vacant_[from], old.begin + 1);
  }

  Tiles<Dim> tiles_;
  Buffer<Entry> arena_;
  Buffer<Id> cell_of_id_;  ///< tile * 64 + bit
  Id vacant_[34] = {};     ///< one past the first vacant block of each size class, or 0
  Level levels_[static_cast<std::size_t>(top_level) + 1];
  std::uint64_t levels_in_use_ = 0;
  std::size_t size_ = 0;
};

}  // namespace tropism::detail
