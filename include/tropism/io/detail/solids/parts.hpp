#pragma once
// The simple bodies whose union is the solid, and the signed distance to each.

#include <tropism/geometry/mesh.hpp>
#include <tropism/geometry/region.hpp>

namespace tropism::detail::solids {

using Index = std::uint32_t;
inline constexpr Index no_index = ~Index{0};

struct Part {
  /// A sheet is what lies within `radius` of a triangle, and a plate of a region. A body is the
  /// inside of a closed mesh.
  enum class Kind : std::uint8_t { tube, box, sheet, plate, body } kind;
  /// A tube's start and direction; the corners of a box or a sheet; a plate's origin and axes.
  Vec3 a = Vec3::Zero(), b = Vec3::Zero(), c = Vec3::Zero();
  double radius = 0;  ///< at a tube's thicker end, its start; of a box, half its least side
  double length = 0, taper = 0, lean = 0;  ///< a tube's, with the sine and tangent of its slope
  Index place = 0;                         ///< of a plate's region
};

struct Reading {
  double distance;  ///< negative inside
  Vec3 away;        ///< the direction in which that grows, at any length
  double radius;    ///< of the part, here
};

struct Parts {
  double min_radius, blend, tolerance;
  std::vector<Part> all = {};
  std::vector<Region> regions = {};
  Mesh body = {};

  /// Triangles cut into a round surface, so those are swollen by this share of the tolerance, and
  /// the rest of it, less a margin for what sampling misses, is the slack outside them. Inside,
  /// there is `inward` times as much.
  static constexpr double swell_share = 0.25, slack_share = 0.67, inward = 1.35;

  double error_at(double radius) const { return tolerance * (std::max)(min_radius, radius / 4); }
  double slack_at(double radius) const { return slack_share * error_at(radius); }
  double least_slack() const { return slack_at(min_radius); }
  double swollen(double radius) const { return radius + swell_share * error_at(radius); }
  double fillet_at(double radius) const { return (std::min)(blend, 4 * radius); }

  /// The side of a cell whose triangles are within the slack of a ball.
  double cell_for_ball(double radius) const { return 2 * std::sqrt(slack_at(radius) * radius); }

  /// No larger a cell is sure to show the part, in one piece.
  double largest_cell(const Part& part, double radius) const {
    const double most = 1.1 * radius;
    return part.kind == Part::Kind::tube ? (std::min)(most, 1.25 * cell_for_ball(radius)) : most;
  }

  void add_tube(Vec3 from, Vec3 to, double first, double last) {
    if (last > first) {
      std::swap(from, to);
      std::swap(first, last);
    }
    first = swollen((std::max)(first, min_radius));
    last = swollen((std::max)(last, min_radius));
    Part tube{.kind = Part::Kind::tube, .a = from, .radius = first};
    if (const double size = length(to - from); size * (1 - 1e-9) > first - last) {
      tube.b = unit(to - from);
      tube.length = size;
      tube.taper = (first - last) / size;
      tube.lean = tube.taper / std::sqrt(1 - tube.taper * tube.taper);
    }
    all.push_back(tube);
  }

  TROPISM_INLINE Reading read(const Part& part, const Vec3& point) const {
    if (part.kind != Part::Kind::tube) return read_flat(part, point);
    const Vec3 offset = point - part.a;
    double along = dot(offset, part.b);
    if (part.lean != 0) along -= part.lean * length(offset - part.b * along);
    along = (std::min)((std::max)(along, 0.0), part.length);
    const Vec3 away = offset - part.b * along;
    const double radius = part.radius - part.taper * along;
    return {length(away) - radius, away, radius};
  }

  Box3 bounds_of(const Part& part) const {
    const Box3 start{part.a, part.a};
    switch (part.kind) {
      case Part::Kind::tube:
        return start.including(part.a + part.b * part.length).grown(part.radius);
      case Part::Kind::box: return {part.a, part.b};
      case Part::Kind::sheet: return start.including(part.b).including(part.c).grown(part.radius);
      case Part::Kind::body: return body.bounds();
      case Part::Kind::plate: break;
    }
    Box3 box{Vec3::Constant(infinity), Vec3::Constant(-infinity)};
    for (const auto& loop : regions[part.place].loops())
      for (const Vec2& at : loop) box = box.including(part.a + part.b * at[0] + part.c * at[1]);
    return box.grown(part.radius);
  }

 private:
  TROPISM_NOINLINE Reading read_flat(const Part& part, const Vec3& point) const {
    if (part.kind == Part::Kind::box) return read_box(part, point);
    if (part.kind == Part::Kind::body) {
      const Hit<3> hit = body.nearest(point);
      const double side = body.contains(point) ? -1 : 1;
      const bool is_on = hit.distance < 1e-6 * min_radius;
      return {side * hit.distance, is_on ? hit.normal : Vec3((point - hit.point) * side),
              part.radius};
    }
    Vec3 foot;
    if (part.kind == Part::Kind::sheet) {
      foot = nearest_on(Facet<3>{part.a, part.b, part.c}, point, infinity).value_or(part.a);
    } else {
      const Region& region = regions[part.place];
      Vec2 at(dot(point - part.a, part.b), dot(point - part.a, part.c));
      if (!region.contains(at)) at = region.nearest(at).point;
      foot = part.a + part.b * at[0] + part.c * at[1];
    }
    return {length(point - foot) - part.radius, point - foot, part.radius};
  }

  static Reading read_box(const Part& box, const Vec3& point) {
    const Vec3 away = point - nearest_in(Box3{box.a, box.b}, point);
    if (const double size = length(away); size > 0) return {size, away, box.radius};
    Reading best{-infinity, away, box.radius};
    for (int axis = 0; axis < 3; ++axis) {
      const double below = box.a[axis] - point[axis], above = point[axis] - box.b[axis];
      if ((std::max)(below, above) <= best.distance) continue;
      best.distance = (std::max)(below, above);
      best.away = Vec3::Unit(axis) * (above > below ? 1.0 : -1.0);
    }
    return best;
  }
};

}  // namespace tropism::detail::solids
