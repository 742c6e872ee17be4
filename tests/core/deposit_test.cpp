#include <algorithm>
#include <map>
#include <tropism/core/exact_sum.hpp>
#include <tropism/core/world.hpp>
#include <tropism/space/cell_field.hpp>
#include <tropism/space/field.hpp>

#include "support/helpers.hpp"

namespace deposit_test {

using Sheet = tp::Field<2>;
const tp::Box2 plot{{0, 0}, {40, 30}};

struct Soil : tp::IDynamics<Soil> {
  tp::CellField<float> scent = tp::CellField<float>({40, 30});
  bool renews = false;

  void interact(const auto&) const {}
  void update(auto& step) {
    if (!renews) return;
    step.deposit(scent, tp::Site2(1, 1), 1);
    scent = tp::CellField<float>({40, 30});
  }
  void fields(auto& field) { field("scent", scent); }
};

struct Layers {
  std::vector<Sheet> sheets = {Sheet(plot, {80, 10}), Sheet(plot, {400, 300})};
  void fields(auto& field) { field("sheets", sheets); }
};

struct Ant : tp::IAgent<Ant> {
  using Shared = Layers;
  tp::Vec2 position;
  double amount = 0;

  bool interact(const auto& around) const { return around.any_within(0.1); }

  void update(bool, auto& step) {
    step.deposit(step.shared().sheets[0], position, amount);
    if (amount > 0) step.deposit(step.shared().sheets[1], position, amount);
    const auto& scent = step.only(tp::kind<Soil>).scent;
    step.deposit(scent, position, 1);
    step.deposit(scent, tp::Site2(3, 4), 0.5F);
  }
};

TEST_CASE("deposits add up as an exact sum does, on any threads and in any order") {
  tp::Random random(1);
  std::vector<Ant> ants(6000);
  for (Ant& ant : ants) {
    ant.position = random.point_in(plot);
    ant.amount = std::ldexp(random.uniform(-1, 1), random.below(60) - 30);
  }
  std::vector<Layers> results;
  for (const std::size_t threads : {1U, 2U, 5U}) {
    tp::World<Ant, Soil> world(threaded({.cell_size = double(threads)}, threads));
    world.add(Soil{});
    std::rotate(ants.begin(), ants.begin() + 1234, ants.end());
    for (const Ant& ant : ants) world.add(ant);
    world.run(2);
    results.push_back(world.shared());
    tp::CellField<float> scent({40, 30});
    for (const Ant& ant : ants) scent[scent.shape().site_of(ant.position)] += 2;
    scent[{3, 4}] += 6000;
    CHECK(std::ranges::equal(world.only(tp::kind<Soil>).scent.values(), scent.values()));
  }
  for (const std::size_t layer : {0U, 1U}) {
    const Sheet& sheet = results[0].sheets[layer];
    for (const Layers& other : results)
      CHECK(std::ranges::equal(other.sheets[layer].values(), sheet.values()));
    std::map<std::size_t, std::pair<tp::ExactSum, double>> sums;
    for (const Ant& ant : ants) {
      auto& [sum, sizes] = sums[sheet.index_of(sheet.cell_at(ant.position))];
      if (layer == 0 || ant.amount > 0) sum += ant.amount;
      sizes += std::abs(ant.amount);
    }
    for (const auto& [cell, sum] : sums)
      REQUIRE(std::abs(sheet.values()[cell] * sheet.cell_size().prod() - 2 * sum.first.value()) <=
              2e-15 * sum.second);
  }
}

TEST_CASE("a parallel dynamic cannot deposit in a field that it could replace") {
  tp::World<Ant, Soil> world;
  world.add(Soil{.renews = true});
  CHECK_THROWS_WITH(world.step(), mentions("Soil is parallel, so it cannot deposit()"));
}

enum class Into { shared, copy, own, settings };

template <class Kind>
struct Dropper : tp::IAgent<Kind> {
  using Shared = Sheet;
  struct Settings {
    Sheet sheet = Sheet(plot, {2, 2});
  };
  tp::Vec2 position = {0, 0}, target = {1, 1};
  double amount = 100, seen = -1, seen_in_request = -1;
  Into into = Into::shared;
  Sheet own = Sheet(plot, {2, 2});

  void update(auto& step) {
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): a copy is what is refused
    const Sheet copy = step.shared();
    const Sheet* const sheets[] = {&step.shared(), &copy, &own, &step.settings().sheet};
    step.deposit(*sheets[static_cast<int>(into)], target, amount);
    seen = step.shared()[{0, 0}];
    step.request([this](auto& turn) { seen_in_request = turn.shared()[{0, 0}]; });
  }
};

struct Parallel : Dropper<Parallel> {
  void interact(const auto&) const {}
};
struct InPlace : Dropper<InPlace> {};

TEMPLATE_TEST_CASE("a deposit is an amount, in the nearest cell of a field of the world's", "",
                   Parallel, InPlace) {
  tp::World<TestType> world({.space = {.x = tp::periodic(0, 40)}}, Sheet(plot, {4, 6}));
  const auto dropper = world.add(TestType{});
  world.step();
  CHECK(world.find(dropper)->seen == (std::is_same_v<TestType, Parallel> ? 0 : 2));
  CHECK(world.find(dropper)->seen_in_request == 2);

  world.edit(dropper)->target = {-1, 99};
  world.step();
  CHECK(world.shared()[{3, 5}] == 2);

  for (const Into into : {Into::copy, Into::own, Into::settings}) {
    world.edit(dropper)->into = into;
    CHECK_THROWS_WITH(world.step(), mentions("a field in shared() or only(kind)"));
  }
  world.edit(dropper)->into = Into::shared;
  world.edit(dropper)->amount = NAN;
  CHECK_THROWS_WITH(world.step(), mentions("amount"));
  world.edit(dropper)->amount = -50;
  world.edit(dropper)->target[0] = tp::infinity;
  CHECK_THROWS_WITH(world.step(), mentions("position must be finite"));
  world.edit(dropper)->target[0] = 39;
  world.step();
  CHECK(world.shared()[{3, 5}] == 1);
}

}  // namespace deposit_test
