#pragma once
// Stable sorts of trivially copyable items, which are linear on sorted input. `spare` is scratch
// space for as many items, so they allocate nothing.

#include <bit>
#include <cstdint>
#include <tropism/detail/buffer.hpp>

namespace tropism::detail {

template <class Item, class Before>
TROPISM_NOINLINE void merge_sort(Item* first, Item* last, Item* spare, Before before) {
  if (last - first <= 12) {
    for (Item* next = first; next != last; ++next) {
      const Item item = *next;
      Item* at = next;
      for (; at != first && before(item, at[-1]); --at) *at = at[-1];
      *at = item;
    }
    return;
  }
  Item* right = first + (last - first) / 2;
  merge_sort(first, right, spare, before);
  merge_sort(right, last, spare, before);
  if (!before(*right, right[-1])) return;
  const Item* left = spare;
  const Item* const left_end = left + (right - first);
  // NOLINTNEXTLINE(bugprone-sizeof-expression): an item may be a pointer
  std::memcpy(spare, first, static_cast<std::size_t>(right - first) * sizeof(Item));
  while (left != left_end) {
    const bool take_right = right != last && before(*right, *left);
    *first++ = *(take_right ? right : left);
    right += take_right;
    left += !take_right;
  }
}

/// Both digits' counts then fit in the first cache.
inline constexpr int max_digit_bits = 11;

/// By `value_of(item)`, which has two digits of `bits`. It does not branch on the values.
template <class Item, class ValueOf>
TROPISM_NOINLINE void sort_by_two_digits(Item* first, Item* last, Item* spare, int bits,
                                         ValueOf value_of) {
  const Id radix = Id{1} << bits;
  Id lower[2 << max_digit_bits];
  Id* const upper = lower + radix;
  std::memset(lower, 0, sizeof(Id) * 2 * radix);
  for (const Item* item = first; item != last; ++item) {
    const Id value = value_of(*item);
    ++lower[value & (radix - 1)];
    ++upper[value >> bits];
  }
  for (Id i = 0, lower_sum = 0, upper_sum = 0; i < radix; ++i) {
    lower_sum += std::exchange(lower[i], lower_sum);
    upper_sum += std::exchange(upper[i], upper_sum);
  }
  for (const Item* item = first; item != last; ++item)
    spare[lower[value_of(*item) & (radix - 1)]++] = *item;
  for (const Item *item = spare, *end = spare + (last - first); item != end; ++item)
    first[upper[value_of(*item) >> bits]++] = *item;
}

/// Sorts by the highest two digits in which the keys differ, and then likewise each run that shares
/// them and is out of order. `key_of(item)` is unsigned, and `before` orders by it first, and may
/// then break ties.
template <class Item, class KeyOf, class Before>
TROPISM_NOINLINE void radix_sort(Item* first, Item* last, Item* spare, KeyOf key_of,
                                 Before before) {
  const auto count = static_cast<std::uint64_t>(last - first);
  if (count <= 64 || count > no_id) return merge_sort(first, last, spare, before);
  std::uint64_t low = key_of(*first), high = low;
  bool in_order = true;
  for (const Item* item = first + 1; item != last; ++item) {
    const std::uint64_t key = key_of(*item);
    low = key < low ? key : low;
    high = key > high ? key : high;
    in_order = in_order && !before(*item, item[-1]);
  }
  if (in_order) return;
  if (low == high) return merge_sort(first, last, spare, before);

  const int width = static_cast<int>(std::bit_width(high - low));
  int bits = 1;
  while (2 * bits < width && bits < max_digit_bits && count >> (bits + 1) != 0) ++bits;
  const int shift = width > 2 * bits ? width - 2 * bits : 0;
  const auto leading = [=](const Item& item) {
    return static_cast<Id>((key_of(item) - low) >> shift);
  };
  sort_by_two_digits(first, last, spare, bits, leading);
  for (Item* end = first + 1; end != last; ++end) {
    if (!before(*end, end[-1])) continue;
    const Id shared = leading(*end);
    Item* begin = end - 1;
    while (begin != first && leading(begin[-1]) == shared) --begin;
    while (end + 1 != last && leading(end[1]) == shared) ++end;
    radix_sort(begin, end + 1, spare, key_of, before);
  }
}

/// The same for a whole array, with scratch space of its own.
template <class Items, class KeyOf, class Before>
void radix_sort(Items& items, KeyOf key_of, Before before) {
  Buffer<typename Items::value_type> spare;
  spare.reserve(items.size());
  radix_sort(items.data(), items.data() + items.size(), spare.data(), key_of, before);
}

template <class Items, class KeyOf>
void radix_sort(Items& items, KeyOf key_of) {
  radix_sort(items, key_of, [=](const auto& a, const auto& b) { return key_of(a) < key_of(b); });
}

}  // namespace tropism::detail
