#pragma once

#include <bit>
#include <cstdint>
#include <tropism/detail/buffer.hpp>

namespace tropism::detail {

/// An id with what it is sorted by.
template <class Major>
struct Ranked {
  Major major;
  std::uint64_t minor;
  Id id, tag;

  friend bool operator<(const Ranked& a, const Ranked& b) {
    return a.major == b.major ? a.minor < b.minor : a.major < b.major;
  }
};

/// A reusable list with a stable sort that is linear on sorted input and allocates only to grow.
template <class Major>
class Ranking {
 public:
  using Item = Ranked<Major>;

  void clear() { items_.clear(); }
  void add(const Major& major, std::uint64_t minor, Id id, Id tag = 0) {
    items_.push({major, minor, id, tag});
  }
  std::size_t size() const { return items_.size(); }

  TROPISM_NOINLINE const Buffer<Item>& sorted() {
    spare_.reserve(items_.size());
    if constexpr (std::is_integral_v<Major>) {
      if (items_.size() > 64) return distribute_and_sort();
    }
    sort(items_.begin(), items_.end());
    return items_;
  }

 private:
  /// Spreads the items over about as many buckets, by value, which leaves little to compare.
  const Buffer<Item>& distribute_and_sort() {
    Major low = items_[0].major, high = low;
    bool in_order = true;
    for (const Item* item = items_.begin() + 1; item != items_.end(); ++item) {
      low = item->major < low ? item->major : low;
      high = item->major > high ? item->major : high;
      in_order = in_order && !(*item < item[-1]);
    }
    if (in_order) return items_;
    ends_.reserve(2 * items_.capacity());
    const int digit =
        (static_cast<int>(std::bit_width(static_cast<std::uint64_t>(high - low))) + 1) / 2;
    if (digit <= 11 && std::size_t{1} << digit <= items_.size()) return sort_by_digits(low, digit);
    int shift = 0;
    while ((high - low) >> shift >= items_.size()) ++shift;
    ends_.assign(static_cast<std::size_t>((high - low) >> shift) + 2, 0);
    for (const Item& item : items_) ++ends_[((item.major - low) >> shift) + 1];
    for (std::size_t i = 1; i < ends_.size(); ++i) ends_[i] += ends_[i - 1];
    spare_.resize_raw(items_.size());
    for (const Item& item : items_) spare_[ends_[(item.major - low) >> shift]++] = item;
    items_.swap(spare_);
    Id begin = 0;
    for (const Id end : ends_) {
      if (end - begin > few) sort(&items_[begin], &items_[end]);
      begin = end;
    }
    insert_each(items_.begin(), items_.end());
    return items_;
  }

  /// For values within two digits of `low`. It does not branch on them, however they cluster.
  const Buffer<Item>& sort_by_digits(Major low, int bits) {
    const std::size_t radix = std::size_t{1} << bits;
    ends_.assign(2 * radix, 0);
    Id* const lower = ends_.data();
    Id* const upper = lower + radix;
    const auto value = [low](const Item& item) {
      return static_cast<std::size_t>(item.major - low);
    };
    for (const Item& item : items_) {
      ++lower[value(item) & (radix - 1)];
      ++upper[value(item) >> bits];
    }
    for (Id i = 0, lower_sum = 0, upper_sum = 0; i < radix; ++i) {
      lower_sum += std::exchange(lower[i], lower_sum);
      upper_sum += std::exchange(upper[i], upper_sum);
    }
    spare_.resize_raw(items_.size());
    Item* const spare = spare_.data();
    Item* const first = items_.data();
    for (const Item& item : items_) spare[lower[value(item) & (radix - 1)]++] = item;
    for (const Item& item : spare_) first[upper[value(item) >> bits]++] = item;
    for (Item *begin = first, *end = first, *last = items_.end(); begin != last; begin = end) {
      while (++end != last && end->major == begin->major) {
      }
      if (end - begin > 1) sort(begin, end);
    }
    return items_;
  }

  static constexpr int few = 12;

  TROPISM_NOINLINE static void insert_each(Item* first, Item* last) {
    for (Item* next = first; next != last; ++next) {
      const Item item = *next;
      Item* at = next;
      for (; at != first && item < at[-1]; --at) *at = at[-1];
      *at = item;
    }
  }

  TROPISM_NOINLINE void sort(Item* first, Item* last) {
    if (last - first <= few) return insert_each(first, last);
    Item* right = first + (last - first) / 2;
    sort(first, right);
    sort(right, last);
    if (!(*right < right[-1])) return;
    const Item* left = spare_.data();
    const Item* left_end = left + (right - first);
    std::memcpy(spare_.data(), first, static_cast<std::size_t>(right - first) * sizeof(Item));
    while (left != left_end) {
      const bool take_right = right != last && *right < *left;
      *first++ = *(take_right ? right : left);
      right += take_right;
      left += !take_right;
    }
  }

  Buffer<Item> items_, spare_;
  Buffer<Id> ends_;
};

}  // namespace tropism::detail
