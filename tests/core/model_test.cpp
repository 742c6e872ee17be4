// Drives worlds with random spawns, removals, moves, sleeps, queries and saves, and holds every
// answer against a reference that is only a map from key to place.

#include <algorithm>
#include <map>
#include <tropism/io/checkpoint.hpp>

#include "support/brute_force.hpp"
#include "support/helpers.hpp"

namespace model_test {

using tp::Box2;
using tp::Vec2;
using Keys = std::vector<std::uint64_t>;

struct Record {
  Vec2 position;
  double size;
  bool is_walker;
  bool settled = false, woken = false;
  int updates = 0;

  Box2 box() const { return Box2{position, position}.grown(size); }
};

struct Reference {
  std::map<std::uint64_t, Record> records;
  tp::Space space;
  double cell_size = 1;
  std::size_t births = 0;

  /// It judges the file, so it stays out of it.
  void fields(auto&) {}

  /// By cell, then key.
  Keys find(bool walkers, std::uint64_t except,
            const std::function<bool(const Record&)>& accept) const {
    std::vector<std::tuple<double, double, std::uint64_t>> ranks;
    for (const auto& [key, record] : records) {
      const Vec2 scaled = record.position * (1 / cell_size);
      if (record.is_walker == walkers && key != except && accept(record))
        ranks.emplace_back(std::floor(scaled[1]), std::floor(scaled[0]), key);
    }
    std::sort(ranks.begin(), ranks.end());
    Keys keys;
    for (const auto& rank : ranks) keys.push_back(std::get<2>(rank));
    return keys;
  }
};

Keys keys_of(const auto& found) {
  Keys keys;
  for (const auto& next : found) keys.push_back(next.other.key());
  return keys;
}

/// It throws rather than asserts, as it runs on worker threads.
template <class Kind>
void check_queries(const auto& viewpoint, const Reference& reference, const Vec2& centre,
                   std::uint64_t self, double radius) {
  const Keys in_range = reference.find(Kind::is_walker, self, [&](const Record& record) {
    return tp::squared_length(brute_offset(reference.space, centre, record.position)) <=
           radius * radius;
  });
  const Box2 area{centre, centre + Vec2(radius, 1)};
  const Keys in_area = reference.find(Kind::is_walker, self, [&](const Record& record) {
    return brute_meets(reference.space, area, record.box());
  });
  if (keys_of(viewpoint.within(tp::kind<Kind>, radius)) != in_range)
    throw std::logic_error("within");
  if (viewpoint.any_within(tp::kind<Kind>, radius) == in_range.empty())
    throw std::logic_error("any_within");
  if (keys_of(viewpoint.overlapping(tp::kind<Kind>, area)) != in_area)
    throw std::logic_error("overlapping");
}

template <bool Sized>
struct Meddler;

template <class Derived, bool Sized>
struct Body : tp::IAgent<Derived> {
  using Shared = Reference;
  Vec2 position = Vec2::Zero();
  double size = 0;
  int updates = 0;

  Box2 bounds() const requires Sized { return Box2{position, position}.grown(size); }

  void fields(auto& field) {
    field("size", size);
    field("updates", updates);
  }

  static Derived random_one(tp::Random& random) {
    Derived body;
    body.position = awkward_point<2, double>(random, false);
    if (Sized) body.size = random.uniform(0, random.chance(0.1) ? 6 : 0.7);
    return body;
  }
};

/// A parallel kind. It reports what it did to the reference by request.
template <bool Sized>
struct Walker : Body<Walker<Sized>, Sized> {
  static constexpr bool is_walker = true;

  void interact(const auto& around) const {
    check_queries<Walker>(around, around.shared(), this->position, this->key(), 2);
    check_queries<Meddler<Sized>>(around, around.shared(), this->position, this->key(), 3.5);
  }

  void update(auto& step) {
    tp::Random& random = step.random();
    ++this->updates;
    this->position += random.direction();
    if (random.chance(0.1)) step.remove();
    if (random.chance(0.2)) step.settle();
    const bool breeds = random.chance(0.15);
    if (breeds) step.spawn(Walker::random_one(random));
    step.request([this, breeds](auto& turn) {
      Record& record = turn.shared().records.at(this->key());
      record.position = this->position;
      record.settled = this->is_settled();
      ++record.updates;
      turn.shared().births += breeds;
      if (this->is_removed()) turn.shared().records.erase(this->key());
    });
  }
};

/// Does one random thing to a member of `Kind`, through a Turn or a World.
template <class Kind>
void meddle(auto& context, Reference& reference, tp::Random& random, std::uint64_t self) {
  const Vec2 place = reference.space.confined(awkward_point<2, double>(random, false));
  if (const auto found = context.at(place).within(tp::kind<Kind>, 6).nearest()) {
    const Kind& other = found->other;
    Record& record = reference.records.at(other.key());
    const int action = random.below(8);
    if (action == 0) {
      REQUIRE((context.remove(other.handle()) && !context.remove(other.handle()) &&
               context.find(other.handle()) == nullptr));
      reference.records.erase(other.key());
    } else if (action <= 2) {
      context.wake(other.handle());
      record.woken = true;
    } else if (action == 3) {
      const Box2 area{place, place + Vec2(4, 4)};
      context.wake(tp::kind<Kind>, area);
      for (const std::uint64_t key : reference.find(Kind::is_walker, 0, [&](const Record& next) {
             return brute_meets(reference.space, area, next.box());
           }))
        reference.records.at(key).woken = true;
    } else {
      Kind replacement = Kind::random_one(random);
      replacement.updates = other.updates;
      context.edit(other) = replacement;
      record.position = reference.space.confined(replacement.position);
      record.size = replacement.size;
    }
  }
  check_queries<Kind>(context.at(place), reference, place, self, random.uniform(0, 12));
}

/// An in-place kind, which changes others of both kinds.
template <bool Sized>
struct Meddler : Body<Meddler<Sized>, Sized> {
  static constexpr bool is_walker = false;

  void interact(auto& turn) { act(turn); }

  void update(auto& turn) {
    Record& record = turn.shared().records.at(this->key());
    ++this->updates;
    ++record.updates;
    act(turn);
    this->position += turn.random().direction();
    record.position = turn.space().confined(this->position);
    record.settled = turn.random().chance(0.2);
    if (record.settled) turn.settle();
    if (!turn.random().chance(0.2)) return;
    const auto child = turn.spawn(Meddler::random_one(turn.random()));
    turn.random().chance(0.3) ? (void)turn.remove(child) : (void)++turn.shared().births;
  }

  void act(auto& turn) {
    if (turn.random().chance(0.3))
      meddle<Walker<Sized>>(turn, turn.shared(), turn.random(), this->key());
    if (turn.random().chance(0.3)) meddle<Meddler>(turn, turn.shared(), turn.random(), this->key());
  }
};

/// Takes the newcomers into the reference, and returns how many there were.
template <class Kind>
std::size_t reconcile(auto& world) {
  std::size_t newcomers = 0;
  std::uint64_t next_serial = 0;
  for (const Kind& member : world.all(tp::kind<Kind>)) {
    const auto [entry, is_new] = world.shared().records.try_emplace(
        member.key(), Record{member.position, member.size, Kind::is_walker});
    newcomers += is_new;
    Record& record = entry->second;
    if (std::exchange(record.woken, false)) record.settled = false;
    REQUIRE((member.position == record.position && member.size == record.size &&
             member.updates == record.updates && member.is_settled() == record.settled));
    REQUIRE((world.find(member.handle()) == &member && member.serial() >= next_serial));
    next_serial = member.serial() + 1;
  }
  return newcomers;
}

/// Replaces the world by one loaded from its checkpoint.
template <class First, class Second>
void reload(tp::World<First, Second>& world, const std::filesystem::path& path) {
  tp::save_checkpoint(path, world);
  auto loaded = tp::load_checkpoint<tp::World<First, Second>>(path, world.world_settings());
  loaded.shared() = std::move(world.shared());
  world = std::move(loaded);
  REQUIRE(reconcile<First>(world) + reconcile<Second>(world) == 0);
  REQUIRE(world.count() == world.shared().records.size());
}

/// A save may follow any step, or any of the host's changes, before the world has caught up.
template <class First, class Second>
std::uint64_t exercise(std::uint64_t seed, std::size_t threads, double save_chance) {
  const ScratchFolder folder;
  tp::Random random(seed);
  const tp::Space space = random_space(random);
  const double cell_size = seed % 3 == 0 ? 0.7 : 2;
  tp::World<First, Second> world(
      threaded({.cell_size = cell_size, .space = space, .seed = seed}, threads),
      Reference{{}, space, cell_size});
  const auto add = [&](auto member) {
    const auto* added = world.find(world.add(member));
    world.shared().records.emplace(added->key(),
                                   Record{added->position, added->size, added->is_walker});
  };
  tp::Random saves(~seed);
  const auto perhaps_save = [&] {
    if (saves.chance(save_chance)) reload(world, folder / "saved");
  };
  for (int step = 0; step < 20; ++step) {
    for (int i = 0; i < (step == 0 ? 25 : step % 3); ++i) {
      add(First::random_one(random));
      add(Second::random_one(random));
      meddle<First>(world, world.shared(), random, 0);
      perhaps_save();
      meddle<Second>(world, world.shared(), random, 0);
      perhaps_save();
    }
    for (auto& entry : world.shared().records)
      if (std::exchange(entry.second.woken, false)) entry.second.settled = false;
    world.shared().births = 0;
    world.step();
    REQUIRE(reconcile<First>(world) + reconcile<Second>(world) == world.shared().births);
    REQUIRE(world.count() == world.shared().records.size());
    perhaps_save();
  }
  return world.hash();
}

TEST_CASE("a world behaves as the reference does, on any number of threads and across saves") {
  const auto seed = GENERATE(range(std::uint64_t{0}, std::uint64_t{10}));
  CAPTURE(seed);
  CHECK(exercise<Walker<false>, Meddler<false>>(seed, 1, 0) ==
        exercise<Walker<false>, Meddler<false>>(seed, 3, 0.1));
  CHECK(exercise<Meddler<true>, Walker<true>>(seed, 1, 0.1) ==
        exercise<Meddler<true>, Walker<true>>(seed, 3, 0));
}

}  // namespace model_test
