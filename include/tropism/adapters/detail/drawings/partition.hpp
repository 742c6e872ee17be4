#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace tropism::detail::drawings {

/// Disjoint sets of indices. Each is known by its lowest, so the order of joining does not show.
class Partition {
 public:
  explicit Partition(std::size_t count) : parents_(count) {
    std::iota(parents_.begin(), parents_.end(), 0U);
  }

  std::uint32_t find(std::uint32_t item) {
    while (parents_[item] != item) item = parents_[item] = parents_[parents_[item]];
    return item;
  }

  void unite(std::uint32_t a, std::uint32_t b) {
    a = find(a);
    b = find(b);
    parents_[(std::max)(a, b)] = (std::min)(a, b);
  }

 private:
  std::vector<std::uint32_t> parents_;
};

}  // namespace tropism::detail::drawings
