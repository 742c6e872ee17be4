// Automata among agents, their pictures, and their errors.

#include <tropism/automata/history.hpp>
#include <tropism/automata/moving.hpp>
#include <tropism/automata/rule_text.hpp>
#include <tropism/automata/variants.hpp>
#include <tropism/core/world.hpp>

#include "cells.hpp"

namespace world_test {

using Chancy = tp::Automaton<tp::Probabilistic<>>;
using Row = tp::Automaton<tp::WolframRule, tp::LeftRight, tp::UnboundedEdges>;
using Mover = tp::MovingCell<>;

/// Walks along a row, and flips each cell that it meets.
struct Ant : tp::IAgent<Ant> {
  tp::Vec2 position = {0.5, -0.5};

  bool interact(const auto& around) const {
    const tp::Life& life = around.only(tp::kind<tp::Life>);
    return life[life.site_of(position)] == 1;
  }

  void update(bool alive, auto& step) {
    step.request([place = position, alive](auto& turn) {
      tp::Life& life = turn.only(tp::kind<tp::Life>);
      life.set(life.site_of(place), alive ? 0 : 1);
    });
    position[0] += 1;
  }
};

using World = tp::World<tp::Life, Chancy, Row, tp::RowHistory<Row>, Ant, Mover>;

tp::Life soup(const char* rule) {
  tp::Life life = tp::make_life(tp::parse_rule(rule));
  tp::Random random;
  life.scatter(random, 0.4);
  return life;
}

TEST_CASE("Agents read and write an automaton's cells") {
  World world({.threads = 1});
  tp::Life expected = soup("B3/S23:T70,9");
  world.add(expected);
  world.add(Ant());
  for (int step = 0; step < 100; ++step) {
    const bool alive = expected[{step, 0}] == 1;
    expected.run(1);
    expected.set({step, 0}, alive ? 0 : 1);
  }
  world.run(100);
  CHECK(cells_of(world.only()) == cells_of(expected));
}

TEST_CASE("Automata give one hash on any threads and kernel, and when their caches are rebuilt") {
  const auto hash = [](const tp::WorldSettings& settings, bool reload = false) {
    World world(settings);
    Chancy chancy({90, 40}, {.birth_chance = 0.9, .death_chance = 0.8});
    chancy.scatter(world.random(), 0.5);
    tp::Life life = tp::make_life();
    for (int i = 0; i < 9000; ++i)
      if (world.random().chance(0.4)) life.set({i % 300, i / 300}, 1);
    world.add(life);
    world.add(chancy);
    world.add(Ant());
    world.run(150, [&](World&) {
      if (reload && world.now() % 7 == 0) world.only().loaded();
    });
    return world.hash();
  };
  const std::uint64_t expected = hash({.threads = 1});
  for (const tp::Kernel kernel : available_kernels())
    CHECK(hash(threaded({.kernel = kernel}, 3)) == expected);
  CHECK(hash({.threads = 1}, true) == expected);
  CHECK(hash({.seed = 2, .threads = 1}) != expected);
}

TEST_CASE("Still agents on a unit lattice, with radius 1.5, play Life") {
  tp::Life life = soup("B3/S23:T21,13");
  World world({.cell_size = 1.5, .space = tp::torus(21, 13)});
  for (int y = 0; y < 13; ++y)
    for (int x = 0; x < 21; ++x) world.add(Mover{{}, tp::Vec2(x, y), {0, 0}, life[{x, y}]});
  world.run(20);
  life.run(20);
  REQUIRE(life.population() > 0);
  for (const Mover& cell : world.all(tp::kind<Mover>))
    REQUIRE(cell.state == life[cell.position.cast<int>()]);
}

TEST_CASE("Each infected neighbour is a separate chance of infection") {
  using State = tp::Contagion::State;
  const tp::Contagion rule{.infection = 0.5, .recovery = 1, .relapse = 0};
  const std::array around = {State::infected, State::recovered, State::infected};
  tp::Random random;
  int infected = 0;
  for (int i = 0; i < 10'000; ++i)
    infected += rule(State::susceptible, around, random) == State::infected ? 1 : 0;
  CHECK(infected == Approx(7500).margin(4 * 43));
  CHECK(rule(State::infected, around, random) == State::recovered);
  CHECK(rule(State::recovered, around, random) == State::recovered);
}

struct Picture {
  std::map<tp::Form, int> shapes;
  std::string pixels;  ///< top row first
};

Picture picture_of(const World& world) {
  Picture picture;
  world.for_each_figure([&](const tp::Figure& figure, const tp::FigureOrigin&) {
    ++picture.shapes[figure.form];
    if (figure.image == nullptr) return;
    for (int y = figure.image->height - 1; y >= 0; --y, picture.pixels += '/')
      for (int x = 0; x < figure.image->width; ++x)
        picture.pixels += figure.image->colour_at(x, y).alpha > 0 ? 'O' : '.';
  });
  return picture;
}

Picture picture_of(const char* rule, const std::vector<tp::Site2>& sites) {
  World world({.threads = 1});
  world.add(tp::make_life(tp::parse_rule(rule)));
  for (const tp::Site2& site : sites) world.only().set(site, 1);
  return picture_of(world);
}

TEST_CASE("A lattice shows its grid or its pattern, at a cost that its spread does not raise") {
  CHECK(picture_of("B3/S23:T3,2", {{1, 0}}).pixels == ".O./.../");
  CHECK(picture_of("B3/S23", {{-70, 5}, {-69, 6}}).pixels == "O./.O/");
  CHECK(picture_of("B3/S23", {}).shapes.empty());
  CHECK(picture_of("B2/S34H", {{0, 0}, {1, 1}}).shapes[tp::Form::polygon] == 2);
  CHECK(picture_of("B3/S23", {{-1'999'999'999, 0}, {1'999'999'999, 9}}).shapes[tp::Form::point] ==
        2);

  World world({.threads = 1});
  world.add(soup("B3/S23:T8192,100"));
  CHECK(picture_of(world).pixels.size() == (1024 + 1) * 13);
}

TEST_CASE("A history shows a row's past above it") {
  World world({.threads = 1});
  Row row(0, {90});
  row.set(0, 1);
  world.add(tp::RowHistory<Row>());
  world.add(row);
  world.run(3);
  CHECK(picture_of(world).pixels == "..O../.O.O./O...O/O.O.O.O/");
}

TEST_CASE("A place is in the cell whose centre is nearest, and a hexagon's six are equally far") {
  for (const char* rule : {"B3/S23", "B2/S34H"}) {
    tp::Life life = tp::make_life(tp::parse_rule(rule));
    life.appearance.cell_size = 2.5;
    life.appearance.origin = {3, -7, 0};
    tp::Random random;
    for (int i = 0; i < 200; ++i) {
      const tp::Vec2 place = random.point_in(tp::Box2{{-40, -40}, {40, 40}});
      const tp::Site2 site = life.site_of(place);
      for (const auto& [x, y] : life.neighbourhood().offsets()) {
        const tp::Vec2 other = life.centre_of(site + tp::Site2(x, y));
        REQUIRE(tp::length(other - place) >= tp::length(life.centre_of(site) - place));
        if (life.neighbourhood().adjacency == tp::Adjacency::hexagonal)
          REQUIRE(tp::length(other - life.centre_of(site)) == Approx(2.5));
      }
    }
  }
}

TEST_CASE("Bad sizes, sites, states and rules are named") {
  CHECK_THROWS_WITH(Chancy({0, 5}), mentions("size"));
  CHECK_THROWS_WITH(Chancy({100'000, 100'000}), mentions("limit of 268435456 cells"));
  CHECK_THROWS_WITH(Chancy({5, 5}, {.death_chance = 2}), mentions("death_chance"));
  CHECK_THROWS_WITH(Row(0, {256}), mentions("rule must be from 0 to 255"));
  CHECK_THROWS_WITH(Row(0, {1}), mentions("needs a bounded grid"));
  CHECK_THROWS_WITH(soup("B3/S23"), mentions("unbounded"));
  CHECK_THROWS_WITH(soup("B3/S23:P4,3").set({4, 0}, 1), mentions("(4, 0) is outside"));
  CHECK_THROWS_WITH(soup("B3/S23:P4,3").set({0, 0}, 2), mentions("state 2"));
  CHECK_THROWS_WITH(tp::make_life().set({2'100'000'000, 0}, 1), mentions("limit"));
  CHECK(tp::neighbour_counts("1,4-6") == 0b1110010);
  CHECK(tp::neighbour_counts("") == 0);
  for (const char* text : {"32", "3,", "5-4", "-3", "a", "3 4", "99999999999"})
    CHECK_THROWS_WITH(tp::neighbour_counts(text), mentions(text));
}

TEST_CASE("Fields that disagree are refused when they are loaded") {
  const auto resized = [](auto automaton, int width) {
    auto change = [width](std::string_view name, auto& value) {
      if constexpr (std::is_same_v<decltype(value), std::array<int, 2>&>)
        if (name == "size") value[0] = width;
    };
    automaton.fields(change);
    automaton.loaded();
  };
  CHECK_NOTHROW(resized(soup("B3/S23:T100,9"), 100));
  CHECK_THROWS_WITH(resized(soup("B3/S23:T100,9"), 70), mentions("outside the lattice"));
  CHECK_THROWS_WITH(resized(soup("B3/S23:T100,9"), 64), mentions("outside the lattice"));
  CHECK_THROWS_WITH(resized(soup("B0/S:T100,9"), 9999), mentions("lacks"));
  CHECK_THROWS_WITH(resized(Chancy({5, 5}), 6), mentions("do not match"));
}

}  // namespace world_test
