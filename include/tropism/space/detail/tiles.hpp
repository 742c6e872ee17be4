#pragma once
// Blocks of 64 cells (8 x 8 or 4 x 4 x 4) that exist only where something is, found by a hash
// table. One lookup serves all the near cells of a query, and a bit mask skips the empty ones.

#include <bit>
#include <tropism/space/detail/buffer.hpp>
#include <tropism/space/detail/grid.hpp>

namespace tropism::detail {

/// A cell's entries: a range of an arena, with room for a power of two.
struct CellList {
  Id begin, size;
};

template <int Dim>
class Tiles {
 public:
  static constexpr int side_bits = 6 / Dim;
  static constexpr int side = 1 << side_bits;

  struct Tile {
    Cell<Dim> place;  ///< in tiles
    int level;
    std::uint64_t occupied;  ///< the other cells' lists are not initialised
    CellList cells[64];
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

  Tile& operator[](Id tile) const { return tiles_[tile]; }

  TROPISM_INLINE Id find(const Cell<Dim>& place, int level) const {
    if (table_.empty()) return no_id;
    for (std::size_t at = home(place, level);; at = next(at)) {
      const Id tile = table_[at];
      if (tile == no_id || (tiles_[tile].place == place && tiles_[tile].level == level))
        return tile;
    }
  }

  Id find_or_add(const Cell<Dim>& place, int level) {
    Id tile = find(place, level);
    if (tile != no_id) return tile;
    if (vacant_.empty()) {
      if (tiles_.size() >= (std::size_t{1} << 26) - 1)
        fail({"the spatial hash is full: use a larger cell_size"});
      if (4 * tiles_.size() >= table_.size()) rehash();
      tile = static_cast<Id>(tiles_.size());
      tiles_.resize_raw(tiles_.size() + 1);
    } else {
      tile = vacant_.pop();
    }
    tiles_[tile].place = place;
    tiles_[tile].level = level;
    tiles_[tile].occupied = 0;
    enter(tile);
    return tile;
  }

  /// Recycles an empty tile, so that memory follows the agents as they travel.
  void release(Id tile) {
    std::size_t gap = home(tiles_[tile].place, tiles_[tile].level);
    while (table_[gap] != tile) gap = next(gap);
    const std::size_t mask = table_.size() - 1;
    for (std::size_t at = next(gap); table_[at] != no_id; at = next(at)) {
      const Tile& later = tiles_[table_[at]];
      if (((at - home(later.place, later.level)) & mask) < ((at - gap) & mask)) continue;
      table_[gap] = table_[at];
      gap = at;
    }
    table_[gap] = no_id;
    vacant_.push(tile);
  }

  /// Calls `visit(ordinal, list)` for the occupied cells in a block, until it returns false. The
  /// ordinal is the cell's place in cell order, if the block has at most 64 cells.
  template <class Visit>
  TROPISM_INLINE bool visit_block(const Cell<Dim>& first, const Cell<Dim>& last, int level,
                                  const Cell<Dim>& strides, std::uint64_t first_ordinal,
                                  const Visit& visit) const {
    const Cell<Dim> low = tile_of(first);
    const Cell<Dim> high = tile_of(last);
    double count = 1;
    for (int axis = 0; axis < Dim; ++axis)
      count *= static_cast<double>(high.at[axis] - low.at[axis] + 1);
    const bool scan = count > static_cast<double>(tiles_.size() + 8);

    Cell<Dim> place = low;
    for (Id scanned = 0; scan ? scanned < tiles_.size() : place.at[Dim - 1] <= high.at[Dim - 1];
         ++scanned) {
      const Id index = scan ? scanned : find(place, level);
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
      for (; bits != 0; bits &= bits - 1) {
        const int bit = std::countr_zero(bits);
        std::uint64_t ordinal = corner;
        for (int axis = 0; axis < Dim; ++axis)
          ordinal += static_cast<std::uint64_t>((bit >> (axis * side_bits) & (side - 1)) *
                                                strides.at[axis]);
        if (!visit(ordinal, tile.cells[bit])) return false;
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

  TROPISM_INLINE std::size_t home(const Cell<Dim>& place, int level) const {
    constexpr std::uint64_t odd[] = {0x9e3779b97f4a7c15, 0xc13fa9a902a6328f, 0x91e10da5c79e7b1d};
    std::uint64_t sum = static_cast<std::uint64_t>(level) * 0xd1b54a32d192ed03;
    for (int axis = 0; axis < Dim; ++axis)
      sum += static_cast<std::uint64_t>(place.at[axis]) * odd[axis];
    return static_cast<std::size_t>(sum >> shift_);
  }

  std::size_t next(std::size_t at) const { return (at + 1) & (table_.size() - 1); }

  void enter(Id tile) {
    std::size_t at = home(tiles_[tile].place, tiles_[tile].level);
    while (table_[at] != no_id) at = next(at);
    table_[at] = tile;
  }

  /// Only when no tile is vacant.
  TROPISM_COLD void rehash() {
    table_.assign(table_.empty() ? 64 : 2 * table_.size(), no_id);
    shift_ = 64 - std::countr_zero(table_.size());
    for (Id tile = 0; tile < tiles_.size(); ++tile) enter(tile);
  }

  Buffer<Tile> tiles_;
  Buffer<Id> table_, vacant_;
  int shift_ = 0;
};

}  // namespace tropism::detail
