#include <set>
#include <tropism/models/schelling.hpp>

#include "support/helpers.hpp"

namespace schelling_test {

using tp::Resident;
using World = tp::World<Resident>;

World town(const tp::SchellingSettings& rule, const tp::WorldSettings& settings = {}) {
  World world(settings, rule);
  Resident::populate(world);
  return world;
}

World checkerboard(const tp::SchellingSettings& rule) {
  World world({}, rule, Resident::Shared({8, 8}));
  for (int cell = 0; cell < 64; ++cell) {
    const tp::Site2 site(cell % 8, cell / 8);
    const auto group = static_cast<std::uint8_t>(1 + site.sum() % 2);
    world.shared().add(site, group);
    world.add(Resident{{}, site, group});
  }
  return world;
}

TEST_CASE("On a full checkerboard 36 are content, and nobody can move") {
  World world = checkerboard({.radius = 1, .minimum = 3});
  CHECK(tp::schelling_census(world).content == 36);
  world.run(3);
  int cell = 0;
  for (const Resident& resident : world.all()) {
    CHECK(resident.site == tp::Site2(cell % 8, cell / 8));
    ++cell;
  }
}

TEST_CASE("The tolerance form, on a checkerboard") {
  // Strangers are 4 of 8 inside, 3 of 5 on an edge, and 2 of 3 in a corner.
  for (const auto& [tolerance, content] : {std::pair(0.49, 0U), {0.5, 36}, {0.6, 60}, {0.67, 64}})
    CHECK(tp::schelling_census(checkerboard({.tolerance = tolerance})).content == content);
  CHECK(tp::schelling_census(checkerboard({})).segregation ==
        Approx((36 / 2.0 + 24 * 0.4 + 4 / 3.0) / 64));
  CHECK(tp::schelling_census(town({.count = 1, .tolerance = 0})).content == 1);
}

TEST_CASE("Groups keep their sizes, and each resident has a cell to itself") {
  const tp::SchellingSettings rule =
      GENERATE(tp::SchellingSettings(), tp::SchellingSettings::large(),
               tp::SchellingSettings{.tolerance = 0.4});
  World world = town(rule);
  const tp::SchellingCensus before = tp::schelling_census(world);
  world.run(20, [&](const World&) {
    std::set<std::pair<int, int>> sites;
    std::size_t in_group[3] = {};
    for (const Resident& resident : world.all()) {
      sites.emplace(resident.site[0], resident.site[1]);
      ++in_group[world.shared()[resident.site] == resident.group ? resident.group : 0];
    }
    REQUIRE(sites.size() == rule.count);
    REQUIRE(world.shared().count() == rule.count);
    REQUIRE(in_group[1] == rule.count / 2);
    REQUIRE(in_group[2] == rule.count / 2);
  });
  const tp::SchellingCensus after = tp::schelling_census(world);
  CHECK(before.segregation == Approx(0.5).margin(0.04));
  CHECK(after.segregation > 0.75);
  CHECK(after.content > rule.count * 95 / 100);
}

TEST_CASE("Contentment is that of counting over all pairs") {
  const World world = town({.side = 20, .count = 300, .radius = 2, .minimum = 8});
  std::size_t content = 0;
  for (const Resident& one : world.all()) {
    int alike = -1;
    for (const Resident& other : world.all())
      alike += other.group == one.group && (other.site - one.site).cwiseAbs().maxCoeff() <= 2;
    content += alike >= 8 ? 1 : 0;
  }
  CHECK(tp::schelling_census(world).content == content);
}

TEST_CASE("The content stay, and the others move") {
  for (const std::size_t minimum : {0, 9}) {
    World world = town({.minimum = minimum});
    std::vector<tp::Site2> sites;
    for (const Resident& resident : world.all()) sites.push_back(resident.site);
    world.step();
    std::size_t moved = 0;
    for (const Resident& resident : world.all()) moved += resident.site != sites[resident.serial()];
    CHECK(moved == (minimum == 0 ? 0 : 1000));
  }
}

TEST_CASE("Schelling's settings are checked, and its seed alone decides a run") {
  CHECK_THROWS_WITH(town({.side = 10, .count = 101}), mentions("count must be from 0 to 100"));
  CHECK_THROWS_WITH(town({.radius = 0}), mentions("radius"));
  CHECK_THROWS_WITH(town({.tolerance = 2}), mentions("tolerance"));
  CHECK(tp::schelling_census(town({.count = 0})).segregation == 0);
  const auto hash = [](std::uint64_t seed, std::size_t threads) {
    World world = town({}, threaded({.seed = seed}, threads));
    world.run(5);
    return world.hash();
  };
  CHECK(hash(1, 1) == hash(1, 3));
  CHECK(hash(1, 1) != hash(2, 1));
}

}  // namespace schelling_test
