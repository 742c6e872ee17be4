#pragma once
// A network's compressed rows, which can be changed. A row lists the slots at the far ends of one
// member's links, in key order. A kind has one row for each slot, or two if its links are directed.
//
// All rows are blocks of one array. A block that is full moves to the end of the array, and when
// that is full they are all packed again. A row of more than a page is a hub: a list of blocks. So
// no change moves more than a page, on average, whatever the size of the row.

#include <algorithm>
#include <span>
#include <tropism/detail/buffer.hpp>
#include <tropism/detail/text.hpp>
#include <vector>

namespace tropism::detail {

template <class Value, std::size_t Sides>
class LinkRows {
 public:
  /// So many slots after the end of any row may be read, though they mean nothing.
  static constexpr std::size_t overhang = 64;

  static std::size_t row_of(Id slot, std::size_t side) { return slot * Sides + side; }

  /// It changes whenever anything moves.
  std::uint64_t edition() const { return edition_; }

  /// Call before a member is linked.
  void open(Id slot, std::uint64_t key) {
    if (slot >= keys_.size()) {
      blocks_.resize(row_of(slot + 1, 0));
      keys_.resize(slot + std::size_t{1});
    }
    keys_[slot] = key;
  }

  std::uint64_t key_of(Id slot) const { return keys_[slot]; }
  TROPISM_INLINE void prefetch_key(Id slot) const { TROPISM_PREFETCH(&keys_[slot]); }
  TROPISM_INLINE void prefetch_block(std::size_t row) const {
    if (row < blocks_.size()) TROPISM_PREFETCH(&blocks_[row]);
  }
  Id slot_count() const { return static_cast<Id>(keys_.size()); }

  /// Of the ends in all rows, and of those that lead back to their own.
  std::size_t count() const { return count_; }
  std::size_t loop_count() const { return loops_; }

  std::size_t size(std::size_t row) const {
    if (row >= blocks_.size()) return 0;
    return is_hub(row) ? hubs_[blocks_[row].begin].size : blocks_[row].size;
  }

  bool is_hub(std::size_t row) const { return row < blocks_.size() && blocks_[row].is_hub(); }

  /// All of a row, unless it is a hub.
  TROPISM_INLINE std::span<const Id> first_run(std::size_t row) const {
    return row < blocks_.size() ? run_of(pages_of(row)[0]) : std::span<const Id>();
  }

  /// What comes next after `other`, which need not be in the row. It is empty only at the end.
  TROPISM_NOINLINE std::span<const Id> run_after(std::size_t row, Id other) const {
    const Block& block = page_for(row, other);
    const std::span<const Id> rest = run_of(block).subspan(rank_in(block, other));
    return rest.empty() && &block != &pages_of(row).back() ? run_of((&block)[1]) : rest;
  }

  const Id* at(std::size_t row, std::size_t index) const {
    const Block* block = pages_of(row).data();
    for (; index >= block->size; ++block) index -= block->size;
    return &others_[block->begin + index];
  }

  /// Null if it is not there.
  const Id* find(std::size_t row, Id other) const {
    if (row >= blocks_.size() || other >= keys_.size()) return nullptr;
    for (const Id& next : run_of(page_for(row, other)))
      if (next == other) return &next;
    return nullptr;
  }

  /// Calls `visit(other, value)` in order.
  void for_each(std::size_t row, const auto& visit) const {
    if (row >= blocks_.size()) return;
    for (const Block& block : pages_of(row))
      for (const Id& other : run_of(block)) visit(other, value(&other));
  }

  Value value([[maybe_unused]] const Id* place) const {
    if constexpr (has_values) return values_[index_of(place)].value;
    return {};
  }

  void set([[maybe_unused]] const Id* place, [[maybe_unused]] const Value& value) {
    if constexpr (has_values) values_[index_of(place)].value = value;
  }

  /// For rows that are filled one after another. The first fill gets just the room that it needs.
  void reserve(std::size_t count) {
    if (used_ + count + spare > others_.size())
      pack(count + (count_ == 0 ? 0 : slack()), others_.capacity());
  }

  /// After this, neither this insert() nor the one of the link's other end can throw.
  void make_room(std::size_t row, Id other) {
    if (used_ + spare > others_.size()) pack(slack(), others_.capacity());
    if (page_for(row, other).size == page) split(row, other);
  }

  void insert(std::size_t row, Id other, const Value& value) {
    auto& block = const_cast<Block&>(page_for(row, other));
    if (block.size == block.capacity) grow(block);
    const std::size_t place = block.begin + rank_in(block, other);
    shift(place, block.begin + block.size++, place + 1);
    others_[place] = other;
    set(&others_[place], value);
    if (is_hub(row)) ++hubs_[blocks_[row].begin].size;
    ++count_;
    loops_ += other == row / Sides ? 1 : 0;
    ++edition_;
  }

  /// Returns whether it was there.
  bool erase(std::size_t row, Id other) {
    const Id* const place = find(row, other);
    if (place == nullptr) return false;
    auto& block = const_cast<Block&>(page_for(row, other));
    shift(index_of(place) + 1, block.begin + block.size--, index_of(place));
    if (is_hub(row)) {
      Hub& hub = hubs_[blocks_[row].begin];
      --hub.size;
      if (block.size == 0) hub.pages.erase(hub.pages.begin() + (&block - hub.pages.data()));
      if (hub.pages.size() == 1) replace(row, hub.pages[0]);
    }
    --count_;
    loops_ -= other == row / Sides ? 1 : 0;
    ++edition_;
    return true;
  }

  void clear(std::size_t row) {
    if (row >= blocks_.size()) return;
    count_ -= size(row);
    loops_ -= find(row, static_cast<Id>(row / Sides)) != nullptr ? 1 : 0;
    replace(row, {});
    ++edition_;
  }

  /// Gives back the memory of links that have gone.
  void tidy() {
    if (others_.size() > 2 * count_ + blocks_.size() + 8 * page) pack(0, 0);
  }

 private:
  static constexpr bool has_values = !std::is_empty_v<Value>;
  static constexpr std::uint16_t page = 256, hub_mark = 0xffff;
  static constexpr std::size_t spare = 2 * page + overhang;

  struct Block {
    Id begin = 0;  ///< of a hub, its index
    std::uint16_t size = 0, capacity = 0;

    bool is_hub() const { return capacity == hub_mark; }
  };

  /// It has two pages or more, and none is empty.
  struct Hub {
    std::size_t row = 0, size = 0;
    std::vector<Block> pages;
  };

  /// Hubs that have gone keep their memory, so that copying a world into another can reuse it.
  struct Hubs {
    std::vector<Hub> all;
    Id count = 0;

    Hubs() = default;
    Hubs(const Hubs&) = default;
    Hubs& operator=(const Hubs& other) {
      if (this == &other) return *this;
      if (all.size() < other.count) all.resize(other.count);
      std::copy_n(other.all.begin(), other.count, all.begin());
      count = other.count;
      return *this;
    }

    Hub& operator[](Id index) { return all[index]; }
    const Hub& operator[](Id index) const { return all[index]; }
  };

  /// So that there is no vector of bools.
  struct Held {
    Value value;
  };

  /// Room in proportion to the cost of packing, so that packing is rare.
  std::size_t slack() const { return count_ / 8 + blocks_.size() / 4 + 2 * page; }

  std::size_t index_of(const Id* place) const {
    return static_cast<std::size_t>(place - others_.data());
  }

  std::span<const Id> run_of(const Block& block) const {
    return {others_.data() + block.begin, block.size};
  }

  TROPISM_INLINE std::span<const Block> pages_of(std::size_t row) const {
    if (blocks_[row].is_hub()) [[unlikely]]
      return hubs_[blocks_[row].begin].pages;
    return {&blocks_[row], 1};
  }

  bool precedes(Id a, Id b) const { return keys_[a] != keys_[b] ? keys_[a] < keys_[b] : a < b; }

  const Block& page_for(std::size_t row, Id other) const {
    const std::span<const Block> pages = pages_of(row);
    return std::partition_point(pages.begin() + 1, pages.end(), [&](const Block& block) {
      return !precedes(other, others_[block.begin]);
    })[-1];
  }

  /// How many in the block do not come after `other`.
  std::size_t rank_in(const Block& block, Id other) const {
    const std::span<const Id> run = run_of(block);
    const auto is_no_later = [&](Id next) { return !precedes(other, next); };
    return static_cast<std::size_t>(std::partition_point(run.begin(), run.end(), is_no_later) -
                                    run.begin());
  }

  void shift(std::size_t begin, std::size_t end, std::size_t to) {
    const auto move = [&](auto* items) {
      to < begin ? std::copy(items + begin, items + end, items + to)
                 : std::copy_backward(items + begin, items + end, items + to + (end - begin));
    };
    move(others_.data());
    if constexpr (has_values) move(values_.data());
  }

  void grow(Block& block) {
    if (block.begin + block.capacity == used_) {
      ++block.capacity;
    } else {
      shift(block.begin, block.begin + block.size, used_);
      block.begin = used_;
      const int wanted = block.size == 0 ? 1 : block.size + block.size / 8 + 2;
      block.capacity = static_cast<std::uint16_t>((std::min)(wanted, int{page}));
    }
    used_ = block.begin + block.capacity;
  }

  /// The halves stay where they lie.
  void split(std::size_t row, Id other) {
    constexpr std::uint16_t half = page / 2;
    const Block& full = page_for(row, other);
    const Block lower{full.begin, half, half}, upper{full.begin + half, half, half};
    if (is_hub(row)) {
      std::vector<Block>& pages = hubs_[blocks_[row].begin].pages;
      pages.insert(pages.begin() + (&full - pages.data()), lower)[1] = upper;
    } else {
      if (hubs_.count == hubs_.all.size()) hubs_.all.emplace_back();
      Hub& hub = hubs_[hubs_.count];
      hub.pages = {lower, upper};
      hub.row = row;
      hub.size = page;
      blocks_[row] = {hubs_.count++, 0, hub_mark};
    }
    ++edition_;
  }

  void replace(std::size_t row, Block block) {
    if (is_hub(row)) {
      const Id index = blocks_[row].begin;
      std::swap(hubs_[index], hubs_[--hubs_.count]);
      blocks_[hubs_[index].row].begin = index;
    }
    blocks_[row] = block;
  }

  /// The outgoing rows come first, in the order of their slots.
  void for_each_block(const auto& visit) {
    for (std::size_t side = 0; side < Sides; ++side)
      for (std::size_t row = side; row < blocks_.size(); row += Sides)
        for (const Block& block : pages_of(row)) visit(const_cast<Block&>(block));
  }

  template <class Item>
  static std::vector<Item> new_array(std::size_t size, std::size_t capacity) {
    std::vector<Item> items;
    items.reserve((std::max)(size, capacity));
    advise_huge_pages(items.data(), size * sizeof(Item));
    items.resize(size);
    return items;
  }

  /// Moves the blocks to new arrays, with `room` after them. Keeping their `capacity` lets an
  /// earlier copy be assigned back without allocating.
  TROPISM_NOINLINE void pack(std::size_t room, std::size_t capacity) {
    std::size_t size = room + spare;
    for_each_block([&](Block& block) {
      block.capacity =
          (std::min)(block.capacity, static_cast<std::uint16_t>(block.size + block.size / 8));
      size += block.capacity;
    });
    if (size > no_id) fail({"a kind has no room for more than ", count_ / 2, " links"});
    std::vector<Id> others = new_array<Id>(size, capacity);
    std::vector<Held> values;
    if constexpr (has_values) values = new_array<Held>(size, capacity);
    used_ = 0;
    for_each_block([&](Block& block) {
      std::copy_n(others_.data() + block.begin, block.size, others.data() + used_);
      if constexpr (has_values)
        std::copy_n(values_.data() + block.begin, block.size, values.data() + used_);
      block.begin = std::exchange(used_, used_ + block.capacity);
    });
    others_.swap(others);
    values_.swap(values);
    ++edition_;
  }

  std::vector<std::uint64_t> keys_;  ///< by slot
  std::vector<Block> blocks_;        ///< by row
  Hubs hubs_;
  std::vector<Id> others_;
  std::vector<Held> values_;  ///< beside `others_`
  Id used_ = 0;               ///< of `others_`, by blocks and the gaps that they have left
  std::size_t count_ = 0, loops_ = 0;
  std::uint64_t edition_ = 0;
};

}  // namespace tropism::detail
