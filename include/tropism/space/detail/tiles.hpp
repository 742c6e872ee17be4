#pragma once
// Blocks of 64 cells (8 x 8 or 4 x 4 x 4) that exist only where something is, found by a hash
// table. One lookup serves all the near cells of a query, and a bit mask skips the empty ones.
//
// A tile has room for 1, 4, 16 or 64 lists, and a cell's is the one at its bit modulo that. The
// room grows when two cells would share one, so a lone agent does not pay for 64.

#include <bit>
#include <tropism/detail/tile_map.hpp>
#include <tropism/space/detail/cell_lists.hpp>
#include <tropism/space/detail/grid.hpp>

namespace tropism::detail {

template <int Dim>
class Tiles {
 public:
  static constexpr int side_bits = 6 / Dim;
  static constexpr int side = 1 << side_bits;

  struct Tile {
    Cell<Dim> place;         ///< in tiles
    std::uint64_t occupied;  ///< the other cells have no lists
    Id level;
    Id lists, mask;  ///< where its lists begin, and one less than their room
    Id rank;         ///< in `order_`
  };

  static Cell<Dim> tile_of(Cell<Dim> cell) {
    for (int axis = 0; axis < Dim; ++axis) cell.at[axis] >>= side_bits;
    return cell;
  }

  static Id bit_of(const Cell<Dim>& cell) {
    std::int64_t bit = 0;
    for (int axis = 0; axis < Dim; ++axis)
      bit |= (cell.at[axis] & (side - 1)) << (axis * side_bits);
    return static_cast<Id>(bit);
  }

  static Cell<Dim> cell_of(const Tile& tile, Id bit) {
    Cell<Dim> cell;
    for (int axis = 0; axis < Dim; ++axis)
      cell.at[axis] = tile.place.at[axis] * side + (bit >> (axis * side_bits) & (side - 1));
    return cell;
  }

  const Tile& operator[](Id tile) const { return tiles_[tile]; }

  /// Of an occupied cell.
  CellList& list(const Tile& tile, Id bit) const { return lists_[tile.lists + (bit & tile.mask)]; }

  /// The cell's list, which is empty if the cell is new.
  TROPISM_INLINE CellList& occupy(Id index, Id bit) {
    Tile& tile = tiles_[index];
    if ((tile.occupied >> bit & 1) != 0) return list(tile, bit);
    if (tile.mask != 63 && tile.occupied != 0) make_room(tile, bit);
    tile.occupied |= std::uint64_t{1} << bit;
    return list(tile, bit) = {0, 0};
  }

  /// Forgets a cell whose list is empty.
  TROPISM_INLINE void vacate(Id tile, Id bit) {
    if ((tiles_[tile].occupied &= ~(std::uint64_t{1} << bit)) == 0) release(tile);
  }

  TROPISM_INLINE Id find(const Cell<Dim>& place, Id level) const {
    return map_.find(TileMap::hash_of(place.at, level), [&](Id tile) {
      return tiles_[tile].place == place && tiles_[tile].level == level;
    });
  }

  TROPISM_INLINE Id find_or_add(const Cell<Dim>& place, Id level) {
    const Id tile = find(place, level);
    return tile != no_id ? tile : add(place, level);
  }

  /// Calls `visit(cell, list)` for every occupied cell, in no particular order.
  void for_each_cell(const auto& visit) const {
    for (Id rank = 0; rank < in_use_; ++rank) {
      const Tile& tile = tiles_[order_[rank]];
      for (std::uint64_t bits = tile.occupied; bits != 0; bits &= bits - 1) {
        const auto bit = static_cast<Id>(std::countr_zero(bits));
        visit(cell_of(tile, bit), list(tile, bit));
      }
    }
  }

  /// Calls `visit(ordinal, list)` for the occupied cells in a block, until it returns false. The
  /// ordinal is the cell's place in cell order, if the block has at most 64 cells.
  template <class Visit>
  TROPISM_INLINE bool visit_block(const Cell<Dim>& first, const Cell<Dim>& last, Id level,
                                  const Cell<Dim>& strides, std::uint64_t first_ordinal,
                                  const Visit& visit) const {
    const Cell<Dim> low = tile_of(first);
    const Cell<Dim> high = tile_of(last);
    double count = 1;
    for (int axis = 0; axis < Dim; ++axis)
      count *= static_cast<double>(high.at[axis] - low.at[axis] + 1);
    const bool scan = count > static_cast<double>(in_use_ + 8);

    Cell<Dim> place = low;
    for (Id scanned = 0; scan ? scanned < in_use_ : place.at[Dim - 1] <= high.at[Dim - 1];
         ++scanned) {
      const Id index = scan ? order_[scanned] : find(place, level);
      for (int axis = 0; ++place.at[axis] > high.at[axis] && axis + 1 < Dim; ++axis)
        place.at[axis] = low.at[axis];
      if (index == no_id || tiles_[index].level != level) continue;

      const Tile& tile = tiles_[index];
      std::uint64_t bits = tile.occupied;
      std::uint64_t corner = first_ordinal;
      for (int axis = 0; axis < Dim; ++axis) {
        const std::int64_t start = tile.place.at[axis] * side;
        bits &= before(axis, last.at[axis] + 1 - start) & ~before(axis, first.at[axis] - start);
        corner += static_cast<std::uint64_t>(start - first.at[axis]) *
                  static_cast<std::uint64_t>(strides.at[axis]);
      }
      const CellList* const lists = &lists_[tile.lists];
      for (const Id mask = tile.mask; bits != 0; bits &= bits - 1) {
        const int bit = std::countr_zero(bits);
        std::uint64_t ordinal = corner;
        for (int axis = 0; axis < Dim; ++axis)
          ordinal += static_cast<std::uint64_t>((bit >> (axis * side_bits) & (side - 1)) *
                                                strides.at[axis]);
        if (!visit(ordinal, lists[static_cast<Id>(bit) & mask])) return false;
      }
    }
    return true;
  }

 private:
  struct Masks {
    std::uint64_t before[static_cast<std::size_t>(Dim)][static_cast<std::size_t>(side) + 1] = {};

    constexpr Masks() {
      for (int axis = 0; axis < Dim; ++axis)
        for (int bit = 0; bit < 64; ++bit)
          for (int limit = (bit >> (axis * side_bits) & (side - 1)) + 1; limit <= side; ++limit)
            before[axis][limit] |= std::uint64_t{1} << bit;
    }
  };

  /// The bits of a tile whose coordinate on `axis` is below `limit`.
  TROPISM_INLINE static std::uint64_t before(int axis, std::int64_t limit) {
    static constexpr Masks masks;
    const std::int64_t at_least_zero = limit < 0 ? 0 : limit;
    return masks.before[axis][at_least_zero > side ? side : at_least_zero];
  }

  TROPISM_NOINLINE Id add(const Cell<Dim>& place, Id level) {
    if (in_use_ == tiles_.size()) {
      if (in_use_ >= (Id{1} << 26) - 1) fail({"the spatial hash is full: use a larger cell_size"});
      order_.push(in_use_);
      tiles_.resize_raw(tiles_.size() + 1);
    }
    const Id tile = order_[in_use_];
    tiles_[tile] = {place, 0, level, lists_.take(0), 0, in_use_};
    ++in_use_;
    map_.insert(TileMap::hash_of(place.at, level), tile);
    return tile;
  }

  /// Recycles an empty tile, so that time and memory follow the agents as they travel.
  TROPISM_NOINLINE void release(Id tile) {
    const Tile& empty = tiles_[tile];
    map_.erase(TileMap::hash_of(empty.place.at, empty.level), tile);
    lists_.give_back(empty.lists, std::countr_one(empty.mask));
    const Id last = std::exchange(order_[--in_use_], tile);
    order_[empty.rank] = last;
    tiles_[last].rank = empty.rank;
  }

  /// Sees to it that no occupied cell has the list which `bit` would have.
  TROPISM_NOINLINE void make_room(Tile& tile, Id bit) {
    constexpr std::uint64_t sharers[] = {~std::uint64_t{0}, 0x1111111111111111, 0x0001000100010001,
                                         1};
    const int from = std::countr_one(tile.mask);
    int to = from;
    while ((tile.occupied >> bit % (Id{1} << to) & sharers[to / 2]) != 0) to += 2;
    if (to == from) return;
    const Tile old = tile;
    tile.lists = lists_.take(to);
    tile.mask = (Id{1} << to) - 1;
    for (std::uint64_t bits = tile.occupied; bits != 0; bits &= bits - 1) {
      const auto moved = static_cast<Id>(std::countr_zero(bits));
      list(tile, moved) = list(old, moved);
    }
    lists_.give_back(old.lists, from);
  }

  Buffer<Tile> tiles_;
  Blocks<CellList, &CellList::begin> lists_;
  TileMap map_;
  Buffer<Id> order_;  ///< the tiles in use, and then the vacant ones
  Id in_use_ = 0;
};

}  // namespace tropism::detail
