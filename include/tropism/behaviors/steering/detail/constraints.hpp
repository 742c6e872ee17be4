#pragma once
// The move of a vehicle whose policies constrain it. Other vehicles compile none of this.

#include <tropism/behaviors/steering/detail/hooks.hpp>
#include <tropism/behaviors/steering/detail/legs.hpp>
#include <tropism/behaviors/steering/detail/stopped.hpp>
#include <tropism/behaviors/steering/motion.hpp>
#include <vector>

namespace tropism::detail {

TROPISM_WARNING(ConstrainLacksConst,
                "constrain is never called, as it is not const: keep what changes in a Memory.");

/// Which hooks a policy has, or any part of a combiner. `Memory` is its memory, if it has one.
template <class Policy, class Self, class Step, class... Memory>
struct ConstraintHooks {
  using Next = Motion<Self::dimension, typename Self::Scalar>;
  using Leg = Segment<Self::dimension, typename Self::Scalar>;

  template <class Held, class... Extra>
  static constexpr bool takes = requires(Held& policy, const Self& self, Step& step, Next& next,
                                         Memory&... memory, const Extra&... extra) {
    policy.constrain(self, step, next, memory..., extra...);
  };

  static constexpr bool tells_legs = takes<const Policy, IgnoreLegs>;
  static constexpr bool on_move = tells_legs || takes<const Policy>;
  static constexpr bool on_force = requires(const Policy& policy, const Self& self, Step& step,
                                            typename Self::Vec& force, Memory&... memory) {
    policy.constrain_force(self, step, force, memory...);
  };
  /// This hook is given an Around, for which any context can stand here.
  static constexpr bool on_velocity =
      requires(const Policy& policy, const Self& self, const Step& around, Next& next) {
    policy.constrain_velocity(self, around, next);
  };
  static constexpr bool hears_legs = requires(const Policy& policy, const Self& self, Step& step,
                                              const Leg& leg, Memory&... memory) {
    policy.after_leg(self, step, memory..., leg);
  };

  static constexpr bool exist() {
    if constexpr (!on_move)
      warn_if<takes<Policy> || takes<Policy, IgnoreLegs>, ConstrainLacksConst, Policy>();
    return on_move || on_force || on_velocity;
  }
};

template <class Policy, class Self, class Step>
struct ConstraintTree
    : std::conditional_t<is_memory<MemoryOf<Policy, typename Self::Vec>>,
                         ConstraintHooks<Policy, Self, Step, MemoryOf<Policy, typename Self::Vec>>,
                         ConstraintHooks<Policy, Self, Step>> {};

template <class Policy, class Self, class Step, class Indices = typename Policy::Indices>
struct ConstraintBranches;

template <class Policy, class Self, class Step, std::size_t... Index>
struct ConstraintBranches<Policy, Self, Step, std::index_sequence<Index...>> {
  template <std::size_t At>
  using Part =
      ConstraintTree<std::remove_cvref_t<decltype(std::declval<Policy&>().template get<At>())>,
                     Self, Step>;
  static constexpr bool tells_legs = (Part<Index>::tells_legs || ...);
  static constexpr bool on_velocity = (Part<Index>::on_velocity || ...);
  static constexpr bool hears_legs = (Part<Index>::hears_legs || ...);
  static constexpr bool exist() { return (Part<Index>::exist() || ...); }
};

template <Combines Policy, class Self, class Step>
struct ConstraintTree<Policy, Self, Step> : ConstraintBranches<Policy, Self, Step> {};

/// for_each_policy(), less those that a weight of 0 switches off.
template <class Policy, class Memory, class Visit>
TROPISM_DEVICE void for_each_weighted(const Policy& policy, Memory& memory, const Visit& visit) {
  if (weight_of(policy) == 0) return;
  if constexpr (Combines<Policy>) {
    [&]<std::size_t... Index>(std::index_sequence<Index...>) {
      (for_each_weighted(policy.template get<Index>(), memory_part<Index>(memory), visit), ...);
    }
    (typename Policy::Indices{});
  } else {
    for_each_policy(policy, memory, visit);
  }
}

/// Whether a policy that constrains the velocity is switched on. The vehicle then has no inertia.
template <class Self, class Settings>
TROPISM_INLINE TROPISM_DEVICE bool is_walker([[maybe_unused]] const Settings& settings) {
  using Steering = std::remove_cvref_t<decltype(settings.steering)>;
  bool found = false;
  if constexpr (ConstraintTree<Steering, Self, Settings>::on_velocity) {
    const NoMemory none;
    for_each_weighted(settings.steering, none, [&]<class Policy>(const Policy&) {
      found |= ConstraintTree<Policy, Self, Settings>::on_velocity;
    });
  }
  return found;
}

/// A weighted sum of forces, or for a walker their mean. With no inertia, a weight of 1 meets
/// a wish in one step, so a greater total would overshoot it, and from 2 on would never settle.
template <class Self>
TROPISM_INLINE TROPISM_DEVICE typename Self::Vec without_overshoot(const typename Self::Vec& force,
                                                                   double total_weight,
                                                                   const auto& around) {
  if (is_walker<Self>(around.settings()) && total_weight > 1)
    return force / static_cast<typename Self::Scalar>(total_weight);
  return force;
}

/// One step of one vehicle.
template <class Steering, class Self, class Step>
struct Constraints {
  using Vec = typename Self::Vec;
  using Next = Motion<Self::dimension, typename Self::Scalar>;
  using Leg = Segment<Self::dimension, typename Self::Scalar>;
  template <class Policy>
  using Hooks = ConstraintTree<Policy, Self, Step>;

  static constexpr bool exist = Hooks<Steering>::exist();
  static constexpr bool keeps_legs = Hooks<Steering>::tells_legs && Hooks<Steering>::hears_legs;
  static constexpr int most_rounds = 4;

  const Steering& steering;
  const Self& self;
  Step& step;
  MemoryOf<Steering, Vec>& memory;
  /// As told by the last constraint that changed the move.
  std::conditional_t<keeps_legs, std::vector<Leg>, NoMemory> legs = {};

  /// Asks each constraint in turn, and the world's walls last, until all the others have accepted
  /// the move that one of them made. If they cannot agree, the vehicle stays where it is.
  template <bool StopsAtWalls>
  TROPISM_DEVICE void drive(Next& next, Vec force) {
    const double max_force = next.max_force;
    for_each_weighted(steering, memory, [&]<class Policy>(const Policy& policy, auto&... own) {
      if constexpr (Hooks<Policy>::on_force) policy.constrain_force(self, step, force, own...);
      if constexpr (Hooks<Policy>::on_velocity) next.max_force = infinity;  // interact capped it
    });
    next.drive(force);
    next.max_force = max_force;

    int asked = 0, author = 0;  // the turn in which the move was last changed
    int count = 0;              // of the constraints, known after the first round
    const auto is_agreed = [&] { return count > 0 && asked >= author + count; };
    const auto ask = [&](const auto& constrain) {
      if (is_agreed()) return;
      const Vec wanted = next.position;
      [[maybe_unused]] const std::size_t earlier = leg_count();
      constrain();
      const bool has_changed = next.position != wanted;
      if (has_changed) author = asked;
      if constexpr (keeps_legs) {
        const auto own = legs.begin() + static_cast<std::ptrdiff_t>(earlier);
        has_changed ? legs.erase(legs.begin(), own) : legs.erase(own, legs.end());
      }
      ++asked;
    };
    for (int round = 0; round < most_rounds; ++round) {
      for_each_weighted(steering, memory, [&]<class Policy>(const Policy& policy, auto&... own) {
        if constexpr (Hooks<Policy>::on_move) ask([&] { this->constrain(policy, next, own...); });
      });
      ask([&] {
        if constexpr (StopsAtWalls) stop_at_walls(next.position, next.velocity, step.space());
      });
      if (round == 0) count = asked;
      if (is_agreed()) return;
    }
    next.position = self.position;
    if constexpr (keeps_legs) legs.clear();
  }

  TROPISM_DEVICE void after_move(const Vec& start) const {
    for_each_policy(steering, memory, [&](const auto& policy, auto&... own) {
      if (!this->tell_legs(policy, own...)) call_after_move(policy, self, step, start, own...);
    });
  }

  /// Returns whether the policy heard of any.
  template <class Policy>
  TROPISM_DEVICE bool tell_legs([[maybe_unused]] const Policy& policy,
                                [[maybe_unused]] auto&... own) const {
    if constexpr (keeps_legs && Hooks<Policy>::hears_legs) {
      for (const Leg& leg : legs) policy.after_leg(self, step, own..., leg);
      return !legs.empty();
    } else {
      return false;
    }
  }

  TROPISM_DEVICE std::size_t leg_count() const {
    if constexpr (keeps_legs) {
      return legs.size();
    } else {
      return 0;
    }
  }

  template <class Policy>
  TROPISM_DEVICE void constrain(const Policy& policy, Next& next, auto&... own) {
    if constexpr (!Hooks<Policy>::tells_legs) {
      policy.constrain(self, step, next, own...);
    } else if constexpr (keeps_legs) {
      const auto tell = [this](const Leg& leg) { legs.push_back(leg); };
      policy.constrain(self, step, next, own..., tell);
    } else {
      const IgnoreLegs tell;
      policy.constrain(self, step, next, own..., tell);
    }
  }
};

}  // namespace tropism::detail
