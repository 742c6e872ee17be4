#pragma once
// What the cells of an edge list can hold, besides plain names and numbers.

#include <cmath>
#include <tropism/detail/read_real.hpp>
#include <tropism/io/detail/tables/rows.hpp>

namespace tropism::detail {

/// A whole number as a program prints it. 007 is a name.
inline bool is_node_number(std::string_view name) {
  return !name.empty() && (name[0] != '0' || name.size() == 1) &&
         std::all_of(name.begin(), name.end(), TextCursor::is_digit);
}

inline bool is_lower_node_number(std::string_view a, std::string_view b) {
  return a.size() != b.size() ? a.size() < b.size() : a < b;
}

/// The number that pandas writes as 12.0, or R and NumPy as 1.2e+01. Not 12.000: it may be 12000.
inline std::optional<std::uint64_t> node_number_in_real(std::string_view name) {
  const std::size_t point = name.find('.');
  const bool has_fraction = point < name.size() && name.size() - point != 4 &&
                            name.find_first_not_of('0', point + 1) == std::string_view::npos;
  if (!(has_fraction || name.find("e+") < name.size() || name.find("E+") < name.size()) ||
      !is_node_number(name.substr(0, name.find_first_of(".eE"))))
    return std::nullopt;
  const std::optional<double> value = read_real(name);
  if (!value || *value >= 0x1p53 || *value != std::floor(*value)) return std::nullopt;
  return static_cast<std::uint64_t>(*value);
}

/// Whether a name has an apostrophe put before it in a table, lest a spreadsheet run it.
inline bool needs_apostrophe(std::string_view name) {
  const std::size_t first = name.find_first_not_of("' \t");
  return first < name.size() && std::string_view("=+-@").find(name[first]) != std::string::npos;
}

/// The text from a cell to the end of its row, separators included.
inline std::string_view row_text_from(const TableRow& row, std::size_t column) {
  if (column >= row.cells.size()) return {};
  const std::string_view last = row.cells.back().raw;
  return without_blanks({row.cells[column].raw.data(), last.data() + last.size()});
}

inline bool is_edge_comment(const TableRow& row) {
  const std::string_view first = row[0].trimmed();
  return row.is_comment ||
         (!row[0].is_quoted && (first.starts_with('#') || first.starts_with('%')));
}

/// networkx's last column: {'weight': 2, 'colour': 'red'}.
struct LinkAttributes {
  std::string_view weight;
  bool has_others = false, is_whole = false;

  explicit LinkAttributes(std::string_view text) {
    std::size_t depth = 0, start = 1;
    char quote = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
      const char c = text[i];
      if (quote != 0) {
        if (c == '\\') ++i;
        if (c == quote) quote = 0;
      } else if (c == '\'' || c == '"') {
        quote = c;
      } else if (c == '{' || c == '[' || c == '(') {
        ++depth;
      } else if (depth > 1) {
        if (c == '}' || c == ']' || c == ')') --depth;
      } else if (c == ',' || c == '}') {
        take(without_blanks(text.substr(start, i - start)));
        start = i + 1;
        is_whole = c == '}' && start == text.size();
        if (c == '}') return;
      }
    }
  }

 private:
  void take(std::string_view entry) {
    const auto is_padding = [](char c) { return c == '\'' || c == '"' || c == ' '; };
    TextCursor cursor{entry};
    cursor.take_while(is_padding);
    const bool is_weight = cursor.skip("weight");
    cursor.take_while(is_padding);
    if (!is_weight || !cursor.skip(':')) {
      has_others |= !entry.empty();
      return;
    }
    weight = cursor.trim().rest;
    if (const std::size_t open = weight.find('('); open < weight.size() && weight.ends_with(')'))
      weight = weight.substr(open + 1, weight.size() - open - 2);  // np.float64(2.5)
  }
};

}  // namespace tropism::detail
