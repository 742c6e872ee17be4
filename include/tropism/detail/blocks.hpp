#pragma once

#include <tropism/detail/buffer.hpp>
#include <tropism/detail/text.hpp>

namespace tropism::detail {

/// Recycled blocks of 2^order items, up to 128, in one array. Vacant blocks of each order are
/// chained through the member `link` of their first items.
template <class T, auto link>
class Blocks {
 public:
  T& operator[](Id index) const { return items_[index]; }
  T* data() const { return items_.data(); }
  void reserve(std::size_t count) { items_.reserve(count); }

  /// Returns where the block begins. The others may move in memory.
  TROPISM_INLINE Id take(int order) {
    if (vacant_[order] == 0) return add(order);
    const Id begin = vacant_[order] - 1;
    vacant_[order] = items_[begin].*link;
    return begin;
  }

  void give_back(Id begin, int order) {
    items_[begin].*link = std::exchange(vacant_[order], begin + 1);
  }

 private:
  TROPISM_NOINLINE Id add(int order) {
    const std::size_t begin = items_.size(), end = begin + (std::size_t{1} << order);
    if (end >= no_id) fail({"the spatial hash is full"});
    items_.resize_raw(end);
    for (std::size_t i = begin; i < end; ++i) ::new (&items_[i]) T{};
    return static_cast<Id>(begin);
  }

  Buffer<T> items_;
  Id vacant_[8] = {};  ///< one past the first vacant block of each order, or 0
};

}  // namespace tropism::detail
