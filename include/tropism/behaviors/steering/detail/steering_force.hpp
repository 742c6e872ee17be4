#pragma once
// A vehicle's one search, and the one sum or loop over its mates that fills its sensors.

#include <array>
#include <tropism/behaviors/steering/detail/constraints.hpp>
#include <tropism/behaviors/steering/detail/sensor.hpp>
#include <tropism/space/neighbours.hpp>

namespace tropism::detail {

template <class Found>
inline constexpr bool is_list = false;
template <class Source>
inline constexpr bool is_list<Neighbours<Source>> = true;

/// All of a tree's terms as one, with or without cones.
template <class Tree>
struct TermOf {
  TROPISM_INLINE TROPISM_DEVICE auto operator()(const auto& other, const auto& offset,
                                                const auto& distance2, const auto& radius2) const {
    return Tree::template term<0>(other, offset, distance2,
                                  [&](std::size_t i) { return distance2 <= radius2[i]; });
  }
  TROPISM_INLINE TROPISM_DEVICE auto operator()(const auto& other, const auto& offset,
                                                const auto& distance2, const auto& radius2,
                                                const auto& edge, const auto& velocity) const {
    const auto ahead = dot(offset, velocity / length(velocity));
    const auto ahead2 = ahead * abs(ahead);
    return Tree::template term<0>(other, offset, distance2, [&](std::size_t i) {
      return distance2 <= radius2[i] && ahead2 >= edge[i] * distance2;
    });
  }
};

/// Fills the sensors by one sum(), and returns whether that served.
template <class Tree, class Self>
TROPISM_INLINE bool sum_mates(Tree& sensor, const Self& self, const auto& mates, bool has_cones) {
  using Limits = std::numeric_limits<typename Self::Scalar>;
  std::array<typename Self::Scalar, Tree::terms> radius2, edge;
  sensor.template for_each_term<0>([&](std::size_t i, const auto& own) {
    radius2[i] = own.radius2;
    edge[i] = own.edge;
  });
  const auto take = [&](const auto& total) { return sensor.take(total); };
  if (!has_cones) return SumDoor::sums_ahead(mates, take, TermOf<Tree>{}, radius2);
  const auto speed2 = squared_length(self.velocity);  // unit() treats the extremes apart
  return speed2 >= (Limits::min)() && speed2 <= (Limits::max)() &&
         SumDoor::sums_ahead(mates, take, TermOf<Tree>{}, radius2, edge, self.velocity);
}

/// The sensors' force, from one search and a loop over what it finds.
template <class Policy, class Self>
TROPISM_DEVICE typename Self::Vec force_from_list(const Policy& policy, const Self& self,
                                                  const auto& around, const auto& memory) {
  Sensor<Policy, Self> sensor;
  Outlook<typename Self::Scalar> outlook{0, squared_length(self.velocity) > 0};
  sensor.aim(policy, outlook);
  const auto mates = around.within(outlook.radius);
  if constexpr (Sensor<Policy, Self>::senses) {
    if (outlook.last_view < pi) {
      const typename Self::Vec forward = unit(self.velocity);
      for (const auto& mate : mates) {
        const auto ahead = dot(mate.offset, forward);
        sensor.template see<true>(policy, self, mate, ahead * std::abs(ahead));
      }
    } else {
      for (const auto& mate : mates)
        sensor.template see<false>(policy, self, mate, typename Self::Scalar{0});
    }
  }
  return sensor.steer(policy, self, around, memory, mates);
}

/// The same from one sum(), if that can be had.
template <class Policy, class Self>
TROPISM_INLINE typename Self::Vec force_from_sum(const Policy& policy, const Self& self,
                                                 const auto& around, const auto& memory) {
  Sensor<Policy, Self> sensor;
  Outlook<typename Self::Scalar> outlook{0, squared_length(self.velocity) > 0};
  sensor.aim(policy, outlook);
  if (SumDoor::may_sum(around) &&
      sum_mates(sensor, self, around.within(outlook.radius), outlook.last_view < pi)) [[likely]]
    return sensor.steer(policy, self, around, memory, nullptr);
  return force_from_list(policy, self, around, memory);
}

/// The force of a policy or combiner, with its weight.
template <class Policy, class Self>
TROPISM_INLINE TROPISM_DEVICE typename Self::Vec weighted_force(const Policy& policy,
                                                                const Self& self,
                                                                const auto& around,
                                                                const auto& memory) {
  using Tree = Sensor<Policy, Self>;
  const auto weight = static_cast<typename Self::Scalar>(weight_of(policy));
  if constexpr (!Tree::searches) {
    return Tree().steer(policy, self, around, memory, nullptr) * weight;
  } else if constexpr (!Tree::needs_list && !compiling_for_gpu &&
                       is_list<decltype(around.within(0))>) {
    return force_from_sum(policy, self, around, memory) * weight;
  } else {
    return force_from_list(policy, self, around, memory) * weight;
  }
}

/// The same; or if policies constrain the velocity that this gives, the force that gives theirs.
template <class Steering, class Self, class Around>
TROPISM_INLINE TROPISM_DEVICE typename Self::Vec steering_force(const Steering& steering,
                                                                const Self& self,
                                                                const Around& around,
                                                                const auto& memory) {
  if constexpr (ConstraintTree<Steering, Self, Around>::on_velocity) {
    auto next = self.motion(around.settings());
    if (next.time_step == 0) return Self::Vec::Zero();
    typename Self::Vec force = weighted_force(steering, self, around, memory);
    if (!is_walker<Self>(around.settings())) return force;
    next.drive(without_overshoot<Self>(force, weight_of(steering), around));
    for_each_weighted(steering, memory, [&]<class Policy>(const Policy& policy, const auto&...) {
      if constexpr (ConstraintTree<Policy, Self, Around>::on_velocity)
        policy.constrain_velocity(self, around, next);
    });
    return (next.velocity - self.velocity) *
           static_cast<typename Self::Scalar>(next.mass / next.time_step);
  } else {
    return weighted_force(steering, self, around, memory);
  }
}

}  // namespace tropism::detail
