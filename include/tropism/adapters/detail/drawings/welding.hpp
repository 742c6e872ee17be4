#pragma once

#include <tropism/adapters/detail/drawings/drawing.hpp>
#include <tropism/detail/sort.hpp>
#include <tropism/geometry/detail/mesh_edges.hpp>

namespace tropism::detail::drawings {

/// Each of `chosen` in turn, unless it has been claimed, claims those within `reach` of it.
inline void weld_within(double reach, const Points& ends, const std::vector<std::uint32_t>& chosen,
                        const Box2& bounds, DisjointSets& joints) {
  struct Entry {
    std::uint64_t cell;  ///< its column, and then its row
    std::uint32_t end;
    bool is_claimed;
  };
  constexpr std::uint64_t column = std::uint64_t{1} << 32;
  const double cell_size = (std::max)({reach, diagonal(bounds) * 0x1p-31, 0x1p-500});
  std::vector<Entry> entries;
  entries.reserve(chosen.size());
  for (const std::uint32_t end : chosen) {
    const Vec2 cell = (ends[end] - bounds.low) / cell_size;
    entries.push_back(
        {static_cast<std::uint64_t>(cell[0]) * column + static_cast<std::uint64_t>(cell[1]) + 1,
         end, false});
  }
  radix_sort(entries, [](const Entry& entry) { return entry.cell; });

  constexpr std::size_t most_misses = 1000;  // only cells wider than the reach can hold so many
  for (std::size_t i = 0, beside = 0; i < entries.size(); ++i) {
    const Entry& own = entries[i];
    if (own.is_claimed) continue;
    const auto claim = [&](std::size_t from, std::uint64_t last_cell) {
      for (std::size_t j = from, misses = 0;
           j < entries.size() && entries[j].cell <= last_cell && misses < most_misses; ++j) {
        if (entries[j].is_claimed ||
            distance_between(ends[own.end], ends[entries[j].end]) > reach) {
          misses += cell_size > reach;
          continue;
        }
        entries[j].is_claimed = true;
        joints.unite(own.end, entries[j].end);
      }
    };
    while (beside < entries.size() && entries[beside].cell < own.cell + column - 1) ++beside;
    claim(i + 1, own.cell + 1);
    claim(beside, own.cell + column + 1);
  }
}

/// For each end, the lowest end that it is joined to. The reach widens by stages, and ends that
/// have paired off drop out, so detail finer than `gap` survives.
inline std::vector<std::uint32_t> weld(const Points& ends, double gap) {
  const Box2 bounds = box_of(ends);
  DisjointSets joints(ends.size());
  std::vector<std::uint32_t> chosen(ends.size());
  std::iota(chosen.begin(), chosen.end(), 0U);
  std::vector<std::uint32_t> result = chosen;
  for (const double share : {1e-6, 1e-3, 0.03, 0.2, 1.0}) {
    if (chosen.empty()) break;
    weld_within(gap * share, ends, chosen, bounds, joints);
    std::vector<bool> is_odd(ends.size());
    for (std::uint32_t i = 0; i < ends.size(); ++i) is_odd[result[i] = joints.least_with(i)].flip();
    std::erase_if(chosen, [&](std::uint32_t end) { return !is_odd[end]; });
  }
  return result;
}

}  // namespace tropism::detail::drawings
