#pragma once
// Two other ways to write a network as rows, which would read as a wrong edge list.

#include <set>
#include <tropism/io/detail/edges/cells.hpp>
#include <tropism/io/detail/tables/header.hpp>

namespace tropism::detail {

/// `rows` are a file's first. A small table of numbers must look more like one than a large.
inline bool is_adjacency_matrix(const std::vector<TableRow>& rows) {
  if (rows.size() < 3) return false;
  const std::size_t width = rows[1].cells.size(), headings = rows[0].cells.size();
  if (width < 3 || headings + 1 < width || headings > width) return false;
  const auto is_square = [&](std::size_t top, std::size_t left) {
    const std::size_t height = rows.size() - top, size = width - left;
    if (height != size && (height > size || size < 200)) return false;
    for (std::size_t i = top; i + 1 < rows.size(); ++i)
      if (rows[i].cells.size() != width || 2 * count_numerals(rows[i]) < size) return false;
    return true;
  };
  const auto is_hollow = [&](std::size_t top, std::size_t left) {
    for (std::size_t i = 0; top + i < rows.size(); ++i)
      if (read_real(rows[top + i][left + i].trimmed()) != 0.0) return false;
    return true;
  };
  bool has_labels = true, is_symmetric = true;
  for (std::size_t i = 1; i < rows.size(); ++i) {
    has_labels &= rows[i][0].trimmed() == rows[0][i + headings - width].trimmed();
    for (std::size_t j = 0; j < i; ++j)
      is_symmetric &= rows[i][j].trimmed() == rows[j][i].trimmed();
  }
  if (has_labels && is_square(1, 1))
    return width > 4 || !is_numeral(rows[1][0].trimmed()) || is_hollow(1, 1);
  if (width == 3) return is_square(0, 0) && is_hollow(0, 0) && is_symmetric;
  return (is_square(0, 0) && (is_symmetric || is_hollow(0, 0))) ||
         (is_square(1, 0) && is_hollow(1, 0));
}

/// A node and all its neighbours in each row. networkx dates these files, and no edge list.
inline bool is_adjacency_list(std::string_view text, const std::vector<TableRow>& rows) {
  const std::size_t second_line = text.find('\n') + 1;
  if (text.starts_with('#') && text.substr(second_line).starts_with("# GMT ")) return true;
  std::set<std::string_view> sources;
  std::set<std::size_t> widths;
  for (const TableRow& row : rows) {
    const auto is_node = [](const TableCell& cell) { return is_node_number(cell.trimmed()); };
    if (!std::all_of(row.cells.begin(), row.cells.end(), is_node)) return false;
    if (!sources.insert(row[0].trimmed()).second) return false;
    widths.insert(row.cells.size());
  }
  return widths.size() > 2 && *widths.rbegin() > 3;
}

}  // namespace tropism::detail
