// Wolves, sheep and grass on a lattice.

#include <cstdio>
#include <tropism/app.hpp>
#include <tropism/models/predator_prey.hpp>

namespace tp = tropism;

using tp::predator_prey::Sheep;
using tp::predator_prey::Wolf;

int main(int argc, char** argv) {
  std::string size = "large";
  tp::PredatorPreySettings given = tp::PredatorPreySettings::large();

  tp::App app("predator-prey", "Wolves, sheep and grass.", {.steps = 100});
  app.choice("--size", size, {"small", "large"},
             "Which of two standard runs gives the settings that you leave alone");
  app.option("--side", given.side, "Of the lattice", {.bytes = 6, .most = 9e8, .power = 2});
  app.option("--sheep", given.sheep.count, "At the start", tp::Footprint::of<Sheep>());
  app.option("--wolves", given.wolves.count, "At the start", tp::Footprint::of<Wolf>());
  app.option("--regrowth", given.regrowth, "Steps for grass to grow again");
  app.option("--sheep-breeding", given.sheep.breeding, "The chance in each step", 0, 1);
  app.option("--wolf-breeding", given.wolves.breeding, "The chance in each step", 0, 1);

  const auto make_world = [&] {
    tp::PredatorPreySettings rule = size == "small" ? tp::PredatorPreySettings() : given;
    if (app.was_given("--side")) rule.side = given.side;
    if (app.was_given("--sheep")) rule.sheep.count = given.sheep.count;
    if (app.was_given("--wolves")) rule.wolves.count = given.wolves.count;
    if (app.was_given("--regrowth")) rule.regrowth = given.regrowth;
    if (app.was_given("--sheep-breeding")) rule.sheep.breeding = given.sheep.breeding;
    if (app.was_given("--wolf-breeding")) rule.wolves.breeding = given.wolves.breeding;
    tp::PredatorPreyWorld world(app.world(), rule);
    tp::populate_meadow(world);
    return world;
  };
  const auto report = [](const auto& world) {
    std::printf("sheep: %zu\nwolves: %zu\n", world.count(tp::kind<Sheep>),
                world.count(tp::kind<Wolf>));
  };
  return app.run(argc, argv, make_world, report, [](const auto& world, tp::Plot& plot) {
    plot("sheep", world.count(tp::kind<Sheep>));
    plot("wolves", world.count(tp::kind<Wolf>));
  });
}
