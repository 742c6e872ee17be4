#pragma once
// R and pandas write each row's number before its cells, where it could be taken for the source.

#include <set>
#include <tropism/io/detail/edges/cells.hpp>
#include <tropism/io/detail/edges/columns.hpp>

namespace tropism::detail {

/// The first columns of a table, if they number its rows.
class RowNumbers {
 public:
  std::size_t columns = 0;
  bool is_doubtful = false;  ///< they could as well be the sources

  RowNumbers() = default;

  /// `rows[top]` may be the header. If that is a cell short, as write.table's is, it gets one.
  RowNumbers(std::vector<TableRow>& rows, std::size_t top) {
    if (top + 1 >= rows.size()) return;
    TableRow& header = rows[top];
    const Body body(rows, top);
    if (body.is_one_wider && body.are_numbers && body.are_distinct && count_numerals(header) == 0) {
      const bool is_from_r = (header[0].is_quoted && body.are_quoted) ||
                             (header[0].raw == "V1" && header[1].raw == "V2");
      if (is_from_r) header.cells.insert(header.cells.begin(), {header[0].raw.substr(0, 0)});
    }
    while (is_unnamed(header[columns]) && columns < header.cells.size()) ++columns;
    if (columns != 0) {
      const bool has_numerals = count_numerals(header) != 0 && header[columns].trimmed() != "0";
      if (has_numerals || columns + 2 > header.cells.size()) columns = 0;
      is_doubtful = columns != 0 && !body.are_numbers;
    } else if (is_id(header[0]) && header.cells.size() > 2 && count_numerals(header) == 0) {
      const EdgeColumns named(header);
      const bool has_pair = are_a_pair(header[1].trimmed(), header[2].trimmed());
      if (named.weight != 2 && named.type != 2 && (has_pair || body.are_distinct)) columns = 1;
      is_doubtful = columns != 0 && !has_pair;
    }
  }

  /// Whether a column with this heading only tells the rows apart.
  static bool is_label(const TableCell& heading) {
    const std::string key = heading_key(heading.raw);
    return is_unnamed(heading) || is_id(heading) || key == "key" || key == "label";
  }

 private:
  /// What holds for the first cells of all the rows under a header.
  struct Body {
    bool is_one_wider = true, are_numbers = true, are_quoted = true, are_distinct = true;

    Body(const std::vector<TableRow>& rows, std::size_t top) {
      std::set<std::string_view> seen;
      for (std::size_t i = top + 1; i < rows.size(); ++i) {
        const TableCell first = rows[i][0];
        if (first.raw == rows[top][0].raw) continue;  // the header again
        is_one_wider &= rows[i].cells.size() == rows[top].cells.size() + 1;
        are_numbers &= is_node_number(first.trimmed());
        are_quoted &= first.is_quoted;
        are_distinct &= seen.insert(first.trimmed()).second;
      }
      are_numbers &= !seen.empty();
    }
  };

  /// Or as pandas and readr name such a column, when they have read it back.
  static bool is_unnamed(const TableCell& cell) {
    const std::string_view title = cell.trimmed();
    return title.empty() || title.starts_with("Unnamed: ") || title == "...1";
  }

  static bool is_id(const TableCell& cell) {
    const std::string key = heading_key(cell.raw);
    return key == "id" || key == "index" || key == "row" || key == "edge" || key == "edge_id";
  }

  /// Such as u and v, V1 and V2, or Gene A and Gene B.
  static bool are_a_pair(std::string_view a, std::string_view b) {
    return !noun_of_link_ends(a, b).empty() ||
           (a.size() == b.size() && a.substr(0, a.size() - 1) == b.substr(0, b.size() - 1));
  }
};

}  // namespace tropism::detail
