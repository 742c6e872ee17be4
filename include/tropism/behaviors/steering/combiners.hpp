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

template <class Sequence, class... Policies>
class Combiner;

/// The public functions are those of Weighted and Priority.
template <std::size_t... Index, class... Policies>
class Combiner<std::index_sequence<Index...>, Policies...>
    : public PolicyList<std::index_sequence<Index...>, Policies...> {
  using List = PolicyList<std::index_sequence<Index...>, Policies...>;

 public:
  template <class Vec>
  using Memory =
      std::conditional_t<(is_memory<MemoryOf<Policies, Vec>> || ...),
                         NumberedValues<typename List::Indices, MemoryOf<Policies, Vec>...>,
                         NoMemory>;

  double weight = 1;

  Combiner() = default;
  Combiner(const Policies&... policies) requires(sizeof...(Policies) > 0) : List(policies...) {}

  void validate() const { (validate_policy(this->template get<Index>()), ...); }

  void fields(auto& field) {
    field("weight", weight);
    List::fields(field);
  }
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
