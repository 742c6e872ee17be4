#include <numeric>
#include <tropism/automata/variants.hpp>
#include <tropism/io/patterns.hpp>

#include "cells.hpp"

namespace known_answers_test {

using Row = tp::Automaton<tp::WolframRule, tp::LeftRight, tp::UnboundedEdges>;
using Counts = std::vector<std::uint64_t>;

Counts populations(auto automaton, int count) {
  Counts list;
  for (; count > 0; --count, automaton.run(1)) list.push_back(automaton.population());
  return list;
}

Row one_cell(int rule, int steps = 0) {
  Row row(0, {rule});
  row.set(0, 1);
  row.run(static_cast<std::uint64_t>(steps));
  return row;
}

std::string digits(const Row& row, int reach) {
  std::string text;
  for (int x = -reach; x <= reach; ++x) text += row[x] != 0 ? '1' : '0';
  return text;
}

std::uint64_t sum(const Counts& counts) {
  return std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
}

std::uint64_t population_after(const std::string& pattern, std::uint64_t steps) {
  tp::Life life = tp::parse_pattern(pattern);
  life.run(steps);
  return life.population();
}

TEST_CASE("Elementary rules from one cell") {
  CHECK(digits(one_cell(30, 2), 2) == "11001");
  CHECK(digits(one_cell(30, 3), 3) == "1101111");
  std::string centre;
  for (int step = 0; step < 20; ++step) centre += digits(one_cell(30, step), 0);
  CHECK(centre == "11011100110001011001");
  CHECK(sum(populations(one_cell(30), 100)) == 5196);
  CHECK(sum(populations(one_cell(110), 64)) == 1207);
  CHECK(sum(populations(one_cell(90), 64)) == 729);
}

TEST_CASE("Life's methuselahs") {
  CHECK(population_after("b2o$2o$bo!", 100) == 121);
  CHECK(population_after("b2o$2o$bo!", 1103) == 116);
  CHECK(population_after("bo$3bo$2o2b3o!", 5206) == 633);
  CHECK(population_after("6bo$2o$bo3b3o!", 129) > 0);
  CHECK(population_after("6bo$2o$bo3b3o!", 130) == 0);
}

TEST_CASE("A glider first comes round an 8 x 8 torus at step 32") {
  tp::Automaton<> torus({8, 8});
  for (const auto& [x, y] : glider) torus.set({x, y}, 1);
  const CellMap start = cells_of(torus);
  for (int step = 1; step <= 32; ++step) {
    torus.run(1);
    CHECK((cells_of(torus) == start) == (step == 32));
  }
}

TEST_CASE("Growth from one cell with four and with six neighbours") {
  tp::Automaton<tp::LifeRule, tp::VonNeumann, tp::UnboundedEdges> square(
      {0, 0}, {tp::neighbour_counts({1}), tp::neighbour_counts("0-4")});
  square.set({0, 0}, 1);
  CHECK(populations(square, 9) == Counts{1, 5, 9, 21, 25, 37, 49, 85, 89});
  tp::Automaton<tp::LifeRule, tp::Hexagonal, tp::UnboundedEdges> flake(
      {0, 0}, {tp::neighbour_counts({1}), tp::neighbour_counts("0-6")});
  flake.set({0, 0}, 1);
  CHECK(populations(flake, 9) == Counts{1, 7, 13, 31, 37, 55, 85, 127, 133});
}

TEST_CASE("B0 fills an empty torus, and then empties it") {
  CHECK(populations(tp::make_life(tp::parse_rule("B0/S:T4,4")), 3) == Counts{0, 16, 0});
}

TEST_CASE("A glider in two layers flies in 3D") {
  tp::Automaton<tp::LifeRule, tp::Moore3, tp::AnyEdges> cubes(
      {0, 0, 0}, {tp::neighbour_counts("6"), tp::neighbour_counts("5-7")});
  CellMap moved;
  for (const auto& [x, y] : glider)
    for (const int z : {0, 1}) cubes.set({x, y, z}, 1), moved[{x + 1, y + 1, z}] = 1;
  cubes.run(4);
  CHECK(cubes.population() == 10);
  CHECK(cells_of(cubes) == moved);
}

TEST_CASE("A death that is due happens with its probability") {
  tp::Automaton<tp::Probabilistic<>> lone({1000, 400}, {.birth_chance = 0, .death_chance = 0.9});
  lone.fill([](const tp::Site2& site) { return site[0] % 2 == 0 && site[1] % 2 == 0; });
  REQUIRE(lone.population() == 100'000);
  constexpr int runs = 16;
  double mean = 0, square = 0;
  for (std::uint64_t seed = 1; seed <= runs; ++seed) {
    auto copy = lone;
    copy.run(1, {.seed = seed});
    const double excess = static_cast<double>(copy.population()) - 10'000;
    mean += excess / runs;
    square += excess * excess / runs;
  }
  CHECK(std::abs(mean) < 3 * 95 / std::sqrt(runs));
  CHECK(std::sqrt(square) == Approx(95).margin(45));
}

TEST_CASE("A birth that is due happens with its probability") {
  tp::Automaton<tp::Probabilistic<>> blinkers({500, 500}, {.birth_chance = 0.25});
  blinkers.fill([](const tp::Site2& site) { return site[0] % 5 < 3 && site[1] % 5 == 0; });
  blinkers.run(1);  // 10,000 centres stay, and 20,000 births are due
  CHECK(static_cast<double>(blinkers.population()) == Approx(15'000).margin(4 * 61));
}

TEST_CASE("The mean of three spreads a single 1") {
  tp::Automaton<tp::Continuous<>, tp::LeftRight, tp::UnboundedEdges> row;
  row.set(0, 1);
  row.run(2);
  for (int x = -3; x <= 3; ++x) CHECK(row[x] == Approx((3 - std::abs(x)) / 9.0));

  auto saw = row.with_rule(tp::Continuous<double, tp::Sawtooth>{{.gain = 4.5, .offset = 0}});
  saw.run(1);
  CHECK(saw[0] == Approx(4.5 * 7 / 27 - 1));
}

TEST_CASE("Colours bleed, channel by channel") {
  tp::Automaton<tp::Continuous<tp::Colour>> paper({5, 5});
  paper.set({0, 0}, {0.72, 0.45, 0});
  paper.run(1);
  CHECK(paper[{4, 1}].packed() == tp::Colour(0.08, 0.05, 0).packed());
  CHECK(paper.population() == 9);
}

TEST_CASE("Cells know how long they have lived, and Generations cells fade") {
  auto blinker = tp::parse_pattern("3o!").with_rule(tp::Aged<>{});
  blinker.run(7);
  CHECK(blinker[{1, 0}].age == 7);
  CHECK(blinker[{1, 1}].state == 1);
  CHECK(blinker[{1, 1}].age == 0);
  CHECK(blinker.colour_of(blinker[{1, 0}]) != blinker.colour_of(blinker[{1, 1}]));

  tp::Life lone = tp::parse_pattern("x = 1, y = 1, rule = 23/3/5\nA!");
  for (const int state : {2, 3, 4, 0}) {
    lone.run(1);
    CHECK(lone[{0, 0}] == state);
  }
}

}  // namespace known_answers_test
