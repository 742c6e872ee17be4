// Veins that stop where they pass within a tolerance of each other.

#include <tropism/app.hpp>
#include <tropism/behaviors/branching.hpp>
#include <tropism/geometry/tolerant_intersection.hpp>

namespace tp = tropism;

int main(int argc, char** argv) {
  using Vein = tp::Branch<tp::GentleBends, tp::StopAtCrossing<tp::TolerantIntersection>>;
  Vein::Settings settings{.fade_to = tp::Colour::hex(0xb38000), .fade = 0.008};

  tp::App app("crossing-tolerant",
              "Veins that stop where they pass within a tolerance of each other.",
              {.steps = 250, .seed = 38, .grows = true});
  app.settings(settings.turning);
  app.describe("--bend-chance", "Of a child to each side", 0, 1);
  app.describe("--straight-chance", "Of a straight child", 0, 1);
  app.describe("--max-angle", "Of a bend, in radians");
  app.describe("--brightening", "How much paler a child may be than its parent");
  app.option("--tolerance", settings.stopping.intersection.tolerance, "Closer lines meet");
  app.picture.background = tp::Colour::hex(0x1c0f1a);
  app.picture.taper = 0.2;

  return app.run(argc, argv, [&] {
    tp::World<Vein> world(app.world({.cell_size = 1}), settings);
    world.add(Vein{.root = {0, 0}, .position = {0, 1}, .colour = tp::Colour::hex(0xa80030)});
    return world;
  });
}
