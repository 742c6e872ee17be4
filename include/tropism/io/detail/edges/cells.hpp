#pragma once
// What the cells of an edge list can hold, besides plain names and numbers.

#include <cmath>
#include <tropism/detail/read_real.hpp>
#include <tropism/io/detail/files/escape.hpp>
#include <tropism/io/detail/tables/headings.hpp>
#include <tropism/io/detail/tables/rows.hpp>

namespace tropism::detail {

/// Whether a character of several bytes is no control, blank or mark of direction.
inline bool is_visible(std::string_view letter) {
  static constexpr std::string_view unseen[][2] = {{"\xC2\x80", "\xC2\xA0"},
                                                   {"\xC2\xAD", "\xC2\xAD"},
                                                   {"\xD8\x9C", "\xD8\x9C"},
                                                   {"\xE2\x80\x80", "\xE2\x80\x8F"},
                                                   {"\xE2\x80\xA8", "\xE2\x80\xAF"},
                                                   {"\xE2\x81\x9F", "\xE2\x81\xAF"},
                                                   {"\xE3\x80\x80", "\xE3\x80\x80"},
                                                   {"\xEF\xBB\xBF", "\xEF\xBB\xBF"},
                                                   {"\xF3", "\xF5"}};
  for (const auto& range : unseen)
    if (letter >= range[0] && letter <= range[1]) return false;
  return true;
}

/// As quoted_text, but with visible UTF-8 as it is.
inline std::string quoted_name(std::string_view text) {
  std::string quoted = "'";
  for (std::size_t count = 0; count < 80 && !text.empty(); ++count) {
    const std::string_view letter = text.substr(0, (std::max)(utf8_length(text), std::size_t{1}));
    const std::string escaped = quoted_text(letter);
    quoted += letter.size() > 1 && is_visible(letter)
                  ? letter
                  : std::string_view(escaped).substr(1, escaped.size() - 2);
    text.remove_prefix(letter.size());
  }
  return quoted + (text.empty() ? "'" : "...'");
}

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
  const char* first = row.cells[column].raw.data();
  return without_blanks({first, static_cast<std::size_t>(last.data() + last.size() - first)});
}

inline bool is_edge_comment(const TableRow& row) {
  const std::string_view first = row[0].trimmed();
  return row.is_comment ||
         (!row[0].is_quoted && (first.starts_with('#') || first.starts_with('%')));
}

/// networkx's last column: {'weight': 2, 'colour': 'red'}.
struct LinkAttributes {
  struct Entry {
    std::string_view key, value;
  };
  std::vector<Entry> entries;
  bool is_whole = false;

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

  /// Empty if there is none.
  std::string_view operator[](std::string_view key) const {
    for (const Entry& entry : entries)
      if (entry.key == key) return entry.value;
    return {};
  }

 private:
  void take(std::string_view entry) {
    const std::size_t colon = entry.find(':');
    if (entry.empty()) return;
    std::string_view key = without_blanks(entry.substr(0, colon));
    if (key.size() > 1 && (key[0] == '\'' || key[0] == '"')) key = key.substr(1, key.size() - 2);
    std::string_view value = colon < entry.size() ? without_blanks(entry.substr(colon + 1)) : "";
    if (const std::size_t open = value.find('(');
        open != 0 && open < value.size() && value.ends_with(')'))
      value = value.substr(open + 1, value.size() - open - 2);  // np.float64(2.5)
    entries.push_back({heading_key(key) == "weight" ? "weight" : key, value});
  }
};

}  // namespace tropism::detail
