#pragma once
// A stable sort in linear time, so that listing pairs costs the same for each body at any count.

#include <algorithm>
#include <bit>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace tropism::detail {

/// Splits `items` by the highest bits in which their keys differ, and then each part likewise.
template <class Item, class KeyOf>
void radix_sort(std::span<Item> items, Item* scratch, const KeyOf& key_of) {
  if (items.size() <= 24) {
    for (std::size_t i = 1; i < items.size(); ++i)
      for (std::size_t j = i; j > 0 && key_of(items[j]) < key_of(items[j - 1]); --j)
        std::swap(items[j], items[j - 1]);
    return;
  }
  std::uint64_t low = key_of(items[0]);
  std::uint64_t high = low;
  for (const Item& item : items) {
    low = (std::min<std::uint64_t>)(low, key_of(item));
    high = (std::max<std::uint64_t>)(high, key_of(item));
  }
  if (low == high) return;
  const std::uint64_t most_parts = (std::min<std::uint64_t>)(items.size(), 1024);
  const int shift = 64 - std::countl_zero((high - low) / most_parts);
  const auto part_of = [&](const Item& item) {
    return static_cast<std::size_t>((key_of(item) - low) >> shift);
  };
  std::vector<std::size_t> next(static_cast<std::size_t>((high - low) >> shift) + 2);
  for (const Item& item : items) ++next[part_of(item) + 1];
  std::partial_sum(next.begin(), next.end(), next.begin());
  for (const Item& item : items) scratch[next[part_of(item)]++] = item;
  std::copy_n(scratch, items.size(), items.begin());
  std::size_t begin = 0;
  for (const std::size_t end : next) {
    if (end - begin > 1) radix_sort(items.subspan(begin, end - begin), scratch, key_of);
    begin = end;
  }
}

/// `key_of(item)` is an unsigned whole number.
template <class Item, class KeyOf>
void radix_sort(std::vector<Item>& items, const KeyOf& key_of) {
  std::vector<Item> scratch(items.size());
  radix_sort(std::span(items), scratch.data(), key_of);
}

}  // namespace tropism::detail
