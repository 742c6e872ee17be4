#pragma once
// The cells of a flat LifeRule automaton, bounded or not, as tiles of bits.
//
// A tile exists wherever a cell is not empty, and before each step one is added wherever a live
// cell borders a gap. There are two buffers, so the one being written holds the cells of two steps
// ago. If a tile and the ring of cells round it are as they were two steps ago, that buffer is
// already right, and the tile is skipped: still lifes and blinkers cost almost nothing.
//
// Which tiles exist, and their order, follow from the listed fields alone and never from what was
// skipped, so a resumed run has the same hash.

#include <tropism/automata/detail/stepping.hpp>
#include <tropism/automata/detail/tile_kernels.hpp>
#include <tropism/automata/detail/tile_map.hpp>
#include <tropism/automata/edges.hpp>
#include <utility>

namespace tropism::detail {

class TiledPlane {
 public:
  /// Tiles times planes. Each takes a kilobyte.
  static constexpr std::size_t max_blocks = 1 << 20;

  /// Takes on an automaton's rule, size and edges. Unless it is fresh, checks its cells too.
  void configure(const auto& automaton, bool fresh) {
    const CellIndex<2> size = coordinates_of(automaton.size());
    configure(automaton.rule(), automaton.neighbourhood().adjacency, size,
              periods_of(automaton.edges(), size), has_live_border(automaton.edges()));
    if (everywhere_) cover(fresh);
  }

  std::uint8_t get(const CellIndex<2>& site) const {
    const std::uint32_t index = map_.find(LifeTileMap::key_of(site));
    return index == LifeTile::absent ? 0 : state_at(index, site[0] & 63, site[1] & 63);
  }

  void set(const CellIndex<2>& site, std::uint8_t state) {
    const CellIndex<2> key = LifeTileMap::key_of(site);
    if (last_set_ >= map_.keys.size() || !map_.is_at(last_set_, key)) last_set_ = map_.find(key);
    if (last_set_ == LifeTile::absent && state == 0) return;
    if (last_set_ == LifeTile::absent) last_set_ = add(key);
    const unsigned bits = planes_of_state(state);
    for (std::size_t plane = 0; plane < planes_; ++plane) {
      std::uint64_t& row = cells_[last_set_ * planes_ + plane].row(site[1] & 63);
      row ^= (row ^ all_if((bits >> plane & 1) != 0)) & std::uint64_t{1} << (site[0] & 63);
    }
    map_.tiles[last_set_].mark_edited();
  }

  template <class Visit>
  void for_each(const Visit& visit) const {
    const std::vector<std::uint32_t> order = map_.reading_order();
    for (std::size_t begin = 0, end = 0; begin < order.size(); begin = end) {
      const int band = map_.keys[order[begin]][1];
      while (end < order.size() && map_.keys[order[end]][1] == band) ++end;
      for (int y = 0; y < 64; ++y) {
        for (std::size_t i = begin; i < end; ++i) {
          for (std::uint64_t left = filled(order[i], y); left != 0; left &= left - 1) {
            const int x = std::countr_zero(left);
            visit(CellIndex<2>{64 * map_.keys[order[i]][0] + x, 64 * band + y},
                  state_at(order[i], x, y));
          }
        }
      }
    }
  }

  std::uint64_t population() const {
    std::uint64_t count = 0;
    for (std::uint32_t index = 0; index < map_.tiles.size(); ++index)
      for (int y = 0; y < 64; ++y) count += static_cast<unsigned>(std::popcount(filled(index, y)));
    return count;
  }

  void advance(const auto&, const Stepping& stepping) { advance(stepping); }

  void fields(auto& field) {
    field("tiles", map_.keys);
    field("blocks", cells_);
  }

 private:
  /// With more blocks than this, the cache is unlikely to keep them from one step to the next.
  static constexpr std::size_t cached_blocks = 8192;

  TROPISM_COLD void configure(const LifeRule& rule, Adjacency adjacency, const CellIndex<2>& size,
                              const CellIndex<2>& periods, bool live_border) {
    rule_ = rule;
    adjacency_ = adjacency;
    planes_ = planes_for(rule.states);
    everywhere_ = live_border || (rule.birth & 1) != 0;
    border_.words.fill(all_if(live_border));
    const std::vector<CellIndex<2>> keys = std::move(map_.keys);
    map_ = LifeTileMap(size, periods);
    if (cells_.size() != keys.size() * planes_)
      fail({"a lattice of ", keys.size(), " tiles cannot have ", cells_.size(), " blocks"});
    for (const CellIndex<2>& key : keys) {
      if (!map_.contains(key) || map_.find(key) != LifeTile::absent)
        fail({"tile (", key[0], ", ", key[1], ") is repeated or outside the lattice"});
      check_cells(map_.add(key));
    }
    older_.assign(cells_.size(), BitBlock{});
  }

  TROPISM_COLD void cover(bool fresh) {
    const CellIndex<2> across = map_.across();
    const auto count = static_cast<std::size_t>(across[0]) * static_cast<std::size_t>(across[1]);
    if (!fresh && count != map_.tiles.size()) fail({"a lattice lacks some of its tiles"});
    check_room(count);
    for (int y = 0; y < across[1]; ++y)
      for (int x = 0; x < across[0]; ++x)
        if (map_.find({x, y}) == LifeTile::absent) add({x, y});
  }

  void check_cells(std::uint32_t index) const {
    const LifeTile& tile = map_.tiles[index];
    for (int y = 0; y < 64; ++y) {
      bool valid = (filled(index, y) & ~(y < tile.height ? low_bits(tile.width) : 0)) == 0;
      for (int x = 0; x < 64 && planes_ > 1; ++x) {
        const unsigned bits = planes_at(index, x, y);
        valid &= bits < 2 || (bits % 2 == 0 && static_cast<int>(bits / 2) + 1 < rule_.states);
      }
      if (!valid) fail({"tile ", index, " has a cell outside the lattice or in no state"});
    }
  }

  void check_room(std::size_t tiles) const {
    if (tiles > max_blocks / planes_)
      fail({"the pattern needs more than the limit of ", max_blocks / planes_,
            " tiles of 64 x 64 cells"});
  }

  std::uint32_t add(const CellIndex<2>& key) {
    check_room(map_.tiles.size() + 1);
    const std::uint32_t index = map_.add(key);
    cells_.resize(cells_.size() + planes_);
    older_.resize(cells_.size());
    return index;
  }

  unsigned planes_at(std::uint32_t index, int x, int y) const {
    unsigned bits = 0;
    for (std::size_t plane = 0; plane < planes_; ++plane)
      bits |= static_cast<unsigned>(cells_[index * planes_ + plane].row(y) >> x & 1) << plane;
    return bits;
  }

  std::uint8_t state_at(std::uint32_t index, int x, int y) const {
    return state_of_planes(planes_at(index, x, y));
  }

  /// The cells of a row that are not empty.
  std::uint64_t filled(std::uint32_t index, int y) const {
    std::uint64_t any = 0;
    for (std::size_t plane = 0; plane < planes_; ++plane)
      any |= cells_[index * planes_ + plane].row(y);
    return any;
  }

  /// A bit for each direction in which some cells border, given those in the tile's first and last
  /// rows, and the columns of all.
  TROPISM_INLINE static unsigned borders(int width, std::uint64_t top, std::uint64_t columns,
                                         std::uint64_t bottom) {
    const auto along = [width](std::uint64_t row) {
      return (row & 1) | (row != 0 ? 2U : 0U) | (row >> (width - 1)) << 2;
    };
    return static_cast<unsigned>(along(top) | along(columns) << 3 | along(bottom) << 6);
  }

  /// The directions in which a live cell borders.
  unsigned touches(std::size_t index) const {
    const LifeTile& tile = map_.tiles[index];
    const BitBlock& alive = cells_[index * planes_];
    return borders(tile.width, alive.row(0), alive.columns(), alive.row(tile.height - 1));
  }

  void advance(const Stepping& stepping) {
    const TileKernel kernel = tile_kernel(stepping.kernel, rule_, adjacency_);
    const std::size_t now = stepping.generation % 2;
    if (!everywhere_) {
      if (stepping.generation % 64 == 1) tidy();
      spread(now);
    }
    const TileRule rule(rule_, adjacency_);
    stepping.parallel_for(map_.tiles.size(), [&](std::size_t begin, std::size_t end) {
      for (std::size_t index = begin; index < end; ++index) step(index, now, kernel, rule);
    });
    cells_.swap(older_);
  }

  /// Adds a tile wherever a live cell borders a gap. Only a border that has changed can do so.
  void spread(std::size_t now) {
    for (std::size_t index = 0, count = map_.tiles.size(); index < count; ++index) {
      if ((map_.tiles[index].changes[now] & map_.tiles[index].missing) == 0) continue;
      const unsigned touched = touches(index);
      while (const unsigned gaps = touched & map_.tiles[index].missing)
        add(map_.beside(map_.keys[index], std::countr_zero(gaps)));
    }
  }

  /// Drops the empty tiles that no live cell borders, and puts the rest in reading order.
  TROPISM_NOINLINE void tidy() {
    std::vector<std::uint32_t> order = map_.reading_order(), dropped;
    std::erase_if(order, [&](std::uint32_t index) {
      if (is_needed(index)) return false;
      dropped.push_back(index);
      return true;
    });
    if (dropped.empty() && std::is_sorted(order.begin(), order.end())) return;
    map_.keep(order);
    order.insert(order.end(), dropped.begin(), dropped.end());
    // In place, cycle by cycle, since fresh pages would take longer than the moves.
    for (std::uint32_t start = 0; start < order.size(); ++start) {
      std::uint32_t at = start;
      for (; order[at] != start; at = std::exchange(order[at], at)) {
        for (std::size_t plane = 0; plane < planes_; ++plane) {
          cells_[at * planes_ + plane].swap(cells_[order[at] * planes_ + plane]);
          older_[at * planes_ + plane].swap(older_[order[at] * planes_ + plane]);
        }
      }
      order[at] = at;
    }
    cells_.resize(map_.tiles.size() * planes_);
    older_.resize(cells_.size());
  }

  bool is_needed(std::uint32_t index) const {
    for (std::size_t plane = 0; plane < planes_; ++plane)
      for (const std::uint64_t word : cells_[index * planes_ + plane].words)
        if (word != 0) return true;
    for (int direction = 0; direction < 9; ++direction) {
      const std::uint32_t link = map_.tiles[index].links[direction];
      if (link < LifeTile::outside && (touches(link) >> (8 - direction) & 1) != 0) return true;
    }
    return false;
  }

  const BitBlock& alive_in(std::uint32_t link) const {
    static constexpr BitBlock nothing = {};
    return link < LifeTile::outside   ? cells_[link * planes_]
           : link == LifeTile::absent ? nothing
                                      : border_;
  }

  TROPISM_INLINE void step(std::size_t index, std::size_t now, TileKernel kernel,
                           const TileRule& rule) {
    LifeTile& tile = map_.tiles[index];
    bool stirred = tile.changes[now] != 0;
    for (int direction = 0; direction < 9 && !stirred; ++direction)
      stirred = tile.links[direction] < LifeTile::outside &&
                (map_.tiles[tile.links[direction]].changes[now] >> (8 - direction) & 1) != 0;
    if (!stirred) {
      tile.changes[1 - now] = 0;
      return;
    }
    const unsigned changes = tile.missing == 0 && !tile.at_edge
                                 ? compute<true>(tile, index, kernel, rule)
                                 : compute<false>(tile, index, kernel, rule);
    tile.changes[1 - now] = tile.changes[now] == LifeTile::edited
                                ? LifeTile::all_changed
                                : static_cast<std::uint16_t>(changes);
  }

  /// Steps a tile, and returns its changes. An `Inland` one is whole, and has whole ones all round.
  template <bool Inland>
  TROPISM_NOINLINE unsigned compute(const LifeTile& tile, std::size_t index, TileKernel kernel,
                                    const TileRule& rule) {
    const BitBlock* const cells = cells_.data();
    const std::size_t planes = planes_;
    const auto alive = [&](int direction) -> const BitBlock& {
      return Inland ? cells[tile.links[direction] * planes] : alive_in(tile.links[direction]);
    };
    TileJob job;
    TROPISM_UNROLL
    for (int column = 0; column < 3; ++column) {
      job.above[column] = alive(column).words[63];
      job.alive[column] = &alive(3 + column);
      job.below[column] = alive(6 + column).words[0];
    }
    job.planes = cells + index * planes;
    job.next = &older_[index * planes];
    if (cells_.size() > cached_blocks && (index + 4) * planes <= cells_.size()) {
      for (std::size_t plane = 0; plane < planes; ++plane) {
        job.planes[3 * planes + plane].prefetch();
        job.next[2 * planes + plane].prefetch();
      }
    }
    const std::uint64_t &top = job.next->row(0),
                        &bottom = job.next->row(Inland ? 63 : tile.height - 1);
    const std::uint64_t old_top = top, old_bottom = bottom;
    const std::uint64_t columns =
        !Inland && tile.at_seam ? step_at_seam(tile, job, kernel, rule) : kernel(rule, job);
    return borders(Inland ? 64 : tile.width, top ^ old_top, columns, bottom ^ old_bottom);
  }

  /// Kernels know only whole tiles. This moves the cells beyond a short one up against it.
  TROPISM_NOINLINE std::uint64_t step_at_seam(const LifeTile& tile, TileJob job, TileKernel kernel,
                                              const TileRule& rule) const {
    BitBlock alive[3];
    for (int column = 0; column < 3; ++column) {
      if (const std::uint32_t link = tile.links[column]; link < LifeTile::outside)
        job.above[column] = alive_in(link).row(map_.tiles[link].height - 1);
      alive[column] = *job.alive[column];
      if (tile.height < 64) alive[column].row(tile.height) = job.below[column];
      job.alive[column] = &alive[column];
    }
    int west_gap = 0;
    for (const int direction : {0, 3, 6})
      if (tile.links[direction] < LifeTile::outside)
        west_gap = 64 - map_.tiles[tile.links[direction]].width;
    const std::uint64_t inside = low_bits(tile.width);
    const auto close_up = [&](std::uint64_t& west, std::uint64_t& own, std::uint64_t east) {
      west <<= west_gap;
      own = (own & inside) | (~inside & (0 - (east & 1)));
    };
    close_up(job.above[0], job.above[1], job.above[2]);
    close_up(job.below[0], job.below[1], job.below[2]);
    for (std::size_t i = 0; i < 64; ++i)
      close_up(alive[0].words[i], alive[1].words[i], alive[2].words[i]);

    BitBlock* const next = job.next;
    BitBlock whole[max_planes];
    job.next = whole;
    kernel(rule, job);
    std::uint64_t changed = 0;
    for (std::size_t plane = 0; plane < planes_; ++plane) {
      for (std::uint64_t& word : whole[plane].words) word &= inside;
      for (int y = tile.height; y < 64; ++y) whole[plane].row(y) = 0;
      for (std::size_t i = 0; i < 64; ++i)
        replace_words(whole[plane].words[i], &next[plane].words[i], changed);
    }
    return changed;
  }

  BitBlock border_;
  LifeRule rule_;
  Adjacency adjacency_ = Adjacency::moore;
  std::size_t planes_ = 1;
  bool everywhere_ = false;  ///< cells can be born far from any other, so every tile exists
  LifeTileMap map_;
  std::vector<BitBlock> cells_, older_;  ///< each tile's planes, together
  std::uint32_t last_set_ = LifeTile::absent;
};

}  // namespace tropism::detail
