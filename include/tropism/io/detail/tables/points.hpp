#pragma once

#include <tropism/io/detail/tables/coordinates.hpp>

namespace tropism::detail {

/// The column that CsvSettings::kind refers to, or none if that is not set.
inline std::size_t column_of_chosen_kind(const Table& table) {
  if (table.settings.kind.empty()) return Table::none;
  const std::size_t column = table.column_like("kind");
  if (column == Table::none)
    table.remarks.refuse({"`kind` is set, but no column has that heading"});
  return column;
}

inline Table table_of_points(std::string bytes, std::string name, const CsvSettings& settings) {
  return {std::move(bytes), std::move(name), settings,
          [&](const Heading& heading) { return is_coordinate_heading(heading, settings); }};
}

struct PointColumns {
  CoordinateColumns main, ends;  ///< among shapes, a line has only ends

  explicit PointColumns(Table& table) : main(CoordinateColumns::of(table)) {
    if (table.has_shapes() && table.settings.coordinates.empty())
      ends = CoordinateColumns::titled(table, {"x1", "y1", "z1"});
  }

  int dimension() const { return static_cast<int>((std::max)(main.dimension(), ends.dimension())); }
};

/// One for each row.
template <int Dim, class Scalar>
std::vector<Vec<Dim, Scalar>> points_in_table(Table& table) {
  const bool has_shapes = table.has_shapes();
  const PointColumns columns(table);
  const CoordinateColumns &main = columns.main, &ends = columns.ends;
  const std::size_t kind = column_of_chosen_kind(table);

  std::vector<Vec<Dim, Scalar>> points;
  LineTally other_kinds, placeless, lines, raised;
  table.for_each_row([&](const TableRow& row) {
    if (kind != Table::none && row[kind].trimmed() != table.settings.kind)
      return other_kinds.add(row.line);
    const bool is_line = !ends.are_empty_in(row);
    if (!is_line && main.are_empty_in(row)) return placeless.add(row.line);
    if (is_line) lines.add(row.line);
    if (!table.has_headings() && main.dimension() == 2 && is_numeral(row[main[1] + 1].trimmed()))
      table.refuse_cell(row, main[1] + 1, "could be z, which the first row lacks; set `columns`");
    const Vec<3, Scalar> point = (is_line ? ends : main).read<Scalar>(table, row, has_shapes);
    if (Dim == 2 && point[2] != 0) raised.add(row.line);
    points.emplace_back(point.template head<Dim>());
  });

  const FileRemarks& remarks = table.remarks;
  if (other_kinds && points.empty())
    remarks.refuse({"no point has the kind ", quoted_text(table.settings.kind)});
  if (other_kinds) remarks.note({"passed over ", other_kinds.of("row"), " of other kinds"});
  if (placeless && has_shapes) {
    remarks.note({"passed over ", placeless.of("row"), " with no coordinates"});
  } else if (placeless) {
    remarks.note_loss({"passed over ", placeless.of("row"), " with no coordinates"});
  }
  if (raised) remarks.note_loss({"dropped a z that is not 0 from ", raised.of("point")});
  if (lines) remarks.note({"took the far end of ", lines.of("line")});
  if (Dim == 3 && columns.dimension() == 2) remarks.note({"it has no z, so that is 0"});
  std::vector<bool> unused(table.headings.size(), true);
  for (std::size_t axis = 0; axis < 3; ++axis)
    for (const std::size_t column : {main[axis], ends[axis], kind})
      if (column != Table::none) unused[column] = false;
  if (const std::string list = table.list_of(unused); !list.empty())
    remarks.note({"passed over ", list});
  return points;
}

}  // namespace tropism::detail
