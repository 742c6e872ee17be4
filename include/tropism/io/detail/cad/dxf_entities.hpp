#pragma once

#include <tropism/io/detail/cad/cutting_order.hpp>
#include <tropism/io/detail/cad/dxf_document.hpp>

namespace tropism::detail {

/// Writes the figures of one layer.
class DxfEntities {
 public:
  /// `scale` is the file's units for each of the model's.
  DxfEntities(DxfDocument& document, std::string_view layer, double scale)
      : out_(document), layer_(layer), scale_(scale) {}

  void write(const Figure& figure) {
    if (figure.form == Form::image)
      return for_each_run(*figure.image, [this](const Figure& run) {
        colour_ = run.style.colour.packed();
        start("SOLID", "AcDbTrace");
        for (int corner = 0; corner < 4; ++corner)
          out_.point(10 + corner, corner_of(run.points.data(), corner) * scale_);
      });
    if (scale_ == 1) return write_scaled(figure);
    points_.clear();
    for (const Vec3& point : figure.points) points_.emplace_back(point * scale_);
    Figure scaled = figure;
    scaled.points = points_;
    scaled.radius *= scale_;
    scaled.end_radius *= scale_;
    write_scaled(scaled);
  }

 private:
  void write_scaled(const Figure& figure) {
    colour_ = figure.style.colour.packed();
    const Vec3& first = figure.points.front();
    const Vec3& last = figure.points.back();
    const bool is_flat = figure.dimension == 2;
    switch (figure.form) {
      case Form::point: return write_line(first, first);
      case Form::polyline: return write_polyline(figure.points, is_flat);
      case Form::region: return write_region(figure);
      case Form::tube:
        return write_tube(first, std::abs(figure.radius), last, std::abs(figure.end_radius),
                          is_flat);
      case Form::facet:
        start("3DFACE", "AcDbFace");
        for (int corner = 0; corner < 4; ++corner)
          out_.point(10 + corner, corner < 2 ? figure.points[corner == 0 ? 0 : 1] : last);
        return;
      case Form::segment: return write_line(first, last);
      case Form::arrow:
        if (!is_flat || last == Vec3::Zero()) return write_line(first - last / 2, first + last / 2);
        return write_outline(mesh_.dart(first, last, 2).vertices, true);
      case Form::sphere: return write_sphere(first, std::abs(figure.radius), is_flat);
      case Form::box: return write_box(first.cwiseMin(last), first.cwiseMax(last), is_flat);
      case Form::polygon:
        if (figure.points.size() < 3) return write_line(first, last);
        return write_outline(figure.points, is_flat);
      case Form::image: return;
    }
  }

  DxfDocument::Handle start(const char* type, const char* subclass) {
    const DxfDocument::Handle handle = out_.start_entity(type, DxfDocument::model_space, layer_);
    out_.colour(colour_);
    if ((colour_ & 255) != 255) out_.tag(440, 0x02000000 | (colour_ & 255));
    if (subclass != nullptr) out_.tag(100, subclass);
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

  /// Flat, it is an outline whose ends are true arcs.
  void write_tube(const Vec3& a, double radius_a, const Vec3& b, double radius_b, bool is_flat) {
    if (radius_a + radius_b == 0) return write_line(a, b);
    if (is_swallowed(length(b - a), radius_a, radius_b))
      return write_sphere(radius_a > radius_b ? a : b, std::fmax(radius_a, radius_b), is_flat);
    if (!is_flat)
      return out_.write_mesh(mesh_.hull(a, radius_a, b, radius_b, 3), start("POLYLINE", nullptr),
                             layer_, colour_);
    start("LWPOLYLINE", "AcDbPolyline");
    out_.tag(90, radius_a > 0 && radius_b > 0 ? 4 : 3);
    out_.tag(70, 1);
    for (const RoundEnd& arc : tube_outline(a.head<2>(), radius_a, b.head<2>(), radius_b)) {
      out_.point(10, in_3d(arc.at(0)), 2);
      if (arc.radius == 0) continue;
      const SineCosine quarter = sine_cosine(arc.sweep / 4);
      out_.tag(42, quarter.sine / quarter.cosine);
      out_.point(10, in_3d(arc.at(1)), 2);
    }
  }

  void write_region(const Figure& region) {
    std::vector<std::span<const Vec3>> loops;
    std::vector<Enclosure> outlines;
    for_each_loop(region, [&](std::span<const Vec3> loop) {
      loops.push_back(loop);
      outlines.push_back(Enclosure::of(loop));
    });
    for (const std::size_t index : inside_first(outlines)) write_outline(loops[index], true);
  }

  /// One that comes back to its start is closed.
  void write_polyline(std::span<const Vec3> points, bool is_flat) {
    if (points.size() == 1) return write_line(points[0], points[0]);
    const bool is_closed = points.size() > 3 && points.front() == points.back();
    write_outline(points.first(points.size() - (is_closed ? 1 : 0)), is_flat, is_closed);
  }

  void write_outline(std::span<const Vec3> points, bool is_flat, bool is_closed = true) {
    if (is_flat) {
      start("LWPOLYLINE", "AcDbPolyline");
      out_.tag(90, points.size());
      out_.tag(70, is_closed ? 1 : 0);
      for (const Vec3& point : points) out_.point(10, point, 2);
      return;
    }
    const DxfDocument::Handle owner = start("POLYLINE", "AcDb3dPolyline");
    out_.tag(66, 1);
    out_.point(10, Vec3::Zero());
    out_.tag(70, is_closed ? 9 : 8);  // 8 is for 3D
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
  double scale_;
  std::uint32_t colour_ = 0;
  SolidMesh mesh_{12};
  std::vector<Vec3> points_;
};

}  // namespace tropism::detail
