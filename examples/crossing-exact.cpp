// Veins that stop where they cross, decided exactly.

#include <tropism/app.hpp>
#include <tropism/behaviors/branching.hpp>
#include <tropism/geometry/exact_intersection.hpp>

namespace tp = tropism;

int main(int argc, char** argv) {
  using Vein = tp::Branch<tp::GentleBends, tp::StopAtCrossing<tp::ExactIntersection>>;
  Vein::Settings settings{.fade_to = tp::Colour::hex(0x006b5c), .fade = 0.006};

  tp::App app("crossing-exact", "Veins that stop where they cross, decided exactly.",
              {.steps = 250, .seed = 46, .grows = true});
  app.settings(settings.turning);
  app.describe("--bend-chance", "Of a child to each side", 0, 1);
  app.describe("--straight-chance", "Of a straight child", 0, 1);
  app.describe("--max-angle", "Of a bend, in radians");
  app.describe("--brightening", "How much paler a child may be than its parent");
  app.picture.background = tp::Colour::hex(0x0c1424);
  app.picture.taper = 0.2;

  return app.run(argc, argv, [&] {
    tp::World<Vein> world(app.world({.cell_size = 1}), settings);
    world.add(Vein{.root = {0, 0}, .position = {0, 1}, .colour = tp::Colour::hex(0x1a2f9e)});
    return world;
  });
}
