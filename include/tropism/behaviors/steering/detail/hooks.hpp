#pragma once
// Which of the optional members of a steering policy a type has.

#include <cstddef>
#include <tropism/behaviors/detail/policy_list.hpp>
#include <tropism/detail/editions.hpp>
#include <tropism/geometry/detail/expression.hpp>
#include <tropism/space/terms.hpp>
#include <type_traits>
#include <utility>

namespace tropism::detail {

struct NoMemory {};

template <class Policy, class Vec>
struct PolicyMemory {
  using type = NoMemory;
};
template <class Policy, class Vec>
requires requires { typename Policy::template Memory<Vec>; }
struct PolicyMemory<Policy, Vec> {
  using type = typename Policy::template Memory<Vec>;
};

template <class Policy, class Vec>
using MemoryOf = typename PolicyMemory<Policy, Vec>::type;

template <class Memory>
inline constexpr bool is_memory = !std::is_same_v<std::remove_const_t<Memory>, NoMemory>;

/// A combiner's memory is as old as its oldest part.
template <class Indices, class... Types>
inline constexpr int edition_of<NumberedValues<Indices, Types...>> = [] {
  int oldest = latest_edition;
  ((oldest = is_memory<Types> && edition_of<Types> < oldest ? edition_of<Types> : oldest), ...);
  return oldest;
}();

/// A policy derived from a built-in that has since gained a memory may have hooks that take none.
template <class... Memory>
inline constexpr bool may_omit = (Gained<std::remove_const_t<Memory>> || ...);

/// One policy's part of a combiner's memory, which is empty if none of them has any.
template <std::size_t Index, class Memory>
TROPISM_INLINE TROPISM_DEVICE auto& memory_part(Memory& memory) {
  if constexpr (is_memory<Memory>) {
    return numbered<Index>(memory);
  } else {
    return memory;
  }
}

/// Whether the update that runs for a Kind is that of Base.
template <class Kind, class Base, class Context>
concept UpdatesAs = std::is_same_v<decltype(&Kind::template update<Context>),
                                   void (Base::*)(const typename Base::Vec&, Context&)>;

template <class Policy, class Self>
concept SensesAsSelf = requires(const Policy& policy, const Self& self) {
  policy.sense(self, self, self.position, typename Self::Scalar{});
};

/// A policy whose sense() is a term of Neighbours::sum().
template <class Policy, class Self>
concept SensesByTerm =
    requires(const Self& other, const Lanes<typename Self::Scalar, 1>& distance2,
             const LaneVec<Self::dimension, Lanes<typename Self::Scalar, 1>>& offset) {
  Policy::sense(other, offset, distance2);
};

template <class Policy, class Self>
concept Senses = SensesAsSelf<Policy, Self> || SensesByTerm<Policy, Self>;

/// A policy that wants the list of mates says so, perhaps for some kinds of vehicle only.
template <class Policy, class Self>
concept ReadsMates = Policy::template reads_mates<Self>;

template <class Policy>
TROPISM_DEVICE double weight_of([[maybe_unused]] const Policy& policy) {
  if constexpr (requires { policy.weight; }) {
    return policy.weight;
  } else {
    return 1;
  }
}

template <class Policy>
TROPISM_DEVICE double view_of([[maybe_unused]] const Policy& policy) {
  if constexpr (requires { policy.view; }) {
    return policy.view;
  } else {
    return pi;
  }
}

TROPISM_WARNING(AfterMoveLacksConst,
                "after_move is never called, as it is not const: keep what changes in a Memory.");
TROPISM_WARNING(ShowLacksConst, "A policy's show is never called, as it is not const.");

/// These two call whichever form of the hook the policy has, if any.
template <class Policy, class Self, class Step, class... Memory>
TROPISM_INLINE TROPISM_DEVICE void call_after_move([[maybe_unused]] const Policy& policy,
                                                   [[maybe_unused]] const Self& self,
                                                   [[maybe_unused]] Step& step,
                                                   [[maybe_unused]] const typename Self::Vec& start,
                                                   [[maybe_unused]] Memory&... memory) {
  if constexpr (requires { policy.after_move(self, step, memory..., start); }) {
    policy.after_move(self, step, memory..., start);
  } else if constexpr (requires { policy.after_move(self, step, memory...); }) {
    policy.after_move(self, step, memory...);
  } else if constexpr (may_omit<Memory...>) {
    if constexpr (requires { policy.after_move(self, step); }) policy.after_move(self, step);
  } else {
    constexpr bool lacks_const = requires(Policy & own) { own.after_move(self, step, memory...); };
    warn_if<lacks_const, AfterMoveLacksConst, Policy>();
  }
}

template <class Policy, class Self, class Canvas, class... Memory>
void call_show([[maybe_unused]] const Policy& policy, [[maybe_unused]] const Self& self,
               [[maybe_unused]] Canvas& canvas, [[maybe_unused]] Memory&... memory) {
  if constexpr (requires { policy.show(self, canvas, memory...); }) {
    policy.show(self, canvas, memory...);
  } else if constexpr (may_omit<Memory...>) {
    call_show(policy, self, canvas);
  } else {
    constexpr bool lacks_const = requires(Policy & own) { own.show(self, canvas, memory...); };
    warn_if<lacks_const, ShowLacksConst, Policy>();
  }
}

/// Calls `visit(policy)`, or `visit(policy, memory)` if it has one, for each that is no combiner.
template <class Policy, class Memory, class Visit>
TROPISM_DEVICE void for_each_policy(const Policy& policy, Memory& memory, const Visit& visit) {
  if constexpr (Combines<Policy>) {
    [&]<std::size_t... Index>(std::index_sequence<Index...>) {
      (for_each_policy(policy.template get<Index>(), memory_part<Index>(memory), visit), ...);
    }
    (typename Policy::Indices{});
  } else if constexpr (is_memory<Memory>) {
    visit(policy, memory);
  } else {
    visit(policy);
  }
}

}  // namespace tropism::detail
