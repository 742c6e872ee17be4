// Branches that bend by 60 degrees, and stop where tips come close.

#include <tropism/app.hpp>
#include <tropism/behaviors/branching.hpp>

namespace tp = tropism;

int main(int argc, char** argv) {
  using Twig = tp::Branch<tp::HexTurns, tp::StopAtClearance>;
  Twig::Settings settings{.fade_to = tp::Colour::hex(0x00b8a9), .fade = 0.02};

  tp::App app("branch-hex", "Branches that bend by 60 degrees, and stop where tips come close.",
              {.steps = 80, .seed = 4, .grows = true});
  app.settings(settings.turning);
  app.describe("--length", "Of a branch");
  app.slider("--length", 2, 8);
  app.option("--clearance", settings.stopping.clearance, "A tip stops this near to another");
  app.describe("--bend-chance", "Of a child to each side", 0, 1);
  app.describe("--straight-chance", "Of a straight child", 0, 1);
  app.describe("--angle", "Of a bend, in radians");
  app.picture.taper = 0.25;

  return app.run(argc, argv, [&] {
    settings.validate();
    tp::World<Twig> world(app.world({.cell_size = settings.turning.length}), settings);
    world.add(Twig{.position = {settings.turning.length, 0}, .colour = tp::Colour::hex(0x14213d)});
    return world;
  });
}
