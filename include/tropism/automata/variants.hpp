#pragma once
// Probabilistic, historical and continuous rules. The first two wrap any rule in which state 1 is
// alive, and each other: Aged<Probabilistic<LifeRule>>.

#include <cmath>
#include <functional>
#include <tropism/automata/detail/rule_traits.hpp>
#include <tropism/automata/life_rule.hpp>
#include <tropism/geometry/colour.hpp>

namespace tropism {

/// A birth or a death that `rule` calls for happens only with a probability.
template <class Rule = LifeRule>
struct Probabilistic {
  using Inner = Rule;
  using State = detail::StateOf<Rule>;

  Rule rule = {};
  double birth_chance = 1, death_chance = 1;

  State operator()(const State& self, const auto& neighbours, Random& random) const {
    const State next = detail::apply_rule(rule, self, neighbours, random);
    if ((next == 1) == (self == 1)) return next;
    return random.chance(next == 1 ? birth_chance : death_chance) ? next : self;
  }

  double shade(const State& state) const { return detail::shade_of(rule, state); }

  void validate() const {
    validate_if_able(rule);
    require_between("birth_chance", birth_chance, 0, 1);
    require_between("death_chance", death_chance, 0, 1);
  }

  void fields(auto& field) {
    field("rule", rule);
    field("birth_chance", birth_chance);
    field("death_chance", death_chance);
  }
};

/// It converts to and from its `state`, and compares as that.
struct AgedState {
  std::uint8_t state;
  std::uint32_t age;  ///< steps since it was born, kept while it fades; 0 when dead

  AgedState(std::uint8_t value = 0, std::uint32_t steps = 0) : state(value), age(steps) {}
  operator std::uint8_t() const { return state; }

  void fields(auto& field) {
    field("state", state);
    field("age", age);
  }
};

/// Cells follow `rule`, know how long they have lived, and are coloured by that.
template <class Rule = LifeRule>
struct Aged {
  static_assert(std::is_same_v<detail::StateOf<Rule>, std::uint8_t>,
                "Aged wraps a rule whose State is std::uint8_t.");
  using Inner = Rule;
  using State = AgedState;

  Rule rule = {};
  double middle_age = 8;  ///< the age that is half way along the palette

  State operator()(const State& self, const auto& neighbours, Random& random) const {
    const std::uint8_t next = detail::apply_rule(rule, self.state, neighbours, random);
    if (next == 0 || self.state == 0) return {next, 0};
    return {next, self.age + (next == 1 && self.age != ~std::uint32_t{0} ? 1U : 0U)};
  }

  double shade(const State& state) const { return state.age / (state.age + middle_age); }

  void validate() const {
    validate_if_able(rule);
    require_positive("middle_age", middle_age);
  }

  void fields(auto& field) {
    field("rule", rule);
    field("middle_age", middle_age);
  }
};

/// The mean of a cell and its neighbours, which may be real numbers or colours.
template <class State>
State local_mean(const State& self, const auto& neighbours) {
  State sum = self;
  if constexpr (std::is_same_v<State, Colour>) {
    detail::for_each_unrolled(neighbours, [&](const Colour& colour) {
      sum.red += colour.red;
      sum.green += colour.green;
      sum.blue += colour.blue;
      sum.alpha += colour.alpha;
    });
    const auto count = static_cast<float>(neighbours.size() + 1);
    return {sum.red / count, sum.green / count, sum.blue / count, sum.alpha / count};
  } else {
    detail::for_each_unrolled(neighbours, [&](const State& value) { sum += value; });
    return sum / static_cast<State>(neighbours.size() + 1);
  }
}

/// The fractional part of `gain` x mean + `offset`.
struct Sawtooth {
  double gain = 1, offset = 0.25;

  double operator()(double mean) const {
    const double value = gain * mean + offset;
    return value - std::floor(value);
  }

  void validate() const {
    require_finite("gain", gain);
    require_finite("offset", offset);
  }

  void fields(auto& field) {
    field("gain", gain);
    field("offset", offset);
  }
};

/// The next state is a function of the mean of the cell and its neighbours.
template <class Value = double, class Function = std::identity>
struct Continuous {
  using State = Value;

  Function function = {};

  State operator()(const State& self, const auto& neighbours) const {
    return static_cast<State>(function(local_mean(self, neighbours)));
  }

  void validate() const { validate_if_able(function); }
  void fields(auto& field) { field("function", function); }
};

}  // namespace tropism
