#pragma once
// Avoiding circles and spheres. Both ways keep `clearance` from the surface, push with a force of
// max_speed, and give none when the way is clear. Both brake if turning is not going to be enough.

#include <tropism/behaviors/steering/detail/dodging.hpp>
#include <tropism/core/agent.hpp>
#include <tropism/geometry/colour.hpp>
#include <tropism/geometry/require.hpp>

namespace tropism {

/// A fixed circle or sphere. Any kind with a `radius` and a bounds() can stand in for it.
template <int Dim = 2, class Scalar = double>
struct Obstacle : IAgent<Obstacle<Dim, Scalar>, Dim, Scalar> {
  Vec<Dim, Scalar> position = Vec<Dim, Scalar>::Zero();
  Scalar radius = 1;

  Obstacle() = default;
  Obstacle(const Vec<Dim, Scalar>& centre, double size)
      : position(centre), radius(static_cast<Scalar>(size)) {
    require_non_negative("an obstacle's radius", size);
  }

  Box<Dim, Scalar> bounds() const { return bounding_box(Sphere{position, radius}); }
  void interact(const auto&) const {}
  void update(auto& step) { step.settle(); }
  void show(auto& canvas) const {
    canvas.draw(Sphere{position, radius}, Colour::hex(Dim == 2 ? 0x46525e : 0xb9b2a4));
  }
  void fields(auto& field) {
    field("position", position);
    field("radius", radius);
  }
};

/// Feels along the next `lookahead` of the vehicle's way. Of the `spheres` that the feeler touches,
/// the nearest pushes from its centre towards the feeler: its end, unless that is already past the
/// centre. Head-on, it pushes to the side as well.
template <class M>
typename M::Vec avoid_by_feeler(const M& motion, const auto& spheres, double lookahead,
                                double clearance = 0) {
  detail::FeelerDodger<M> dodger(motion, lookahead, clearance);
  for (const auto& sphere : spheres) dodger.see(sphere.centre - motion.position, sphere.radius);
  return dodger.force();
}

/// Steers from the nearest of the `spheres` that reach into the cone of half angle `view` about the
/// velocity, no farther than `range`. A vehicle at rest sees all round.
template <class M>
typename M::Vec avoid_in_view(const M& motion, const auto& spheres, double range, double view,
                              double clearance = 0) {
  detail::ViewDodger<M> dodger(motion, range, view, clearance);
  for (const auto& sphere : spheres) dodger.see(sphere.centre - motion.position, sphere.radius);
  return dodger.force();
}

namespace detail {

template <class Kind>
auto dodge_kind(auto dodger, const auto& around) {
  static_assert(
      requires(const Kind& obstacle) {
        obstacle.radius;
        obstacle.bounds();
      },
      "An obstacle must be an agent with a `radius` and a bounds(), such as tp::Obstacle.");
  for (const auto& found : around.overlapping(kind<Kind>, dodger.area()))
    dodger.see(found.offset, static_cast<typename Kind::Scalar>(found.other.radius));
  return dodger.force();
}

}  // namespace detail

template <class Kind = Obstacle<>>
struct AvoidByFeeler {
  double lookahead = 40;  ///< a time: the feeler is this times the velocity
  double clearance = 12, weight = 1;

  auto steer(const auto& self, const auto& around) const {
    const auto motion = self.motion(around.settings());
    return detail::dodge_kind<Kind>(detail::FeelerDodger(motion, lookahead, clearance), around);
  }

  void validate() const {
    require_non_negative("lookahead", lookahead);
    require_non_negative("clearance", clearance);
  }
  void fields(auto& field) {
    field("lookahead", lookahead);
    field("clearance", clearance);
    field("weight", weight);
  }
};

template <class Kind = Obstacle<>>
struct AvoidInView {
  double range = 50, view = radians(30), clearance = 12, weight = 1;

  auto steer(const auto& self, const auto& around) const {
    const auto motion = self.motion(around.settings());
    return detail::dodge_kind<Kind>(detail::ViewDodger(motion, range, view, clearance), around);
  }

  void validate() const {
    require_non_negative("range", range);
    require_non_negative("clearance", clearance);
  }
  void fields(auto& field) {
    field("range", range);
    field("view", view);
    field("clearance", clearance);
    field("weight", weight);
  }
};

}  // namespace tropism
