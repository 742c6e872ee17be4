#pragma once

#include <tropism/behaviors/boids.hpp>
#include <tropism/behaviors/steering/path.hpp>
#include <tropism/behaviors/steering/targets.hpp>
#include <tropism/behaviors/steering/wander.hpp>

namespace tropism {

/// No force if the vehicle will be within `radius` of the path after `lookahead`. Otherwise it
/// seeks the point `lead` past the nearest one. A negative lead follows the path backwards.
template <class M>
typename M::Vec follow_path(const M& motion, const Path& path, double radius, double lookahead,
                            double lead) {
  using Vec = typename M::Vec;
  const Coordinates ahead = motion.ahead(lookahead);
  const Path::Place nearest = path.nearest(ahead);
  if (squared_length(nearest.point - ahead.value) <= radius * radius) return Vec::Zero();
  return seek(motion, path.at(nearest.along + lead).as<Vec>());
}

struct FollowPath {
  Path path = {};
  double radius = 20, lookahead = 12;
  double lead = 40;  ///< over lookahead * max_speed, it turns back those that go the wrong way
  double weight = 1;

  auto steer(const auto& self, const auto& around) const {
    return follow_path(self.motion(around.settings()), path, radius, lookahead, lead);
  }

  /// The centre line, and in 2D the road.
  template <Vector V>
  void show_scenery(auto& canvas, const V&) const {
    if constexpr (V::RowsAtCompileTime == 2) {
      const auto kerb = [&](std::size_t i, double side) {
        const Vec3 along = path.nearest(path.points()[i]).tangent * side;
        return Coordinates(path.points()[i].value + Vec3(-along[1], along[0], 0)).as<V>();
      };
      for (const double side : {-radius, radius})
        for (std::size_t i = 1; i < path.points().size(); ++i)
          canvas.draw(Segment{kerb(i - 1, side), kerb(i, side)}, {Colour::hex(0x8b939b), 0.8});
    } else {
      path.draw<V>(canvas, Colour::hex(0x8b939b));
    }
  }

  void validate() const {
    path.validate();
    require_non_negative("the path's radius", radius);
    require_non_negative("lookahead", lookahead);
    require_finite("lead", lead);
  }
  void fields(auto& field) {
    field("path", path);
    field("radius", radius);
    field("lookahead", lookahead);
    field("lead", lead);
    field("weight", weight);
  }
};

/// Follows a path and keeps apart. Cruise makes up the speed that jostling takes away.
using Crowd = Weighted<FollowPath, Separate, Cruise>;

}  // namespace tropism
