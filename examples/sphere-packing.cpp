// Spheres that bud, and push themselves out of each other.

#include <tropism/behaviors/sphere_packing.hpp>

#include "support/example.hpp"

int main(int argc, char** argv) {
  using Ball = tp::PackedSphere<>;
  Ball::Settings settings;

  Example example("sphere-packing", "Spheres that bud, and push themselves apart.", {.steps = 400});
  example.option("--count", settings.count, "Spheres at the start");
  example.option("--spread", settings.spread, "How far from the origin they start");
  example.option("--min-radius", settings.min_radius, "Of a sphere");
  example.option("--max-radius", settings.max_radius, "Of a sphere");
  example.option("--bud-age", settings.offspring.age, "When a sphere has its child");

  return example.run(argc, argv, [&] {
    settings.validate();
    tp::World<Ball> world(example.world({.cell_size = 2 * settings.max_radius}), settings);
    Ball::populate(world);
    return world;
  });
}
