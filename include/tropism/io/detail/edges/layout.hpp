#pragma once
// An edge list's separator, header and columns, from its first rows. A Table finds those by where
// the numbers are, and here there may be none.

#include <tropism/io/detail/edges/adjacency.hpp>
#include <tropism/io/detail/edges/row_numbers.hpp>
#include <tropism/io/edge_list_settings.hpp>

namespace tropism::detail {

class EdgeLayout {
 public:
  char separator;
  EdgeColumns columns;
  TableRow header;            ///< it has no cells if there is none
  std::size_t top_lines = 0;  ///< the header and the titles end on this line
  std::size_t width = 3;
  std::size_t index_columns = 0;    ///< those that number the rows, unless there are `titles`
  std::vector<std::string> titles;  ///< of the columns, if they were found by them
  bool names_ends = false;  ///< a header, a comment or the settings say that these are links

  EdgeLayout(std::string_view text, const EdgeListSettings& settings, const FileRemarks& remarks)
      : separator(settings.separator != 0 ? settings.separator : likeliest_separator(text)) {
    std::vector<TableRow> rows = preview(text, separator);
    names_ends = has_header_in_comment(text);
    if (settings.columns.empty() && !names_ends && known_header(rows) == rows.size())
      refuse_adjacency(text, rows, remarks);
    const bool may_have_header = settings.has_header != false && !names_ends;
    const std::size_t top = first_wide(rows, 0);
    const RowNumbers index = may_have_header ? RowNumbers(rows, top) : RowNumbers();
    std::size_t first = may_have_header ? known_header(rows) : rows.size();
    if (first < rows.size()) {
      header = rows[first++];
      find_columns(header);
    } else if (index.columns != 0) {
      header = rows[top];
      first = top + 1;
      if (settings.columns.empty()) skip_index(index, text, remarks);
    } else {
      if (may_have_header && settings.columns.empty()) refuse_points(text, remarks);
      first = may_have_header ? rows_above_data(rows) : 0;
      const bool has_nouns = may_have_header && has_nouns_for_ends(rows, top);
      names_ends |= has_nouns;
      if (first <= top && (has_nouns || settings.has_header == true))
        first = (std::min)(top + 1, rows.size());
      while (may_have_header && first < top && top < rows.size() && is_phrase(rows[first])) ++first;
      if (first != 0 && rows[first - 1].cells.size() > 1) header = rows[first - 1];
      take_columns_in_order();
      if (const std::size_t link = first_wide(rows, first); link < rows.size()) {
        width = (std::max)({width, header.cells.size(), rows[link].cells.size()});
        if (settings.columns.empty() && may_have_header && !has_nouns)
          remarks.note({"no header has Source and Target, so the first link is from ",
                        quoted_name(rows[link][0].trimmed()), " to ",
                        quoted_name(rows[link][1].trimmed()), " (line ", rows[link].line, ")"});
      }
    }
    if (!settings.columns.empty()) {
      TableRow given;
      for (const std::string& title : settings.columns) given.cells.push_back({title});
      find_columns(given);
      if (!columns.has_ends()) fail({"columns must have \"source\" and \"target\""});
    }
    LineTally above, like_links;
    for (std::size_t i = 0; i < first; ++i) {
      top_lines = rows[i].line;
      const bool is_as_wide = rows[i].cells.size() == header.cells.size();
      if (top_lines != header.line) (is_as_wide ? like_links : above).add(top_lines);
    }
    if (above) remarks.note({"passed over ", above.of("title row")});
    if (like_links)
      remarks.note_loss({"passed over ", like_links.of("row"), " above the header, which could be ",
                         "links unless `has_header` is true"});
  }

 private:
  static std::vector<TableRow> preview(std::string_view text, char mark) {
    std::vector<TableRow> rows;
    RowCursor cursor(text.substr(0, 1 << 20), mark);
    for (TableRow row; rows.size() < 200 && cursor.next(row);)
      if (!is_edge_comment(row)) rows.push_back(row);
    return rows;
  }

  static bool is_phrase(const TableRow& row) {
    return !row[0].is_quoted && row[0].trimmed().find(' ') != std::string_view::npos;
  }

  static std::size_t first_wide(const std::vector<TableRow>& rows, std::size_t index) {
    while (index < rows.size() && rows[index].cells.size() < 2) ++index;
    return index;
  }

  /// Whether it was split between cells, and not inside quotes, braces or the last of "a b 1,5".
  static bool is_well_split(const TableRow& row) {
    if (row.cells.size() < 2 || row.fault != nullptr) return false;
    const std::string_view first = row[0].trimmed(), all = row_text_from(row, 0);
    if (row[0].is_quoted) return true;
    if (first.find_first_of("\"{") != std::string_view::npos) return false;
    if (is_phrase(row) && first.find_first_not_of("0123456789 ") == std::string_view::npos)
      return false;
    return std::count(first.begin(), first.end(), ' ') < 2 ||
           !is_numeral(all.substr(first.rfind(' ') + 1));
  }

  /// The one that gives a header, or else that splits most rows. Names have blanks, so those are
  /// the last resort.
  static char likeliest_separator(std::string_view text) {
    if (text.starts_with("sep=") || text.starts_with("\"sep="))
      return RowCursor(text, 0).separator();
    if (preview(text, ' ').empty() && text.find(',') != std::string_view::npos) return ',';
    char best = ' ';
    std::ptrdiff_t most = 0;
    for (const char mark : {'\t', ';', ',', '|', ' '}) {
      const std::vector<TableRow> rows = preview(text, mark);
      if (known_header(rows) < rows.size()) return mark;
      const std::ptrdiff_t split = std::count_if(rows.begin(), rows.end(), is_well_split);
      if (split > (mark == ' ' ? 2 * most : most)) best = mark, most = split;
    }
    return best;
  }

  /// SNAP's "# FromNodeId ToNodeId".
  bool has_header_in_comment(std::string_view text) const {
    RowCursor cursor(text, separator);
    for (TableRow row; cursor.next(row) && is_edge_comment(row);)
      if (const EdgeColumns found(row); found.from == 0 && found.to == 1) return true;
    return false;
  }

  /// "Trips from Leeds to York" is one if no row below reaches the `column` of its last end.
  static bool is_title(const std::vector<TableRow>& rows, std::size_t index, std::size_t column) {
    const auto below = rows.begin() + static_cast<std::ptrdiff_t>(index) + 1;
    const auto reaches = [&](const TableRow& row) { return row.cells.size() > column; };
    return column > 1 && below != rows.end() && std::none_of(below, rows.end(), reaches);
  }

  /// Its index, or past the end. "node1 node2" is a link if another row has node3 there.
  static std::size_t known_header(const std::vector<TableRow>& rows) {
    const auto stem = [](const TableCell& cell) {
      return cell.trimmed().substr(0, cell.trimmed().find_last_not_of("0123456789") + 1);
    };
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const EdgeColumns found(rows[i]);
      if (!found.has_ends() || !is_well_split(rows[i]) || count_numerals(rows[i]) != 0) continue;
      if (is_title(rows, i, (std::max)(found.from, found.to))) continue;
      const TableCell from = rows[i][found.from], to = rows[i][found.to];
      const auto has_such_node = [&](const TableRow& row) {
        const TableCell a = row[found.from], b = row[found.to];
        return (a.raw != from.raw || b.raw != to.raw) &&
               (stem(a) == stem(from) || stem(a) == stem(to) || stem(b) == stem(from) ||
                stem(b) == stem(to));
      };
      if (found.weight != EdgeColumns::none ||
          std::none_of(rows.begin(), rows.end(), has_such_node))
        return i;
    }
    return rows.size();
  }

  /// "Team A,Team B" is a header, unless other rows have teams too.
  static bool has_nouns_for_ends(const std::vector<TableRow>& rows, std::size_t index) {
    if (index + 1 >= rows.size() || count_numerals(rows[index]) != 0) return false;
    const std::string noun = noun_of_link_ends(rows[index][0].trimmed(), rows[index][1].trimmed());
    const auto has_noun = [&](const TableRow& row) {
      return row[0].raw != rows[index][0].raw &&
             (heading_key(row[0].raw) + ',' + heading_key(row[1].raw)).find(noun) !=
                 std::string::npos;
    };
    return !noun.empty() &&
           std::none_of(rows.begin() + static_cast<std::ptrdiff_t>(index), rows.end(), has_noun);
  }

  /// Words that stand above numbered nodes, or above weights, are titles and a header.
  static std::size_t rows_above_data(const std::vector<TableRow>& rows) {
    const auto has_number = [&](std::size_t row, std::size_t column) {
      return row < rows.size() && is_numeral(rows[row][column].trimmed());
    };
    std::size_t first = 0, end = 0;
    while (first < rows.size() && !has_number(first, 0)) ++first;
    for (end = first; has_number(end, 0);) ++end;
    if (first != 0 && end == rows.size() && end - first >= first / 2 &&
        has_number(first_wide(rows, first), 1) && !has_number(first - 1, 1))
      return first;
    first = first_wide(rows, 0);
    if (!has_number(first + 1, 2) || count_numerals(rows[first]) != 0) return 0;
    const std::string_view third = rows[first][2].trimmed();
    return third.empty() || third.starts_with('{') ? 0 : first + 1;
  }

  static void refuse_adjacency(std::string_view text, const std::vector<TableRow>& rows,
                               const FileRemarks& remarks) {
    const bool is_matrix = is_adjacency_matrix(rows);
    if (is_matrix || is_adjacency_list(text, rows))
      remarks.refuse({"it is an adjacency ", is_matrix ? "matrix" : "list",
                      "; save it as an edge list, or set `columns` if it is one"});
  }

  /// The headings may be in a comment, as NumPy writes them.
  void refuse_points(std::string_view text, const FileRemarks& remarks) const {
    RowCursor cursor(text.substr(0, 1 << 20), separator);
    std::size_t line = 0;
    for (TableRow row; cursor.next(row);) {
      if (has_point_headings(row) && count_numerals(row) == 0) line = row.line;
      if (is_edge_comment(row) || count_numerals(row) == 0) continue;
      if (line == 0 || count_numerals(row) < 2) return;
      remarks.refuse_line(line, {"these are the headings of points; to read links, set `columns`"});
    }
  }

  void take_columns_in_order() {
    columns = EdgeColumns(header);
    columns.from = index_columns, columns.to = index_columns + 1;
    const std::size_t next = index_columns + 2;
    if (columns.weight < next || (columns.weight == EdgeColumns::none && columns.type != next))
      columns.weight = next;
  }

  void skip_index(const RowNumbers& index, std::string_view text, const FileRemarks& remarks) {
    refuse_points(text, remarks);
    if (index.is_doubtful)
      remarks.refuse_line(
          header.line, {"the first column could label the rows or be the sources; set `columns`"});
    index_columns = index.columns;
    take_columns_in_order();
    width = (std::max)(index_columns + 3, header.cells.size());
    remarks.note({"passed over the rows' numbers, so links are from column ",
                  quoted_name(header[columns.from].trimmed()), " to ",
                  quoted_name(header[columns.to].trimmed())});
  }

  void find_columns(const TableRow& headings) {
    columns = EdgeColumns(headings);
    names_ends = true;
    width = headings.cells.size();
    titles.clear();
    for (const TableCell& cell : headings.cells) titles.emplace_back(cell.trimmed());
  }
};

}  // namespace tropism::detail
