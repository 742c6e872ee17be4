#pragma once

#include <cstdint>
#include <tropism/random/random.hpp>
#include <vector>

namespace tropism::detail {

/// The empty cells of a lattice, with every operation in constant time. Their order decides which
/// one a random number picks, so it is part of the state.
class Vacancies {
 public:
  /// Lists the cells below `count` for which `is_empty(cell)` holds.
  void list(std::size_t count, const auto& is_empty) {
    cells_.clear();
    cells_.reserve(count);
    places_.resize(count);
    for (std::size_t cell = 0; cell < count; ++cell)
      if (is_empty(cell)) open(cell);
  }

  std::size_t size() const { return cells_.size(); }
  TROPISM_INLINE std::size_t pick(Random& random) const { return cells_[random.below(size())]; }

  void open(std::size_t cell) {
    places_[cell] = static_cast<std::uint32_t>(cells_.size());
    cells_.push_back(static_cast<std::uint32_t>(cell));
  }

  void fill(std::size_t cell) {
    exchange(cell, cells_.back());
    cells_.pop_back();
  }

  TROPISM_INLINE void exchange(std::size_t filled, std::size_t opened) {
    places_[opened] = places_[filled];
    cells_[places_[opened]] = static_cast<std::uint32_t>(opened);
  }

  void fields(auto& field) { field("cells", cells_); }

  /// After loading. Throws unless the list is that of the empty cells.
  void restore(std::size_t count, const auto& is_empty) {
    constexpr std::uint32_t unlisted = ~std::uint32_t{0};
    places_.assign(count, unlisted);
    bool sound = true;
    for (std::uint32_t place = 0; sound && place < cells_.size(); ++place)
      sound = cells_[place] < count && std::exchange(places_[cells_[place]], place) == unlisted;
    for (std::size_t cell = 0; sound && cell < count; ++cell)
      sound = is_empty(cell) == (places_[cell] != unlisted);
    if (!sound) fail({"a lattice's list of empty cells does not match its contents"});
  }

 private:
  std::vector<std::uint32_t> cells_;
  std::vector<std::uint32_t> places_;  ///< of each empty cell, in cells_
};

}  // namespace tropism::detail
