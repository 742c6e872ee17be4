// The bit-parallel paths against the general one, and that against the definition.

#include <tropism/automata/rule_text.hpp>

#include "cells.hpp"

namespace paths_test {

/// Types of their own take the general path.
struct PlainLife : tp::LifeRule {};
struct PlainWolfram : tp::WolframRule {};

int random_side(tp::Random& random) {
  constexpr int awkward[] = {1, 2, 3, 63, 64, 65, 127, 128, 129};
  return random.chance(0.5) ? awkward[random.below(9)] : 1 + random.below(140);
}

tp::LifeRule random_rule(tp::Random& random, bool allow_b0) {
  constexpr int states[] = {2, 2, 2, 2, 3, 4, 5, 6, 10, 256};
  const auto birth = static_cast<std::uint32_t>(random.bits()) & (allow_b0 ? ~0U : ~1U);
  const auto survival = static_cast<std::uint32_t>(random.bits());
  return random.chance(0.2) ? tp::LifeRule{}
                            : tp::LifeRule{birth, survival, states[random.below(10)]};
}

/// Steps both, changing a few cells of each on the way.
template <class Fast, class Rule>
void compare(Fast fast, const Rule& plain_rule, tp::Random& random, int steps, int edits,
             double edit_chance = 0.15) {
  auto plain = fast.with_rule(plain_rule);
  const auto size = tp::detail::coordinates_of(fast.size());
  const std::vector<tp::Kernel> kernels = available_kernels();
  for (int step = 0; step < steps; ++step) {
    for (int edit = step == 0 ? edits : random.chance(edit_chance) ? 3 : 0; edit > 0; --edit) {
      auto at = size;
      for (int& along : at) along = along != 0 ? random.below(along) : random.below(20) - 10;
      const int state = random.chance(0.8) ? 1 : random.below(plain_rule.states);
      fast.set(tp::detail::site_from(at), static_cast<std::uint8_t>(state));
      plain.set(tp::detail::site_from(at), static_cast<std::uint8_t>(state));
    }
    fast.run(1, {.kernel = kernels[random.below(kernels.size())]});
    plain.run(1);
    if (fast.population() != plain.population()) FAIL("the populations differ at step " << step);
  }
  bool same = true;
  plain.for_each([&](const auto& site, std::uint8_t state) { same &= fast[site] == state; });
  REQUIRE(same);
}

TEST_CASE("Tiles equal the general path on random rules, edges and sizes") {
  constexpr tp::Adjacency adjacencies[] = {tp::Adjacency::moore, tp::Adjacency::moore,
                                           tp::Adjacency::hexagonal, tp::Adjacency::von_neumann};
  for (std::uint64_t seed = 1; seed <= 300; ++seed) {
    tp::Random random(seed);
    tp::LifeSettings settings;
    for (int axis = 0; axis < 2; ++axis)
      settings.size[axis] = random.chance(0.2) ? 0 : random_side(random);
    settings.rule = random_rule(random, settings.size.prod() != 0);
    settings.adjacency = adjacencies[random.below(4)];
    settings.wraps = random.chance(0.6);
    CAPTURE(seed, tp::rule_text(settings));
    compare(tp::make_life(settings), PlainLife{settings.rule}, random, 12,
            random.chance(0.3) ? 6 : 100 + settings.size.prod() / 2);
  }
}

TEST_CASE("Tiles equal the general path when the neighbours are the row above") {
  for (std::uint64_t seed = 1; seed <= 40; ++seed) {
    CAPTURE(seed);
    tp::Random random(seed);
    tp::LifeSettings settings{.adjacency = tp::Adjacency::wolfram, .wraps = random.chance(0.6)};
    for (int axis = 0; axis < 2; ++axis)
      settings.size[axis] = random.chance(0.2) ? 0 : random_side(random);
    settings.rule = random_rule(random, settings.size.prod() != 0);
    compare(tp::make_life(settings), PlainLife{settings.rule}, random, 12,
            100 + settings.size.prod() / 4);
  }
}

TEST_CASE("Tiles equal the general path while they settle, are dropped and are woken") {
  for (const char* rule : {"B3/S23", "B3/S23:T131,70", "B36/S23:P129,66", "B3/S23:T0,67",
                           "23/3/3:T130,130", "B2/S34H:T65,129", "B0123478/S01234678:T130,65"}) {
    CAPTURE(rule);
    tp::Random random(7);
    const tp::LifeSettings settings = tp::parse_rule(rule);
    tp::Life life = tp::make_life(settings);
    for (const auto& [x, y] : glider) life.set({40 + x, 43 + y}, 1);
    compare(life, PlainLife{settings.rule}, random, 400, 150);
  }
}

TEST_CASE("Tiles equal the general path for every rule of 2, 3, 6 and 7 neighbours") {
  for (std::uint32_t choice = 0; choice < 256; ++choice) {
    CAPTURE(choice);
    tp::Random random(choice);
    const tp::LifeRule rule{choice & 0xcc, choice << 2 & 0xcc, random.chance(0.8) ? 2 : 3};
    compare(tp::make_life({.rule = rule, .size = {64, 24}}), PlainLife{rule}, random, 2, 2000);
  }
}

TEST_CASE("A glider disturbs a sleeping tile through any side or corner") {
  tp::Random random(1);
  for (int turn = 0; turn < 4; ++turn) {
    for (int shift = -4; shift <= 4; ++shift) {
      CAPTURE(turn, shift);
      tp::Life life = tp::make_life({});
      const auto set = [&](int x, int y) {  // mirrored about the corner that four tiles share
        life.set({turn % 2 == 0 ? x : -1 - x, turn / 2 == 0 ? y : -1 - y}, 1);
      };
      for (int cell = 0; cell < 4; ++cell) set(cell % 2, cell / 2);
      for (const auto& [x, y] : glider) set(x - 9 + shift, y - 9);
      compare(life, PlainLife{}, random, 50, 0, 0);
    }
  }
}

#if defined(TROPISM_X86_KERNELS)
/// The AVX-512 kernel's code, in whatever instructions this build has.
template <tp::detail::TileMode Mode>
void compare_eight_lanes(const tp::LifeRule& rule, tp::Adjacency adjacency) {
  using namespace tp::detail;
  tp::Random random(3);
  BitBlock blocks[5], wide[2], narrow[2];
  for (BitBlock& block : blocks)
    for (std::uint64_t& word : block.words) word = random.bits() & random.bits();
  TileJob job{{blocks, blocks + 1, blocks + 3}, {}, {}, blocks + 1, wide};
  for (int column = 0; column < 3; ++column) {
    job.above[column] = random.bits();
    job.below[column] = random.bits();
  }
  const TileRule tile_rule(rule, adjacency);
  const std::uint64_t changed = step_tile<Mode, Words512>(tile_rule, job);
  job.next = narrow;
  CHECK(changed == step_tile_scalar<Mode>(tile_rule, job));
  CHECK(wide[0].words == narrow[0].words);
  CHECK(wide[1].words == narrow[1].words);
}

TEST_CASE("Eight lanes equal one, on processors without AVX-512 too") {
  compare_eight_lanes<tp::detail::TileMode::conway>({}, tp::Adjacency::moore);
  compare_eight_lanes<tp::detail::TileMode::any>({0b110100, 0b1001, 3}, tp::Adjacency::hexagonal);
}
#endif

TEST_CASE("Tiles equal the general path inside a live border") {
  for (std::uint64_t seed = 1; seed <= 40; ++seed) {
    CAPTURE(seed);
    tp::Random random(seed);
    const tp::LifeRule rule = random_rule(random, true);
    const int width = random_side(random);
    const tp::Site2 size(width, random_side(random));
    compare(tp::Automaton<tp::LifeRule, tp::Moore, tp::ConstantEdges<>>(size, rule, {1}),
            PlainLife{rule}, random, 10, 50);
  }
}

TEST_CASE("Words equal the general path for all 256 elementary rules") {
  for (int number = 0; number < 256; ++number) {
    CAPTURE(number);
    tp::Random random(static_cast<std::uint64_t>(number));
    const tp::WolframRule rule{number};
    using Row = tp::Automaton<tp::WolframRule, tp::LeftRight, tp::AnyEdges>;
    using Bordered = tp::Automaton<tp::WolframRule, tp::LeftRight, tp::ConstantEdges<>>;
    for (const bool wraps : {false, true})
      compare(Row(random_side(random), rule, {wraps}), PlainWolfram{rule}, random, 20, 60);
    compare(Bordered(random_side(random), rule, {1}), PlainWolfram{rule}, random, 20, 60);
    if (number % 2 == 0) compare(Row(0, rule), PlainWolfram{rule}, random, 80, 10);

    Row ring(8, rule, {true});  // 00010111 holds each of the eight cases
    ring.fill([](int x) { return "00010111"[x] - '0'; });
    const Row before = ring;
    ring.run(1);
    for (int x = 0; x < 8; ++x)
      REQUIRE(ring[x] == (number >> (4 * before[x - 1] + 2 * before[x] + before[x + 1]) & 1));
  }
}

TEST_CASE("Words equal the general path in 3D") {
  for (std::uint64_t seed = 1; seed <= 60; ++seed) {
    CAPTURE(seed);
    tp::Random random(seed);
    tp::Site3 size = tp::Site3::Constant(random_side(random));
    for (const int axis : {1, 2}) size[axis] = 1 + random.below(5);
    if (random.chance(0.2)) size[random.below(3)] = 0;
    const tp::LifeRule rule = random_rule(random, size.prod() != 0);
    const bool wraps = random.chance(0.5);
    compare(tp::Automaton<tp::LifeRule, tp::Moore3, tp::AnyEdges>(size, rule, {wraps}),
            PlainLife{rule}, random, 5, 50 + random.below(1 + 3 * size.prod()));
  }
}

tp::Edge edge_for(int side, tp::Random& random) {
  return side == 0            ? tp::Edge::unbounded
         : random.chance(0.5) ? tp::Edge::walled
                              : tp::Edge::periodic;
}

TEST_CASE("Tiles and words equal the general path with an edge for each axis") {
  for (std::uint64_t seed = 1; seed <= 60; ++seed) {
    CAPTURE(seed);
    tp::Random random(seed);
    tp::Site3 size = {random_side(random), random_side(random), 1 + random.below(3)};
    if (random.chance(0.2)) size[random.below(2)] = 0;
    const tp::Edges edges = {edge_for(size[0], random), edge_for(size[1], random),
                             edge_for(size[2], random)};
    const tp::LifeRule rule = random_rule(random, size.prod() != 0);
    compare(tp::Automaton<tp::LifeRule, tp::Moore, tp::Edges>(size.head<2>(), rule, edges),
            PlainLife{rule}, random, 8, 100 + size[0] * size[1] / 2);
    size[1] = std::min(size[1], 4);
    compare(tp::Automaton<tp::LifeRule, tp::Moore3, tp::Edges>(size, rule, edges), PlainLife{rule},
            random, 4, 50 + size.prod());
  }
}

TEST_CASE("An automaton with a lattice's edges has that lattice's neighbours") {
  using Grid = tp::Automaton<tp::LifeRule, tp::Moore, tp::Edges>;
  using tp::Edge;
  tp::Random random(1);
  for (int round = 0; round < 12; ++round) {
    const tp::LatticeShape<2> shape(7, 5, {edge_for(7, random), edge_for(5, random)});
    Grid grid(shape.size(), {}, shape.edges());
    grid.scatter(random, 0.4);
    const Grid before = grid;
    grid.run(1);
    for (std::size_t cell = 0; cell < shape.cell_count(); ++cell) {
      const tp::Site2 site = shape.site_of(cell);
      int count = 0;
      shape.for_each_within(site, 1, [&](const tp::Site2& other) { count += before[other]; });
      REQUIRE(grid[site] == (count == 3 || (count == 2 && before[site] == 1) ? 1 : 0));
    }
  }
  Grid tube({4, 4}, {}, {Edge::periodic, Edge::walled});
  tube.set({-1, 0}, 1);
  CHECK(tube[{3, 0}] == 1);
  CHECK(tube[{3, 4}] == 0);
  CHECK_THROWS_WITH(tube.set({-1, -1}, 1), mentions("outside"));
  CHECK_THROWS_WITH(Grid({4, 0}), mentions("unbounded"));
  CHECK_THROWS_WITH(Grid({4, 4}, {}, Edge::unbounded), mentions("unbounded"));
  CHECK(tp::Life({4, 4}, {}, Edge::periodic).edges().wraps);
  CHECK_FALSE(tp::Life({4, 4}, {}, Edge::walled).edges().wraps);
  CHECK_THROWS_WITH(tp::Life({4, 4}, {}, Edge::unbounded), mentions("unbounded"));
}

/// Policies as a user would write them.
struct Knights {
  static constexpr int dimension = 2;
  static std::vector<std::array<int, 2>> offsets() { return {{1, 2}, {-2, 1}, {0, -3}}; }
};

struct Clamped {
  int beyond(const tp::Site2& site, const auto& lattice) const {
    return lattice[site.cwiseMax(0).cwiseMin(lattice.size() - tp::Site2::Ones())];
  }
};

struct Digits {
  using State = int;
  int operator()(int self, const auto& neighbours) const {
    for (const int neighbour : neighbours) self = (3 * self + neighbour) % 101;
    return self;
  }
};

TEST_CASE("A user's state, rule, neighbourhood and edges follow the definition") {
  tp::Automaton<Digits, Knights, Clamped> lattice({13, 9});
  tp::Random random;
  lattice.fill([&](const tp::Site2&) { return random.below(101); });
  const auto before = lattice;
  lattice.run(1);
  const auto at = [&](int x, int y) { return before[{std::clamp(x, 0, 12), std::clamp(y, 0, 8)}]; };
  for (int y = 0; y < 9; ++y)
    for (int x = 0; x < 13; ++x)
      REQUIRE(lattice[{x, y}] ==
              (27 * at(x, y) + 9 * at(x + 1, y + 2) + 3 * at(x - 2, y + 1) + at(x, y - 3)) % 101);
}

struct CountNeighbours {
  int operator()(int, const auto& neighbours) const { return static_cast<int>(neighbours.size()); }
};

TEST_CASE("Cells at an edge can follow a rule of their own") {
  tp::Automaton<tp::LifeRule, tp::Moore, tp::EdgeRule<CountNeighbours>> lattice({4, 3},
                                                                                {.states = 9});
  lattice.run(1);
  for (int y = 0; y < 3; ++y)
    for (int x = 0; x < 4; ++x) CHECK(lattice[{x, y}] == "355350053553"[4 * y + x] - '0');
}

}  // namespace paths_test
