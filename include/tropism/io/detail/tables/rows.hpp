#pragma once
// From a table's text to rows of cells. Nothing here knows what the columns mean.

#include <algorithm>
#include <tropism/io/detail/files/remarks.hpp>
#include <tropism/io/detail/tables/numerals.hpp>
#include <vector>

namespace tropism::detail {

struct TableCell {
  std::string_view raw;  ///< between its separators, or between its quotes
  bool is_quoted = false;

  std::string_view trimmed() const { return without_blanks(raw); }

  /// With its blanks, and with each doubled quote made single.
  std::string text() const {
    std::string result;
    for (std::size_t i = 0; i < raw.size(); i += is_quoted && raw[i] == '"' ? 2U : 1U)
      result += raw[i];
    return result;
  }
};

struct TableRow {
  static constexpr std::size_t max_cells = 100'000;

  std::vector<TableCell> cells;  ///< up to the last that is not empty
  std::size_t line = 0;          ///< where it starts
  bool is_comment = false;       ///< it came after "# " or "//"
  const char* fault = nullptr;   ///< why its cells cannot be trusted

  TableCell operator[](std::size_t column) const {
    return column < cells.size() ? cells[column] : TableCell{};
  }
};

/// The 2 or 3 parts of a point as Grasshopper writes it, {1.5, 2, 0}, or else nothing.
inline std::vector<TableCell> parts_of_braced_point(std::string_view text) {
  if (!text.starts_with('{') || !text.ends_with('}')) return {};
  text = text.substr(1, text.size() - 2);
  const std::string_view comma = text.find(", ") != std::string_view::npos ? ", " : ",";
  std::vector<TableCell> parts;
  while (parts.size() < 3) {
    const std::size_t end = text.find(comma);
    parts.push_back({text.substr(0, end)});
    if (!is_numeral(parts.back().trimmed())) break;
    if (end == std::string_view::npos) return parts.size() > 1 ? parts : std::vector<TableCell>();
    text.remove_prefix(end + comma.size());
  }
  return {};
}

/// A place in a table. Copy it to come back.
class RowCursor {
 public:
  bool keeps_blanks = false;  ///< whether a cell of spaces holds something

  /// A `separator` of 0 is taken from a first line such as "sep=;", or else from the first rows.
  RowCursor(std::string_view text, char separator) : rest_(text), separator_(separator) {
    TextCursor first{text};
    first.skip('"');
    if (first.skip("sep=") && !first.at_end()) {
      if (separator_ == 0) separator_ = first.peek();
      rest_.remove_prefix((std::min)(rest_.find_first_of("\r\n"), rest_.size()));
    }
    if (separator_ == 0) separator_ = likeliest_separator();
  }

  char separator() const { return separator_; }

  /// Passes over rows that hold nothing.
  bool next(TableRow& row) {
    while (!rest_.empty()) {
      split(row);
      while (!row.cells.empty() &&
             (keeps_blanks ? row.cells.back().raw : row.cells.back().trimmed()).empty())
        row.cells.pop_back();
      if (!row.cells.empty() || row.fault != nullptr) return true;
    }
    return false;
  }

 private:
  /// The one that leaves most numbers whole. A cell such as 5;2 shows that some were cut.
  char likeliest_separator() const {
    char best = ',';
    std::int64_t best_score = 0;
    for (const char candidate : {'\t', ';', '|', ',', ' '}) {
      if (candidate == ' ' && best != ',') break;
      RowCursor trial = *this;
      trial.rest_ = rest_.substr(0, 1 << 20);
      trial.separator_ = candidate;
      std::int64_t score = 0;
      TableRow row;
      for (int count = 0; count < 200 && trial.next(row); ++count) {
        if (row.cells.size() >= 2 && row.fault == nullptr) score += score_of(row, candidate);
      }
      if (score > best_score) best = candidate, best_score = score;
    }
    return best;
  }

  static std::int64_t score_of(const TableRow& row, char separator) {
    constexpr std::size_t none = std::string_view::npos;
    std::int64_t score = separator == ' ' ? 0 : 1;
    for (const TableCell& cell : row.cells) {
      const std::string_view text = cell.trimmed();
      if (is_numeral(text) || !parts_of_braced_point(text).empty()) {
        score += 2;
      } else if (!cell.is_quoted && text.find_first_of("\t;|, ") != none) {
        // Spaces and bars also occur in the text of a table that has commas.
        if ((separator == ' ' || separator == '|') && text.find(',') != none) return 0;
        if (text.find_first_not_of("0123456789+-.eE\t;|, ") == none) score -= 2;
      }
    }
    return score;
  }

  bool is_separator(char c) const { return c == separator_ || (separator_ == ' ' && c == '\t'); }
  bool ends_cell(char c) const { return is_separator(c) || c == '\n' || c == '\r'; }

  std::size_t after_padding(std::size_t at) const {
    while (at < rest_.size() && (rest_[at] == ' ' || rest_[at] == '\t') &&
           (rest_[at] != separator_ || separator_ == ' '))
      ++at;
    return at;
  }

  void split(TableRow& row) {
    row.cells.clear();
    row.line = line_;
    row.fault = nullptr;
    row.is_comment = rest_.starts_with("# ") || rest_.starts_with("//");
    if (row.is_comment) rest_.remove_prefix(2);
    for (;;) {
      if (separator_ == ' ') rest_.remove_prefix(after_padding(0));
      const TableCell cell = take_cell(row);
      if (row.cells.size() < TableRow::max_cells) {
        row.cells.push_back(cell);
      } else {
        row.fault = "the row is past the limit on size, 100000 cells";
      }
      if (rest_.empty()) return;
      const bool has_more = is_separator(rest_[0]);
      rest_.remove_prefix(rest_.starts_with("\r\r\n") ? 3 : rest_.starts_with("\r\n") ? 2 : 1);
      if (!has_more) break;
    }
    ++line_;
  }

  TableCell take_cell(TableRow& row) {
    const std::size_t start = after_padding(0);
    const char opening = start < rest_.size() ? rest_[start] : '\0';
    if (opening == '"' && row.fault == nullptr) {
      if (const std::optional<TableCell> cell = take_quoted(start + 1)) return *cell;
      row.fault = "a cell opens with a quote, and does not end with one";
    }
    std::size_t end = 0;
    if (opening == '{') {
      const std::string_view ahead = rest_.substr(start, 200);
      const std::string_view point = ahead.substr(0, ahead.find_first_of("}\r\n") + 1);
      if (!parts_of_braced_point(point).empty()) end = start + point.size();
    }
    while (end < rest_.size() && !ends_cell(rest_[end])) ++end;
    const TableCell cell{rest_.substr(0, end)};
    rest_.remove_prefix(end);
    return cell;
  }

  std::optional<TableCell> take_quoted(std::size_t start) {
    std::size_t end = rest_.find('"', start);
    while (end != std::string_view::npos && rest_.substr(end).starts_with("\"\""))
      end = rest_.find('"', end + 2);
    if (end == std::string_view::npos) return std::nullopt;
    const std::size_t after = separator_ == ' ' ? end + 1 : after_padding(end + 1);
    if (after < rest_.size() && !ends_cell(rest_[after])) return std::nullopt;
    const TableCell cell{rest_.substr(start, end - start), true};
    line_ += static_cast<std::size_t>(std::count(cell.raw.begin(), cell.raw.end(), '\n'));
    rest_.remove_prefix(after);
    return cell;
  }

  std::string_view rest_;
  char separator_;
  std::size_t line_ = 1;
};

}  // namespace tropism::detail
