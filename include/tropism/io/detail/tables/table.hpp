#pragma once
// A table's headings, its rows of data, and the numbers in them.

#include <tropism/io/csv_settings.hpp>
#include <tropism/io/detail/tables/header.hpp>
#include <tropism/io/detail/tables/table_text.hpp>

namespace tropism::detail {

class Table {
 public:
  static constexpr std::size_t none = ~std::size_t{0};

  const CsvSettings& settings;
  const FileRemarks remarks;
  std::vector<Heading> headings;  ///< with no text, if the file has no header
  TableRow first_row;             ///< of data; it has no cells if there is none

  /// The header is the row that has the most headings for which `is_known` holds.
  Table(std::string bytes, std::string name, const CsvSettings& given,
        Callback<bool(const Heading&)> is_known)
      : settings(given),
        remarks{std::move(name), given.note},
        text_(table_text(std::move(bytes), remarks)),
        body_(text_, given.separator),
        decimal_mark_(given.decimal_mark) {
    settings.validate();
    header_ = take_header(body_, is_known, remarks);
    for (const TableCell& cell : header_.cells) headings.emplace_back(cell.text());
    if (!settings.columns.empty()) {
      check_header_has_no_numbers();
      headings.clear();
      for (const std::string& title : settings.columns) headings.emplace_back(title);
    }
    take_row_of_units(body_, headings);
    body_.keeps_blanks = has_shapes();
    RowCursor ahead = body_;
    while (ahead.next(first_row) && first_row.is_comment) first_row.cells.clear();
    has_headings_ = !headings.empty();
    if (!has_headings_) headings.assign(first_row.cells.size(), Heading(""));
    if (!has_shapes()) split_braced_columns();  // write_csv's braces are text
    is_numeric_.assign(headings.size(), false);
  }
  Table(const Table&) = delete;

  bool has_headings() const { return has_headings_; }
  /// Whether write_csv wrote it, so that a row is a shape and its kind says whose.
  bool has_shapes() const {
    return column_titled("colour") != none && column_titled("shape") != none &&
           column_titled("kind") != none;
  }
  std::size_t header_line() const { return header_.line; }
  /// For each column of points in braces: the first of the columns that it became, and how many.
  const auto& braced_columns() const { return braced_; }

  /// The column with exactly this heading.
  std::size_t column_titled(std::string_view title) const {
    for (std::size_t column = 0; column < headings.size(); ++column)
      if (headings[column].text == title) return column;
    return none;
  }

  /// The same, or else the one whose heading differs only in letter case, punctuation and unit.
  std::size_t column_like(std::string_view title) const {
    const bool is_exact = column_titled(title) != none;
    const std::string key = heading_key(title);
    std::size_t found = none;
    for (std::size_t column = 0; column < headings.size(); ++column) {
      const Heading& heading = headings[column];
      if (is_exact ? heading.text != title : heading.key != key && heading_key(heading.text) != key)
        continue;
      if (found != none)
        remarks.refuse_line(header_.line, {label(found), " and ", label(column), " could both be ",
                                           quoted_text(title), "; rename one, or set `columns`"});
      found = column;
    }
    return found;
  }

  std::string label(std::size_t column) const {
    const std::string& title = headings[column].text;
    return title.empty() ? join({"column ", column + 1}) : "column " + quoted_text(title);
  }

  /// One that has is more likely a damaged row of data.
  void check_header_has_no_numbers() const {
    if (count_numerals(header_) == 0) return;
    for (const TableCell& cell : header_.cells)
      if (!is_numeral(cell.trimmed()))
        remarks.refuse_line(header_.line, {quoted_text(cell.trimmed()),
                                           " is not a number; if this "
                                           "is a header, set `coordinates`"});
  }

  /// Says that a column holds numbers, which makes it evidence for the decimal mark.
  void expect_numbers(std::size_t column) {
    if (column != none) is_numeric_[column] = true;
  }

  void for_each_row(Callback<void(const TableRow&)> visit) const {
    LineTally comments, headers, totals;
    RowCursor cursor = body_;
    for (TableRow row; cursor.next(row);) {
      if (row.is_comment) {
        comments.add(row.line);
      } else if (repeats_header(row)) {
        headers.add(row.line);
      } else if (is_total(row, cursor)) {
        totals.add(row.line);
      } else {
        if (row.fault != nullptr) remarks.refuse_line(row.line, {row.fault});
        split_braced_cells(row);
        check_width(row);
        visit(row);
      }
    }
    if (comments) remarks.note({"passed over ", comments.of("comment")});
    if (headers) remarks.note({"passed over ", headers.of("repeated header")});
    if (totals) remarks.note_loss({"passed over ", totals.of("row"), " of totals"});
  }

  /// The rows as they stand, with no checks or notes.
  void preview(Callback<void(const TableRow&)> visit) const {
    RowCursor cursor = body_;
    for (TableRow row; cursor.next(row);)
      if (!row.is_comment && !repeats_header(row)) visit(row);
  }

  /// A cell's number, as C spells it.
  std::string numeral(const TableRow& row, std::size_t column) {
    const std::string_view text = row[column].trimmed();
    if (decimal_mark_ == 0 && text.find_first_of(".,") != std::string_view::npos &&
        is_numeral(text))
      settle_decimal_mark(row, column);
    std::optional<std::string> plain = plain_numeral(text, decimal_mark_ == ',' ? ',' : '.');
    if (plain) return std::move(*plain);
    refuse_cell(row, column,
                !is_numeral(text)      ? "is not a number"
                : decimal_mark_ == ',' ? "is not a number where `decimal_mark` is a comma"
                                       : "is not a number where `decimal_mark` is a point");
  }

  template <class Real>
  Real real(const TableRow& row, std::size_t column) {
    const std::string plain = numeral(row, column);
    if (plain.ends_with("nan"))
      return (plain[0] == '-' ? -std::numeric_limits<Real>::quiet_NaN()
                              : std::numeric_limits<Real>::quiet_NaN());
#if defined(__cpp_lib_to_chars)  // By way of a double, a float would be rounded twice.
    Real value = 0;
    if (std::from_chars(plain.data(), plain.data() + plain.size(), value).ec == std::errc())
      return value;
#else
    if (const std::optional<double> value = read_real(plain)) return static_cast<Real>(*value);
#endif
    refuse_cell(row, column, "is out of range");
  }

  [[noreturn]] TROPISM_COLD void refuse_cell(const TableRow& row, std::size_t column,
                                             std::string_view cause) const {
    const std::string_view text = row[column].trimmed();
    if (text.empty()) remarks.refuse_line(row.line, {label(column), " is empty"});
    remarks.refuse_line(row.line, {quoted_text(text), " in ", label(column), " ", cause});
  }

  /// Those of `columns` that are true, for a note.
  std::string list_of(const std::vector<bool>& columns) const {
    std::string list;
    std::size_t count = 0;
    for (std::size_t column = 0; column < columns.size(); ++column)
      if (columns[column] && ++count <= 8) list += (count > 1 ? ", " : "") + label(column);
    return count > 8 ? join({list, " and ", count - 8, " more"}) : list;
  }

 private:
  /// A column `velocity` of {1, 2} becomes the columns `velocity x` and `velocity y`.
  void split_braced_columns() {
    std::vector<Heading> split;
    for (std::size_t column = 0; column < headings.size(); ++column) {
      const std::size_t parts = parts_of_braced_point(first_row[column].trimmed()).size();
      if (parts == 0) split.push_back(headings[column]);
      if (parts != 0) braced_.emplace_back(split.size(), parts);
      for (std::size_t axis = 0; axis < parts; ++axis) {
        split.emplace_back(headings[column].key + ' ' + "xyz"[axis]);
        split.back().unit = headings[column].unit;
      }
    }
    headings = std::move(split);
    split_braced_cells(first_row);
  }

  void split_braced_cells(TableRow& row) const {
    for (const auto& [column, size] : braced_) {
      if (column >= row.cells.size()) return;
      std::vector<TableCell> parts = parts_of_braced_point(row[column].trimmed());
      if (parts.size() != size && !row[column].trimmed().empty())
        remarks.refuse_line(row.line, {quoted_text(row[column].raw), " is not a point with ", size,
                                       " coordinates, like the one above it"});
      parts.resize(size);
      const auto at = row.cells.begin() + static_cast<std::ptrdiff_t>(column);
      row.cells.insert(row.cells.erase(at), parts.begin(), parts.end());
    }
  }

  bool repeats_header(const TableRow& row) const {
    if (row.cells.size() != header_.cells.size() || row.fault != nullptr) return false;
    for (std::size_t column = 0; column < row.cells.size(); ++column)
      if (row[column].trimmed() != header_[column].trimmed()) return false;
    return true;
  }

  /// Only at the foot of the table, as a name in the middle may be any word.
  static bool is_total(const TableRow& row, RowCursor below) {
    const auto is_labelled_so = [](const TableRow& each) {
      const std::string_view label = each[0].trimmed();
      if (label.size() < 3 || label.size() > 12 || label[0] < 'A') return false;
      const std::string key = heading_key(label);
      return key == "total" || key == "totals" || key == "grand_total" || key == "sum" ||
             key == "mean" || key == "average";
    };
    if (!is_labelled_so(row)) return false;
    TableRow next;
    for (int count = 0; count < 4; ++count) {
      if (!below.next(next)) return true;
      if (!is_labelled_so(next)) break;
    }
    return false;
  }

  void check_width(const TableRow& row) const {
    if (row.cells.size() <= headings.size()) return;
    remarks.refuse_line(
        row.line, {"it has ", row.cells.size(), " cells, but the table has ", headings.size(),
                   " columns, so ", quoted_text(row.cells.back().trimmed()),
                   " has no place; quote any decimal commas, or set ", "`separator` or `columns`"});
  }

  /// By the first number that can be read only one way. 1.234 and 1,234 can be read both ways.
  TROPISM_COLD void settle_decimal_mark(const TableRow& asking, std::size_t asked) {
    const std::string_view text = asking[asked].trimmed();
    decimal_mark_ = decimal_mark_shown(text);
    RowCursor cursor = body_;
    for (TableRow row; decimal_mark_ == 0 && cursor.next(row);) {
      if (row.is_comment || repeats_header(row)) continue;
      split_braced_cells(row);
      for (std::size_t column = 0; column < row.cells.size() && decimal_mark_ == 0; ++column)
        if (column < headings.size() && is_numeric_[column])
          decimal_mark_ = decimal_mark_shown(row[column].trimmed());
    }
    if (decimal_mark_ != 0) return;
    if (body_.separator() == ';' || text.find(',') != std::string_view::npos)
      refuse_cell(asking, asked, "could have decimals or thousands; set `decimal_mark`");
    decimal_mark_ = '.';
  }

  std::string text_;
  RowCursor body_;
  TableRow header_;
  char decimal_mark_;
  bool has_headings_ = false;
  std::vector<bool> is_numeric_;
  std::vector<std::pair<std::size_t, std::size_t>> braced_;
};

}  // namespace tropism::detail
