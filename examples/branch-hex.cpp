// Branches that bend by 60 degrees, and stop where tips come close.

#include <tropism/behaviors/branching.hpp>

#include "support/example.hpp"

int main(int argc, char** argv) {
  using Twig = tp::Branch<tp::HexTurns, tp::StopAtClearance>;
  Twig::Settings settings{.fade_to = tp::Colour::hex(0x00b8a9), .fade = 0.02};

  Example example("branch-hex", "Branches that bend by 60 degrees, and stop where tips come close.",
                  {.steps = 80, .seed = 4, .grows = true});
  example.option("--length", settings.turning.length, "Of a branch");
  example.option("--clearance", settings.stopping.clearance, "Between tips");
  example.option("--bend-chance", settings.turning.bend_chance, "Of a child to each side");
  example.option("--straight-chance", settings.turning.straight_chance, "Of a straight child");
  example.option("--angle", settings.turning.angle, "Of a bend, in radians");
  example.picture.taper = 0.25;

  return example.run(argc, argv, [&] {
    settings.validate();
    tp::World<Twig> world(example.world({.cell_size = settings.turning.length}), settings);
    world.add(Twig{.position = {settings.turning.length, 0}, .colour = tp::Colour::hex(0x14213d)});
    return world;
  });
}
