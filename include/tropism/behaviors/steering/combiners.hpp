#pragma once
// Combining steering policies. A policy is a struct with an optional `weight`, and
//
//     Vec steer(const auto& self, const auto& around) const;
//
// One that sums something over its flock mates has a `radius`, an optional `view` (a half angle),
//
//     Vec sense(const auto& self, const auto& other, const Vec& offset, Scalar distance2) const;
//     Vec steer(const auto& self, const auto& around, const tp::Tally<Vec>& tally) const;
//
// Combiners are policies too, and nest. However they nest, a vehicle searches for its mates once
// and passes over them once. docs/steering.md lists the other hooks.

#include <tropism/behaviors/steering/detail/hooks.hpp>
#include <tropism/geometry/require.hpp>

namespace tropism {

namespace detail {

template <class Policy>
void validate_policy(const Policy& policy) {
  validate_if_able(policy);
  require_finite("weight", weight_of(policy));
  require_between("view", view_of(policy), 0, pi);
  if constexpr (requires { require_non_negative("radius", policy.radius); })
    require_non_negative("radius", policy.radius);
}

template <class Wanted, class Policy>
constexpr int count_policies() {
  if constexpr (Combines<Policy> && !std::is_same_v<Wanted, Policy>) {
    return Policy::template count<Wanted>;
  } else {
    return std::is_same_v<Wanted, Policy>;
  }
}

template <class Sequence, class... Policies>
class Combiner;

/// The public functions are those of Weighted and Priority.
template <std::size_t... Index, class... Policies>
class Combiner<std::index_sequence<Index...>, Policies...> {
 public:
  using Indices = std::index_sequence<Index...>;
  template <class Vec>
  using Memory = std::conditional_t<(is_memory<MemoryOf<Policies, Vec>> || ...),
                                    NumberedValues<Indices, MemoryOf<Policies, Vec>...>, NoMemory>;
  template <class Wanted>
  static constexpr int count = (count_policies<Wanted, Policies>() + ... + 0);

  double weight = 1;

  Combiner() = default;
  Combiner(const Policies&... policies) requires(sizeof...(Policies) > 0)
      : policies_{{policies}...} {}

  /// By position.
  template <std::size_t At>
  TROPISM_INLINE TROPISM_DEVICE auto& get() {
    return numbered<At>(policies_);
  }
  template <std::size_t At>
  TROPISM_INLINE TROPISM_DEVICE const auto& get() const {
    return numbered<At>(policies_);
  }

  /// By type, however deeply it is nested.
  template <class Wanted>
  TROPISM_DEVICE const Wanted& get() const {
    static_assert(
        count<Wanted> == 1,
        "get<Policy>() needs exactly one policy of that type; get<0>() goes by position.");
    constexpr std::size_t at = ((count_policies<Wanted, Policies>() == 1 ? Index : 0) + ... + 0);
    if constexpr (std::is_same_v<decltype(get<at>()), const Wanted&>) {
      return get<at>();
    } else {
      return get<at>().template get<Wanted>();
    }
  }
  template <class Wanted>
  Wanted& get() {
    return const_cast<Wanted&>(std::as_const(*this).template get<Wanted>());
  }

  void validate() const { (validate_policy(get<Index>()), ...); }

  void fields(auto& field) {
    field("weight", weight);
    policies_.fields(field);
  }

 private:
  NumberedValues<Indices, Policies...> policies_;
};

}  // namespace detail

/// The weighted sum of its policies' forces.
template <class... Policies>
struct Weighted : detail::Combiner<std::index_sequence_for<Policies...>, Policies...> {
  static constexpr bool first_wins = false;
  using detail::Combiner<std::index_sequence_for<Policies...>, Policies...>::Combiner;
};

/// The weighted force of the first policy that has any. Those after it are not asked.
template <class... Policies>
struct Priority : detail::Combiner<std::index_sequence_for<Policies...>, Policies...> {
  static constexpr bool first_wins = true;
  using detail::Combiner<std::index_sequence_for<Policies...>, Policies...>::Combiner;
};

}  // namespace tropism
