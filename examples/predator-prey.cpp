// Wolves, sheep and grass on a lattice.

#include <cstdio>
#include <tropism/models/predator_prey.hpp>

#include "support/example.hpp"

using tp::predator_prey::Sheep;
using tp::predator_prey::Wolf;

int main(int argc, char** argv) {
  std::string size = "large";
  tp::PredatorPreySettings given = tp::PredatorPreySettings::large();

  Example example("predator-prey", "Wolves, sheep and grass.", {.steps = 100});
  example.choice("--size", size, {"small", "large"},
                 "Small is 25, 60, 40, 20, 0.2, 0.1 for these:");
  example.option("--side", given.side, "Of the lattice", {.bytes = 6, .most = 9e8, .power = 2});
  example.option("--sheep", given.sheep.count, "At the start", Room::of<Sheep>());
  example.option("--wolves", given.wolves.count, "At the start", Room::of<Wolf>());
  example.option("--regrowth", given.regrowth, "Steps for grass to grow again");
  example.option("--sheep-breeding", given.sheep.breeding, "The chance in each step");
  example.option("--wolf-breeding", given.wolves.breeding, "The chance in each step");

  const auto make_world = [&] {
    tp::PredatorPreySettings rule = size == "small" ? tp::PredatorPreySettings() : given;
    if (example.was_given("--side")) rule.side = given.side;
    if (example.was_given("--sheep")) rule.sheep.count = given.sheep.count;
    if (example.was_given("--wolves")) rule.wolves.count = given.wolves.count;
    if (example.was_given("--regrowth")) rule.regrowth = given.regrowth;
    if (example.was_given("--sheep-breeding")) rule.sheep.breeding = given.sheep.breeding;
    if (example.was_given("--wolf-breeding")) rule.wolves.breeding = given.wolves.breeding;
    tp::PredatorPreyWorld world(example.world(), rule);
    tp::populate_meadow(world);
    return world;
  };
  return example.run(argc, argv, make_world, [](const auto& world) {
    std::printf("sheep: %zu\nwolves: %zu\n", world.count(tp::kind<Sheep>),
                world.count(tp::kind<Wolf>));
  });
}
