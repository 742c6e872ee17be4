#pragma once
// The optional parts of a rule, with their defaults.

#include <cstdint>
#include <span>
#include <tropism/random/random.hpp>
#include <type_traits>
#include <vector>

namespace tropism::detail {

template <class Rule>
struct RuleState {
  using type = std::uint8_t;
};
template <class Rule>
requires requires { typename Rule::State; }
struct RuleState<Rule> {
  using type = typename Rule::State;
};
template <class Rule>
using StateOf = typename RuleState<Rule>::type;

template <class Rule>
concept DrawsRandom = std::is_invocable_v < const Rule&,
        const StateOf<Rule>
&, const std::span<const StateOf<Rule>>&, Random& > ;

/// Calls a rule in whichever of its three forms it has.
template <class Rule, class Self, class States>
TROPISM_INLINE StateOf<Rule> apply_rule(const Rule& rule, const Self& self,
                                        const States& neighbours, [[maybe_unused]] Random& random) {
  if constexpr (requires { rule(self, neighbours, random); }) {
    return static_cast<StateOf<Rule>>(rule(self, neighbours, random));
  } else if constexpr (requires { rule(self, neighbours); }) {
    return static_cast<StateOf<Rule>>(rule(self, neighbours));
  } else {
    static_assert(
        requires { rule(self, self, self); },
        "A rule needs a const operator() that takes (self, neighbours), (self, neighbours, "
        "tp::Random&) or, in a row, (left, centre, right).");
    if (neighbours.size() != 2)
      fail({"a rule of (left, centre, right) needs 2 neighbours, not ", neighbours.size()});
    auto side = neighbours.begin();
    const auto left = *side;
    return static_cast<StateOf<Rule>>(rule(left, self, *++side));
  }
}

/// A cell in the default state is empty. Population counts the others.
template <class State>
bool is_empty_cell(const State& state) {
  return state == State{};
}

/// 0 if the rule does not number its states.
template <class Rule>
int count_states([[maybe_unused]] const Rule& rule) {
  if constexpr (requires { rule.states; }) {
    return rule.states;
  } else if constexpr (requires { typename Rule::Inner; }) {
    return count_states(rule.rule);
  } else {
    return 0;
  }
}

template <class Rule, class State>
void check_state(const Rule& rule, [[maybe_unused]] const State& state) {
  if constexpr (std::is_convertible_v<State, int>) {
    const int states = count_states(rule);
    if (states != 0 && (static_cast<int>(state) < 0 || static_cast<int>(state) >= states))
      fail({"state ", static_cast<int>(state), " is not one of the rule's ", states, " states"});
  }
}

/// Whether the rule puts something in an empty cell with empty neighbours.
template <class Rule>
bool lights_background(const Rule& rule, std::size_t neighbour_count) {
  if constexpr (requires { typename Rule::Inner; }) {
    return lights_background(rule.rule, neighbour_count);
  } else {
    const std::vector<StateOf<Rule>> nothing(neighbour_count);
    Random random;
    return !is_empty_cell(apply_rule(rule, StateOf<Rule>{}, std::span(nothing), random));
  }
}

template <class Rule, class State>
double shade_of([[maybe_unused]] const Rule& rule, [[maybe_unused]] const State& state) {
  if constexpr (requires { rule.shade(state); }) {
    return rule.shade(state);
  } else if constexpr (std::is_floating_point_v<State>) {
    return static_cast<double>(state);
  } else {
    return 0;
  }
}

}  // namespace tropism::detail
