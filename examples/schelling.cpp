// Schelling's model: a mild wish for neighbours like oneself divides a town.

#include <cstdio>
#include <tropism/models/schelling.hpp>

#include "support/example.hpp"

int main(int argc, char** argv) {
  std::string size = "small";
  tp::SchellingSettings given;
  double tolerance = 0.5;

  Example example("schelling", "Schelling's model of segregation.", {.steps = 20});
  example.choice("--size", size, {"small", "large"},
                 "Large is side 100, 8000, radius 2, minimum 8");
  example.option("--side", given.side, "Of the lattice", {.bytes = 16, .most = 9e8, .power = 2});
  example.option("--count", given.count, "Residents, in two equal groups",
                 Room::of<tp::Resident>());
  example.option("--radius", given.radius, "Of the square in which a resident looks");
  example.option("--minimum", given.minimum, "Neighbours of its own group that it needs");
  example.option("--tolerance", tolerance, "If given: the share of strangers that it accepts");

  const auto make_world = [&] {
    tp::SchellingSettings rule = size == "large" ? tp::SchellingSettings::large() : given;
    if (example.was_given("--side")) rule.side = given.side;
    if (example.was_given("--count")) rule.count = given.count;
    if (example.was_given("--radius")) rule.radius = given.radius;
    if (example.was_given("--minimum")) rule.minimum = given.minimum;
    if (example.was_given("--tolerance")) rule.tolerance = tolerance;
    if (rule.tolerance && example.was_given("--minimum"))
      throw tp::Error("--minimum and --tolerance contradict each other");
    tp::World<tp::Resident> world(example.world(), rule);
    tp::Resident::populate(world);
    return world;
  };
  const auto report = [](const auto& world) {
    const tp::SchellingCensus census = tp::schelling_census(world);
    std::printf("content: %zu of %zu\nsegregation: %.3f\n", census.content, world.count(),
                census.segregation);
  };
  return example.run(argc, argv, make_world, report, [](const auto& world, Plot& plot) {
    plot("content", tp::schelling_census(world).content);
  });
}
