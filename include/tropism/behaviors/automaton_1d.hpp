#pragma once

#include <tropism/automata/wolfram_rule.hpp>
#include <tropism/core/agent.hpp>
#include <tropism/geometry/colour.hpp>
#include <tropism/geometry/require.hpp>

namespace tropism {

/// A cell of a 1D automaton, as an agent: it leaves a square where it is alive, moves down a row,
/// and spawns the neighbours that it lacks.
template <class Rule = WolframRule, class Scalar = double>
struct AutomatonCell : IAgent<AutomatonCell<Rule, Scalar>, 2, Scalar> {
  using Vec = tropism::Vec<2, Scalar>;

  struct Settings {
    Rule rule = {};
    double size = 10;
    std::size_t width = 0;  ///< in cells, with dead ones beyond; 0 lets the row grow
    Colour colour = Style{}.colour;
    Colour fade_to = {};
    double fade = 0;  ///< the part of the way from `colour` to `fade_to` that each row adds

    void validate() const {
      validate_if_able(rule);
      require_positive("size", size);
      require_between("fade", fade, 0, 1);
      if (width == 0 && rule(false, false, false))
        detail::fail(
            {"a rule that lights the background, as the odd ones do, needs a fixed width"});
    }

    void fields(auto& field) {
      field("rule", rule);
      field("size", size);
      field("width", width);
      field("colour", colour);
      field("fade_to", fade_to);
      field("fade", fade);
    }
  };

  struct Side {
    bool present = false, alive = false;
  };
  struct Sides {
    Side left, right;
  };

  Vec position = Vec::Zero();  ///< the low corner of its square
  bool alive = false;

  /// One live cell at the origin, in the middle of the row if that has a fixed width.
  static void populate(auto& world) {
    const Settings& settings = world.settings(kind<AutomatonCell>);
    const std::size_t middle = settings.width / 2;
    for (std::size_t i = 0; i == 0 || i < settings.width; ++i)
      world.add(
          cell_at(Vec(static_cast<Scalar>((static_cast<double>(i) - static_cast<double>(middle)) *
                                          settings.size),
                      0),
                  i == middle));
  }

  Sides interact(const auto& around) const {
    Sides sides;
    for (const auto& found : around.within(1.25 * around.settings().size))
      (found.offset[0] < 0 ? sides.left : sides.right) = {true, found.other.alive};
    return sides;
  }

  void update(const Sides& sides, auto& step) {
    const Settings& settings = step.settings();
    const auto size = static_cast<Scalar>(settings.size);
    if (alive) {
      const double faded = settings.fade * static_cast<double>(step.now());
      step.draw(Box{position, position + Vec(size, size)},
                faded < 1 ? blend(settings.colour, settings.fade_to, faded) : settings.fade_to);
    }
    position[1] -= size;
    if (settings.width == 0 && !sides.left.present)
      step.spawn(cell_at(position - Vec(size, 0), settings.rule(false, false, alive)));
    if (settings.width == 0 && !sides.right.present)
      step.spawn(cell_at(position + Vec(size, 0), settings.rule(alive, false, false)));
    alive = settings.rule(sides.left.alive, alive, sides.right.alive);
  }

  /// The marks are the whole picture.
  void show(auto&) const {}

  void fields(auto& field) {
    field("position", position);
    field("alive", alive);
  }

 private:
  static AutomatonCell cell_at(const Vec& place, bool state) {
    AutomatonCell cell;
    cell.position = place;
    cell.alive = state;
    return cell;
  }
};

}  // namespace tropism
