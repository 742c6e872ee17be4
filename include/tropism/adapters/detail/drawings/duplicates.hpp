#pragma once

#include <algorithm>
#include <bit>
#include <tropism/adapters/detail/drawings/drawing.hpp>
#include <tropism/detail/sort.hpp>

namespace tropism::detail::drawings {

/// Whether two curves have the same points to within `slack`, either way and from any start.
inline bool are_copies(const Curve& a, const Curve& b, double slack) {
  const std::size_t count = a.points.size();
  if (count != b.points.size() || a.is_closed != b.is_closed) return false;
  const auto follows_from = [&](std::size_t start, std::size_t step) {
    for (std::size_t i = 0, j = start; i < count; ++i, j = (j + step) % count)
      if (squared_length(a.points[i] - b.points[j]) > slack * slack) return false;
    return true;
  };
  if (!a.is_closed) return follows_from(0, 1) || follows_from(count - 1, count - 1);
  const auto is_nearer = [&](const Vec2& p, const Vec2& q) {
    return squared_length(p - a.points[0]) < squared_length(q - a.points[0]);
  };
  const auto start = static_cast<std::size_t>(
      std::min_element(b.points.begin(), b.points.end(), is_nearer) - b.points.begin());
  return follows_from(start, 1) || follows_from(start, count - 1);
}

/// Keeps the first of each set of copies, and returns how many others there were. Sorting by a mix
/// of their boxes' corners brings copies together, and little else.
inline std::size_t remove_duplicates(std::vector<Curve>& curves, const Box2& bounds, double gap) {
  constexpr std::size_t most_tries = 24;
  struct Entry {
    double key, slack;
    std::size_t index;
  };
  std::vector<Entry> entries;
  entries.reserve(curves.size());
  for (std::size_t i = 0; i < curves.size(); ++i) {
    const Box2 box = box_of(curves[i].points);
    const double key = dot(box.low - bounds.low, Vec2(0.41421356, 0.17320508)) +
                       dot(box.high - bounds.low, Vec2(0.27182818, 0.14159265));
    entries.push_back({std::abs(key), (std::min)(gap, diagonal(box) / 1000), i});
  }
  radix_sort(entries, [](const Entry& entry) { return std::bit_cast<std::uint64_t>(entry.key); });

  std::vector<bool> is_copy(curves.size());
  std::size_t kept = 0;
  for (const Entry entry : entries) {
    bool is_new = true;
    for (std::size_t i = kept; is_new && i-- > 0 && kept - i <= most_tries;) {
      Entry& other = entries[i];
      if (entry.key - other.key > entry.slack) break;
      if (std::abs(entry.slack - other.slack) > entry.slack / 100 ||
          !are_copies(curves[entry.index], curves[other.index], entry.slack))
        continue;
      is_copy[(std::max)(entry.index, other.index)] = true;
      other.index = (std::min)(entry.index, other.index);
      is_new = false;
    }
    if (is_new) entries[kept++] = entry;
  }
  for (std::size_t i = 0; i < curves.size(); ++i)
    if (is_copy[i]) curves[i].points.clear();
  return std::erase_if(curves, [](const Curve& curve) { return curve.points.empty(); });
}

}  // namespace tropism::detail::drawings
