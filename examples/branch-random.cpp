// Branches that bend at random, and stop where tips come close.

#include <tropism/app.hpp>
#include <tropism/behaviors/branching.hpp>

namespace tp = tropism;

int main(int argc, char** argv) {
  using Twig = tp::Branch<tp::RandomTurns, tp::StopAtClearance>;
  Twig::Settings settings{.fade_to = tp::Colour::hex(0xff5a1f), .fade = 0.009};

  tp::App app("branch-random", "Branches that bend at random, and stop where tips come close.",
              {.steps = 200, .seed = 7, .grows = true});
  app.settings(settings.turning);
  app.describe("--length", "Of a branch");
  app.slider("--length", 2, 8);
  app.option("--clearance", settings.stopping.clearance, "A tip stops this near to another");
  app.describe("--bend-chance", "Of a child to each side", 0, 1);
  app.describe("--straight-chance", "Of a straight child", 0, 1);
  app.describe("--min-angle", "Of a bend, in radians");
  app.describe("--max-angle", "Of a bend, in radians");
  app.picture.taper = 0.25;

  return app.run(argc, argv, [&] {
    settings.validate();
    tp::World<Twig> world(app.world({.cell_size = settings.turning.length}), settings);
    world.add(Twig{.position = {settings.turning.length, 0}, .colour = tp::Colour::hex(0x2b0a3d)});
    return world;
  });
}
