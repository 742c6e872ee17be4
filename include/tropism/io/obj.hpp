#pragma once

#include <tropism/io/detail/cad/solids.hpp>
#include <tropism/io/detail/cad/trapezoids.hpp>
#include <tropism/io/detail/files/output_file.hpp>
#include <tropism/io/detail/pictures/survey.hpp>
#include <tropism/io/detail/pictures/taper.hpp>
#include <unordered_map>

namespace tropism {

struct ObjSettings {
  /// Above 0, segments become tubes and dots become spheres, of this radius times their weight.
  double tube_radius = 0;
  int tube_sides = 8;
  int sphere_sides = 16;  ///< round the equator, and round a circle
  std::string title = {};
  double taper = 0;  ///< for tubes, as in PictureSettings
  double scale = 1;  ///< multiplies every coordinate, as OBJ has no unit

  void validate() const {
    require_non_negative("tube_radius", tube_radius);
    require_positive("scale", scale);
    require_between("taper", taper, 0, 1);
    require_between("tube_sides", tube_sides, 3, 256);
    require_between("sphere_sides", sphere_sides, 4, 256);
  }
};

namespace detail {

class ObjWriter {
 public:
  ObjWriter(OutputFile& file, const ObjSettings& settings)
      : file_(file),
        tube_radius_(settings.tube_radius),
        scale_(settings.scale),
        tubes_(settings.tube_sides),
        solids_(settings.sphere_sides) {}

  void start_object(std::string_view name) {
    file_.write({"o ", name, "\n"});
    welds_.clear();
  }

  void write(const Figure& figure) {
    set_colour(figure.style.colour.packed());
    const Vec3& first = figure.points.front();
    const Vec3& last = figure.points.back();
    const double radius = std::abs(figure.radius), end_radius = std::abs(figure.end_radius);
    const bool is_flat = figure.dimension == 2;
    const auto write_shape = [&](const SolidMesh& mesh) {
      is_flat && !figure.style.is_filled ? write_path(figure, mesh.vertices, true) : write(mesh);
    };
    switch (figure.form) {
      case Form::point: return write_line(figure, first, first);
      case Form::segment: return write_line(figure, first, last);
      case Form::polyline: return write_path(figure, figure.points, false);
      case Form::arrow:
        if (last == Vec3::Zero()) return write_line(figure, first, first);
        return write_shape(solids_.dart(first, last, figure.dimension));
      case Form::sphere:
        return write_shape(is_flat ? solids_.disc(first, radius) : solids_.sphere(first, radius));
      case Form::box: return write_shape(solids_.box(first, last, figure.dimension));
      case Form::tube:
        if (radius + end_radius == 0) return write_line(figure, first, last);
        return write_shape(
            (is_flat ? solids_ : tubes_).hull(first, radius, last, end_radius, figure.dimension));
      case Form::polygon:
      case Form::facet:
      case Form::region: return write_surface(figure);
      case Form::image:
        return for_each_run(*figure.image, [this](const Figure& run) { write(run); });
    }
  }

 private:
  void set_colour(std::uint32_t rgba) {
    if (rgba == colour_ && !colour_text_.empty()) return;
    colour_ = rgba;
    const auto part = [rgba](int shift) {
      return std::round((rgba >> shift & 255) / 0.0255) / 1e4;
    };
    colour_text_ = join({" ", part(24), " ", part(16), " ", part(8), "\n"});
  }

  /// Returns its number.
  std::uint64_t write_vertex(const Vec3& point) {
    const Vec3 at = point * scale_;
    if (!at.allFinite()) fail({"a scale of ", scale_, " makes a coordinate infinite"});
    file_.write({"v ", at[0] + 0.0, " ", at[1] + 0.0, " ", at[2] + 0.0, colour_text_});
    return ++vertex_count_;
  }

  /// A dot, if the ends are the same.
  void write_line(const Figure& figure, const Vec3& from, const Vec3& to) {
    const double radius = tube_radius_ * static_cast<double>(figure.style.weight);
    if (radius > 0)
      return write(from == to ? tubes_.sphere(from, radius) : tubes_.tube(from, to, radius));
    const std::uint64_t start = write_vertex(from);
    if (from == to) return file_.write({"p ", start, "\n"});
    const std::uint64_t end = write_vertex(to);
    file_.write({"l ", start, " ", end, "\n"});
  }

  void write_path(const Figure& figure, std::span<const Vec3> points, bool is_closed) {
    const std::size_t count = points.size();
    if (count < 3) return write_line(figure, points.front(), points.back());
    if (tube_radius_ * static_cast<double>(figure.style.weight) > 0) {
      for (std::size_t i = is_closed ? 0 : 1; i < count; ++i)
        write_line(figure, points[(i + count - 1) % count], points[i]);
      return;
    }
    const std::uint64_t first = vertex_count_ + 1;
    for (const Vec3& point : points) write_vertex(point);
    file_.write("l");
    for (std::size_t i = 0; i < count + (is_closed ? 1 : 0); ++i)
      file_.write({" ", first + i % count});
    file_.write("\n");
  }

  void write_surface(const Figure& figure) {
    if (!figure.style.is_filled || figure.points.size() < 3)
      return for_each_loop(figure,
                           [&](std::span<const Vec3> loop) { write_path(figure, loop, true); });
    if (figure.dimension == 3) return write_welded(figure.points);
    if (figure.form == Form::polygon) return write(solids_.polygon(figure.points));
    const Trapezoids faces(figure, [this](std::span<const Vec3> face) { write_welded(face); });
  }

  /// It shares the object's vertices at the same place, which keep their first colour.
  void write_welded(std::span<const Vec3> face) {
    corners_.clear();
    for (const Vec3& at : face) {
      const auto bits = [&at](int axis) { return std::bit_cast<std::uint64_t>(at[axis] + 0.0); };
      std::uint64_t& number = welds_[{bits(0), bits(1), bits(2)}];
      if (number == 0) number = write_vertex(at);
      corners_.push_back(number);
    }
    file_.write("f");
    for (const std::uint64_t corner : corners_) file_.write({" ", corner});
    file_.write("\n");
  }

  void write(const SolidMesh& mesh) {
    const std::uint64_t first = vertex_count_ + 1;
    for (const Vec3& vertex : mesh.vertices) write_vertex(vertex);
    for (std::size_t face = 0; face < mesh.face_count(); ++face) {
      file_.write("f");
      for (const std::size_t corner : mesh.face(face)) file_.write({" ", first + corner});
      file_.write("\n");
    }
  }

  using Weld = std::array<std::uint64_t, 3>;
  struct WeldHash {
    std::size_t operator()(const Weld& weld) const {
      return static_cast<std::size_t>(mix(mix(weld[0], weld[1]), weld[2]));
    }
  };

  OutputFile& file_;
  double tube_radius_, scale_;
  SolidMesh tubes_, solids_;
  std::uint64_t vertex_count_ = 0;
  std::uint32_t colour_ = 0;
  std::string colour_text_;
  std::unordered_map<Weld, std::uint64_t, WeldHash> welds_;
  std::vector<std::uint64_t> corners_;
};

}  // namespace detail

/// Wavefront OBJ with z up, an object for each kind, and a colour on each vertex. Spheres, boxes
/// and tubes are closed meshes that face outwards, and 3D polygons and facets are welded.
inline void write_obj(const FilePath& path, const Scene& scene, const ObjSettings& settings = {}) {
  settings.validate();
  const detail::Survey survey(scene, " #\\");  // a backslash would join the next line to this one
  const detail::TaperedScene tapered(scene, settings.tube_radius > 0 ? settings.taper : 0);
  detail::OutputFile file(path);
  file.write("# Written by tropism; z is up.\n");
  if (!settings.title.empty())
    file.write({"# ", detail::plain_name(settings.title, "\\", 1000), "\n"});
  detail::ObjWriter writer(file, settings);
  for (const detail::Survey::Layer& layer : survey.layers) {
    writer.start_object(layer.name);
    tapered.for_each([&](const Figure& figure, const FigureOrigin& origin) {
      if (origin.kind == layer.kind && !detail::is_clear(figure)) writer.write(figure);
    });
  }
  file.commit();
}

}  // namespace tropism
