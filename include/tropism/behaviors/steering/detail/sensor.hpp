#pragma once
// What a vehicle's policies make of its mates. Sensors form the same tree as the policies, and all
// of it is inlined, so that the sums stay in registers.

#include <limits>
#include <tropism/behaviors/steering/detail/constraints.hpp>
#include <tropism/behaviors/steering/tally.hpp>
#include <tropism/space/detail/parts.hpp>

namespace tropism::detail {

template <class Policy>
concept BranchFree = bool{Policy::branch_free};

/// Whether its steer() reads only the sum of its Tally. A type derived from such a one may not.
template <class Policy>
inline constexpr bool ignores_count = false;

/// What the sensors ask of the search. It tests views as Cone does, but shares the work.
template <class Scalar>
struct Outlook {
  double radius = 0;
  bool is_moving;
  double last_view = pi;  ///< below pi once any sensor has a cone
  Scalar last_edge = 0;

  TROPISM_DEVICE void reach(double wanted) { radius = wanted > radius ? wanted : radius; }

  /// The signed square of the cosine at the edge of a view.
  TROPISM_INLINE TROPISM_DEVICE Scalar edge_of(double view) {
    if (view >= pi || !is_moving) return -2;
    if (view != last_view) {
      const auto edge = static_cast<Scalar>(cosine(view));
      last_edge = edge * std::abs(edge) - 8 * std::numeric_limits<Scalar>::epsilon();
      last_view = view;
    }
    return last_edge;
  }
};

/// Calls steer() with `sensed`, and then the memory if the policy has one.
template <class Policy, class Self, class Memory>
TROPISM_INLINE TROPISM_DEVICE typename Self::Vec ask_policy(const Policy& policy, const Self& self,
                                                            const auto& around,
                                                            const Memory& memory,
                                                            const auto&... sensed) {
  if constexpr (is_memory<Memory> && (!may_omit<Memory> || requires {
                  policy.steer(self, around, sensed..., memory);
                })) {
    static_assert(
        requires { policy.steer(self, around, sensed..., memory); },
        "A steering policy with a Memory needs a const steer() that takes it last.");
    warn_if_expression<decltype(policy.steer(self, around, sensed..., memory)), Policy>();
    return policy.steer(self, around, sensed..., memory);
  } else {
    static_assert(
        requires { policy.steer(self, around, sensed...); },
        "A steering policy needs `Vec steer(const auto& self, const auto& around) const`, with a "
        "third argument if it senses or reads its mates. A sense() takes (self, other, offset, "
        "distance2), or is static and takes (other, auto offset, auto distance2).");
    warn_if_expression<decltype(policy.steer(self, around, sensed...)), Policy>();
    return policy.steer(self, around, sensed...);
  }
}

template <class Policy, class Self>
struct Sensor {
  static constexpr bool searches = ReadsMates<Policy, Self>, senses = false;
  /// How many sensors in it can be summed by terms, and whether that leaves no need for a list.
  static constexpr std::size_t terms = 0;
  static constexpr bool needs_list = searches;

  template <std::size_t First>
  TROPISM_INLINE TROPISM_DEVICE static void for_each_term(const auto&) {}
  template <std::size_t First>
  TROPISM_INLINE TROPISM_DEVICE static auto term(const auto&...) {
    return tropism::terms();
  }
  TROPISM_INLINE TROPISM_DEVICE static bool take(const auto&) { return true; }

  TROPISM_INLINE TROPISM_DEVICE static void aim(
      [[maybe_unused]] const Policy& policy,
      [[maybe_unused]] Outlook<typename Self::Scalar>& outlook) {
    if constexpr (searches) outlook.reach(policy.radius);
  }

  template <bool Narrow>
  TROPISM_INLINE TROPISM_DEVICE static void see(const Policy&, const Self&, const auto&, auto) {}

  TROPISM_INLINE TROPISM_DEVICE static typename Self::Vec steer(
      const Policy& policy, const Self& self, const auto& around, const auto& memory,
      [[maybe_unused]] const auto& mates) {
    if constexpr (searches) {
      const auto radius = static_cast<typename Self::Scalar>(policy.radius);
      const auto own = mates.where([radius](const auto&, const auto&, auto distance2) {
        return distance2 <= radius * radius;
      });
      if (view_of(policy) < pi)
        return ask_policy(policy, self, around, memory, own.ahead(self.velocity, view_of(policy)));
      return ask_policy(policy, self, around, memory, own);
    } else {
      return ask_policy(policy, self, around, memory);
    }
  }
};

template <class Policy, class Self>
requires Senses<Policy, Self>
struct Sensor<Policy, Self> {
  using Scalar = typename Self::Scalar;
  using Vec = typename Self::Vec;
  static constexpr bool searches = true, senses = true;
  static constexpr std::size_t terms = SensesByTerm<Policy, Self> ? 1 : 0;
  static constexpr bool needs_list = terms == 0;

  Scalar radius2 = 0, edge = 0;
  Vec sum = Vec::Zero();
  std::size_t count = 0;

  TROPISM_INLINE TROPISM_DEVICE void aim(const Policy& policy, Outlook<Scalar>& outlook) {
    radius2 = static_cast<Scalar>(policy.radius) * static_cast<Scalar>(policy.radius);
    edge = outlook.edge_of(view_of(policy));
    outlook.reach(policy.radius);
  }

  /// `ahead2` is the signed square of how far ahead the mate is.
  template <bool Narrow>
  TROPISM_INLINE TROPISM_DEVICE void see(const Policy& policy, const Self& self, const auto& mate,
                                         [[maybe_unused]] Scalar ahead2) {
    bool seen = mate.distance2 <= radius2;
    if constexpr (Narrow) seen &= ahead2 >= edge * mate.distance2;
    if constexpr (!SensesAsSelf<Policy, Self>) {
      using One = Lanes<Scalar, 1>;
      using Offset = LaneVec<Self::dimension, One>;
      const Offset value =
          only_if(typename One::Condition(seen),
                  Policy::sense(mate.other, Offset(mate.offset), One(mate.distance2)));
      for (int axis = 0; axis < Self::dimension; ++axis) sum[axis] += value[axis].raw;
    } else {
      warn_if_expression<decltype(policy.sense(self, mate.other, mate.offset, mate.distance2)),
                         Policy>();
      if constexpr (BranchFree<Policy>) {
        sum += only_if(seen, policy.sense(self, mate.other, mate.offset, mate.distance2));
      } else if (seen) {
        sum += policy.sense(self, mate.other, mate.offset, mate.distance2);
      }
    }
    count += std::size_t{seen};
  }

  template <std::size_t First>
  TROPISM_INLINE TROPISM_DEVICE void for_each_term(const auto& visit) const {
    visit(First, *this);
  }

  /// see() as a term of sum(). `is_seen(First)` is its condition.
  template <std::size_t First>
  TROPISM_INLINE TROPISM_DEVICE static auto term(const Self& other, const auto& offset,
                                                 const auto& distance2, const auto& is_seen) {
    const auto seen = is_seen(First);
    using Sensed = std::remove_cvref_t<decltype(Policy::sense(other, offset, distance2))>;
    const Gated<std::remove_const_t<decltype(seen)>, typename Kept<Sensed>::type> value{
        seen, Policy::sense(other, offset, distance2)};
    if constexpr (ignores_count<Policy>) {
      return tropism::terms(value);
    } else {
      return tropism::terms(value, seen);
    }
  }

  /// Returns false if the sum is not finite, and the policy has another sense() to fall back on.
  TROPISM_INLINE TROPISM_DEVICE bool take(const auto& total) {
    sum = item_of<0>(total);
    if constexpr (!ignores_count<Policy>) count = item_of<1>(total);
    return !SensesAsSelf<Policy, Self> || std::isfinite(sum.sum());
  }

  TROPISM_INLINE TROPISM_DEVICE Vec steer(const Policy& policy, const Self& self,
                                          const auto& around, const auto& memory,
                                          const auto&) const {
    return ask_policy(policy, self, around, memory, Tally<Vec>{sum, count});
  }
};

template <class Policy, class Self, class Indices = typename Policy::Indices>
struct Sensors;

template <class Policy, class Self, std::size_t... Index>
struct Sensors<Policy, Self, std::index_sequence<Index...>> {
  using Scalar = typename Self::Scalar;
  using Vec = typename Self::Vec;
  template <std::size_t At>
  using Part =
      Sensor<std::remove_cvref_t<decltype(std::declval<Policy&>().template get<At>())>, Self>;
  static constexpr bool searches = (Part<Index>::searches || ...);
  static constexpr bool senses = (Part<Index>::senses || ...);

  static constexpr std::size_t terms = (std::size_t{0} + ... + Part<Index>::terms);
  static constexpr bool needs_list = (Part<Index>::needs_list || ...);
  template <std::size_t At>
  static constexpr std::size_t terms_before = (std::size_t{0} + ... +
                                               (Index < At ? Part<Index>::terms : 0));

  NumberedValues<std::index_sequence<Index...>, Part<Index>...> parts;

  template <std::size_t First>
  TROPISM_INLINE TROPISM_DEVICE void for_each_term([[maybe_unused]] const auto& visit) const {
    (numbered<Index>(parts).template for_each_term<First + terms_before<Index>>(visit), ...);
  }
  template <std::size_t First>
  TROPISM_INLINE TROPISM_DEVICE static auto term([[maybe_unused]] const auto&... mate) {
    return tropism::terms(Part<Index>::template term<First + terms_before<Index>>(mate...)...);
  }
  TROPISM_INLINE TROPISM_DEVICE bool take([[maybe_unused]] const auto& total) {
    return (numbered<Index>(parts).take(item_of<Index>(total)) && ...);
  }

  TROPISM_INLINE TROPISM_DEVICE void aim([[maybe_unused]] const Policy& policy,
                                         [[maybe_unused]] Outlook<Scalar>& outlook) {
    ((weight_of(policy.template get<Index>()) == 0
          ? void()
          : numbered<Index>(parts).aim(policy.template get<Index>(), outlook)),
     ...);
  }

  template <bool Narrow>
  TROPISM_INLINE TROPISM_DEVICE void see(const Policy& policy, const Self& self, const auto& mate,
                                         Scalar ahead2) {
    (numbered<Index>(parts).template see<Narrow>(policy.template get<Index>(), self, mate, ahead2),
     ...);
  }

  template <class... Context>
  TROPISM_INLINE TROPISM_DEVICE Vec steer([[maybe_unused]] const Policy& policy,
                                          [[maybe_unused]] const Self& self, const auto& around,
                                          [[maybe_unused]] const Context&... context) const {
    Vec force = Vec::Zero();
    double total_weight = 0;  // of those that give a force
    [[maybe_unused]] const bool decided =
        (add<Index>(force, total_weight, policy, self, around, context...) || ...);
    return without_overshoot<Self>(force, total_weight, around);
  }

 private:
  /// Returns whether the later policies are overruled.
  template <std::size_t At>
  TROPISM_INLINE TROPISM_DEVICE bool add(Vec& force, double& total_weight, const Policy& policy,
                                         const Self& self, const auto& around, const auto& memory,
                                         const auto& mates) const {
    const auto& own = policy.template get<At>();
    if (weight_of(own) == 0) return false;
    const Vec part = numbered<At>(parts).steer(own, self, around, memory_part<At>(memory), mates);
    force += part * static_cast<Scalar>(weight_of(own));
    total_weight += squared_length(part) != 0 ? std::abs(weight_of(own)) : 0;
    return Policy::first_wins && squared_length(force) != 0;
  }
};

template <Combines Policy, class Self>
struct Sensor<Policy, Self> : Sensors<Policy, Self> {};

}  // namespace tropism::detail
