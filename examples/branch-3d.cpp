// Branches that bend about random axes, and stop where tips come close.

#include <tropism/app.hpp>
#include <tropism/behaviors/branching.hpp>

namespace tp = tropism;

int main(int argc, char** argv) {
  using Twig = tp::Branch<tp::SpatialTurns, tp::StopAtClearance>;
  Twig::Settings settings{.fade_to = tp::Colour::hex(0x14d8e8), .fade = 0.014};

  tp::App app("branch-3d", "Branches that bend about random axes, and stop where tips come close.",
              {.steps = 150, .seed = 19, .grows = true});
  app.settings(settings.turning);
  app.describe("--length", "Of a branch");
  app.slider("--length", 2, 8);
  app.option("--clearance", settings.stopping.clearance, "A tip stops this near to another");
  app.describe("--bend-chance", "Of a child to each side", 0, 1);
  app.describe("--straight-chance", "Of a straight child", 0, 1);
  app.describe("--min-angle", "Of a bend, in radians");
  app.describe("--max-angle", "Of a bend, in radians");
  app.picture.taper = 0.3;
  app.picture.background = tp::Colour::hex(0x0b1a22);

  return app.run(argc, argv, [&] {
    settings.validate();
    tp::World<Twig> world(app.world({.cell_size = settings.turning.length}), settings);
    world.add(
        Twig{.position = {settings.turning.length, 0, 0}, .colour = tp::Colour::hex(0xffd36b)});
    return world;
  });
}
