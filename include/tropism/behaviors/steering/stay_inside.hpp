#pragma once
// Keeping within a Region or a closed Mesh: a force that turns away, and a limit on the move.

#include <tropism/behaviors/steering/detail/rebound.hpp>
#include <tropism/behaviors/steering/motion.hpp>
#include <tropism/geometry/mesh.hpp>
#include <tropism/geometry/region.hpp>

namespace tropism {

namespace detail {

/// Not on an open wall, which may lie outside.
inline Vec2 nearest_on_boundary(const Region& region, const Vec2& point) {
  if (region.walls().empty()) return region.nearest(point).point;
  Vec2 best = region.loops()[0][0];
  for (const auto& loop : region.loops())
    for (std::size_t i = 0; i < loop.size(); ++i) {
      const Vec2 own = nearest_between<2>(loop[i], loop[(i + 1) % loop.size()], point);
      if (squared_length(own - point) < squared_length(best - point)) best = own;
    }
  return best;
}

inline Vec3 nearest_on_boundary(const Mesh& mesh, const Vec3& point) {
  return mesh.nearest(point).point;
}

}  // namespace detail

/// Turns along and away from the edge, wall or triangle that lies ahead, from `lookahead` before
/// it would have to start turning to keep `margin` from it. It also pushes out of the margin.
template <class M, class Place>
typename M::Vec avoid_boundary(const M& motion, const Place& place, double lookahead,
                               double margin = 0) {
  using Point = Vec<M::dimension>;
  const Point at = motion.position.template cast<double>();
  const Point velocity = motion.velocity.template cast<double>();
  const Point forward = unit(velocity);
  const double speed = length(velocity);
  const auto room_for = [&](double closing) {
    return margin + closing * (lookahead + closing * motion.mass / motion.max_force);
  };
  const double reach = std::fmin(room_for(speed), length(place.bounds().high - place.bounds().low));
  // The normal of what lies that way, on this side, if it is time to turn.
  const auto wall_towards = [&](const Point& way) -> std::optional<Point> {
    const auto hit = place.first_hit(Segment{at, at + way * reach});
    if (!hit) return {};
    const double slope = dot(way, hit->normal);
    if (hit->distance * std::abs(slope) > room_for(speed * std::abs(slope))) return {};
    return hit->normal * (slope > 0 ? -1.0 : 1.0);
  };

  Point force = Point::Zero();
  if (const auto normal = speed > 0 ? wall_towards(forward) : std::nullopt) {
    const Point along = sideways(*normal, forward);
    const auto other = wall_towards(along);
    const bool is_cornered = other && dot(*other, *normal) < 0.5;
    const Point wish = is_cornered ? Point(*normal + *other) : Point(along + *normal * 0.5);
    force = with_length(wish, motion.max_speed) - velocity;
  }
  if (const auto nearest = margin > 0 ? place.nearest(at, margin) : std::nullopt)
    force += with_length(at - nearest->point, motion.max_speed * (1 - nearest->distance / margin));
  return force.template cast<typename M::Scalar>();
}

/// Redoes the move of `body`, which has a `position` and a `velocity` and has just come from
/// `start`, so that it slides along the boundary and any walls, which take its speed into them. One
/// that starts outside makes its move from the nearest point inside. `tell(segment)` is given each
/// straight leg.
template <class Body, class Place, class Tell = detail::IgnoreLegs>
void stay_inside(Body& body, const detail::BodyVec<Body>& start, const Place& place,
                 const Tell& tell = {}) {
  static_assert(detail::BodyVec<Body>::RowsAtCompileTime == Place::dimension,
                "A flat body stays inside a Region, and a 3D one inside a Mesh.");
  using Scalar = ScalarOf<detail::BodyVec<Body>>;
  using Point = Vec<Place::dimension>;
  detail::require_place_with_inside("stay_inside()", place);
  const detail::Rebound<Scalar, Place> rebound(place, 0, 0);
  Point from = start.template cast<double>();
  if (!place.contains(from)) {
    const Point edge = detail::nearest_on_boundary(place, from);
    const std::optional<Point> inside = rebound.step_off(edge, edge - from, true);
    if (!inside)
      detail::fail({"the place is too thin near ", detail::point_text(edge), " to stay inside"});
    from = *inside;
    body.position = from.template cast<Scalar>() + (body.position - start);
  }
  rebound.move(body, from, tell);
}

/// Turns away ahead of the boundary of a Region or a closed Mesh, and never gets out.
template <class Place>
struct StayInside {
  Place place = {};
  double lookahead = 5;
  double margin = 0;  ///< which it steers to keep
  double weight = 3;
  bool shown = true;  ///< by Scenery

  auto steer(const auto& self, const auto& around) const {
    return avoid_boundary(self.motion(around.settings()), place, lookahead, margin);
  }

  void constrain(const auto& self, auto&, auto& next, const auto& tell) const {
    stay_inside(next, self.position, place, tell);
  }

  void show_scenery(auto& canvas, const auto&) const {
    if (shown) detail::draw_place(canvas, place);
  }

  void validate() const {
    detail::require_place_with_inside("StayInside", place);
    require_non_negative("lookahead", lookahead);
    require_non_negative("margin", margin);
  }
  void fields(auto& field) {
    field("place", place);
    field("lookahead", lookahead);
    field("margin", margin);
    field("weight", weight);
    field("shown", shown);
  }
};

}  // namespace tropism
