#pragma once
// Whether a table holds links. Only its header can say so for sure: two columns of whole numbers
// may as well be points.

#include <tropism/io/detail/edges/reader.hpp>
#include <tropism/io/detail/tables/points.hpp>
#include <unordered_set>

namespace tropism::detail {

/// Counts of the rows whose first two cells could be a link.
struct LinkSigns {
  std::size_t pairs = 0, lone = 0, self_links = 0, with_attributes = 0, with_prose = 0;
  std::size_t numeric = 0, numbered = 0, worded = 0;  ///< both ends are numbers; whole; words
  bool shares_a_node = false;
  std::size_t node_count = 0;  ///< this and the range hold only if all pairs are numbered
  double lowest = infinity, highest = 0;

  LinkSigns(std::string_view text, const EdgeLayout& layout) {
    std::unordered_set<std::string_view> seen;
    const std::size_t first = layout.index_columns;
    RowCursor cursor(text, layout.separator);
    for (TableRow row; cursor.next(row);) {
      if (row.line <= layout.top_lines || is_edge_comment(row)) continue;
      const std::string_view from = row[first].trimmed(), to = row[first + 1].trimmed(),
                             third = row[first + 2].trimmed();
      ++(from.empty() || to.empty() ? lone : pairs);
      if (from.empty() || to.empty()) continue;
      if (is_numeral(from) == is_numeral(to)) ++(is_numeral(from) ? numeric : worded);
      if (is_node_number(from) && is_node_number(to)) ++numbered;
      if (third == "{}" || third.starts_with("{'")) {
        ++with_attributes;
      } else if (!third.empty() && !third.starts_with('#') && !is_numeral(third)) {
        ++with_prose;
      }
      if (from == to) {
        ++self_links;
      } else if (!shares_a_node || numbered == pairs) {
        for (const std::string_view end : {from, to}) shares_a_node |= !seen.insert(end).second;
      }
    }
    node_count = seen.size();
    for (const std::string_view name : seen) {
      const double number = read_real(name).value_or(0);
      lowest = (std::min)(lowest, number);
      highest = (std::max)(highest, number);
    }
  }

  bool are_numbers() const { return 2 * numeric >= pairs; }

  bool suggest_links() const {
    if (2 * (self_links + with_prose) >= pairs) return false;
    if (are_numbers()) return numbered == pairs && shares_a_node;
    return shares_a_node || (worded == pairs && pairs > lone + 1);
  }

  /// Nodes are counted off with few gaps, and few are linked to themselves. Points seldom are.
  bool are_unlike_points() const {
    return are_numbers() && 10 * self_links < pairs &&
           highest - lowest < 2 * static_cast<double>(node_count);
  }
};

/// Whether read_points would take it.
inline bool is_table_of_points(const std::string& text, const EdgeListSettings& settings) {
  const CsvSettings quiet{.separator = settings.separator,
                          .decimal_mark = settings.decimal_mark,
                          .note = [](const std::string& /*note*/) {}};
  try {
    Table table = table_of_points(text, "", quiet);
    points_in_table<3, double>(table);
    return true;
  } catch (const Error&) {
    return false;
  }
}

/// Whether read_edge_list would take it.
inline bool is_table_of_links(std::string_view text, EdgeListSettings settings) {
  settings.note = [](const std::string& /*note*/) {};
  try {
    const FileRemarks remarks{"", settings.note};
    EdgeListReader(text, settings, remarks).read();
    return true;
  } catch (const Error&) {
    return false;
  }
}

inline TableContents contents_in(std::string bytes, const EdgeListSettings& settings) {
  const std::function<void(const std::string&)> ignore = [](const std::string& /*note*/) {};
  const FileRemarks remarks{"", ignore};
  try {
    const std::string text = table_text(std::move(bytes), remarks);
    const EdgeLayout layout(text, settings, remarks);
    if (!settings.columns.empty()) return TableContents::links;
    if (has_point_headings(layout.header)) return TableContents::other;
    const LinkSigns signs(text, layout);
    if (layout.names_ends) {  // the words may be only a title, or a comment, above points
      if (layout.header.line == 0 && (signs.numbered == signs.pairs || !signs.are_numbers()))
        return TableContents::links;
      return is_table_of_points(text, settings) ? TableContents::other : TableContents::links;
    }
    if (2 * signs.with_attributes > signs.pairs) return TableContents::links;
    if (!signs.suggest_links() || (layout.header.line != 0 && !signs.shares_a_node))
      return TableContents::other;
    const bool is_points = is_table_of_points(text, settings);
    // A few bare columns of numbers stay points if they have a fault, so that it is reported.
    const bool is_bare = signs.are_numbers() && layout.header.line == 0 && layout.width <= 3;
    if (!is_points && !is_bare) return TableContents::links;
    if (!signs.are_unlike_points() || !is_table_of_links(text, settings))
      return TableContents::other;
    return is_points ? TableContents::links_or_points : TableContents::links;
  } catch (const Error&) {  // it is not text, or its headings are not those of links
    return TableContents::other;
  }
}

}  // namespace tropism::detail
