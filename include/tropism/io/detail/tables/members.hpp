#pragma once
// Members from a table. In a table of shapes, which is what write_csv writes, a kind's rows may
// also be its marks, which have no fields, and one member may have a row for each of its shapes.

#include <tropism/io/detail/tables/field_cells.hpp>
#include <tropism/io/detail/tables/points.hpp>

namespace tropism::detail {

/// One number or text of a field list, and where it comes from.
struct FieldColumn {
  std::string name;
  bool is_number = false, is_optional = false;
  int axis = -1;  ///< if it is part of the agent's position
  std::size_t column = Table::none;
  double scale = 1;
};

template <class Kind>
struct FieldLister {
  const Kind& member;
  std::vector<FieldColumn> fields = {};
  int optional_depth = 0;

  template <class T>
  void leaf(const std::string& name, const T& value) {
    fields.push_back({name, Number<T>, optional_depth != 0});
    if constexpr (Agent<Kind>)
      for (int axis = 0; axis < Kind::dimension; ++axis)
        if (static_cast<const void*>(&value) == &member.position[axis]) fields.back().axis = axis;
  }
  std::optional<bool> optional(const auto& visit) {
    ++optional_depth;
    visit();
    --optional_depth;
    return std::nullopt;
  }
  static bool has_read_any() { return false; }
};

/// Everything about reading members that does not depend on their type.
class MemberRows {
 public:
  /// `dimension` is 0 for a kind with no position.
  MemberRows(Table& table, std::vector<FieldColumn> fields, std::string_view kind_name,
             int dimension)
      : table_(table),
        fields_(std::move(fields)),
        has_shapes_(table.has_shapes()),
        is_unused_(table.headings.size(), true),
        kind_(table.settings.kind),
        kind_column_(column_of_chosen_kind(table)) {
    if (has_shapes_) {
      const std::size_t colour = table.column_titled("colour");
      for (std::size_t column = 0; column < is_unused_.size(); ++column) {
        const std::string_view heading = table.headings[column].text;
        // After the colour, these are a user's own fields.
        const bool is_extra = heading == "end_radius" || heading == "agent" || heading == "step";
        if (describes_shape(heading) || (is_extra && column < colour)) is_unused_[column] = false;
      }
      is_field_column_ = is_unused_;
      kind_column_ = table.column_titled("kind");
      if (kind_.empty()) choose_kind(kind_name);
    }
    if (dimension != 0) find_position(dimension);
    for (const bool is_renamed : {false, true})
      for (FieldColumn& field : fields_) bind(field, is_renamed);
    if (kind_column_ != Table::none) is_unused_[kind_column_] = false;
  }

  /// Whether `row` is a member's first. If so, its cells are what leaf() reads next.
  bool begin(const TableRow& row) {
    if (kind_column_ != Table::none && row[kind_column_].trimmed() != kind_)
      return other_kinds_.add(row.line), false;
    if (has_shapes_ && is_mark(row)) return marks_.add(row.line), false;
    if (has_shapes_ && !is_placed_by_shape_ && continues_member(row)) return false;
    if (is_placed_by_shape_) check_shape(row);
    row_ = row;
    next_field_ = 0;
    return true;
  }

  template <int Dim, class Scalar>
  void read_position(Vec<Dim, Scalar>& position) {
    const Vec<3, Scalar> point = position_.read<Scalar>(table_, row_, has_shapes_);
    if (Dim == 2 && point[2] != 0) raised_.add(row_.line);
    position = point.template head<Dim>();
  }

  template <class T>
  void leaf(const std::string& name, T& value) {
    if (next_field_ == fields_.size() || fields_[next_field_].name != name)
      table_.remarks.refuse_line(row_.line, {"fields() lists ", name, " for some members only"});
    const FieldColumn& field = fields_[next_field_++];
    if (field.column == Table::none) return;
    const TableCell cell = row_[field.column];
    const bool is_empty = cell.trimmed().empty();
    ++bound_cells_;
    filled_cells_ += is_empty ? 0U : 1U;
    if constexpr (Number<T>) {
      if (!is_empty) value = number_in_cell<T>(table_, row_, field.column, field.scale);
      if (is_empty && !field.is_optional) blanks_.add(row_.line);
    } else if constexpr (std::is_same_v<T, std::string>) {
      value = has_shapes_      ? text_of_written_cell(cell)
              : cell.is_quoted ? cell.text()
                               : std::string(cell.trimmed());
    } else if (!is_empty && cell.trimmed() != "0") {
      unreadable_.add(row_.line);
      unreadable_column_ = field.column;
    }
  }

  /// Without a column, it stays as it was.
  std::optional<bool> optional(const auto& visit) {
    const std::size_t bound = bound_cells_, filled = std::exchange(filled_cells_, 0);
    ++optional_depth_;
    visit();
    --optional_depth_;
    const bool has_value = std::exchange(filled_cells_, filled_cells_ + filled) != 0;
    return bound_cells_ == bound ? std::nullopt : std::optional(has_value);
  }

  bool has_read_any() const { return optional_depth_ == 0 || filled_cells_ != 0; }

  void finish() const {
    const FileRemarks& remarks = table_.remarks;
    if (other_kinds_ && row_.cells.empty())
      remarks.refuse({"no member has the kind ", quoted_text(kind_)});
    if (other_kinds_) remarks.note({"passed over ", other_kinds_.of("row"), " of other kinds"});
    if (marks_ && row_.cells.empty())
      remarks.note_loss({"none of ", marks_.of("row"), " has the fields of a member"});
    if (marks_) remarks.note({"passed over ", marks_.of("mark")});
    if (raised_) remarks.note_loss({"dropped a z that is not 0 from ", raised_.of("position")});
    if (blanks_) remarks.note_loss({"kept the default for ", blanks_.of("empty cell")});
    if (unreadable_)
      remarks.note_loss({"passed over ", unreadable_.of("cell"), " such as those in ",
                         table_.label(unreadable_column_),
                         ", as a table cannot hold a list or a handle"});
    if (const std::string list = table_.list_of(has_shapes_ ? filled_and_unused_ : is_unused_);
        !list.empty())
      remarks.note_loss({"no field takes ", list});
    std::string missing;
    for (const FieldColumn& field : fields_)
      if (field.column == Table::none && field.axis < 0 && !field.is_optional)
        missing += (missing.empty() ? "" : ", ") + field.name;
    if (!missing.empty()) remarks.note({"kept the default for want of a column: ", missing});
  }

 private:
  static bool describes_shape(std::string_view heading) {
    for (const char* own : {"x0", "y0", "z0", "x1", "y1", "z1", "x", "y", "z", "radius", "width",
                            "height", "depth", "dx", "dy", "dz", "colour", "shape", "kind"})
      if (heading == own) return true;
    return false;
  }

  /// The type's own name, or the only one. Types that share a name are numbered: Vehicle_2.
  void choose_kind(std::string_view own) {
    std::vector<std::string_view> kinds;
    std::size_t namesakes = 0;
    table_.preview([&](const TableRow& row) {
      const std::string_view kind = row[kind_column_].trimmed();
      if (kinds.size() == 100 || std::find(kinds.begin(), kinds.end(), kind) != kinds.end()) return;
      kinds.push_back(kind);
      if (kind == own ||
          (kind.starts_with(join({own, "_"})) && is_numeral(kind.substr(own.size() + 1))))
        kind_ = kind, ++namesakes;
    });
    if (kinds.size() == 1) kind_ = kinds[0];
    if (kinds.size() > 1 && namesakes != 1)
      table_.remarks.refuse({"it has several kinds, such as ", quoted_text(kinds[0]), " and ",
                             quoted_text(kinds[1]), "; set `kind`"});
  }

  /// The columns of the listed position if there are any, and otherwise those of a point.
  void find_position(int dimension) {
    CoordinateColumns::Columns listed = {Table::none, Table::none, Table::none};
    if (table_.settings.coordinates.empty())
      for (const FieldColumn& field : fields_)
        if (field.axis >= 0)
          listed[static_cast<std::size_t>(field.axis)] =
              column_for(field, describes_shape(field.name) && has_shapes_);
    const bool is_listed = listed[0] != Table::none && listed[1] != Table::none;
    if (is_listed && listed[2] == Table::none && !has_shapes_) listed[2] = table_.column_like("z");
    position_ = is_listed ? CoordinateColumns(table_, listed) : CoordinateColumns::of(table_);
    is_placed_by_shape_ = has_shapes_ && !is_listed;
    for (std::size_t axis = 0; axis < position_.dimension(); ++axis)
      is_unused_[position_[axis]] = false;
    if (dimension == 3 && position_.dimension() == 2)
      table_.remarks.note({"it has no z, so that is 0"});
  }

  /// write_csv puts "agent_" before a field's name for as long as another column has that.
  std::size_t column_for(const FieldColumn& field, bool is_renamed) const {
    std::string title = field.name;
    for (;;) {
      if (is_renamed) title.insert(0, "agent_");
      const std::size_t column =
          has_shapes_ || is_renamed ? table_.column_titled(title) : table_.column_like(title);
      if (column == Table::none || is_unused_[column]) return column;
      if (!is_renamed) return Table::none;
    }
  }

  void bind(FieldColumn& field, bool is_renamed) {
    if (field.axis >= 0 || field.column != Table::none) return;
    field.column = column_for(field, is_renamed);
    if (field.column == Table::none) return;
    is_unused_[field.column] = false;
    if (!field.is_number) return;
    table_.expect_numbers(field.column);
    const Heading& heading = table_.headings[field.column];
    if (heading.unit.empty() || heading_key(heading.text) == heading_key(field.name)) return;
    const std::optional<double> scale = millimetres_in_word(heading.unit);
    field.scale = scale.value_or(1);
    if (!scale) table_.remarks.note({"did not convert the unit of ", table_.label(field.column)});
  }

  bool is_mark(const TableRow& row) {
    bool needs_value = !is_placed_by_shape_ && position_.dimension() != 0, has_value = false;
    for (const FieldColumn& field : fields_)
      needs_value |= field.is_number && !field.is_optional && field.column != Table::none;
    filled_and_unused_.resize(is_unused_.size());
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
      if (row[column].raw.empty() || !is_field_column_[column]) continue;
      has_value = true;
      if (is_unused_[column]) filled_and_unused_[column] = true;
    }
    return needs_value && !has_value;
  }

  /// It has the last member's fields, and is not that member's first shape over again.
  bool continues_member(const TableRow& row) const {
    bool is_same_shape = true;
    for (std::size_t column = 0; column < is_unused_.size(); ++column) {
      if (row[column].raw == row_[column].raw) continue;
      if (is_field_column_[column] || table_.headings[column].text == "agent") return false;
      is_same_shape = false;
    }
    return !is_same_shape && !row_.cells.empty();
  }

  void check_shape(const TableRow& row) const {
    if (!table_.settings.coordinates.empty()) return;
    const std::size_t column = table_.column_titled("shape");
    const std::string_view shape = row[column].trimmed();
    if ((shape != "point" && shape != "arrow" && shape != "sphere") ||
        (!row_.cells.empty() && shape != row_[column].trimmed()))
      table_.refuse_cell(row, column,
                         "does not say where an agent is; list its position in "
                         "fields(), or set `coordinates`");
  }

  Table& table_;
  std::vector<FieldColumn> fields_;
  bool has_shapes_, is_placed_by_shape_ = false;
  std::vector<bool> is_unused_, is_field_column_;
  std::vector<bool> filled_and_unused_;  ///< among shapes, other kinds' columns are empty
  std::string kind_;
  std::size_t kind_column_;
  CoordinateColumns position_;

  TableRow row_;
  std::size_t next_field_ = 0, bound_cells_ = 0, filled_cells_ = 0, unreadable_column_ = 0;
  int optional_depth_ = 0;
  LineTally other_kinds_, marks_, raised_, blanks_, unreadable_;
};

template <class Kind>
std::vector<Kind> members_in_table(std::string bytes, std::string file_name,
                                   const CsvSettings& settings, const Kind& model) {
  std::string name;
  Kind specimen = model;
  FieldLister<Kind> lister{specimen};
  if constexpr (ListsFields<Kind>) visit_leaves(name, specimen, lister);
  std::vector<std::string> keys;
  for (const FieldColumn& field : lister.fields) keys.push_back(heading_key(field.name));
  Table table(std::move(bytes), std::move(file_name), settings, [&](const Heading& heading) {
    for (const std::string& key : {heading.key, heading_key(heading.text)})
      if (std::find(keys.begin(), keys.end(), key) != keys.end()) return true;
    return is_coordinate_heading(heading, settings);
  });
  int dimension = 0;
  if constexpr (Agent<Kind>) dimension = Kind::dimension;
  MemberRows rows(table, std::move(lister.fields), name_of_kind<Kind>(), dimension);

  std::vector<Kind> members;
  table.for_each_row([&](const TableRow& row) {
    if (!rows.begin(row)) return;
    [[maybe_unused]] Kind& member = members.emplace_back(model);
    if constexpr (Agent<Kind>) rows.read_position(member.position);
    if constexpr (ListsFields<Kind>) visit_leaves(name, member, rows);
  });
  rows.finish();
  return members;
}

}  // namespace tropism::detail
