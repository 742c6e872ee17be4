#pragma once
// What stands above a table's data: titles, a header and a row of units, each optional.

#include <tropism/geometry/callback.hpp>
#include <tropism/io/detail/tables/headings.hpp>
#include <tropism/io/detail/tables/rows.hpp>

namespace tropism::detail {

inline std::size_t count_numerals(const TableRow& row) {
  std::size_t count = 0;
  for (const TableCell& cell : row.cells)
    count += is_numeral(cell.trimmed()) ? 1 : parts_of_braced_point(cell.trimmed()).size();
  return count;
}

/// Returns the row above the numbers that has the most known headings, and leaves `body` after it.
/// If none has any, it is the row just above them, unless that is too narrow to be more than a
/// title. A table with no header gives a row with no cells.
inline TableRow take_header(RowCursor& body, Callback<bool(const Heading&)> is_known,
                            const FileRemarks& remarks) {
  constexpr int max_title_rows = 100;
  RowCursor top = body, cursor = body, below_above = body;
  TableRow header, row, above;
  std::size_t most_known = 0;
  bool has_numbers = false;
  for (int count = 0; count <= max_title_rows && cursor.next(row); ++count) {
    std::size_t known = 0;
    for (const TableCell& cell : row.cells) known += is_known(Heading(cell.text())) ? 1U : 0U;
    const std::size_t numbers = count_numerals(row);
    has_numbers = !row.is_comment && (numbers >= 2 || numbers == row.cells.size());
    if (has_numbers) break;
    const bool is_prose = (row.is_comment || body.separator() == ' ') && known == 1;
    if (known > most_known && !is_prose) most_known = known, header = row, body = cursor;
    if (!row.is_comment) above = row, below_above = cursor;
  }
  if (most_known == 0 && !above.cells.empty()) {
    if (!has_numbers) {
      body.next(header);
    } else {
      const std::size_t width = above.cells.size();
      if (width == row.cells.size() || (width > 1 && body.separator() != ' ')) header = above;
      body = below_above;
    }
  }
  if (header.fault != nullptr) remarks.refuse_line(header.line, {header.fault});

  LineTally titles;
  const std::size_t last_title = header.line != 0 ? header.line - 1 : above.line;
  while (top.next(row) && row.line <= last_title) titles.add(row.line);
  if (titles) remarks.note({"passed over ", titles.of("title row")});
  return header;
}

/// Such as "mm,mm,kg" under a header.
inline void take_row_of_units(RowCursor& body, std::vector<Heading>& headings) {
  RowCursor cursor = body;
  TableRow row;
  if (!cursor.next(row) || row.cells.size() > headings.size() || count_numerals(row) != 0) return;
  std::vector<std::string> units;
  std::size_t lengths = 0;
  for (const TableCell& cell : row.cells) {
    const Heading bracketed(cell.raw);
    units.push_back(bracketed.unit.empty() ? bracketed.text : bracketed.unit);
    lengths += millimetres_in_word(units.back()) ? 1U : 0U;
  }
  if (lengths < 2) return;
  for (std::size_t column = 0; column < units.size(); ++column)
    if (!units[column].empty()) headings[column].unit = units[column];
  body = cursor;
}

}  // namespace tropism::detail
