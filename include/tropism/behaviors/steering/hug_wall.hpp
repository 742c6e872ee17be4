#pragma once
// Keeping beside a wall of any shape.

#include <tropism/behaviors/steering/path.hpp>
#include <tropism/behaviors/steering/targets.hpp>

namespace tropism {

namespace detail {

/// The nearest point of a wall, on its plan.
struct WallFoot {
  Vec3 point;
  Vec3 normal;  ///< towards the vehicle's side
  double gap;   ///< negative beyond the wall

  /// `side` is 1 for a vehicle to the left of the path, and -1 for one to the right.
  WallFoot(const Path& wall, const Path::Place& nearest, const Vec3& from, double side)
      : point(nearest.point), normal(unit(from - point)) {
    // Past an open end there is no wall to have crossed, and the vehicle goes round it.
    const bool at_an_end =
        !wall.is_closed() && (nearest.along == 0 || nearest.along == wall.length());
    if (!at_an_end && cross(nearest.tangent, normal)[2] * side < 0) normal = -normal;
    if (length(from - point) <= 1e-12 * (length(point) + wall.length()))
      normal = Vec3(-nearest.tangent[1], nearest.tangent[0], 0) * side;
    gap = dot(from - point, normal);
  }
};

}  // namespace detail

/// Seeks the point of the wall that is nearest to where the vehicle will be after `lookahead`,
/// moved `offset` out on the vehicle's side, and `lead` on the way that it is going. With no lead
/// it can stall in a square corner. It brakes if it could not otherwise stop short of the wall.
/// `wall` is a level path; in 3D it stands upright on that plan.
template <class M>
typename M::Vec hug_wall(const M& motion, const Path& wall, double offset, double lookahead,
                         double lead = 0) {
  wall.validate();
  const auto plan_after = [&](double time) {
    const Vec3 point = Coordinates(motion.ahead(time)).value;
    return Vec3(point[0], point[1], wall.points()[0].value[2]);
  };
  const Vec3 here = plan_after(0);
  const Path::Place beside = wall.nearest(here);
  const double side = cross(beside.tangent, here - beside.point)[2] < 0 ? -1 : 1;
  const double way = dot(beside.tangent, Coordinates(motion.velocity).value) < 0 ? -1 : 1;
  const detail::WallFoot now(wall, beside, here, side);
  const auto foot_after = [&](double time) {
    return detail::WallFoot(wall, wall.nearest(plan_after(time)), plan_after(time), side);
  };

  const auto speed = static_cast<double>(length(motion.velocity));
  const double left =
      foot_after(speed * motion.mass / (2 * motion.max_force) + motion.time_step).gap;
  if (left < offset / 4 && left < now.gap) return brake(motion);

  const detail::WallFoot next = foot_after(lookahead);
  const Vec3 onwards = Vec3(next.normal[1], -next.normal[0], 0) * (side * way);
  Vec3 target = next.point + next.normal * offset + onwards * lead;
  // A target round an outside corner would pull the vehicle through the corner.
  target += now.normal * std::fmax(0.0, offset / 2 - dot(target - now.point, now.normal));
  target[2] = Coordinates(motion.ahead(lookahead)).value[2];
  return seek(motion, Coordinates(target).as<typename M::Vec>());
}

struct HugWall {
  Path wall = {};
  double offset = 20, lookahead = 15, lead = 20, weight = 1;

  auto steer(const auto& self, const auto& around) const {
    return hug_wall(self.motion(around.settings()), wall, offset, lookahead, lead);
  }

  template <Vector V>
  void show_scenery(auto& canvas, const V&) const {
    wall.draw<V>(canvas, {detail::scenery_ink, 3});
  }

  void validate() const {
    wall.validate();
    for (const Coordinates& point : wall.points())
      if (point.value[2] != wall.points()[0].value[2])
        detail::fail({"a wall's path must be level: it is the plan of an upright wall"});
    require_non_negative("offset", offset);
    require_non_negative("lookahead", lookahead);
    require_non_negative("lead", lead);
  }
  void fields(auto& field) {
    field("wall", wall);
    field("offset", offset);
    field("lookahead", lookahead);
    field("lead", lead);
    field("weight", weight);
  }
};

}  // namespace tropism
