#pragma once

#include <cstdint>
#include <tropism/space/detail/buffer.hpp>
#include <tropism/space/detail/grid.hpp>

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
    spare_.reserve(items_.size() / 2);
    sort(items_.begin(), items_.end());
    return items_;
  }

 private:
  TROPISM_NOINLINE void sort(Item* first, Item* last) {
    if (last - first <= 12) {
      for (Item* next = first; next != last; ++next) {
        const Item item = *next;
        Item* at = next;
        for (; at != first && item < at[-1]; --at) *at = at[-1];
        *at = item;
      }
      return;
    }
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
};

}  // namespace tropism::detail
