#pragma once
// Keeping off the walls of a tank.

#include <optional>
#include <tropism/behaviors/steering/coordinates.hpp>
#include <tropism/behaviors/steering/motion.hpp>

namespace tropism {

/// The sum of `strength` / distance^2, inwards, from each wall of `tank` within `range`. A distance
/// below `closest`, or beyond the wall, counts as `closest`.
template <class M>
TROPISM_DEVICE typename M::Vec avoid_walls(const M& motion, const Space& tank, double strength,
                                           double closest = 1, double range = infinity) {
  require_positive("closest", closest);
  const auto push = [&](double gap) {
    const double distance = gap > closest ? gap : closest;
    return gap > range ? 0 : strength / (distance * distance);
  };
  typename M::Vec force = M::Vec::Zero();
  for (int axis = 0; axis < M::dimension; ++axis) {
    if (tank[axis].edge != Edge::walled) continue;
    const auto x = static_cast<double>(motion.position[axis]);
    force[axis] =
        static_cast<typename M::Scalar>(push(x - tank[axis].low) - push(tank[axis].high - x));
  }
  return force;
}

/// `force`, changed so that a step under it turns the vehicle and keeps its speed. A force that
/// would brake acts sideways instead, so that it turns the vehicle even head-on.
template <class M>
TROPISM_DEVICE typename M::Vec turning_only(const M& motion, const typename M::Vec& force) {
  using Scalar = typename M::Scalar;
  const auto speed = static_cast<double>(length(motion.velocity));
  if (speed == 0 || motion.time_step == 0 || squared_length(force) == 0) return force;
  const auto effect = static_cast<Scalar>(motion.time_step / motion.mass);
  typename M::Vec change = capped(force, motion.max_force) * effect;
  if (dot(change, motion.velocity) < 0) change = sideways(motion.velocity, change) * length(change);
  return (with_length(motion.velocity + change, speed) - motion.velocity) / effect;
}

struct AvoidWalls {
  double strength = 200, closest = 1;
  double range = infinity;  ///< set it under Priority, or the later policies never get a turn
  bool keep_speed = false;
  double weight = 1;
  std::optional<Space> tank = {};  ///< by default, the world's space

  TROPISM_DEVICE auto steer(const auto& self, const auto& around) const {
    const auto motion = self.motion(around.settings());
    const auto force = avoid_walls(motion, tank ? *tank : around.space(), strength, closest, range);
    return keep_speed ? turning_only(motion, force) : force;
  }

  /// The edges of a tank that is walled all round.
  template <Vector V>
  void show_scenery(auto& canvas, const V&) const {
    constexpr int dimension = V::RowsAtCompileTime;
    const Space& walls = tank ? *tank : canvas.space();
    for (int axis = 0; axis < dimension; ++axis)
      if (walls[axis].edge != Edge::walled) return;
    const auto corner = [&](int bits) {
      const auto end = [&](int axis) {
        return bits >> axis & 1 ? walls[axis].high : walls[axis].low;
      };
      return Coordinates(end(0), end(1), end(2)).as<V>();
    };
    for (int bits = 0; bits < 1 << dimension; ++bits)
      for (int axis = 0; axis < dimension; ++axis)
        if ((bits >> axis & 1) == 0)
          canvas.draw(Segment{corner(bits), corner(bits | 1 << axis)},
                      {detail::scenery_ink, dimension == 2 ? 1.5 : 0.6});
  }

  void validate() const {
    require_non_negative("strength", strength);
    require_positive("closest", closest);
    require_between("range", range, 0, infinity);
    if (tank) tank->validate();
  }
  void fields(auto& field) {
    field("strength", strength);
    field("closest", closest);
    field("range", range);
    field("keep_speed", keep_speed);
    field("weight", weight);
    field("tank", tank);
  }
};

}  // namespace tropism
