// Wolfram's 256 elementary rules, with time running down the picture.

#include <iostream>
#include <tropism/app.hpp>
#include <tropism/automata/history.hpp>

namespace tp = tropism;

int main(int argc, char** argv) {
  using Row = tp::Automaton<tp::WolframRule, tp::LeftRight, tp::AnyEdges>;
  tp::WolframRule rule;
  int width = 0;
  std::string edges = "wrapped";
  double density = 0;

  tp::App app("elementary", "An elementary cellular automaton.", {.steps = 200, .pauses = true});
  app.option("--rule", rule.number, "Wolfram's number", 0, 255);
  app.option("--width", width,
             "In cells; with 0 the row grows, or has 401 if its rule or start needs ends");
  app.slider("--width", 0, 800);
  app.choice("--edges", edges, {"wrapped", "dead"}, "What lies past the ends");
  app.option("--density", density, "Above 0, the row starts at random, not as one cell");

  const auto make_world = [&] {
    tp::require_between("--width", width, 0, 1e8);
    const bool needs_ends = rule.number % 2 == 1 || density != 0 || app.was_given("--edges");
    Row row(width == 0 && needs_ends ? 401 : width, rule, {.wraps = edges == "wrapped"});
    tp::World<Row, tp::RowHistory<Row>> world(app.world());
    density == 0 ? row.set(row.size() / 2, 1) : row.scatter(world.random(), density);
    world.add(std::move(row));
    world.add(tp::RowHistory<Row>());
    return world;
  };
  return app.run(argc, argv, make_world, [](const auto& world) {
    std::cout << "population: " << world.only().population() << '\n';
  });
}
