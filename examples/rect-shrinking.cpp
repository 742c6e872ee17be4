// Rectangles that scatter children, and shrink to keep a gap from their neighbours.

#include <tropism/behaviors/rect_shrinking.hpp>

#include "support/example.hpp"

int main(int argc, char** argv) {
  using Plot = tp::ShrinkingRect<>;
  Plot::Settings settings;

  Example example("rect-shrinking", "Rectangles that shrink to keep a gap.", {.steps = 500});
  example.option("--count", settings.count, "Rectangles at the start");
  example.option("--spread", settings.spread, "How far from the origin they start");
  example.option("--start-side", settings.start_side, "Of those at the start");
  example.option("--gap", settings.gap, "Between rectangles");
  example.option("--min-side", settings.min_side, "A narrower one is removed");
  example.option("--max-side", settings.offspring.max_side, "Of a child");

  return example.run(argc, argv, [&] {
    settings.validate();
    tp::World<Plot> world(example.world({.cell_size = settings.offspring.max_side}), settings);
    Plot::populate(world);
    return world;
  });
}
