// Schelling's model: a mild wish for neighbours like oneself divides a town.

#include <cstdio>
#include <tropism/app.hpp>
#include <tropism/models/schelling.hpp>

namespace tp = tropism;

int main(int argc, char** argv) {
  std::string size = "small";
  tp::SchellingSettings given;

  tp::App app("schelling", "Schelling's model of segregation.", {.steps = 20});
  app.choice("--size", size, {"small", "large"},
             "The large run has 8,000 residents on a side of 100, with radius 2 and minimum 8");
  app.option("--side", given.side, "Of the lattice", {.bytes = 16, .most = 9e8, .power = 2});
  app.slider("--side", 32, 200);
  app.option("--count", given.count, "Residents, in two equal groups",
             tp::Footprint::of<tp::Resident>());
  app.slider("--count", 10, 1600);
  app.option("--radius", given.radius, "Of the square in which a resident looks");
  app.option("--minimum", given.minimum, "Neighbours of its own group that it needs");
  app.option("--tolerance", given.tolerance,
             "In place of --minimum: the share of strangers that it accepts", 0, 1);

  const auto make_world = [&] {
    tp::SchellingSettings rule = size == "large" ? tp::SchellingSettings::large() : given;
    if (app.was_given("--side")) rule.side = given.side;
    if (app.was_given("--count")) rule.count = given.count;
    if (app.was_given("--radius")) rule.radius = given.radius;
    if (app.was_given("--minimum")) rule.minimum = given.minimum;
    rule.tolerance = given.tolerance;
    if (rule.tolerance && app.was_given("--minimum"))
      throw tp::Error("--minimum and --tolerance contradict each other");
    tp::World<tp::Resident> world(app.world(), rule);
    tp::Resident::populate(world);
    return world;
  };
  const auto report = [](const auto& world) {
    const tp::SchellingCensus census = tp::schelling_census(world);
    std::printf("content: %zu of %zu\nsegregation: %.3f\n", census.content, world.count(),
                census.segregation);
  };
  return app.run(argc, argv, make_world, report, [](const auto& world, tp::Plot& plot) {
    plot("content", tp::schelling_census(world).content);
  });
}
