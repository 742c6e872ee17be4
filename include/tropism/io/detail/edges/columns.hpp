#pragma once
// What the headings of an edge list's columns mean.

#include <tropism/io/detail/tables/coordinates.hpp>

namespace tropism::detail {

/// The words that tell a link's two ends apart. The first pair that a header has is taken.
inline constexpr std::string_view link_end_words[][2] = {{"source", "target"},
                                                         {"from", "to"},
                                                         {"source", "destination"},
                                                         {"src", "dst"},
                                                         {"src", "dest"},
                                                         {"origin", "destination"},
                                                         {"1", "2"},
                                                         {"a", "b"},
                                                         {"sender", "receiver"},
                                                         {"sender", "recipient"},
                                                         {"follower", "followee"},
                                                         {"citing", "cited"},
                                                         {"ego", "alter"},
                                                         {"parent", "child"},
                                                         {"start", "end"}};

/// What two headings such as from_city and to_city, or Gene A and Gene B, share. Otherwise empty.
inline std::string noun_of_link_ends(std::string_view first, std::string_view second) {
  const std::string a = heading_key(first), b = heading_key(second);
  for (const auto& [from, to] : link_end_words) {
    for (const bool leads : {true, false}) {
      if (leads ? !a.starts_with(from) : !a.ends_with(from)) continue;
      std::string noun = a.substr(leads ? from.size() : 0, a.size() - from.size());
      if (noun.size() >= 3 && b == (leads ? join({to, noun}) : join({noun, to}))) return noun;
    }
  }
  return {};
}

inline bool has_point_headings(const TableRow& row) {
  const auto is_axis = [](const TableCell& cell) {
    return is_coordinate_heading(Heading(cell.raw), {});
  };
  return std::count_if(row.cells.begin(), row.cells.end(), is_axis) >= 2;
}

struct EdgeColumns {
  static constexpr std::size_t none = Table::none;
  std::size_t from = none, to = none, weight = none, type = none;

  EdgeColumns() = default;

  explicit EdgeColumns(const TableRow& header) {
    std::vector<std::string> keys;  // "FromNodeId" is "from", and "Node 1" is "1"
    for (const TableCell& cell : header.cells) {
      std::string key = Heading(cell.raw).key;
      std::erase(key, '_');
      const std::size_t size = key.size();
      for (const std::string_view word : {"node", "vertex", "id"})
        if (const std::size_t at = key.find(word); at < key.size()) key.erase(at, word.size());
      keys.push_back(size == 1 ? "" : key);
    }
    const auto find = [&](std::string_view key) {
      const auto found = std::find(keys.begin(), keys.end(), key);
      return found == keys.end() ? none : static_cast<std::size_t>(found - keys.begin());
    };
    for (const auto& pair : link_end_words)
      if (!has_ends()) from = find(pair[0]), to = find(pair[1]);
    for (const char* key :
         {"weight", "weights", "value", "strength", "count", "cost", "distance", "length"})
      if (weight == none) weight = find(key);
    type = find("type");
  }

  bool has_ends() const { return from != none && to != none; }
};

}  // namespace tropism::detail
