#pragma once
// Walking to a goal round walls: many by one field, or one by a Path.

#include <tropism/behaviors/steering/path.hpp>
#include <tropism/behaviors/steering/targets.hpp>
#include <tropism/space/walking_field.hpp>

namespace tropism {

/// The way from `start` to the field's nearest goal. It is empty if `start` is at one, and it
/// throws, saying why, if there is no way.
template <Vector V = Vec2>
Path walking_path(const WalkingField& field, const V& start) {
  const std::vector<Vec2> points = field.waypoints(start);
  return points.size() < 2 ? Path() : Path({points.begin(), points.end()});
}

/// The same, by a field that it makes for this one way.
template <Vector V = Vec2>
Path walking_path(const Region& region, const V& start, const WalkingField::Goal& goal,
                  const WalkingSettings& settings = {}) {
  return walking_path(WalkingField(region, {goal}, settings), start);
}

/// Steers along the shortest way, and comes to rest at the goal. With no way, it stops. A cost of
/// more than 1 divides its speed.
template <class M>
typename M::Vec find_way(M motion, const WalkingField& field) {
  const WalkingField::Way way = field.way_from(motion.position);
  if (way.cost > 1) motion.max_speed /= way.cost;
  const Vec2 rest = way.direction * (way.distance == infinity ? 0 : way.distance / way.cost);
  return arrive(motion, motion.position + rest.cast<typename M::Scalar>(), 0);
}

struct FindWay {
  WalkingField field = {};
  double weight = 1;

  auto steer(const auto& self, const auto& around) const {
    return find_way(self.motion(around.settings()), field);
  }

  void show_scenery(auto& canvas, const auto&) const { field.draw(canvas); }
  void validate() const { field.validate(); }
  void fields(auto& list) {
    list("field", field);
    list("weight", weight);
  }
};

}  // namespace tropism
