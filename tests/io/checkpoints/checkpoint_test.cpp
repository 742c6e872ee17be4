#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "fuzz/checkpoints.hpp"
#include "support/helpers.hpp"

namespace checkpoint_test {

using zoo::Hedge;
using zoo::Keeper;
using zoo::Mouse;

struct Dial : tp::IDynamics<Dial> {
  struct Hand {
    double hour = 0;
    void fields(auto& field) { field("hour", hour); }
    void loaded() const { tp::require_non_negative("hour", hour); }
  };
  Hand hand = {};
  double turns = 0;

  void fields(auto& field) {
    field("hand", hand);
    field("turns", turns);
  }
  void loaded() const { tp::require_non_negative("turns", turns); }
};

struct Saved {
  ScratchFolder folder;
  std::filesystem::path path = folder / "zoo";
  zoo::World world = zoo::stocked({.threads = 1});
  std::string bytes;

  Saved() {
    world.run(10);
    tp::save_checkpoint(path, world);
    bytes = read_file(path);
  }

  /// Also checks that the world in memory is untouched.
  std::string refusal_of(const std::string& content) {
    std::ofstream(path, std::ios::binary) << content;
    const std::uint64_t before = world.hash();
    try {
      world = tp::load_checkpoint<zoo::World>(path);
    } catch (const tp::Error& error) {
      return world.hash() == before ? error.what() : "";
    }
    return "";
  }
};

TEST_CASE("a resumed run gives the hash and the file of a straight one") {
  const tp::Rng rng = GENERATE(tp::Rng::counter, tp::Rng::java);
  const std::uint64_t seed = GENERATE(1U, 2U, 3U);
  const ScratchFolder folder;
  zoo::World straight = zoo::stocked({.seed = seed, .rng = rng, .threads = 1}, 300);
  zoo::World resumed = zoo::stocked({.seed = seed, .rng = rng}, 300);
  for (std::size_t leg = 0; leg < 6; ++leg) {
    tp::save_checkpoint(folder / "a", resumed);
    resumed = tp::load_checkpoint<zoo::World>(folder / "a", threaded({.seed = 99}, leg + 1));
    for (zoo::World* world : {&straight, &resumed}) {
      world->run(7);
      world->add(Mouse{{}, world->random().direction()});
      world->wake({{0, 0}, {6, 6}});  // these wait for the next step
      world->remove(world->shared().latest);
      world->edit(*world->all().begin()).position[0] += 45;
    }
    REQUIRE(resumed.hash() == straight.hash());
  }
  straight.step(), resumed.step();
  tp::save_checkpoint(folder / "a", resumed);
  tp::save_checkpoint(folder / "b", straight);
  CHECK((read_file(folder / "a") == read_file(folder / "b")));
  CHECK(resumed.world_settings().threads == 6);
}

TEST_CASE("handles stay live, stale or empty, and stale ones stay distinct") {
  Saved saved;
  const auto live = saved.world.add(Mouse{});
  const auto gone = saved.world.add(Mouse{});
  const auto other = saved.world.add(Mouse{});
  saved.world.edit(live)->name = "live";
  saved.world.remove(gone), saved.world.remove(other);
  saved.world.edit(*saved.world.all(tp::kind<Hedge>).begin()).guests = {
      live, gone, {}, other, gone};
  tp::save_checkpoint(saved.path, saved.world, std::string("a\0note", 6));
  CHECK(tp::checkpoint_note(saved.path) == std::string("a\0note", 6));

  auto world = tp::load_checkpoint<zoo::World>(saved.path);
  for (int i = 0; i < 100; ++i) world.add(Mouse{});
  const auto guests = world.all(tp::kind<Hedge>).begin()->guests;
  CHECK(world.find(guests[0])->name == "live");
  CHECK((guests[1] && world.find(guests[1]) == nullptr && !guests[2]));
  CHECK((guests[1] != guests[3] && guests[1] == guests[4]));
}

TEST_CASE("a handle from outside finds the same member after a load, or none") {
  const ScratchFolder folder;
  tp::World<Dial> world;
  std::vector<std::pair<tp::Handle<Dial>, std::uint64_t>> kept;
  const auto add = [&] {
    const auto handle = world.add(Dial{});
    kept.emplace_back(handle, world.find(handle)->key());
  };
  const auto reload = [&] {
    tp::save_checkpoint(folder / "a", world);
    world = tp::load_checkpoint<tp::World<Dial>>(folder / "a");
  };
  add(), add(), add();
  reload();
  for (const auto& [handle, key] : kept) REQUIRE(world.find(handle) != nullptr);

  world.remove(kept[0].first);
  tp::Random random(2);
  for (int round = 0; round < 60; ++round) {
    reload();
    for (int i = random.below(4); i > 0; --i) add();
    for (const auto& [handle, key] : kept)
      REQUIRE((world.find(handle) == nullptr || world.find(handle)->key() == key));
    for (int i = random.below(4); i > 0 && world.count() > 1; --i)
      world.remove(world.all().begin()->handle());
    world.step();
    add();
  }
}

TEST_CASE("stale handles to different kinds are written alike, however the world is stored") {
  const ScratchFolder folder;
  zoo::World straight;
  const auto first = straight.add(Mouse{});
  const auto mate = straight.add(Mouse{});
  straight.add(Mouse{.mate = mate, .home = straight.add(Hedge{})});
  straight.remove(first);
  tp::save_checkpoint(folder / "a", straight);
  auto resumed = tp::load_checkpoint<zoo::World>(folder / "a");
  for (zoo::World* world : {&straight, &resumed}) {
    world->remove(world->all().begin()->handle());
    world->remove(world->all(tp::kind<Hedge>).begin()->handle());
    tp::save_checkpoint(folder / (world == &straight ? "a" : "b"), *world);
  }
  CHECK((read_file(folder / "a") == read_file(folder / "b")));
}

TEST_CASE("a file of format version 1 loads, and goes on as its run would have") {
  auto world = tp::load_checkpoint<zoo::World>(data_file("zoo-1.checkpoint"));
  zoo::World straight = zoo::stocked({.seed = 8});
  straight.run(12);
  CHECK(world.hash() == straight.hash());
  CHECK(world.settings().fertility == 0.12);
  CHECK(world.only(tp::kind<Keeper>).limits[0] == INT64_MIN);
  CHECK(world.only(tp::kind<Keeper>).family.children[0].children[0].year == 7);
  world.run(12), straight.run(12);
  CHECK(world.hash() == straight.hash());
}

TEST_CASE("a damaged, newer or foreign file is refused by cause") {
  Saved saved;
  const std::string bytes = saved.bytes;
  CHECK_THAT(saved.refusal_of(""),
             mentions("cannot load " + saved.path.string() + ": it is empty"));
  CHECK_THAT(saved.refusal_of("x,y\n1,2\n"), mentions("not a checkpoint"));
  for (std::size_t size = 1; size < bytes.size(); size += size < 40 ? 1 : 61)
    REQUIRE_THAT(saved.refusal_of(bytes.substr(0, size)), mentions("truncated"));
  for (std::size_t at = 12; at < bytes.size(); at += bytes.size() - at < 80 ? 1 : 59) {
    std::string changed = bytes;
    changed[at] = static_cast<char>(changed[at] ^ 1 << at % 8);
    REQUIRE_THAT(saved.refusal_of(changed), mentions("corrupted"));
  }
  const auto with = [&](const std::string& old, const std::string& replacement) {
    return fuzz::resealed(std::string(bytes).replace(bytes.find(old), old.size(), replacement));
  };
  CHECK_THAT(saved.refusal_of(with("TROPISM\1", "TROPISM\4")), mentions("version is 4, newer"));
  CHECK_THAT(saved.refusal_of(with("Hedge, ", "Fence, ")),
             mentions("another model, of Mouse, Fence, Keeper; this one is of Mouse, Hedge"));
  CHECK_THAT(saved.refusal_of(with("weight:f32", "weight:f64")),
             mentions("for Mouse it has `weight:f64}` where this one has `weight:f32}`"));
  const std::string huge = bytes.substr(0, 12) + "\xff\xff\xff\xff\xff\x7f" + bytes.substr(13);
  CHECK_THAT(saved.refusal_of(fuzz::resealed(huge)), mentions("longer than what is left"));
  CHECK_THROWS_WITH(tp::load_checkpoint<zoo::World>(saved.folder / "none"), mentions("No such"));
  CHECK_THROWS_WITH(tp::checkpoint_note(saved.folder.path()), mentions("directory"));
}

TEST_CASE("the checksum is that of zlib") {
  tp::detail::Crc32 checksum;
  checksum.add("123456789");
  CHECK(checksum.value() == 0xCBF43926);
}

TEST_CASE("a world that could not be loaded does not replace a file that can") {
  Saved saved;
  saved.world.settings().fertility = -1;
  CHECK_THROWS_WITH(tp::save_checkpoint(saved.path, saved.world), mentions("fertility"));
  saved.world.settings().fertility = 0;
  saved.world.edit(*saved.world.all().begin()).position[0] = tp::infinity;
  CHECK_THROWS_WITH(tp::save_checkpoint(saved.path, saved.world), mentions("not finite"));
  saved.world.edit(*saved.world.all().begin()).position[0] = 0;
  zoo::Family* line = &saved.world.only(tp::kind<Keeper>).family;
  for (int generation = 0; generation < 200; ++generation) line = &line->children.emplace_back();
  CHECK_THROWS_WITH(tp::save_checkpoint(saved.path, saved.world), mentions("200 deep"));

  tp::World<Dial> dials;
  const auto dial = dials.add(Dial{.hand = {-1}});
  CHECK_THROWS_WITH(tp::save_checkpoint(saved.path, dials), mentions("hour"));
  *dials.edit(dial) = {.turns = -1};
  CHECK_THROWS_WITH(tp::save_checkpoint(saved.path, dials), mentions("turns"));
  CHECK((read_file(saved.path) == saved.bytes));
}

TEST_CASE("changed bytes with a good checksum are refused, or give a sound world") {
  const Saved saved;
  tp::Random random(5);
  int loaded = 0;
  constexpr int trials = 400;
  for (int trial = 0; trial < trials; ++trial) {
    std::string bytes = saved.bytes;
    bytes[random.below(bytes.size())] = static_cast<char>(random.below(256));
    if (random.chance(0.2)) bytes.erase(random.below(bytes.size()), 1);
    loaded += fuzz::check_checkpoint(bytes, saved.path.string()) ? 1 : 0;
  }
  CHECK((loaded > trials / 10 && loaded < trials * 9 / 10));
}

TEST_CASE("a save that is killed at any moment leaves a file that loads") {
  Saved saved;
  const zoo::World large = zoo::stocked({.threads = 1}, 4000);
  const std::uint64_t hashes[] = {saved.world.hash(), large.hash()};
  tp::Random random(1);
  for (int trial = 0; trial < 100; ++trial) {
    int ready[2];
    REQUIRE(pipe(ready) == 0);
    const pid_t child = fork();
    REQUIRE(child >= 0);
    if (child == 0) {
      close(ready[1]);
      for (;;) tp::save_checkpoint(saved.path, large), tp::save_checkpoint(saved.path, saved.world);
    }
    close(ready[1]);
    char none = 0;
    CHECK(read(ready[0], &none, 1) == 0);
    close(ready[0]);
    std::this_thread::sleep_for(std::chrono::microseconds(random.below(8000)));
    kill(child, SIGKILL);
    waitpid(child, nullptr, 0);
    const std::uint64_t hash = tp::load_checkpoint<zoo::World>(saved.path).hash();
    REQUIRE((hash == hashes[0] || hash == hashes[1]));
  }
  using Files = std::filesystem::directory_iterator;
  CHECK(std::distance(Files(saved.folder.path()), Files()) > 1);  // some were cut short
}

}  // namespace checkpoint_test
