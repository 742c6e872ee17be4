// A one-dimensional automaton in which every cell is an agent.

#include <tropism/behaviors/automaton_1d.hpp>

#include "support/example.hpp"

int main(int argc, char** argv) {
  using Cell = tp::AutomatonCell<>;
  Cell::Settings settings{
      .colour = tp::Colour::hex(0xe8590c), .fade_to = tp::Colour::hex(0x2a1458), .fade = 0.01};

  Example example("automaton-1d", "A 1D automaton whose cells are agents.", {.steps = 100});
  example.option("--rule", settings.rule.number, "Wolfram's number; an odd one needs --width");
  example.option("--width", settings.width, "In cells; 0 lets the row grow", Room::of<Cell>());
  example.option("--size", settings.size, "Of a cell");

  return example.run(argc, argv, [&] {
    settings.validate();
    tp::World<Cell> world(example.world({.cell_size = 2 * settings.size}), settings);
    Cell::populate(world);
    return world;
  });
}
