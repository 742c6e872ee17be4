#pragma once

#include <tropism/adapters/detail/drawings/affine.hpp>
#include <tropism/adapters/detail/drawings/dxf_tags.hpp>
#include <tropism/adapters/detail/drawings/splines.hpp>

namespace tropism::detail::drawings {

inline Vec3 extrusion_of(const DxfRecord& entity) {
  const Vec3 normal(entity.number(210), entity.number(220), entity.number(230, 1));
  return squared_length(normal) > 0 ? unit(normal) : Vec3(0, 0, 1);
}

/// The coordinates of a flat entity, by DXF's "arbitrary axis algorithm". Mirrored ones face down.
inline Affine plane_of(const DxfRecord& entity) {
  const Vec3 normal = extrusion_of(entity);
  const bool is_level = std::abs(normal[0]) < 1.0 / 64 && std::abs(normal[1]) < 1.0 / 64;
  const Vec3 x = unit(cross(is_level ? Vec3(0, 1, 0) : Vec3(0, 0, 1), normal));
  return {x, cross(normal, x), normal};
}

/// From `from` to `to` the positive way. Ends that coincide make a whole `turn`.
inline double sweep_between(double from, double to, double turn) {
  const double sweep = std::fmod(to - from, turn);
  const double positive = sweep < 0 ? sweep + turn : sweep;
  return positive < 1e-6 * turn && std::abs(to - from) > turn / 2 ? turn : positive;
}

/// Draws DXF's curves as seen from above. Each goes on from where the pen is, if it is down.
class DxfCurves {
 public:
  struct Vertex {
    Vec3 point;
    double bulge = 0;  ///< the tangent of a quarter of the turn to the next vertex
  };

  struct Spline {
    int degree = 3;
    bool is_closed = false;
    std::vector<Vec3> controls = {}, fits = {}, first_tangent = {}, last_tangent = {};
    std::vector<double> knots = {}, weights = {};
  };

  explicit DxfCurves(Pen& drawing_pen) : pen(drawing_pen) {}

  Pen& pen;
  double lowest = infinity, highest = -infinity;  ///< heights met

  Vec2 placed(const Affine& frame, const Vec3& point) {
    const Vec3 result = frame.point(point);
    lowest = (std::min)(lowest, result[2]);
    highest = (std::max)(highest, result[2]);
    return Affine::from_above(result);
  }

  Ellipse placed(const Affine& frame, const Vec3& centre, const Vec3& u, const Vec3& v) {
    placed(frame, centre + u);
    placed(frame, centre + v);
    return {placed(frame, centre), Affine::from_above(frame.direction(u)),
            Affine::from_above(frame.direction(v))};
  }

  void arc(const Ellipse& ellipse, double from, double sweep) {
    pen.line_to(ellipse.at(from));
    pen.arc_to(ellipse, from, sweep, ellipse.at(from + sweep));
  }

  void arc_in_degrees(const Ellipse& ellipse, double from, double sweep) {
    pen.line_to(ellipse.at(at_degrees(from)));
    pen.arc_to(ellipse, radians(from), radians(sweep), ellipse.at(at_degrees(from + sweep)));
  }

  void polyline(const Affine& frame, const std::vector<Vertex>& vertices, bool is_closed) {
    if (vertices.empty()) return;
    pen.move_to(placed(frame, vertices[0].point));
    for (std::size_t i = 0; i < vertices.size() - (is_closed ? 0 : 1); ++i) {
      const auto& [from, bulge] = vertices[i];
      const Vec3& to = vertices[(i + 1) % vertices.size()].point;
      if (std::abs(bulge) < 1e-9) {
        pen.line_to(placed(frame, to));
        continue;
      }
      const Vec3 half = (to - from) / 2;
      const Vec3 u = Vec3(half[1], -half[0], 0) * ((1 / bulge - bulge) / 2) - half;
      pen.arc_to(placed(frame, from - u, u, Vec3(-u[1], u[0], 0)), 0, 4 * arctangent(bulge, 1),
                 placed(frame, to));
    }
    pen.lift(is_closed);
  }

  /// Control points are exact, so fit points serve only where there are none.
  void spline(const Affine& frame, const Spline& given) {
    if (!given.controls.empty()) {
      Points controls;
      for (const Vec3& point : given.controls) controls.push_back(placed(frame, point));
      return Nurbs(given.degree, std::move(controls), given.knots, given.weights).draw(pen);
    }
    if (given.fits.empty()) fail({"a spline has no points"});
    const auto direction = [](const std::vector<Vec3>& tangent) {
      return tangent.empty() ? Vec3(0, 0, 0) : unit(tangent[0]);
    };
    pen.line_to(placed(frame, given.fits[0]));
    fit_spline(given.fits, given.is_closed, direction(given.first_tangent),
               direction(given.last_tangent), [&](const Vec3& b, const Vec3& c, const Vec3& end) {
                 pen.cubic_to(placed(frame, b), placed(frame, c), placed(frame, end));
               });
  }

  /// A weight has the code 41 in an entity, and 42 in a hatch.
  static Spline spline_of(std::span<const DxfTag> tags, const DxfCursor& cursor, int weight_code) {
    Spline result;
    std::vector<Vec3>* const lists[] = {&result.controls, &result.fits, &result.first_tangent,
                                        &result.last_tangent};
    for (const DxfTag& tag : tags) {
      if (tag.code == 40) result.knots.push_back(cursor.number(tag));
      if (tag.code == weight_code) result.weights.push_back(cursor.number(tag));
      if (tag.code < 10 || tag.code > 33 || tag.code % 10 > 3) continue;
      std::vector<Vec3>& list = *lists[tag.code % 10];
      if (tag.code < 20) list.emplace_back(0, 0, 0);
      if (!list.empty()) list.back()[tag.code / 10 - 1] = cursor.number(tag);
    }
    return result;
  }

  static std::vector<Vertex> vertices_of(std::span<const DxfTag> tags, const DxfCursor& cursor) {
    std::vector<Vertex> vertices;
    std::size_t y_count = 0;
    for (const DxfTag& tag : tags) {
      if (tag.code == 10) vertices.push_back({Vec3(cursor.number(tag), 0, 0)});
      if (vertices.empty()) continue;
      if (tag.code == 20) vertices.back().point[1] = cursor.number(tag);
      if (tag.code == 42) vertices.back().bulge = cursor.number(tag);
      y_count += tag.code == 20;
    }
    if (y_count != vertices.size()) fail({"a polyline's vertex lacks its x or its y"});
    return vertices;
  }
};

}  // namespace tropism::detail::drawings
