#pragma once

#include <optional>
#include <tropism/behaviors/detail/rounding.hpp>
#include <tropism/geometry/shapes.hpp>

namespace tropism::detail {

/// Where a colony's nodes may go. Each point that it gives can be held exactly in a Scalar.
template <class Place, class Scalar>
struct GrowingGround {
  using Point = Vec<Place::dimension>;

  const Place& place;
  bool on_surface;

  /// Where a root at `point` would stand. It may move by `reach` to get on to a surface.
  std::optional<Point> foothold(const Point& point, double reach) const {
    if (!on_surface)
      return place.contains(rounded(point)) ? std::optional(rounded(point)) : std::nullopt;
    const auto hit = place.nearest(point, reach);
    return hit ? std::optional(rounded(hit->point)) : std::nullopt;
  }

  /// The end of a step from a node, unless the way is barred. A step that would meet the boundary
  /// glances off it. Only a root can be on the boundary.
  std::optional<Point> step(const Point& from, Point stride, bool is_root) const {
    if (on_surface) return step_on_surface(from, stride);
    for (int attempt = 0; attempt < 2; ++attempt) {
      const Point to = rounded(from + stride);
      const auto hit =
          place.first_hit(Segment{is_root ? Point(from + stride * 0x1p-20) : from, to});
      if (!hit) return !is_root || place.contains(to) ? std::optional(to) : std::nullopt;
      stride =
          with_length(stride - hit->normal * (1.25 * dot(stride, hit->normal)), length(stride));
    }
    return {};
  }

 private:
  static Point rounded(const Point& point) { return rounded_to<Scalar, Place::dimension>(point); }

  /// A short probe finds the way along the surface, even from a crease. A step that would cut a
  /// corner, or span a hole, is halved.
  std::optional<Point> step_on_surface(const Point& from, const Point& stride) const {
    const double size = length(stride);
    const Point along = place.nearest(Point(from + stride / 8)).point - from;
    if (length(along) < size / 1024) return {};
    for (const double share : {1.0, 0.5, 0.25}) {
      const Point to = rounded(place.nearest(Point(from + with_length(along, share * size))).point);
      const auto hugs = [&](double part) {
        return place.nearest(Point(from + (to - from) * part), size / 16).has_value();
      };
      if (hugs(0.5) && hugs(0.25) && hugs(0.75)) return to;
    }
    return {};
  }
};

}  // namespace tropism::detail
