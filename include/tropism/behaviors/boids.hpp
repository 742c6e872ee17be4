#pragma once
// Reynolds's three flocking rules, as steering policies. `view` is the half angle of the cone
// about its velocity in which a boid sees mates; pi is all round.

#include <limits>
#include <tropism/behaviors/steering/vehicle.hpp>
#include <tropism/random/random.hpp>

namespace tropism {

namespace detail {

/// Top speed along `direction`, less the velocity, and capped. No direction gives no force.
template <class Self>
typename Self::Vec steer_along(const typename Self::Vec& direction, const Self& self,
                               const auto& limits) {
  if (squared_length(direction) == 0) return direction;
  return capped(with_length(direction, limits.max_speed) - self.velocity, limits.max_force);
}

template <class Rule>
void validate_flock_rule(const Rule& rule) {
  require_positive("radius", rule.radius);
  require_between("view", rule.view, 0, pi);
}

template <class Rule>
void list_flock_rule(Rule& rule, auto& field) {
  field("radius", rule.radius);
  field("weight", rule.weight);
  field("view", rule.view);
}

}  // namespace detail

/// Away from close mates, and harder from closer ones.
struct Separate {
  double radius = 25, weight = 1.5, view = pi;

  template <class Self, class Vec, class Scalar>
  Vec sense(const Self& self, const Self& other, const Vec& offset, Scalar distance2) const {
    if (distance2 < std::numeric_limits<Scalar>::min())
      return parting_direction<Self::dimension, Scalar>(self.key(), other.key());
    return offset * (-1 / distance2);
  }

  auto steer(const auto& self, const auto& around, const auto& tally) const {
    return detail::steer_along(tally.sum, self, around.settings());
  }
  void validate() const { detail::validate_flock_rule(*this); }
  void fields(auto& field) { detail::list_flock_rule(*this, field); }
};

/// Along the mates' mean velocity.
struct Align {
  double radius = 50, weight = 1, view = pi;

  auto sense(const auto&, const auto& other, const auto&, auto) const { return other.velocity; }
  auto steer(const auto& self, const auto& around, const auto& tally) const {
    return detail::steer_along(tally.sum, self, around.settings());
  }
  void validate() const { detail::validate_flock_rule(*this); }
  void fields(auto& field) { detail::list_flock_rule(*this, field); }
};

/// Towards the mates' centre.
struct Cohere {
  double radius = 50, weight = 1, view = pi;

  auto sense(const auto&, const auto&, const auto& offset, auto) const { return offset; }
  auto steer(const auto& self, const auto& around, const auto& tally) const {
    return detail::steer_along(tally.sum, self, around.settings());
  }
  void validate() const { detail::validate_flock_rule(*this); }
  void fields(auto& field) { detail::list_flock_rule(*this, field); }
};

using Boid = Vehicle<Separate, Align, Cohere>;

}  // namespace tropism
