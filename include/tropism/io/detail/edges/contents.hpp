#pragma once
// Whether a table holds links. Only its header can say so for sure: two columns of whole numbers
// may as well be points.

#include <tropism/io/detail/edges/layout.hpp>
#include <tropism/io/detail/tables/points.hpp>
#include <unordered_set>

namespace tropism::detail {

/// Counts of the rows whose first two cells could be a link.
struct LinkSigns {
  std::size_t pairs = 0, lone = 0, self_links = 0, with_attributes = 0, with_prose = 0;
  std::size_t numeric = 0, numbered = 0, worded = 0;  ///< both ends are numbers; whole; words
  bool shares_a_node = false;

  LinkSigns(std::string_view text, const EdgeLayout& layout) {
    std::unordered_set<std::string_view> seen;
    RowCursor cursor(text, layout.separator);
    for (TableRow row; cursor.next(row);) {
      if (row.line <= layout.top_lines || is_edge_comment(row)) continue;
      const std::string_view from = row[0].trimmed(), to = row[1].trimmed(),
                             third = row[2].trimmed();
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
      } else if (!shares_a_node) {
        shares_a_node = !seen.insert(from).second || !seen.insert(to).second;
      }
    }
  }

  bool are_numbers() const { return 2 * numeric >= pairs; }

  bool suggest_links() const {
    if (2 * (self_links + with_prose) >= pairs) return false;
    if (are_numbers()) return numbered == pairs && shares_a_node;
    return shares_a_node || (worded == pairs && pairs > lone + 1);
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

inline TableContents contents_in(std::string bytes, const EdgeListSettings& settings) {
  const std::function<void(const std::string&)> ignore = [](const std::string& /*note*/) {};
  const FileRemarks remarks{"", ignore};
  try {
    const std::string text = table_text(std::move(bytes), remarks);
    const EdgeLayout layout(text, settings, remarks);
    if (!settings.columns.empty()) return TableContents::links;
    if (layout.names_ends)
      return has_point_headings(layout.header) ? TableContents::other : TableContents::links;
    const LinkSigns signs(text, layout);
    if (2 * signs.with_attributes > signs.pairs) return TableContents::links;
    if (!signs.suggest_links() || (layout.header.line != 0 && !signs.shares_a_node))
      return TableContents::other;
    if (!is_table_of_points(text, settings)) return TableContents::links;
    return signs.are_numbers() ? TableContents::links_or_points : TableContents::other;
  } catch (const Error&) {  // it is not text, or its headings are not those of links
    return TableContents::other;
  }
}

}  // namespace tropism::detail
