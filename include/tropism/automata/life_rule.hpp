#pragma once

#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <tropism/automata/detail/unrolled.hpp>
#include <tropism/geometry/require.hpp>

namespace tropism {

/// A set of neighbour counts, with bit n for n neighbours: `neighbour_counts({2, 3})`.
inline std::uint32_t neighbour_counts(std::initializer_list<int> numbers) {
  std::uint32_t set = 0;
  for (const int number : numbers) {
    require_between("a count of neighbours", number, 0, 31);
    set |= std::uint32_t{1} << number;
  }
  return set;
}

/// The same from text, such as "4,6-8". Empty text is the empty set.
inline std::uint32_t neighbour_counts(std::string_view text) {
  const char* at = text.data();
  const char* const end = at + text.size();
  bool valid = true;
  const auto number = [&] {
    unsigned value = 32;
    at = std::from_chars(at, end, value).ptr;
    valid &= value < 32;
    return value;
  };
  const auto skip = [&](char mark) { return at != end && *at == mark && ++at != nullptr; };
  std::uint32_t set = 0;
  for (bool more = at != end; more && valid; more = skip(',')) {
    const unsigned first = number();
    const unsigned last = skip('-') ? number() : first;
    valid &= first <= last;
    for (unsigned count = first; valid && count <= last; ++count) set |= std::uint32_t{1} << count;
  }
  if (!valid || at != end)
    detail::fail(
        {"counts of neighbours are a list such as 4,6-8, each below 32, not '", text, "'"});
  return set;
}

/// A Life-like rule, by default Conway's. State 0 is dead and 1 is alive. With more states it is a
/// Generations rule: a cell that dies fades through them, unseen by its neighbours and barren.
struct LifeRule {
  using State = std::uint8_t;

  std::uint32_t birth = 0b1000, survival = 0b1100;  ///< see neighbour_counts()
  int states = 2;

  State operator()(State self, const auto& neighbours) const {
    unsigned living = 0;
    detail::for_each_unrolled(neighbours, [&](State other) { living += other == 1 ? 1U : 0U; });
    // Products, since branches on a soup are seldom predicted.
    const std::uint32_t wanted = birth * (self == 0) + survival * (self == 1);
    const unsigned lives = living < 32 ? wanted >> living & 1 : 0;
    const unsigned fades = (self != 0) & (self + 1 < states) & (lives == 0);
    return static_cast<State>(lives + fades * (self + 1U));
  }

  /// Where a state that is not 0 lies in the palette, from 0 to 1.
  double shade(State state) const { return (state - 1.0) / (states - 1.0); }

  void validate() const { require_between("states", states, 2, 256); }

  void fields(auto& field) {
    field("birth", birth);
    field("survival", survival);
    field("states", states);
  }

  friend bool operator==(const LifeRule&, const LifeRule&) = default;
};

}  // namespace tropism
