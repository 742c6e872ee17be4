#include <thread>
#include <tropism/io/checkpoint.hpp>

#include "pond.hpp"

namespace snapshot_test {

using pond::Bee, pond::Toad, pond::World;

void advance(World& world) {
  world.step();
  if (world.now() % 3 == 0) pond::meddle(world);
}

/// A checkpoint covers what a hash leaves out: the settings, the counters and the stream.
void require_same(const World& world, const World& other) {
  REQUIRE(world.hash() == other.hash());
  REQUIRE(world.count_awake() == other.count_awake());
  REQUIRE((tp::checkpoint_bytes(world) == tp::checkpoint_bytes(other)));
}

TEST_CASE("a world that keeps rolling back goes through the states of one that never does") {
  const auto [bees, threads, rng, rounds] =
      GENERATE(table<int, std::size_t, tp::Rng, int>({{400, 1, tp::Rng::counter, 25},
                                                      {150, 1, tp::Rng::java, 10},
                                                      {5000, 3, tp::Rng::counter, 5}}));
  World straight = pond::make(bees, {.rng = rng, .threads = 1});
  World world = pond::make(bees, threaded({.rng = rng}, threads));
  tp::Snapshot ring[2];
  tp::Random random(1);
  for (int round = 0; round < rounds; ++round) {
    tp::Snapshot& snapshot = ring[round % 2];
    world.save(snapshot);
    for (auto left = random.below(6); left > 0; --left) {
      pond::meddle(world);
      world.step();
      if (random.chance(0.2)) world.clear_marks();
    }
    world.restore(snapshot);
    REQUIRE(snapshot.now() == straight.now());
    require_same(world, straight);
    for (int i = 0; i < 2; ++i) advance(world), advance(straight);
  }
  require_same(world, straight);
  CHECK((world.count_sleeping() > 0 && world.count_links() > 0 && world.mark_count() > 0));
  CHECK(!world.shared(tp::kind<Toad>).eaten.empty());
}

TEST_CASE("after a restore, handles find what they found then") {
  World world = pond::make(5000);
  std::vector<tp::Handle<Bee>> handles;
  for (const Bee& bee : world.all()) handles.push_back(bee.handle());
  world.run(4);
  const auto keys_in = [&](const auto& own) {
    std::vector<std::uint64_t> keys;
    keys.reserve(handles.size());
    for (const auto handle : handles)
      keys.push_back(own.find(handle) != nullptr ? own.find(handle)->key() : 0);
    return keys;
  };
  tp::Snapshot snapshot;
  world.save(snapshot);
  const auto then = keys_in(world);
  CHECK(std::count(then.begin(), then.end(), 0U) > 100);
  world.run(4);
  const auto late = world.add(Toad{});
  CHECK((keys_in(world) != then && keys_in(snapshot) == then));
  world.restore(snapshot);
  CHECK((keys_in(world) == then && keys_in(world.clone()) == then));
  CHECK(world.find(late) == nullptr);
  CHECK(snapshot.all(tp::kind<Bee>).count() == world.count(tp::kind<Bee>));
}

TEST_CASE("a clone, or another world that restores a snapshot, goes on by itself") {
  World straight = pond::make(150);
  tp::Snapshot snapshot;
  World clone = [&] {
    World original = pond::make(150);
    for (int i = 0; i < 9; ++i) advance(original), advance(straight);
    original.save(snapshot);
    World copy = original.clone();
    original.run(3);
    return copy;
  }();
  World other = pond::make(20, {.seed = 7, .threads = 2});
  other.run(2);
  other.restore(snapshot);
  CHECK(other.world_settings().threads == 2);
  for (int i = 0; i < 9; ++i) advance(straight), advance(clone), advance(other);
  require_same(clone, straight);
  require_same(other, straight);
}

TEST_CASE("references and query results outlive a restore that brings other settings") {
  World straight = pond::make(400, {.rng = tp::Rng::java, .threads = 1});
  World world = pond::make(5000, {.seed = 7, .threads = 2});
  straight.run(3), world.run(3);
  tp::Snapshot snapshot;
  straight.save(snapshot);
  const auto* shared = &world.shared(tp::kind<Toad>);
  const auto* random = &world.random();
  const auto* settings = &world.world_settings();
  const tp::Vec2 spot = straight.all().begin()->position;
  {
    const auto own = world.at(spot).within(9), visitors = std::as_const(world).at(spot).within(9);
    REQUIRE((own.begin() != own.end() && visitors.begin() != visitors.end()));
    world.restore(snapshot);
  }
  CHECK((shared == &world.shared(tp::kind<Toad>) && random == &world.random()));
  CHECK(settings == &world.world_settings());
  CHECK(std::as_const(world).at(spot).within(9).count() == straight.at(spot).within(9).count());
  for (int i = 0; i < 5; ++i) advance(straight), advance(world);
  require_same(world, straight);
}

struct Bystander : tp::IDynamics<Bystander> {
  void fields(auto&) {}
};

struct Stranger : tp::IDynamics<Stranger> {
  using Shared = std::function<void()>;
  void update(auto& turn) { turn.shared()(); }
};

TEST_CASE("a snapshot that does not fit is refused, and the world is kept") {
  World world = pond::make(20, {.threads = 1, .max_population = 50});
  const std::uint64_t hash = world.hash();
  tp::Snapshot snapshot;
  CHECK(snapshot.empty());
  CHECK_THROWS_WITH(world.restore(snapshot), mentions("not an empty one"));
  pond::make(100).save(snapshot);
  CHECK_THROWS_WITH(world.restore(snapshot), mentions("max_population"));
  tp::World<Stranger> stranger;
  stranger.save(snapshot);
  CHECK_THROWS_WITH(world.restore(snapshot), mentions("other kinds"));
  CHECK_THROWS_WITH(snapshot.all(tp::kind<Bee>), mentions("does not list Bee"));
  CHECK(world.hash() == hash);

  stranger.add(Stranger{});
  stranger.shared() = [&] { stranger.restore(snapshot); };
  CHECK_THROWS_WITH(stranger.step(), mentions("during a step"));
}

TEST_CASE("why_unloadable says what is wrong with bytes, and throws nothing") {
  const std::vector<std::byte> bytes = tp::checkpoint_bytes(pond::make(3), "note");
  const auto why = tp::why_unloadable<World>;
  const auto with_flip = [&](std::size_t at) {
    std::vector<std::byte> spoilt = bytes;
    spoilt[at] ^= std::byte{64};
    return why(spoilt);
  };
  CHECK(why(bytes).empty());
  CHECK(why({}) == "it is empty");
  CHECK(with_flip(0) == "it is not a checkpoint");
  CHECK_THAT(with_flip(8), mentions("newer than"));
  for (std::size_t i = 12; i < bytes.size(); i += 7) {
    REQUIRE_THAT(with_flip(i), mentions("corrupted"));
    REQUIRE_THAT(why(std::span(bytes).first(i)), mentions("truncated"));
  }
  CHECK_THAT(tp::why_unloadable<tp::World<Bystander>>(bytes), mentions("another model"));
}

TEST_CASE("a copy that throws leaves nothing half made") {
  World world = pond::make(100);
  world.run(5);
  const std::uint64_t hash = world.hash();
  tp::Snapshot good, spoilt;
  world.save(good);
  Toad::copies_fail = true;
  CHECK_THROWS_WITH(world.save(spoilt), "no copy");
  CHECK((spoilt.empty() && world.hash() == hash));
  CHECK_THROWS_WITH(world.restore(good), "no copy");
  Toad::copies_fail = false;
  CHECK((world.count() == 0 && world.count_links() == 0 && world.count_sleeping() == 0));
  world.step();
  world.restore(good);
  CHECK(world.hash() == hash);
}

TEST_CASE("interpolation follows each agent through a reordering, and across a periodic edge") {
  World world = pond::make(5000);
  const double side = pond::side_for(5000);
  tp::Snapshot before;
  CHECK(before.interpolate(*world.all().begin(), 0.5) == world.all().begin()->position);
  std::unordered_map<std::uint64_t, tp::Vec2> starts;
  for (const Bee& bee : world.all()) starts[bee.key()] = bee.position;
  const std::uint64_t first = world.storage()[0].key();
  world.save(before);
  world.step();
  REQUIRE(world.storage()[0].key() != first);
  int wrong = 0, crossings = 0, newborn = 0;
  for (const Bee& bee : world.storage()) {
    newborn += starts.contains(bee.key()) ? 0 : 1;
    const tp::Vec2 start = starts.try_emplace(bee.key(), bee.position).first->second;
    tp::Vec2 expected;
    for (int axis = 0; axis < 2; ++axis) {
      const double move = bee.position[axis] - start[axis];
      crossings += std::abs(move) > side / 2 ? 1 : 0;
      expected[axis] = std::fmod(start[axis] + std::remainder(move, side) / 4 + side, side);
    }
    const bool is_right = close_to(before.interpolate(bee, 0.25), expected, 1e-9) &&
                          before.interpolate(bee, 0) == start &&
                          before.interpolate(bee, 1) == bee.position;
    wrong += is_right ? 0 : 1;
  }
  CHECK((wrong == 0 && crossings > 0 && newborn > 0));
  CHECK_THROWS_WITH(before.interpolate(world.storage()[0], tp::infinity), mentions("share"));
}

TEST_CASE("a checkpoint in memory is the file's bytes, and is checked as a file is") {
  const ScratchFolder folder;
  World world = pond::make(3000);
  world.run(3);
  tp::save_checkpoint(folder / "pond", world, "level 2");
  std::vector<std::byte> bytes = tp::checkpoint_bytes(world, "level 2");
  const std::string file = read_file(folder / "pond");
  REQUIRE((bytes.size() == file.size() && file.size() > 1 << 16));
  CHECK(std::memcmp(bytes.data(), file.data(), file.size()) == 0);
  CHECK(tp::checkpoint_note(bytes) == "level 2");
  auto loaded = tp::load_checkpoint<World>(bytes, {.threads = 2});
  world.run(3), loaded.run(3);
  CHECK(loaded.hash() == world.hash());

  const auto load = [&](std::size_t size) {
    tp::load_checkpoint<World>(std::span(bytes).first(size));
  };
  CHECK_THROWS_WITH(load(0), "cannot load a checkpoint from memory: it is empty");
  for (std::size_t size = 1; size < 40; ++size)
    CHECK_THROWS_WITH(load(size), mentions("truncated"));
  CHECK_THROWS_WITH(load(bytes.size() - 1), mentions("truncated"));
  bytes[100] ^= std::byte{1};
  CHECK_THROWS_WITH(load(bytes.size()), mentions("checksum"));
  bytes[0] = {};
  CHECK_THROWS_WITH(load(bytes.size()), mentions("not a checkpoint"));
}

/// Every sort of read, folded into one number. The first of each builds something.
std::uint64_t survey(const World& world) {
  std::uint64_t sum = 0;
  const auto note = [&](std::uint64_t value) { sum = sum * 31 + value; };
  tp::Random random(3);
  const double side = world.space().x.high;
  for (int i = 0; i < 150; ++i) {
    const tp::Vec2 point = random.point_in(tp::Box2{{0, 0}, {side, side}});
    const auto view = world.at(point);
    for (const double radius : {0.4, 2.0, 9.0})
      for (const auto& found : view.within(radius)) note(found.other.key());
    for (const auto& found : view.nearest(3)) note(world.linked(found.other.handle()).count());
    note(view.overlapping({point, point + tp::Vec2(3, 3)}).count());
    note(view.within(tp::kind<Toad>, 9).count());
    note(view.nearest(tp::kind<Toad>)->other.key());
    const auto hit = world.first_hit(tp::kind<Toad>, tp::Segment{point, tp::Vec2(0, 0)});
    note(hit ? hit->other.key() : 0);
  }
  for (const Bee& bee : world.all()) note(world.find(bee.nearest) != nullptr ? 1 : 0);
  world.for_each_figure([&](const tp::Figure&, const tp::FigureOrigin& of) { note(of.key); });
  return sum;
}

TEST_CASE("threads that share a const World read what one thread reads") {
  World world = pond::make(5000), twin = pond::make(5000);
  for (int round = 0; round < 4; ++round) {
    for (World* own : {&world, &twin}) {
      own->step();
      if (round % 2 == 1) pond::meddle(*own);
    }
    std::uint64_t surveys[3], hashes[3];
    std::vector<std::thread> threads;
    threads.reserve(3);
    for (std::size_t i = 0; i < 3; ++i) {
      threads.emplace_back([&, i] {
        if (i == 0 && round % 2 == 0) hashes[i] = world.clone().hash();
        surveys[i] = survey(world);
        if (i != 0 || round % 2 != 0) hashes[i] = i == 1 ? world.clone().hash() : world.hash();
      });
    }
    for (std::thread& thread : threads) thread.join();
    const tp::Vec2 centre(1, 1);
    CHECK(twin.at(centre).within(5).count() == std::as_const(world).at(centre).within(5).count());
    const std::uint64_t expected = survey(twin);
    for (std::size_t i = 0; i < 3; ++i) CHECK((surveys[i] == expected && hashes[i] == twin.hash()));
  }
}

}  // namespace snapshot_test
