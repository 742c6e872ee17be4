#pragma once
// Cells that are agents, whose neighbourhood is whoever is in range.

#include <tropism/automata/appearance.hpp>
#include <tropism/automata/detail/rule_traits.hpp>
#include <tropism/automata/life_rule.hpp>
#include <tropism/core/agent.hpp>

namespace tropism {

namespace detail {

/// The `state` members of what a query found.
template <class Found>
struct FoundStates {
  struct Iterator {
    typename Found::iterator at;

    const auto& operator*() const { return (*at).other.state; }
    Iterator& operator++() {
      ++at;
      return *this;
    }
    bool operator==(const Iterator& other) const { return at == other.at; }
  };

  const Found& found;

  Iterator begin() const { return {found.begin()}; }
  Iterator end() const { return {found.end()}; }
  std::size_t size() const { return found.count(); }
};

}  // namespace detail

/// For the interact of any agent with a member `state`: what an automaton's rule makes of it, given
/// the others of its kind within `radius`. A rule's random numbers depend on the agent and the
/// step.
template <class Rule>
detail::StateOf<Rule> next_state(const Rule& rule, const auto& self, const auto& around,
                                 double radius) {
  const auto found = around.within(radius);
  Random random(detail::mix(~self.key(), around.now()));
  return detail::apply_rule(
      rule, self.state, detail::FoundStates<std::remove_const_t<decltype(found)>>{found}, random);
}

/// A cell that drifts at a steady velocity.
template <class Rule = LifeRule, int Dim = 2>
struct MovingCell : IAgent<MovingCell<Rule, Dim>, Dim> {
  using State = detail::StateOf<Rule>;

  struct Settings {
    Rule rule = {};
    double radius = 1.5;
    Palette palette = {};

    void validate() const {
      validate_if_able(rule);
      require_positive("radius", radius);
      palette.validate();
    }

    void fields(auto& field) {
      field("rule", rule);
      field("radius", radius);
      field("palette", palette);
    }
  };

  Vec<Dim> position = Vec<Dim>::Zero(), velocity = Vec<Dim>::Zero();
  State state = {};

  State interact(const auto& around) const {
    return next_state(around.settings().rule, *this, around, around.settings().radius);
  }

  void update(const State& next, auto&) {
    state = next;
    position += velocity;
  }

  /// A dot, which is faint if the cell is empty.
  void show(auto& canvas) const {
    const Settings& settings = canvas.settings();
    if constexpr (requires { settings.rule.colour(state); }) {
      canvas.draw(position, settings.rule.colour(state));
    } else if constexpr (std::is_same_v<State, Colour>) {
      canvas.draw(position, state);
    } else {
      Colour colour = settings.palette(detail::shade_of(settings.rule, state));
      if (!std::is_floating_point_v<State> && detail::is_empty_cell(state)) colour.alpha *= 0.15F;
      canvas.draw(position, colour);
    }
  }

  void fields(auto& field) {
    field("position", position);
    field("velocity", velocity);
    field("state", state);
  }
};

/// A state that passes from cell to cell. The chances are for each step.
struct Contagion {
  enum class State : std::uint8_t { susceptible, infected, recovered };

  double infection = 0.05;  ///< from each infected neighbour
  double recovery = 0.02;
  double relapse = 0;  ///< from recovered to susceptible

  State operator()(State self, const auto& neighbours, Random& random) const {
    if (self == State::infected) return random.chance(recovery) ? State::recovered : self;
    if (self == State::recovered) return random.chance(relapse) ? State::susceptible : self;
    double escape = 1;
    for (const State neighbour : neighbours)
      if (neighbour == State::infected) escape *= 1 - infection;
    return random.chance(1 - escape) ? State::infected : self;
  }

  static Colour colour(State state) {
    return Colour::hex(state == State::infected    ? 0xd9382b
                       : state == State::recovered ? 0x1d7a8c
                                                   : 0xb9b4a6);
  }

  void validate() const {
    require_between("infection", infection, 0, 1);
    require_between("recovery", recovery, 0, 1);
    require_between("relapse", relapse, 0, 1);
  }

  void fields(auto& field) {
    field("infection", infection);
    field("recovery", recovery);
    field("relapse", relapse);
  }
};

}  // namespace tropism
