// Fields of the standard library's compound types, and members that no list covers.

#include <map>
#include <set>
#include <tropism/io/checkpoint.hpp>
#include <tropism/io/csv.hpp>
#include <tropism/physics/particle.hpp>
#include <unordered_map>

#include "support/helpers.hpp"

namespace fields_test {

struct Ledger : tp::IAgent<Ledger> {
  tp::Vec2 position = {0, 0};
  std::pair<int, tp::Vec2> span = {0, {0, 0}};
  std::tuple<std::string, tp::Handle<Ledger>, std::pair<bool, float>> entry = {};
  std::map<std::string, int> stock = {};
  std::unordered_map<int, double> debts = {};

  void fields(auto& field) {
    field("span", span);
    field("entry", entry);
    field("stock", stock);
    field("debts", debts);
  }
};

TEST_CASE("pairs, tuples and maps are saved, hashed and tabled") {
  const ScratchFolder folder;
  tp::World<Ledger> world;
  const auto handle = world.add(Ledger{});
  Ledger& ledger = *world.edit(handle);
  std::set<std::uint64_t> hashes = {world.hash()};
  ledger.span = {-4, {5, 6}};
  hashes.insert(world.hash());
  ledger.entry = {"rent", handle, {true, 0.5F}};
  hashes.insert(world.hash());
  ledger.stock = {{"oats", 3}, {"rye", 9}};
  hashes.insert(world.hash());
  for (int i = 0; i < 40; ++i) ledger.debts[i * 37] = i;
  hashes.insert(world.hash());
  std::swap(ledger.debts[37], ledger.debts[74]);
  hashes.insert(world.hash());
  CHECK(hashes.size() == 6);

  tp::save_checkpoint(folder / "a", world);
  auto loaded = tp::load_checkpoint<tp::World<Ledger>>(folder / "a");
  const Ledger& copy = *loaded.all().begin();
  CHECK((copy.span == ledger.span && copy.stock == ledger.stock && copy.debts == ledger.debts));
  CHECK((copy.entry == std::tuple(std::string("rent"), copy.handle(), std::pair(true, 0.5F))));
  CHECK(loaded.hash() == world.hash());

  loaded.step();
  tp::write_csv(folder / "a.csv", loaded);
  const std::string table = read_file(folder / "a.csv");
  CHECK_THAT(table, mentions("span_first,span_second_x,span_second_y,entry_0,entry_1,"
                             "entry_2_first,entry_2_second,stock_count,debts_count"));
  CHECK_THAT(table, mentions("-4,5,6,rent," + std::to_string(copy.key()) + ",1,0.5,2,40"));
}

struct Bare : tp::IAgent<Bare, 3, float> {
  Vec position = {0, 0, 0};
};
struct Hiding final : tp::IAgent<Hiding, 3, float> {
  Vec position = {0, 0, 0};
  bool is_hungry = false;
};
struct Plain : tp::IParticle<Plain> {};
struct Charged : tp::IParticle<Charged> {
  float charge = 0;
};
struct Windy : tp::ParticleSettings<> {
  double wind = 0;
};

TEST_CASE("members that no list covers are noticed, even in padding") {
  using tp::detail::has_unlisted_members;
  STATIC_REQUIRE(sizeof(Hiding) == sizeof(Bare));
  CHECK((has_unlisted_members<Hiding>() && has_unlisted_members<Charged>()));
  CHECK(has_unlisted_members<Windy>());
  CHECK(!(has_unlisted_members<Bare>() || has_unlisted_members<Plain>()));
  CHECK(!has_unlisted_members<Ledger>());
}

}  // namespace fields_test
