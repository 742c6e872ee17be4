#pragma once
// Which tiles of 64 x 64 cells a plane has, and how they adjoin. Directions are numbered in reading
// order from 0, at (-1, -1), to 8; 4 is the tile itself, and 8 - d is the opposite of d.

#include <algorithm>
#include <numeric>
#include <tropism/automata/detail/coordinates.hpp>
#include <tropism/detail/tile_map.hpp>
#include <vector>

namespace tropism::detail {

struct LifeTile {
  static constexpr std::uint32_t absent = no_id, outside = absent - 1;
  /// Values of `changes`. `edited` adds that the cells do not follow from those of the last step.
  static constexpr std::uint16_t all_changed = 0x1ff, edited = 0x3ff;

  std::uint32_t links[9] = {};  ///< indices, or one of the two values above
  std::uint16_t missing = 0;    ///< a bit for each link that is `absent`
  std::uint8_t width = 64, height = 64;
  bool at_seam = false;  ///< it, or a tile that it wraps round to, is cut short by an edge
  bool at_edge = false;  ///< it is at a seam, or has a link that is `outside`

  /// For even generations and for odd: a bit for each direction in which the bordering cells may
  /// differ from two steps ago. The bit for direction 4 is for all of the cells.
  std::uint16_t changes[2] = {edited, edited};

  void mark_edited() { changes[0] = changes[1] = edited; }
};

class LifeTileMap {
 public:
  std::vector<CellIndex<2>> keys;  ///< the coordinates of each tile's first cell, divided by 64
  std::vector<LifeTile> tiles;

  LifeTileMap() = default;
  /// `periods` is `size` on an axis that wraps, and otherwise 0.
  LifeTileMap(const CellIndex<2>& size, const CellIndex<2>& periods)
      : size_(size), across_(in_tiles(size)), periods_(in_tiles(periods)) {}

  static CellIndex<2> key_of(const CellIndex<2>& site) { return {site[0] >> 6, site[1] >> 6}; }

  /// In tiles; 0 on an unbounded axis.
  const CellIndex<2>& across() const { return across_; }

  bool contains(const CellIndex<2>& key) const { return is_inside(key, across_); }

  std::uint32_t find(const CellIndex<2>& key) const {
    return indices_.find(TileMap::hash_of(key), [&](Id index) { return is_at(index, key); });
  }

  /// Comparing the arrays would call memcmp.
  bool is_at(std::uint32_t index, const CellIndex<2>& key) const {
    return keys[index][0] == key[0] && keys[index][1] == key[1];
  }

  CellIndex<2> beside(const CellIndex<2>& key, int direction) const {
    const CellIndex<2> next = {key[0] + direction % 3 - 1, key[1] + direction / 3 - 1};
    return wrapped(next, periods_);
  }

  /// `key` must be inside the plane, and new.
  std::uint32_t add(const CellIndex<2>& key) {
    for (const int coordinate : key)
      if (coordinate > max_site / 64 || coordinate < -max_site / 64)
        fail({"the pattern has gone past the limit of ", max_site, " cells from the origin"});
    const auto index = static_cast<std::uint32_t>(tiles.size());
    indices_.insert(TileMap::hash_of(key), index);
    keys.push_back(key);
    LifeTile& tile = tiles.emplace_back();
    tile.width = extent(key, 0);
    tile.height = extent(key, 1);
    for (int direction = 0; direction < 9; ++direction) {
      const CellIndex<2> next = beside(key, direction);
      const std::uint32_t link = contains(next) ? find(next) : LifeTile::outside;
      tile.links[direction] = link;
      if (link == LifeTile::absent) tile.missing |= bit(direction);
      if (link != LifeTile::outside && direction <= 4)
        tile.at_seam |= (direction % 3 < 2 && extent(next, 0) < 64) || extent(next, 1) < 64;
      tile.at_edge |= tile.at_seam || link == LifeTile::outside;
      if (link >= LifeTile::outside) continue;
      tiles[link].links[8 - direction] = index;
      tiles[link].missing &= static_cast<std::uint16_t>(~bit(8 - direction));
    }
    return index;
  }

  /// The indices of the tiles, by y and then by x.
  std::vector<std::uint32_t> reading_order() const {
    std::vector<std::uint32_t> order(tiles.size());
    std::iota(order.begin(), order.end(), 0U);
    std::sort(order.begin(), order.end(), [this](std::uint32_t a, std::uint32_t b) {
      return keys[a][1] != keys[b][1] ? keys[a][1] < keys[b][1] : keys[a][0] < keys[b][0];
    });
    return order;
  }

  /// Keeps only these tiles, in this order. One that loses a neighbour counts as edited.
  void keep(const std::vector<std::uint32_t>& kept) {
    std::vector<std::uint32_t> moved_to(tiles.size(), LifeTile::absent);
    for (std::uint32_t i = 0; i < kept.size(); ++i) moved_to[kept[i]] = i;
    std::vector<CellIndex<2>> new_keys;
    std::vector<LifeTile> new_tiles;
    new_keys.reserve(keys.capacity());
    new_tiles.reserve(tiles.capacity());
    indices_ = {};
    for (const std::uint32_t old : kept) {
      indices_.insert(TileMap::hash_of(keys[old]), moved_to[old]);
      new_keys.push_back(keys[old]);
      LifeTile& tile = new_tiles.emplace_back(tiles[old]);
      for (int direction = 0; direction < 9; ++direction) {
        std::uint32_t& link = tile.links[direction];
        if (link >= LifeTile::outside) continue;
        link = moved_to[link];
        if (link != LifeTile::absent) continue;
        tile.missing |= bit(direction);
        tile.mark_edited();
      }
    }
    keys = std::move(new_keys);
    tiles = std::move(new_tiles);
  }

  static std::uint16_t bit(int direction) { return static_cast<std::uint16_t>(1U << direction); }

 private:
  static CellIndex<2> in_tiles(const CellIndex<2>& size) {
    return {(size[0] + 63) / 64, (size[1] + 63) / 64};
  }

  std::uint8_t extent(const CellIndex<2>& key, std::size_t axis) const {
    const bool last = across_[axis] != 0 && key[axis] == across_[axis] - 1;
    return static_cast<std::uint8_t>(last ? size_[axis] - 64 * key[axis] : 64);
  }

  CellIndex<2> size_ = {}, across_ = {}, periods_ = {};
  TileMap indices_;
};

}  // namespace tropism::detail
