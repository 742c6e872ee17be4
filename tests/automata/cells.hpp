#pragma once

#include <map>
#include <tropism/automata/automaton.hpp>

#include "support/helpers.hpp"

/// The cells that are not empty, by x, y and z.
using CellMap = std::map<std::array<int, 3>, int>;

inline CellMap cells_of(const auto& automaton) {
  CellMap cells;
  automaton.for_each([&](const auto& site, const auto& state) {
    const auto at = tp::detail::coordinates_of(site);
    std::array<int, 3> key = {};
    std::copy(at.begin(), at.end(), key.begin());
    cells[key] = state;
  });
  return cells;
}

inline constexpr int glider[5][2] = {{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}};
