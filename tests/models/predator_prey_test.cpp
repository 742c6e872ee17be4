#include <numeric>
#include <tropism/models/predator_prey.hpp>

#include "support/helpers.hpp"

namespace predator_prey_test {

using tp::predator_prey::Sheep;
using tp::predator_prey::Wolf;
using World = tp::PredatorPreyWorld;

World meadow(const tp::PredatorPreySettings& rule, const tp::WorldSettings& settings = {}) {
  World world(settings, rule);
  tp::populate_meadow(world);
  return world;
}

/// One cell, which nobody can leave, with grass that is `wait` steps from grown.
World pen(std::int16_t wait, double breeding = 0) {
  World world = meadow({1, 4, {0, 5, breeding}, {0, 13, breeding}});
  world.shared().wait[{0, 0}] = wait;
  return world;
}

template <class Animal>
tp::Handle<Animal> add(World& world, double energy, const tp::Site2& site = {0, 0}) {
  Animal animal;
  animal.energy = energy;
  animal.site = site;
  return world.add(animal);
}

template <class Animal>
std::vector<double> energies(const World& world) {
  std::vector<double> all;
  for (const Animal& animal : world.all(tp::kind<Animal>)) all.push_back(animal.energy);
  return all;
}

TEST_CASE("A sheep pays 1 a step, gains 5 from grass, and waits for it to regrow") {
  World world = pen(0);
  const auto sheep = add<Sheep>(world, 0);
  for (const double energy : {4, 3, 2, 1, 5, 4}) {
    world.step();
    CHECK(world.find(sheep)->energy == energy);
  }
}

TEST_CASE("An animal dies below 0, and not at it") {
  World world = pen(99);
  const auto sheep = add<Sheep>(world, 1);
  world.step();
  CHECK(world.find(sheep) != nullptr);
  add<Wolf>(world, 0.5);
  world.step();  // the sheep starves first, so the wolf finds nothing
  CHECK(world.count() == 1);
}

TEST_CASE("A wolf eats one sheep, and a sheep feeds one wolf") {
  for (const auto& [sheep, wolves] : {std::pair(3, 1), {1, 3}, {3, 3}}) {
    World world = pen(99);
    for (int i = 0; i < sheep; ++i) add<Sheep>(world, 10);
    for (int i = 0; i < wolves; ++i) add<Wolf>(world, 10);
    world.step();
    const std::vector<double> after = energies<Wolf>(world);
    CHECK(std::count(after.begin(), after.end(), 22) == std::min(sheep, wolves));
    CHECK(std::count(after.begin(), after.end(), 9) == wolves - std::min(sheep, wolves));
    CHECK(std::ssize(energies<Sheep>(world)) == sheep - std::min(sheep, wolves));
  }
}

TEST_CASE("A birth shares the energy, and the child cannot be eaten until the next step") {
  World world = pen(99, 1);
  add<Sheep>(world, 8);
  add<Wolf>(world, 10);
  add<Wolf>(world, 10);
  world.step();
  CHECK(energies<Sheep>(world) == std::vector<double>{3.5});
  std::vector<double> wolves = energies<Wolf>(world);
  std::sort(wolves.begin(), wolves.end());
  CHECK(wolves == std::vector<double>{4.5, 4.5, 11, 11});
}

TEST_CASE("Births neither make nor lose energy") {
  World world = meadow({30, 5, {0, 0, 0.3}, {0, 0, 0}});
  for (int i = 0; i < 50; ++i) add<Sheep>(world, 1 << 20, {i % 30, i / 2});
  double expected = 50 << 20;
  for (int step = 0; step < 10; ++step) {
    expected -= static_cast<double>(world.count(tp::kind<Sheep>));
    world.step();
    const std::vector<double> all = energies<Sheep>(world);
    CHECK(std::accumulate(all.begin(), all.end(), 0.0) == expected);
  }
  CHECK(static_cast<double>(world.count(tp::kind<Sheep>)) ==
        Approx(50 * std::pow(1.3, 10)).epsilon(0.3));
}

TEST_CASE("An animal steps to a cell beside its own") {
  World world = meadow({5, 5, {0, 5, 0}, {0, 13, 0}});
  const auto wolf = add<Wolf>(world, 1000);
  for (int step = 0; step < 300; ++step) {
    const tp::Site2 before = world.find(wolf)->site;
    world.step();
    REQUIRE((world.find(wolf)->site - before).cwiseAbs().maxCoeff() == 1);
    REQUIRE(world.shared().wait.shape().contains(world.find(wolf)->site));
  }
}

TEST_CASE("The meadow starts as the comparison's does") {
  const World world = meadow(tp::PredatorPreySettings::large());
  const auto check = [](const std::vector<double>& all, std::size_t count, double gain) {
    CHECK(all.size() == count);
    CHECK(*std::min_element(all.begin(), all.end()) == 0);
    CHECK(*std::max_element(all.begin(), all.end()) == 2 * gain - 1);
    CHECK(std::all_of(all.begin(), all.end(), [](double e) { return e == std::floor(e); }));
  };
  check(energies<Sheep>(world), 1000, 5);
  check(energies<Wolf>(world), 500, 13);
  const auto waits = world.shared().wait.values();
  CHECK(std::abs(std::count(waits.begin(), waits.end(), 0) - 5000) < 200);
  CHECK(*std::max_element(waits.begin(), waits.end()) == 10);
}

TEST_CASE("Extinction ends cleanly") {
  World world = meadow({.sheep = {0, 5, 0.2}});
  world.run(60);
  CHECK(world.count(tp::kind<Wolf>) == 0);
  for (const std::int16_t wait : world.shared().wait.values()) REQUIRE(wait == 0);
}

TEST_CASE("The meadow's settings are checked, and its seed alone decides a run") {
  CHECK_THROWS_WITH(meadow({.side = 0}), mentions("side"));
  CHECK_THROWS_WITH(meadow({.regrowth = 0}), mentions("regrowth"));
  CHECK_THROWS_WITH(meadow({.wolves = {1, 13, 2}}), mentions("wolves.breeding"));
  const auto hash = [](std::uint64_t seed, std::size_t threads) {
    World world = meadow({}, threaded({.seed = seed}, threads));
    world.run(30);
    return world.hash();
  };
  CHECK(hash(1, 1) == hash(1, 3));
  CHECK(hash(1, 1) != hash(2, 1));
}

}  // namespace predator_prey_test
