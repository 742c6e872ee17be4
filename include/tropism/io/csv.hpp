#pragma once

#include <string>
#include <tropism/core/scene.hpp>
#include <tropism/detail/buffer.hpp>
#include <tropism/io/file_path.hpp>

#if TROPISM_BODIES
#include <tropism/io/detail/data/kind_names.hpp>
#include <tropism/io/detail/files/escape.hpp>
#include <tropism/io/detail/files/output_file.hpp>
#endif

namespace tropism {

/// The columns that write_csv() adds on request.
struct CsvColumns {
  /// `agent` is the key of the member that left a mark or shows a shape. `step` is when the mark
  /// was left, or the member was born.
  bool origin = false;
};

/// A header, and a row for each shape that a picture would have: its geometry, colour, shape and
/// kind, and then the member's listed fields. Dynamics with fields but no show() come last.
void write_csv(const FilePath& path, const Scene& scene);
void write_csv(const FilePath& path, const Scene& scene, const CsvColumns& columns);

#if TROPISM_BODIES

namespace detail {

inline std::string csv_cell(const FieldValue& value) {
  switch (value.type) {
    case FieldValue::Type::real: return std::string(Piece(value.real).view());
    case FieldValue::Type::single: return std::string(Piece(static_cast<float>(value.real)).view());
    case FieldValue::Type::integer:
      return std::string(Piece(static_cast<std::int64_t>(value.bits)).view());
    case FieldValue::Type::natural: return std::string(Piece(value.bits).view());
    case FieldValue::Type::text: break;
  }
  return csv_text(value.text);
}

/// Reads a scene twice: for the columns that it needs, and then for the rows.
class CsvTable {
 public:
  CsvTable(const Scene& scene, const CsvColumns& columns)
      : scene_(scene), has_origin_(columns.origin) {
    for_each_row([this](const Figure* figure, const FigureOrigin& origin) {
      if (figure != nullptr)
        for_each_coordinate(*figure, [this](Column column, double) { used_[column] = true; });
      ++row_;
      if (origin.values != nullptr)
        (*origin.values)([this](std::string_view name, const FieldValue&) { field_column(name); });
    });
    if (!used_[x0]) used_[x] = used_[y] = true;
  }

  void write(OutputFile& file) {
    for (std::size_t column = 0; column < column_count; ++column)
      if (used_[column]) file.write({names[column], ","});
    file.write(has_origin_ ? "agent,step,colour,shape,kind" : "colour,shape,kind");
    for (Field& field : fields_) file.write({",", csv_text(field.heading = heading_for(field))});
    file.write("\n");
    Buffer<std::string> cells;
    cells.assign(fields_.size(), {});
    for_each_row([&](const Figure* figure, const FigureOrigin& origin) {
      write_shape(file, figure, origin);
      file.write(csv_text(distinct_kind_name(kinds_, scene_, origin.kind)));
      write_fields(file, origin, cells);
    });
  }

 private:
  enum Column : std::size_t {
    x0,
    y0,
    z0,
    x1,
    y1,
    z1,
    x,
    y,
    z,
    radius,
    width,
    height,
    depth,
    dx,
    dy,
    dz,
    end_radius,
    column_count
  };
  static constexpr const char* names[] = {"x0",    "y0", "z0", "x1",     "y1",        "z1",
                                          "x",     "y",  "z",  "radius", "width",     "height",
                                          "depth", "dx", "dy", "dz",     "end_radius"};

  struct Field {
    std::string name, heading = {};
    std::uint64_t row = 0;  ///< the last that it had a value in
  };

  static bool has_sides(const Figure& figure) {
    return figure.form == Form::polygon || figure.form > Form::tube;
  }

  /// A shape with sides is a row for each, and an image a row for each cell that shows.
  void for_each_row(Callback<void(const Figure*, const FigureOrigin&)> visit) const {
    scene_.for_each([&](const Figure& figure, const FigureOrigin& origin) {
      if (figure.form == Form::image)
        return for_each_cell(*figure.image, [&](const Figure& cell) { visit(&cell, origin); });
      if (!has_sides(figure)) return visit(&figure, origin);
      for_each_loop(figure, [&](std::span<const Vec3> line) {
        const bool is_open = figure.form == Form::polyline && line.size() > 1;
        for (std::size_t i = 0; i < line.size() - (is_open ? 1 : 0); ++i) {
          const Vec3 ends[] = {line[i], line[(i + 1) % line.size()]};
          const Figure side{figure.form, figure.dimension, ends, 0, figure.style};
          visit(&side, origin);
        }
      });
    });
    scene_.for_each_shapeless([&](const FigureOrigin& origin) {
      bool has_values = false;
      if (origin.values != nullptr)
        (*origin.values)([&](std::string_view, const FieldValue&) { has_values = true; });
      if (has_values) visit(nullptr, origin);
    });
  }

  static void for_each_cell(const Image& image, FigureSink sink) {
    for (int row = 0; row < image.height; ++row)
      for (int column = 0; column < image.width; ++column)
        if (const Colour colour = image.colour_at(column, row); colour.alpha > 0)
          emit(image.cells(column, row), colour, sink);
  }

  static void for_each_coordinate(const Figure& figure, Callback<void(Column, double)> sink) {
    const auto put = [&](Column first, const Vec3& value) {
      for (int axis = 0; axis < figure.dimension; ++axis)
        sink(static_cast<Column>(first + static_cast<std::size_t>(axis)), value[axis]);
    };
    const bool is_line =
        figure.form == Form::segment || figure.form == Form::tube || has_sides(figure);
    put(is_line ? x0 : x, figure.points[0]);
    if (is_line) put(x1, figure.points[1]);
    if (figure.form == Form::arrow) put(dx, figure.points[1]);
    if (figure.form == Form::box) {
      const Vec3 &low = figure.points[0], &high = figure.points[1];
      put(width, {high[0] - low[0], high[1] - low[1], high[2] - low[2]});
    }
    if (figure.form == Form::sphere || figure.form == Form::tube) sink(radius, figure.radius);
    if (figure.form == Form::tube) sink(end_radius, figure.end_radius);
  }

  /// Its name, with "agent_" in front for as long as another column has that. Call it in order.
  std::string heading_for(const Field& field) const {
    const auto is_taken = [&](const std::string& heading) {
      for (std::size_t column = 0; column < (used_[end_radius] ? column_count : end_radius);
           ++column)
        if (heading == names[column]) return true;
      if (has_origin_ && (heading == "agent" || heading == "step")) return true;
      for (const Field& other : fields_)
        if ((&other < &field && heading == other.heading) ||
            (heading == other.name && heading != field.name))
          return true;
      return heading == "colour" || heading == "shape" || heading == "kind";
    };
    std::string heading = field.name;
    while (is_taken(heading)) heading.insert(0, "agent_");
    return heading;
  }

  /// A name that comes twice in a row has two columns. Fields mostly come in the same order, so the
  /// search starts after the last one found, unless some name has several.
  std::size_t field_column(std::string_view name) {
    bool is_repeated = false;
    if (has_repeats_) last_field_ = fields_.size() - 1;
    for (std::size_t tried = 0; tried < fields_.size(); ++tried) {
      last_field_ = (last_field_ + 1) % fields_.size();
      if (fields_[last_field_].name != name) continue;
      if (std::exchange(fields_[last_field_].row, row_) != row_) return last_field_;
      is_repeated = true;
    }
    has_repeats_ |= is_repeated;
    fields_.push({std::string(name), {}, row_});
    return last_field_ = fields_.size() - 1;
  }

  void write_shape(OutputFile& file, const Figure* figure, const FigureOrigin& origin) const {
    constexpr const char* forms[] = {"point", "arrow", "segment",  "sphere", "box",  "polygon",
                                     "image", "tube",  "polyline", "region", "facet"};
    double numbers[column_count] = {};
    bool given[column_count] = {};
    if (figure != nullptr)
      for_each_coordinate(*figure, [&](Column column, double number) {
        numbers[column] = number;
        given[column] = true;
      });
    for (std::size_t column = 0; column < column_count; ++column)
      if (used_[column]) file.write({given[column] ? Piece(numbers[column]) : Piece(""), ","});
    if (has_origin_) file.write({origin.key, ",", origin.step, ","});
    if (figure == nullptr) return file.write(",,");
    file.write({hex_colour(figure->style.colour.packed()), ",",
                forms[static_cast<int>(figure->form)], ","});
  }

  void write_fields(OutputFile& file, const FigureOrigin& origin, Buffer<std::string>& cells) {
    ++row_;
    for (std::string& cell : cells) cell.clear();
    if (origin.values != nullptr)
      (*origin.values)([&](std::string_view name, const FieldValue& value) {
        const std::size_t column = field_column(name);
        if (column >= cells.size()) fail({"the field ", name, " was not listed the first time"});
        cells[column] = csv_cell(value);
      });
    for (const std::string& cell : cells) file.write({",", cell});
    file.write("\n");
  }

  const Scene& scene_;
  bool has_origin_;
  bool used_[column_count] = {};
  std::vector<std::string> kinds_;
  Buffer<Field> fields_;
  std::size_t last_field_ = 0;
  std::uint64_t row_ = 0;
  bool has_repeats_ = false;
};

}  // namespace detail

TROPISM_BODY void write_csv(const FilePath& path, const Scene& scene, const CsvColumns& columns) {
  detail::OutputFile file(path);
  detail::CsvTable(scene, columns).write(file);
  file.commit();
}

TROPISM_BODY void write_csv(const FilePath& path, const Scene& scene) {
  write_csv(path, scene, {});
}

#endif

}  // namespace tropism
