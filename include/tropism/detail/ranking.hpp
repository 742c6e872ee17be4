#pragma once

#include <cstdint>
#include <tropism/detail/sort.hpp>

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
    if constexpr (std::is_unsigned_v<Major>) {
      const auto major_of = [](const Item& item) { return item.major; };
      const auto before = [](const Item& a, const Item& b) -> bool {  // <, without a branch
        return int{a.major < b.major} | (int{a.major == b.major} & int{a.minor < b.minor});
      };
      radix_sort(items_.begin(), items_.end(), spare_.data(), major_of, before);
    } else {
      const auto before = [](const Item& a, const Item& b) { return a < b; };
      merge_sort(items_.begin(), items_.end(), spare_.data(), before);
    }
    return items_;
  }

 private:
  Buffer<Item> items_, spare_;
};

}  // namespace tropism::detail
