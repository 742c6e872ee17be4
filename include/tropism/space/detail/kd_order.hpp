#pragma once
// Puts items in the order of a k-d tree's leaves: each aligned run whose length is the leaf size
// times a power of two is one cell of the tree. The order changes speed, and never a result.

#include <bit>
#include <tropism/detail/buffer.hpp>

namespace tropism::detail {

/// A point, or a box as its low corner and then its high one. So boxes are parted by size too.
template <class Scalar, std::size_t Coordinates>
struct KdItem {
  Scalar at[Coordinates];
  Id id;
};

template <class Scalar, std::size_t Coordinates>
class KdOrder {
  using Item = KdItem<Scalar, Coordinates>;

 public:
  TROPISM_NOINLINE void arrange(Item* first, Item* last, std::size_t leaf_size) {
    lows_.reserve(size(first, last) / 64 + 1);
    while (size(first, last) > leaf_size) {
      Item* const middle = first + std::bit_floor((size(first, last) - 1) / leaf_size) * leaf_size;
      select(first, middle, last, widest_axis(first, size(first, last)));
      arrange(first, middle, leaf_size);
      first = middle;
    }
  }

 private:
  static std::size_t size(const Item* first, const Item* last) {
    return static_cast<std::size_t>(last - first);
  }

  /// Samples are random, as a lattice would defeat evenly spaced ones.
  std::size_t any_below(std::size_t count) {
    state_ = state_ * 1664525 + 1013904223;
    return static_cast<std::size_t>(std::uint64_t{state_} * count >> 32);
  }

  std::size_t widest_axis(const Item* items, std::size_t count) {
    constexpr std::size_t samples = 32;
    Item low = items[0], high = low;
    for (std::size_t i = 1; i < count && i < samples; ++i) {
      const Item& item = items[count > samples ? any_below(count) : i];
      TROPISM_UNROLL
      for (std::size_t axis = 0; axis < Coordinates; ++axis) {
        low.at[axis] = low.at[axis] < item.at[axis] ? low.at[axis] : item.at[axis];
        high.at[axis] = high.at[axis] > item.at[axis] ? high.at[axis] : item.at[axis];
      }
    }
    std::size_t widest = 0;
    for (std::size_t axis = 1; axis < Coordinates; ++axis)
      widest = high.at[axis] - low.at[axis] > high.at[widest] - low.at[widest] ? axis : widest;
    return widest;
  }

  /// One of the items' values, with about `rank` of them below it.
  template <std::size_t Samples>
  Scalar pivot(const Item* items, std::size_t count, std::size_t rank, std::size_t axis) {
    Scalar sorted[Samples];
    for (std::size_t i = 0; i < Samples; ++i) {
      Scalar value = items[any_below(count)].at[axis];
      for (std::size_t j = 0; j < i; ++j) {
        const Scalar old = sorted[j];
        sorted[j] = old < value ? old : value;
        value = value > old ? value : old;
      }
      sorted[i] = value;
    }
    return sorted[std::uint64_t{rank} * Samples / count];
  }

  /// Moves those that are `low` to the front, and returns their end. All are tested before any is
  /// moved, so that no branch or address waits for a comparison.
  TROPISM_INLINE Item* partition(Item* items, std::size_t count, const auto& low) const {
    std::uint64_t* const words = lows_.data();
    std::size_t cut = 0;
    for (std::size_t first = 0; first < count; first += 64) {
      std::uint64_t word = 0;
      for (std::size_t i = count - first < 64 ? count : first + 64; i-- != first;) {
        const bool is_low = low(items[i]);
        word = 2 * word + is_low;
        cut += is_low;
      }
      words[first / 64] = word;
    }
    if (cut == count) return items + cut;
    std::size_t front = 0, back = cut / 64;
    std::uint64_t highs = ~words[0], lows = words[back] >> cut % 64 << cut % 64;
    for (;; highs &= highs - 1, lows &= lows - 1) {
      while (highs == 0) highs = ~words[++front];
      const std::size_t high = 64 * front + static_cast<std::size_t>(std::countr_zero(highs));
      if (high >= cut) return items + cut;
      while (lows == 0) lows = words[++back];
      std::swap(items[high], items[64 * back + static_cast<std::size_t>(std::countr_zero(lows))]);
    }
  }

  /// Leaves nothing before `middle` that is above anything from it on.
  void select(Item* first, Item* const middle, Item* last, std::size_t axis) {
    while (first < middle && middle < last) {
      const std::size_t count = size(first, last), rank = size(first, middle);
      const Scalar value =
          count > 512 ? pivot<21>(first, count, rank, axis) : pivot<3>(first, count, rank, axis);
      Item* cut = partition(first, count, [=](const Item& item) { return item.at[axis] < value; });
      if (cut == first) {
        cut = partition(first, count, [=](const Item& item) { return !(item.at[axis] > value); });
        if (cut >= middle) return;
      }
      first = cut <= middle ? cut : first;
      last = cut <= middle ? last : cut;
    }
  }

  Buffer<std::uint64_t> lows_;  ///< a bit for each item
  std::uint32_t state_ = 1;
};

}  // namespace tropism::detail
