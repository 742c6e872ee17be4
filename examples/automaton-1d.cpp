// A one-dimensional automaton in which every cell is an agent.

#include <tropism/app.hpp>
#include <tropism/behaviors/automaton_1d.hpp>

namespace tp = tropism;

int main(int argc, char** argv) {
  using Cell = tp::AutomatonCell<>;
  Cell::Settings settings{
      .colour = tp::Colour::hex(0xe8590c), .fade_to = tp::Colour::hex(0x2a1458), .fade = 0.01};

  tp::App app("automaton-1d", "A 1D automaton whose cells are agents.",
              {.steps = 100, .pauses = true});
  app.option("--rule", settings.rule.number, "Wolfram's number; an odd one needs --width", 0, 255);
  app.option("--width", settings.width, "In cells; 0 lets the row grow", tp::Footprint::of<Cell>());
  app.slider("--width", 0, 800);
  app.option("--size", settings.size, "Of a cell");

  return app.run(argc, argv, [&] {
    settings.validate();
    tp::World<Cell> world(app.world({.cell_size = 2 * settings.size}), settings);
    Cell::populate(world);
    return world;
  });
}
