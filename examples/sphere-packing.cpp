// Spheres that bud, and push themselves out of each other.

#include <tropism/app.hpp>
#include <tropism/behaviors/sphere_packing.hpp>

namespace tp = tropism;

int main(int argc, char** argv) {
  using Ball = tp::PackedSphere<>;
  Ball::Settings settings{.offspring = {.fade_to = tp::Colour::hex(0xffe066), .fade = 0.011}};

  tp::App app("sphere-packing", "Spheres that bud, and push themselves apart.",
              {.steps = 600, .seed = 6});
  app.option("--count", settings.count, "Spheres at the start", tp::Footprint::of<Ball>());
  app.option("--spread", settings.spread, "How far from the origin they start");
  app.option("--min-radius", settings.min_radius, "Of a sphere");
  app.option("--max-radius", settings.max_radius, "Of a sphere");
  app.option("--bud-age", settings.offspring.age, "When a sphere has its child");

  return app.run(argc, argv, [&] {
    settings.validate();
    tp::World<Ball> world(app.world({.cell_size = 2 * settings.max_radius}), settings);
    Ball::populate(world);
    for (const Ball& ball : world.all())
      world.edit(ball).colour = tp::Colour::hex(ball.serial() % 2 == 0 ? 0xd62f45 : 0x007f91);
    return world;
  });
}
