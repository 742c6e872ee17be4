// Life and its relatives, from a pattern file or a random soup.

// Needs: zlib1g-dev

#include <iostream>
#include <tropism/app.hpp>
#include <tropism/automata/variants.hpp>
#include <tropism/io/patterns.hpp>
#include <tropism/io/rle.hpp>

#if defined(HAS_ZLIB)
#include <tropism/adapters/zlib.hpp>
#endif

namespace tp = tropism;

#if defined(HAS_ZLIB)
constexpr auto read_file = tp::read_gzip_pattern;
#else
constexpr auto read_file = tp::read_pattern;
#endif

using Chance = tp::Probabilistic<tp::LifeRule>;
using Chancy = tp::Automaton<Chance, tp::AnyNeighbourhood, tp::AnyEdges>;
using Ageing = tp::Automaton<tp::Aged<Chance>, tp::AnyNeighbourhood, tp::AnyEdges>;
using World = tp::World<tp::Life, Chancy, Ageing>;  // it holds one of the three

tp::Life cells_of(const World& world) {
  for (const Chancy& cells : world.all(tp::kind<Chancy>)) return cells.with_rule(cells.rule().rule);
  for (const Ageing& cells : world.all(tp::kind<Ageing>))
    return cells.with_rule(cells.rule().rule.rule);
  return world.only();
}

// A soup fills every square of 64 x 64 cells, and each takes a kilobyte for each bit of a cell.
// Chance and age need all the cells in one box.
void require_room(const std::string& option, const tp::LifeSettings& soup, bool is_boxed) {
  const tp::Footprint box{.most = is_boxed ? 1 << 28 : tp::infinity};
  box.require("the soup of " + option + ", in cells,", 1.0 * soup.size[0] * soup.size[1]);
  const double squares = std::ceil(soup.size[0] / 64.0) * std::ceil(soup.size[1] / 64.0);
  const auto bits = 1 + std::bit_width(static_cast<unsigned>(soup.rule.states - 2));
  const tp::Footprint kilobytes{.bytes = 1024, .most = 1 << 20};
  kilobytes.require("the soup of " + option + ", in kilobytes,", squares * bits);
}

int main(int argc, char** argv) {
  std::string pattern, rule = "B3/S23";
  int size = 200;
  double density = 0.5, age = 0;
  bool one_cell = false;
  Chance chance;

  tp::App app("life", "Life-like and Generations automata.",
              {.steps = 100, .own_extension = ".rle"});
  app.updatable_input("--pattern", pattern,
                      "An .rle, .cells, .lif, .mc or .gz file; without one, a soup");
  app.option("--rule", rule,
             "As B36/S23, 345/2/4, B2/S34H, W110 or 23/3:P40,30; it replaces the pattern's own");
  app.option("--size", size, "The side of the random soup, which wraps round");
  app.option("--density", density, "The share of the soup's cells that are alive", 0, 1);
  app.flag("--one-cell", one_cell, "Start from one cell in the middle instead");
  app.option("--birth-chance", chance.birth_chance, "That a birth which is due happens", 0, 1);
  app.option("--death-chance", chance.death_chance, "That a death which is due happens", 0, 1);
  app.option("--colour-by-age", age, "Above 0, the age that takes the middle colour");

  const auto is_chancy = [&] { return chance.birth_chance < 1 || chance.death_chance < 1; };
  const auto from_file = [&] {
    for (const std::string option : {"--size", "--density", "--one-cell"})
      if (app.was_given(option)) throw tp::Error(option + " is for a soup, not a --pattern");
    if (!app.was_given("--rule")) return read_file(pattern, {});
    return read_file(pattern, {.rule = tp::parse_rule(rule)});
  };
  const auto soup = [&](tp::Random& random) {
    tp::LifeSettings settings = tp::parse_rule(rule);
    tp::require_between("--size", size, 1, 65536);
    if (one_cell && app.was_given("--density"))
      throw tp::Error("--one-cell and --density contradict each other");
    if (settings.size.isZero()) {
      settings.size = {size, size}, settings.wraps = true;
    } else if (app.was_given("--size")) {
      throw tp::Error("--size and the grid in --rule contradict each other");
    }
    if (!one_cell)
      require_room(app.was_given("--size") ? "--size" : "--rule", settings, age > 0 || is_chancy());
    tp::Life life = tp::make_life(settings);
    one_cell ? life.set(life.size() / 2, 1) : life.scatter(random, density);
    return life;
  };

  const auto make_world = [&] {
    chance.validate();
    tp::require_non_negative("--colour-by-age", age);
    World world(app.world());
    tp::Life life = app.was_given("--pattern") ? from_file() : soup(world.random());
    chance.rule = life.rule();
    if (age > 0) {
      world.add(life.with_rule(tp::Aged<Chance>{chance, age}));
    } else if (is_chancy()) {
      world.add(life.with_rule(chance));
    } else {
      world.add(std::move(life));
    }
    return world;
  };
  const auto report = [&](const World& world) {
    const tp::Life life = cells_of(world);
    for (const std::string& path : app.own_outputs()) tp::write_rle(path, life);
    std::cout << "population: " << life.population() << '\n';
  };
  return app.run(argc, argv, make_world, report, [](const World& world, const tp::Plot& plot) {
    plot("population", cells_of(world).population());
  });
}
