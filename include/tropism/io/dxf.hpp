#pragma once

#include <tropism/io/detail/cad/dxf_document.hpp>

namespace tropism {

struct DxfSettings {
  std::string title = {};  ///< becomes the drawing's project name
};

namespace detail {

/// Writes the figures of one layer.
class DxfEntities {
 public:
  DxfEntities(DxfDocument& document, std::string_view layer) : out_(document), layer_(layer) {}

  void write(const Figure& figure) {
    colour_ = figure.style.colour.packed();
    const Vec3& first = figure.points.front();
    const Vec3& last = figure.points.back();
    const bool is_flat = figure.dimension == 2;
    switch (figure.form) {
      case Form::point: return write_line(first, first);
      case Form::polyline:
        for (std::size_t i = 1; i < figure.points.size(); ++i)
          write_line(figure.points[i - 1], figure.points[i]);
        return;
      case Form::region:
      case Form::facet:
        return for_each_loop(figure,
                             [&](std::span<const Vec3> loop) { write_outline(loop, is_flat); });
      case Form::tube:
      case Form::segment: return write_line(first, last);
      case Form::arrow:
        if (!is_flat || last == Vec3::Zero()) return write_line(first - last / 2, first + last / 2);
        return write_outline(mesh_.dart(first, last, 2).vertices, true);
      case Form::sphere: return write_sphere(first, std::abs(figure.radius), is_flat);
      case Form::box: return write_box(first.cwiseMin(last), first.cwiseMax(last), is_flat);
      case Form::polygon:
        if (figure.points.size() < 3) return write_line(first, last);
        return write_outline(figure.points, is_flat);
      case Form::image:
        return for_each_run(*figure.image, [this](const Figure& run) {
          colour_ = run.style.colour.packed();
          start("SOLID", "AcDbTrace");
          for (int corner = 0; corner < 4; ++corner)
            out_.point(10 + corner, corner_of(run.points.data(), corner));
        });
    }
  }

 private:
  DxfDocument::Handle start(const char* type, const char* subclass) {
    const DxfDocument::Handle handle = out_.start_entity(type, DxfDocument::model_space, layer_);
    out_.colour(colour_);
    if ((colour_ & 255) != 255) out_.tag(440, 0x02000000 | (colour_ & 255));
    out_.tag(100, subclass);
    return handle;
  }

  /// A point, if the ends are the same.
  void write_line(const Vec3& from, const Vec3& to) {
    from == to ? start("POINT", "AcDbPoint") : start("LINE", "AcDbLine");
    out_.point(10, from);
    if (from != to) out_.point(11, to);
  }

  void write_sphere(const Vec3& centre, double radius, bool is_flat) {
    if (radius == 0) return write_line(centre, centre);
    if (!is_flat) return insert(DxfDocument::sphere_block, centre, Vec3::Constant(radius));
    start("CIRCLE", "AcDbCircle");
    out_.point(10, centre);
    out_.tag(40, radius);
  }

  /// A block cannot be scaled by 0, so a box with no thickness is an outline.
  void write_box(const Vec3& low, const Vec3& high, bool is_flat) {
    const Vec3 ends[] = {low, high};
    for (int axis = 2; axis >= 0; --axis) {
      if (low[axis] != high[axis]) continue;
      const int u = 1 << (axis + 1) % 3;
      const int v = 1 << (axis + 2) % 3;
      const Vec3 face[] = {low, corner_of(ends, u), high, corner_of(ends, v)};
      return write_outline(face, is_flat);
    }
    insert(DxfDocument::box_block, low, high - low);
  }

  void insert(const char* block, const Vec3& at, const Vec3& scale) {
    start("INSERT", "AcDbBlockReference");
    out_.tag(2, block);
    out_.point(10, at);
    for (int axis = 0; axis < 3; ++axis) out_.tag(41 + axis, scale[axis]);
  }

  void write_outline(std::span<const Vec3> points, bool is_flat) {
    if (is_flat) {
      start("LWPOLYLINE", "AcDbPolyline");
      out_.tag(90, points.size());
      out_.tag(70, 1);  // closed
      for (const Vec3& point : points) out_.point(10, point, 2);
      return;
    }
    const DxfDocument::Handle owner = start("POLYLINE", "AcDb3dPolyline");
    out_.tag(66, 1);
    out_.point(10, Vec3::Zero());
    out_.tag(70, 9);  // closed, and in 3D
    for (const Vec3& point : points) {
      out_.start_entity("VERTEX", owner, layer_);
      out_.tag(100, "AcDbVertex");
      out_.tag(100, "AcDb3dPolylineVertex");
      out_.point(10, point);
      out_.tag(70, 32);
    }
    out_.start_entity("SEQEND", owner, layer_);
  }

  DxfDocument& out_;
  std::string_view layer_;
  std::uint32_t colour_ = 0;
  SolidMesh mesh_{4};
};

}  // namespace detail

/// DXF R2007, with a layer for each kind and a true colour on each entity that was given one.
inline void write_dxf(const FilePath& path, const Scene& scene, const DxfSettings& settings = {}) {
  const detail::Survey survey(scene, "<>/\\\":;?*|=,`^");
  detail::OutputFile file(path);
  detail::DxfDocument document(file, survey, settings.title);
  for (const detail::Survey::Layer& layer : survey.layers) {
    detail::DxfEntities entities(document, layer.name);
    scene.for_each([&](const Figure& figure, const FigureOrigin& origin) {
      if (origin.kind == layer.kind && !detail::is_clear(figure)) entities.write(figure);
    });
  }
  document.finish();
  file.commit();
}

}  // namespace tropism
