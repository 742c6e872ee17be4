#pragma once

#include <tropism/io/detail/edges/cells.hpp>
#include <tropism/space/edge_list.hpp>
#include <unordered_set>

namespace tropism::detail {

inline void check_node_names(const std::vector<std::string>& names) {
  const auto is_control = [](char c) { return static_cast<unsigned char>(c) < ' ' && c != '\t'; };
  std::unordered_set<std::string_view> seen;
  for (const std::string& name : names) {
    if (without_blanks(name).empty() || std::any_of(name.begin(), name.end(), is_control))
      fail({"the name of node ", seen.size(), ", ", quoted_name(name),
            ", is blank or is not one line of text"});
    if (!seen.insert(name).second) fail({"two nodes have the name ", quoted_name(name)});
  }
}

inline std::string node_cell(std::string name, char separator, bool must_quote) {
  if (separator != ' ' && needs_apostrophe(name)) name.insert(0, 1, '\'');
  if (!must_quote && name.find_first_of(" \t,;|\"{#%") == std::string::npos &&
      !name.starts_with("//") && without_blanks(name) == name && !node_number_in_real(name))
    return name;
  std::string quoted = "\"";
  for (const char c : name) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

/// A reader sorts numbers, and takes names as they come. So a node has a row of its own only if it
/// has no link, or if it would otherwise come out of turn.
inline std::string edge_list_text(const EdgeList& list, char separator) {
  list.validate();
  const std::vector<std::string>& names = list.names;
  check_node_names(names);
  const bool are_numbers = std::all_of(names.begin(), names.end(), is_node_number);
  const bool are_sorted =
      names.empty() || (are_numbers && names.back() != join({names.size() - 1}) &&
                        std::is_sorted(names.begin(), names.end(), is_lower_node_number));
  const bool is_table = separator != ' ';
  bool has_weights = is_table;
  for (const EdgeList::Entry& link : list.links) {
    require_finite("a link's weight", link.weight);
    has_weights |= link.weight != 1;
  }

  const std::string_view gap(&separator, 1), type = list.is_directed ? "Directed" : "Undirected";
  std::string text;
  if (!is_table || (list.is_directed && list.node_count == 0)) text = join({"# ", type, "\n"});
  text += is_table ? join({"Source", gap, "Target", gap, "Type", gap, "Weight\n"})
                   : join({"# Source Target", has_weights ? " Weight\n" : "\n"});
  std::vector<bool> is_written(list.node_count);
  const auto cell = [&](std::size_t node, bool must_quote = false) {
    is_written[node] = true;
    return names.empty() ? join({node}) : node_cell(names[node], separator, must_quote);
  };
  std::size_t next = 0;
  const auto write_nodes_below = [&](std::size_t end) {
    for (; next < end; ++next) {
      if (is_written[next]) continue;
      text += cell(next, are_numbers && !are_sorted);
      text += is_table ? join({gap, gap, type, gap, "\n"}) : "\n";
    }
  };
  if (are_numbers && !are_sorted) write_nodes_below(list.node_count);
  for (const auto& [from, to, weight] : list.links) {
    if (!are_sorted) write_nodes_below(from + 1 == to ? from : (std::max)(from, to));
    text += join({cell(from), gap, cell(to)});
    if (is_table) text += join({gap, type});
    if (has_weights) text += join({gap, weight});
    text += '\n';
  }
  write_nodes_below(list.node_count);
  return text;
}

}  // namespace tropism::detail
