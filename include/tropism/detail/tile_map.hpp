#pragma once
// The hash table that leads from a tile's integer coordinates to its index.
//
// The owner keeps the coordinates, beside whatever else it reads of a tile. The table has only each
// tile's index and hash, and is probed linearly.

#include <bit>
#include <tropism/detail/buffer.hpp>

namespace tropism::detail {

class TileMap {
 public:
  using Hash = std::uint32_t;

  TileMap() = default;
  TileMap(const TileMap& other) : size_(other.size_), shift_(other.shift_) {
    slots_.reserve(other.slots_.size());
    for (const Slot& slot : other.slots_) slots_.push(slot);
  }
  TileMap(TileMap&& other) noexcept { swap(other); }
  TileMap& operator=(TileMap other) noexcept {
    swap(other);
    return *this;
  }

  /// Of up to three integers. Tiles of different levels may have the same coordinates.
  TROPISM_INLINE static Hash hash_of(const auto& coordinates, Id level = 0) {
    constexpr std::uint64_t odd[] = {0x9e3779b97f4a7c15, 0xc13fa9a902a6328f, 0x91e10da5c79e7b1d};
    std::uint64_t sum = level * std::uint64_t{0xd1b54a32d192ed03};
    const std::uint64_t* factor = odd;
    TROPISM_UNROLL
    for (const auto coordinate : coordinates)
      sum += static_cast<std::uint64_t>(coordinate) * *factor++;
    return static_cast<Hash>(sum >> 32);
  }

  /// The tile with this hash for which `is_sought(tile)` holds, or no_id.
  TROPISM_INLINE Id find(Hash hash, const auto& is_sought) const {
    if (size_ == 0) return no_id;
    for (std::size_t at = home(hash);; at = next(at)) {
      const Slot slot = slots_[at];
      if (slot.tile == no_id || (slot.hash == hash && is_sought(slot.tile))) return slot.tile;
    }
  }

  /// The tile must be absent.
  void insert(Hash hash, Id tile) {
    // Few collisions matter most to a table that fits the caches, and size to one that does not.
    if ((slots_.size() < 1 << 20 ? 3 : 2) * size_ >= slots_.size()) grow();
    enter({hash, tile});
    ++size_;
  }

  /// The tile must be present. Later ones close the gap, so erasing leaves no trace.
  void erase(Hash hash, Id tile) {
    std::size_t gap = home(hash);
    while (slots_[gap].tile != tile) gap = next(gap);
    const std::size_t mask = slots_.size() - 1;
    for (std::size_t at = next(gap); slots_[at].tile != no_id; at = next(at)) {
      if (((at - home(slots_[at].hash)) & mask) < ((at - gap) & mask)) continue;
      slots_[gap] = slots_[at];
      gap = at;
    }
    slots_[gap].tile = no_id;
    --size_;
  }

 private:
  struct Slot {
    Hash hash;
    Id tile;
  };

  std::size_t home(Hash hash) const { return hash >> shift_; }
  std::size_t next(std::size_t at) const { return (at + 1) & (slots_.size() - 1); }

  void enter(Slot slot) {
    std::size_t at = home(slot.hash);
    while (slots_[at].tile != no_id) at = next(at);
    slots_[at] = slot;
  }

  TROPISM_COLD void grow() {
    Buffer<Slot> other;
    other.assign(slots_.empty() ? 64 : 2 * slots_.size(), {0, no_id});
    slots_.swap(other);
    shift_ = 32 - std::countr_zero(slots_.size());
    for (const Slot& slot : other)
      if (slot.tile != no_id) enter(slot);
  }

  void swap(TileMap& other) noexcept {
    slots_.swap(other.slots_);
    std::swap(size_, other.size_);
    std::swap(shift_, other.shift_);
  }

  Buffer<Slot> slots_;  ///< a power of two of them, at most half in use
  std::size_t size_ = 0;
  int shift_ = 0;
};

}  // namespace tropism::detail
