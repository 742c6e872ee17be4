// Veins that stop where they cross, decided exactly.

#include <tropism/behaviors/branching.hpp>
#include <tropism/geometry/exact_intersection.hpp>

#include "support/example.hpp"

int main(int argc, char** argv) {
  using Vein = tp::Branch<tp::GentleBends, tp::StopAtCrossing<tp::ExactIntersection>>;
  Vein::Settings settings{.fade_to = tp::Colour::hex(0x006b5c), .fade = 0.006};

  Example example("crossing-exact", "Veins that stop where they cross, decided exactly.",
                  {.steps = 250, .seed = 46, .grows = true});
  example.option("--bend-chance", settings.turning.bend_chance, "Of a child to each side");
  example.option("--straight-chance", settings.turning.straight_chance, "Of a straight child");
  example.option("--max-angle", settings.turning.max_angle, "Of a bend, in radians");
  example.option("--brightening", settings.turning.brightening, "The most in one generation");
  example.picture.background = tp::Colour::hex(0x0c1424);
  example.picture.taper = 0.2;

  return example.run(argc, argv, [&] {
    tp::World<Vein> world(example.world({.cell_size = 1}), settings);
    world.add(Vein{.root = {0, 0}, .position = {0, 1}, .colour = tp::Colour::hex(0x1a2f9e)});
    return world;
  });
}
