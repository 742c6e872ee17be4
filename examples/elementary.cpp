// Wolfram's 256 elementary rules, with time running down the picture.

#include <iostream>
#include <tropism/automata/history.hpp>

#include "support/example.hpp"

int main(int argc, char** argv) {
  using Row = tp::Automaton<tp::WolframRule, tp::LeftRight, tp::AnyEdges>;
  tp::WolframRule rule;
  int width = 0;
  std::string edges = "wrapped";
  double density = 0;

  Example example("elementary", "An elementary cellular automaton.", {.steps = 200});
  example.option("--rule", rule.number, "Wolfram's number, 0 to 255");
  example.option("--width", width, "In cells; 0 is unbounded, or 401 where that cannot be");
  example.choice("--edges", edges, {"wrapped", "dead"}, "What lies past the ends");
  example.option("--density", density, "Above 0, the row starts at random, not as one cell");

  const auto make_world = [&] {
    tp::require_between("--width", width, 0, 1e8);
    const bool needs_ends = rule.number % 2 == 1 || density != 0 || example.was_given("--edges");
    Row row(width == 0 && needs_ends ? 401 : width, rule, {.wraps = edges == "wrapped"});
    tp::World<Row, tp::RowHistory<Row>> world(example.world());
    density == 0 ? row.set(row.size() / 2, 1) : row.scatter(world.random(), density);
    world.add(std::move(row));
    world.add(tp::RowHistory<Row>());
    return world;
  };
  return example.run(argc, argv, make_world, [](const auto& world) {
    std::cout << "population: " << world.only().population() << '\n';
  });
}
