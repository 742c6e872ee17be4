#pragma once
// Reynolds's three flocking rules, as steering policies and as plain functions. `view` is the half
// angle of the cone about its velocity in which a boid sees mates; pi is all round.

#include <limits>
#include <tropism/behaviors/steering/vehicle.hpp>
#include <tropism/random/random.hpp>
#include <tropism/space/detail/verbs.hpp>

namespace tropism {

namespace detail {

/// Top speed along `direction`, less the velocity, and capped. No direction gives no force.
template <class M>
TROPISM_INLINE TROPISM_DEVICE typename M::Vec flocking_force(const M& motion,
                                                             const typename M::Vec& direction) {
  if (squared_length(direction) == 0) return M::Vec::Zero();
  return capped(steer_along(motion, direction), motion.max_force);
}

template <int Dim, class Scalar>
TROPISM_INLINE TROPISM_DEVICE Vec<Dim, Scalar> push_from_mate(const Vec<Dim, Scalar>& offset,
                                                              Scalar distance2, const auto& keys) {
  if (distance2 < (std::numeric_limits<Scalar>::min)()) [[unlikely]]
    return parting_direction<Dim, Scalar>(keys().first, keys().second);
  return offset * (-1 / distance2);
}

/// A rule's force from `sense(other, offset)`, summed over the whole flock.
template <class Flock>
auto flocking_force_among(const Flock& flock, std::size_t index, double radius, double view,
                          const auto& sense) {
  if (index >= std::size(flock)) fail({"a flock of ", std::size(flock), " has no boid ", index});
  require_non_negative("radius", radius);
  require_between("view", view, 0, pi);
  using M = std::remove_cvref_t<decltype(flock[index])>;
  const M& self = flock[index];
  const Cone<M::dimension, typename M::Scalar> cone(self.velocity, view);
  const auto reach = static_cast<typename M::Scalar>(radius);
  typename M::Vec sum = M::Vec::Zero();
  for (std::size_t other = 0; other < std::size(flock); ++other) {
    const typename M::Vec offset = flock[other].position - self.position;
    if (squared_length(offset) <= reach * reach && other != index && cone.contains(offset))
      sum += sense(other, offset);
  }
  return flocking_force(self, sum);
}

void list_flock_rule(auto& rule, auto& field) {
  field("radius", rule.radius);
  field("weight", rule.weight);
  field("view", rule.view);
}

}  // namespace detail

/// The force on `flock[index]`, where `flock` is an array of Motion. These look at every member.
auto separate(const auto& flock, std::size_t index, double radius, double view = pi) {
  return detail::flocking_force_among(flock, index, radius, view, [&](std::size_t other, auto to) {
    return detail::push_from_mate(to, squared_length(to), [&] { return std::pair(index, other); });
  });
}

auto align(const auto& flock, std::size_t index, double radius, double view = pi) {
  return detail::flocking_force_among(
      flock, index, radius, view,
      [&](std::size_t other, const auto&) { return flock[other].velocity; });
}

auto cohere(const auto& flock, std::size_t index, double radius, double view = pi) {
  return detail::flocking_force_among(flock, index, radius, view,
                                      [](std::size_t, const auto& offset) { return offset; });
}

/// Away from close mates, and harder from closer ones.
struct Separate {
  static constexpr bool branch_free = true;
  double radius = 25, weight = 1.5, view = pi;

  TROPISM_INLINE TROPISM_DEVICE static auto sense(const auto&, const auto& offset,
                                                  const auto& distance2) {
    return offset * (-1 / detail::unless_coincident(distance2));
  }
  template <class Self, class Vec, class Scalar>
  TROPISM_INLINE TROPISM_DEVICE Vec sense(const Self& self, const Self& other, const Vec& offset,
                                          Scalar distance2) const {
    return detail::push_from_mate(offset, distance2,
                                  [&] { return std::pair(self.key(), other.key()); });
  }

  TROPISM_DEVICE auto steer(const auto& self, const auto& around, const auto& tally) const {
    return detail::flocking_force(self.motion(around.settings()), tally.sum);
  }
  void validate() const { require_positive("the separation radius", radius); }
  void fields(auto& field) { detail::list_flock_rule(*this, field); }
};

/// Along the mates' mean velocity.
struct Align {
  static constexpr bool branch_free = true;
  double radius = 50, weight = 1, view = pi;

  TROPISM_DEVICE static const auto& sense(const auto& other, const auto&, const auto&) {
    return other.velocity;
  }
  TROPISM_DEVICE const auto& sense(const auto&, const auto& other, const auto&, auto) const {
    return other.velocity;
  }
  TROPISM_DEVICE auto steer(const auto& self, const auto& around, const auto& tally) const {
    return detail::flocking_force(self.motion(around.settings()), tally.sum);
  }
  void validate() const { require_positive("the alignment radius", radius); }
  void fields(auto& field) { detail::list_flock_rule(*this, field); }
};

/// Towards the mates' centre.
struct Cohere {
  static constexpr bool branch_free = true;
  double radius = 50, weight = 1, view = pi;

  TROPISM_DEVICE static const auto& sense(const auto&, const auto& offset, const auto&) {
    return offset;
  }
  TROPISM_DEVICE const auto& sense(const auto&, const auto&, const auto& offset, auto) const {
    return offset;
  }
  TROPISM_DEVICE auto steer(const auto& self, const auto& around, const auto& tally) const {
    return detail::flocking_force(self.motion(around.settings()), tally.sum);
  }
  void validate() const { require_positive("the cohesion radius", radius); }
  void fields(auto& field) { detail::list_flock_rule(*this, field); }
};

template <>
inline constexpr bool detail::ignores_count<Separate> = true;
template <>
inline constexpr bool detail::ignores_count<Align> = true;
template <>
inline constexpr bool detail::ignores_count<Cohere> = true;

using Boid = Vehicle<Separate, Align, Cohere>;
using Boid3 = Vehicle3<Separate, Align, Cohere>;

}  // namespace tropism
