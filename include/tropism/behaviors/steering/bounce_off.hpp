#pragma once

#include <tropism/behaviors/steering/detail/rebound.hpp>
#include <tropism/geometry/mesh.hpp>
#include <tropism/geometry/region.hpp>

namespace tropism {

/// Redoes the move of `body`, which has a `position` and a `velocity` and has just come from
/// `start`, so that it bounces off either side of a Region's edges and walls or a Mesh's triangles.
/// It keeps `restitution` of its speed into each. `tell(segment)` is given each straight leg.
template <class Body, class Place, class Tell = detail::IgnoreLegs>
void bounce_off(Body& body, const detail::BodyVec<Body>& start, const Place& place,
                double restitution = 1, double radius = 0, const Tell& tell = {}) {
  static_assert(detail::BodyVec<Body>::RowsAtCompileTime == Place::dimension,
                "A flat body bounces off a Region, and a 3D one off a Mesh.");
  require_between("restitution", restitution, 0, 1);
  require_non_negative("radius", radius);
  detail::Rebound<ScalarOf<detail::BodyVec<Body>>, Place>(place, restitution, radius)
      .move(body, start.template cast<double>(), tell);
}

/// Gives no force, and bounces the vehicle off a Region or a Mesh.
template <class Place>
struct BounceOff {
  Place place = {};
  double restitution = 1;  ///< 0 slides along a wall
  double radius = 0;
  double weight = 1;  ///< 0 switches it off
  bool shown = true;  ///< by Scenery

  template <class Self>
  typename Self::Vec steer(const Self&, const auto&) const {
    return Self::Vec::Zero();
  }

  void constrain(const auto& self, auto&, auto& next, const auto& tell) const {
    bounce_off(next, self.position, place, restitution, radius, tell);
  }

  void show_scenery(auto& canvas, const auto&) const {
    if (shown) detail::draw_place(canvas, place);
  }

  void validate() const {
    place.validate();
    require_between("restitution", restitution, 0, 1);
  }
  void fields(auto& field) {
    field("place", place);
    field("restitution", restitution);
    field("radius", radius);
    field("weight", weight);
    field("shown", shown);
  }
};

}  // namespace tropism
