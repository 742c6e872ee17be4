#pragma once
// The back end's one sort. It moves a word for each item: a tag, and below that the item's index.
// A tag is as much of the item's rank as fits. Only when two are equal are the items looked at.

#include <bit>
#include <tropism/gpu/detail/memory.hpp>
#include <tropism/space/detail/grid.hpp>

namespace tropism::detail::gpu {

/// How the words of `count` items are divided.
class Words {
 public:
  explicit Words(Id count) : index_mask_(std::bit_ceil(count) - 1) {}

  /// `tag` starts at the top bit.
  TROPISM_DEVICE std::uint64_t word(std::uint64_t tag, std::size_t index) const {
    return (tag & ~std::uint64_t{index_mask_}) | index;
  }
  TROPISM_DEVICE Id index(std::uint64_t word) const { return static_cast<Id>(word) & index_mask_; }
  TROPISM_DEVICE bool same_tag(std::uint64_t a, std::uint64_t b) const {
    return (a ^ b) <= index_mask_;
  }

 private:
  Id index_mask_;
};

/// By tag, cell, number and index. It has one type for all kinds, as a sort is slow to compile.
template <int Dim, class Scalar>
struct WordOrder {
  Words words;
  Strided<std::uint64_t> numbers;
  Strided<Vec<Dim, Scalar>> points = {};  ///< if the items have cells
  double cells_per_unit = 0;

  TROPISM_INLINE TROPISM_DEVICE bool operator()(std::uint64_t a, std::uint64_t b) const {
    if (!words.same_tag(a, b)) [[likely]]
      return a < b;
    const Id first = words.index(a), second = words.index(b);
    if (points) {
      for (int axis = Dim - 1; axis >= 0; --axis)
        if (cell(first, axis) != cell(second, axis)) return cell(first, axis) < cell(second, axis);
    }
    return numbers[first] != numbers[second] ? numbers[first] < numbers[second] : a < b;
  }

 private:
  TROPISM_DEVICE std::int64_t cell(Id index, int axis) const {
    return cell_floor(static_cast<double>(points[index][axis]) * cells_per_unit);
  }
};

}  // namespace tropism::detail::gpu
