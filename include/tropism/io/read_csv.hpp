#pragma once
// Points and agents from a table: what write_csv writes, and what spreadsheets and CAD save.
// A bad or ambiguous file throws "NAME: line N: cause".

#include <tropism/io/csv_settings.hpp>
#include <tropism/io/detail/files/whole_file.hpp>
#include <tropism/io/detail/tables/members.hpp>
#include <tropism/io/detail/tables/points.hpp>
#include <tropism/io/file_path.hpp>

namespace tropism {

/// A point for each row, in millimetres if the headings state a unit.
template <int Dim = 2, class Scalar = double>
std::vector<Vec<Dim, Scalar>> read_points(const FilePath& path, const CsvSettings& settings = {}) {
  static_assert(Dim == 2 || Dim == 3, "A point's dimension must be 2 or 3.");
  detail::Table table = detail::table_of_points(
      detail::read_whole_file(path.string(), settings.max_bytes), path.string(), settings);
  return detail::points_in_table<Dim, Scalar>(table);
}

/// 3 if the file's points have a z, and otherwise 2. It leaves the notes to read_points.
inline int dimension_of_points(const FilePath& path, CsvSettings settings = {}) {
  settings.note = {};
  detail::Table table = detail::table_of_points(
      detail::read_whole_file(path.string(), settings.max_bytes), path.string(), settings);
  return detail::PointColumns(table).dimension();
}

/// A copy of `model` for each member in the file, with its position and whichever of its listed
/// fields have a column. They are ready for World::add.
template <class Kind>
std::vector<Kind> read_agents(const FilePath& path, const CsvSettings& settings = {},
                              const Kind& model = {}) {
  static_assert(detail::Dynamic<Kind>, "read_agents needs a kind: an IAgent or an IDynamics.");
  return detail::members_in_table(detail::read_whole_file(path.string(), settings.max_bytes),
                                  path.string(), settings, model);
}

}  // namespace tropism
