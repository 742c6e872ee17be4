#pragma once
// Which of a table's columns are x, y and z.

#include <array>
#include <tropism/geometry/vector.hpp>
#include <tropism/io/detail/tables/table.hpp>

namespace tropism::detail {

/// The first whose x and y a table has is taken. x1 is the far end of a line of write_csv's.
inline constexpr std::array<std::string_view, 3> coordinate_headings[] = {
    {"x", "y", "z"},
    {"position_x", "position_y", "position_z"},
    {"pos_x", "pos_y", "pos_z"},
    {"point_x", "point_y", "point_z"},
    {"location_x", "location_y", "location_z"},
    {"x_coordinate", "y_coordinate", "z_coordinate"},
    {"x_coord", "y_coord", "z_coord"},
    {"xcor", "ycor", "zcor"},
    {"easting", "northing", "elevation"},
    {"x1", "y1", "z1"}};

inline bool is_coordinate_heading(const Heading& heading, const CsvSettings& settings) {
  for (const std::string& title : settings.coordinates)
    if (const std::string key = heading_key(title);
        key == heading.key || key == heading_key(heading.text))
      return true;
  for (const auto& keys : coordinate_headings)
    if (std::find(keys.begin(), keys.end(), heading.key) != keys.end()) return true;
  return false;
}

class CoordinateColumns {
 public:
  using Columns = std::array<std::size_t, 3>;

  CoordinateColumns() = default;

  CoordinateColumns(Table& table, const Columns& columns) : columns_(columns) {
    for (std::size_t axis = 0; axis < dimension(); ++axis) {
      table.expect_numbers(columns[axis]);
      const std::string& unit = table.headings[columns[axis]].unit;
      const std::optional<double> stated = millimetres_in_word(unit);
      scales_[axis] = table.settings.unit != 0 ? table.settings.unit : stated.value_or(1);
      if (table.settings.unit != 0) continue;
      if (!unit.empty() && !stated)
        table.remarks.refuse_line(table.header_line(),
                                  {quoted_text(unit), " in ", table.label(columns[axis]),
                                   " is not a known unit of length; set `unit`"});
      if (unit.empty() != table.headings[columns[0]].unit.empty() && scales_[axis] != scales_[0])
        table.remarks.refuse_line(table.header_line(),
                                  {"only one of ", table.label(columns[0]), " and ",
                                   table.label(columns[axis]), " states a unit; set `unit`"});
    }
  }

  /// Those with these headings, or none if x or y is missing.
  static CoordinateColumns titled(Table& table, const std::array<std::string_view, 3>& titles) {
    Columns found = {table.column_like(titles[0]), table.column_like(titles[1]), Table::none};
    if (found[0] == Table::none || found[1] == Table::none) return {};
    found[2] = table.column_like(titles[2]);
    for (const char* height : {"z", "elevation"})
      if (found[2] == Table::none && titles[2] != "z1") found[2] = table.column_like(height);
    return {table, found};
  }

  /// Throws if there are none.
  static CoordinateColumns of(Table& table) {
    if (!table.settings.coordinates.empty()) return chosen(table);
    for (const auto& titles : coordinate_headings)
      if (CoordinateColumns found = titled(table, titles); found.dimension() != 0) return found;
    if (table.braced_columns().size() == 1) {
      const auto [first, size] = table.braced_columns()[0];
      return {table, {first, first + 1, size == 3 ? first + 2 : Table::none}};
    }
    if (!table.has_headings()) return untitled(table);
    table.check_header_has_no_numbers();
    table.remarks.refuse_line(
        table.header_line(),
        {"x and y are not among ", table.list_of(std::vector<bool>(table.headings.size(), true)),
         "; set `coordinates` to their headings"});
  }

  std::size_t dimension() const {
    return columns_[0] == Table::none ? 0 : columns_[2] == Table::none ? 2 : 3;
  }
  std::size_t operator[](std::size_t axis) const { return columns_[axis]; }

  bool are_empty_in(const TableRow& row) const {
    for (const std::size_t column : columns_)
      if (!row[column].trimmed().empty()) return false;
    return true;
  }

  /// In millimetres. Among shapes, a flat one has no z.
  template <class Scalar>
  Vec<3, Scalar> read(Table& table, const TableRow& row, bool is_shape) const {
    Vec<3, Scalar> point = Vec<3, Scalar>::Zero();
    for (std::size_t axis = 0; axis < dimension(); ++axis) {
      const std::size_t column = columns_[axis];
      if (axis == 2 && is_shape && row[column].trimmed().empty()) break;
      const auto value = static_cast<Scalar>(table.real<Scalar>(row, column) * scales_[axis]);
      if (!std::isfinite(value)) table.refuse_cell(row, column, "is not finite");
      point[static_cast<int>(axis)] = value;
    }
    return point;
  }

 private:
  static CoordinateColumns chosen(Table& table) {
    Columns found = {Table::none, Table::none, Table::none};
    std::size_t axis = 0;
    for (const std::string& title : table.settings.coordinates)
      if ((found[axis++] = table.column_like(title)) == Table::none)
        table.remarks.refuse({"`coordinates` has ", quoted_text(title),
                              ", but no column has that "
                              "heading",
                              table.has_headings() ? "" : "; set `columns`"});
    return {table, found};
  }

  /// The two or three columns of numbers, among any of text.
  static CoordinateColumns untitled(Table& table) {
    const TableRow& row = table.first_row;
    if (row.cells.empty()) table.remarks.refuse({"it has no rows"});
    std::vector<std::size_t> found;
    bool has_gap = false;
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
      if (!is_numeral(row[column].trimmed())) continue;
      has_gap |= !found.empty() && found.back() + 1 != column;
      found.push_back(column);
    }
    if (found.size() < 2 || found.size() > 3 || has_gap)
      table.remarks.refuse_line(
          row.line,
          {"with no header, it is unclear which of the ", row.cells.size(), " cells from ",
           quoted_text(row[0].trimmed()), " are x, y and z; set `columns`"});
    table.remarks.note({"it has no header, so columns ", found[0] + 1, " to ", found.back() + 1,
                        found.size() == 3 ? " are x, y and z" : " are x and y"});
    return {table, {found[0], found[1], found.size() == 3 ? found[2] : Table::none}};
  }

  Columns columns_ = {Table::none, Table::none, Table::none};
  std::array<double, 3> scales_ = {1, 1, 1};
};

}  // namespace tropism::detail
