// Every rank runs every case, and compares an MpiWorld with a World of its own.

#if defined(HAS_MPI)

#include <tropism/adapters/mpi.hpp>
#include <tropism/behaviors/branching.hpp>
#include <tropism/io/csv.hpp>

#include "session.hpp"
#include "support/helpers.hpp"

namespace mpi_world_test {

enum class Fault { none, long_query, distant_query, request, all, exception, lost };

/// Never acts. A long one is found by its bounds from many slabs.
struct Log : tp::IAgent<Log> {
  tp::Vec2 position = {0, 0};
  double length = 0;

  tp::Box2 bounds() const { return {position, position + tp::Vec2(1, length)}; }
  void fields(auto& field) { field("length", length); }
  void loaded() const { tp::require_between("length", length, 0, 1000); }
};

/// Jumps, breeds, eats, sleeps, wakes others and draws, all across borders.
struct Frog : tp::IAgent<Frog> {
  struct Settings {
    Fault fault = Fault::none;
    double drift = 0;
    void fields(auto& field) {
      field("fault", fault);
      field("drift", drift);
    }
  };
  struct Seen {
    tp::Vec2 push;
    tp::Handle<Frog> eldest;
    tp::Handle<Log> log;
    bool crowded;
  };

  tp::Vec2 position = {0, 0};
  std::vector<int> meals = {};

  Seen interact(const auto& around) const {
    const Fault fault = serial() == 5 ? around.settings().fault : Fault::none;
    if (fault == Fault::long_query) around.within(3.001);
    if (fault == Fault::distant_query) around.at(position + tp::Vec2(0, 2)).any_within(2);
    if (fault == Fault::all) around.all();
    const auto frogs = around.within(3);
    const auto logs = around.overlapping(tp::kind<Log>, {position, position + tp::Vec2(3, 3)});
    return {frogs.separation() * 0.1 + tp::Vec2(0.1, 0) * static_cast<double>(logs.count()),
            frogs.any() ? frogs.in_creation_order()[0].other.handle() : tp::Handle<Frog>{},
            logs.any() ? logs[0].other.handle() : tp::Handle<Log>{}, frogs.count() > 8};
  }

  void update(const Seen& seen, auto& step) {
    const Fault fault = serial() == 5 ? step.settings().fault : Fault::none;
    if (fault == Fault::request) step.request([](auto&) {});
    if (fault == Fault::exception) throw std::runtime_error("croak");
    if (fault == Fault::lost) position[0] = tp::infinity;
    tp::Random& random = step.random();
    const double leap = random.chance(0.02) ? 40 : 1;
    position +=
        tp::unit(seen.push) + random.direction() * leap + tp::Vec2(0, step.settings().drift);
    if (random.chance(0.1) && !seen.crowded) step.spawn(*this), step.spawn(Frog{{}, position});
    if (random.chance(0.2)) step.remove(seen.eldest), meals.push_back(random.below(9));
    if (random.chance(0.01)) step.remove(seen.log), step.spawn(Log{{}, position, 5});
    if (random.chance(0.1)) step.settle();
    if (random.chance(0.2)) step.wake(seen.eldest);
    if (random.chance(0.02)) step.wake({position - tp::Vec2(9, 9), position + tp::Vec2(9, 9)});
    if (random.chance(0.05)) step.draw(position);
    if (serial() == 5)
      step.draw(tp::Tube{position, seen.push, 1, 2}, tp::Style().outlined());  // on one rank
  }

  void show(auto& canvas) const { canvas.draw(position); }
  void fields(auto& field) { field("meals", meals); }
};

using Pond = tp::World<Frog, Log>;
using SpreadPond = tp::MpiWorld<Frog, Log>;

void stock(auto& world, int frogs = 400) {
  const tp::Box2 area{{0, 0}, {50, 60}};
  for (int i = 0; i < frogs; ++i) world.add(Frog{{}, world.random().point_in(area)});
  for (int i = 0; i < 20; ++i) world.add(Log{{}, world.random().point_in(area), 4.0 * i});
}

/// The same path on every rank.
std::string common_path(const ScratchFolder& folder, const std::string& name) {
  std::string path = (folder / name).string();
  path.resize(1024);
  MPI_Bcast(path.data(), 1024, MPI_CHAR, 0, MPI_COMM_WORLD);
  return path.substr(0, path.find('\0'));
}

TEST_CASE("ranks give one process's hash at every step, in any space") {
  const tp::Space space = GENERATE(tp::Space{}, tp::torus(50, 60), tp::tank(50, 60),
                                   tp::torus(200, 9), tp::torus(7, 5));
  const tp::WorldSettings settings = threaded({.cell_size = 2, .space = space, .seed = 9}, 2);
  Pond whole(settings);
  SpreadPond spread({.range = 3}, settings);
  stock(whole), stock(spread);
  for (int step = 0; step < 20; ++step) {
    whole.step(), spread.step();
    CHECK(spread.hash() == whole.hash());
    CHECK(spread.count_awake() == whole.count_awake());
  }
  CHECK(spread.count(tp::kind<Log>) == whole.count(tp::kind<Log>));
  CHECK((spread.mark_count() == whole.mark_count() && whole.mark_count() > 0));
}

TEST_CASE("clearance branching has the same births and deaths across borders") {
  using Twig = tp::Branch<tp::RandomTurns, tp::StopAtClearance>;
  const tp::WorldSettings settings{.cell_size = 2, .seed = 3, .threads = 1};
  tp::World<Twig> whole(settings);
  tp::MpiWorld<Twig> spread({.range = 2}, settings);
  whole.add(Twig{.position = {2, 0}}), spread.add(Twig{.position = {2, 0}});
  whole.run(70), spread.run(70);
  CHECK(spread.hash() == whole.hash());
  CHECK((spread.count() == whole.count() && whole.count() > 500));
  CHECK(spread.storage().size() * spread.rank_count() < whole.count() * 13 / 10);
}

TEST_CASE("the borders follow a population that moves away") {
  SpreadPond spread({.range = 3}, {.cell_size = 3, .threads = 1}, Frog::Settings{.drift = 1});
  stock(spread, 600);
  spread.run(40);
  CHECK(spread.storage().size() * spread.rank_count() < spread.count() * 14 / 10);
  CHECK((spread.traffic().ghosts > 0) == (session.size > 1));
}

TEST_CASE("few members migrate in the first step, after adding or loading") {
  const ScratchFolder folder;
  const std::string path = common_path(folder, "spread");
  SpreadPond spread({.range = 3}, {.cell_size = 3, .threads = 1});
  const tp::Box2 area = GENERATE(tp::Box2{{0, 0}, {500, 500}}, tp::Box2{{-900, 0}, {900, 99}});
  for (int i = 0; i < 10'000; ++i) spread.add(Log{{}, spread.random().point_in(area)});
  tp::save_checkpoint(path, spread);
  auto loaded = tp::load_checkpoint<SpreadPond>(path, {3}, {.threads = 1});
  for (SpreadPond* world : {&spread, &loaded}) {
    const std::size_t before = world->storage(tp::kind<Log>).size();
    world->step();
    CHECK(world->traffic().migrants < before / 8);
    CHECK(world->count() == 10'000);
  }
}

TEST_CASE("members that are added in order along an axis are still shared evenly") {
  SpreadPond spread({.range = 3}, {.threads = 1});
  for (int i = 0; i < 3000; ++i) spread.add(Log{{}, {0, i}});
  CHECK(spread.storage(tp::kind<Log>).size() * spread.rank_count() < 3300);
  CHECK(spread.count() == 3000);
}

// Blocks of 7 bytes stand in for those of a gigabyte.
TEST_CASE("messages of any length cross whole") {
  const tp::detail::Communicator ranks(MPI_COMM_WORLD, 7);
  const std::size_t unit = GENERATE(0U, 1U, 7U, 30U);
  const auto message = [unit](std::size_t from, std::size_t to) {
    std::string text;
    for (std::size_t i = 0; i < unit * (from + 2 * to); ++i)
      text += static_cast<char>('a' + (i + from) % 26);
    return text;
  };
  std::vector<tp::detail::ByteWriter> outgoing(ranks.size());
  std::string for_this_rank, for_all;
  for (std::size_t other = 0; other < ranks.size(); ++other) {
    outgoing[other].raw(message(ranks.rank(), other));
    for_this_rank += message(other, ranks.rank());
    for_all += message(other, 0);
  }
  CHECK(ranks.exchange(outgoing).bytes == for_this_rank);
  CHECK(ranks.share(message(ranks.rank(), 0)).bytes == for_all);
  CHECK(ranks.broadcast(message(ranks.rank(), 1)) == message(0, 1));
  if (ranks.rank() != 0) return ranks.send(0, message(ranks.rank(), 0));
  std::string received = "old";
  for (std::size_t from = 1; from < ranks.size(); ++from) {
    ranks.receive(from, received);
    CHECK(received == message(from, 0));
  }
}

TEST_CASE("ranks write the files that one process would, and resume from them") {
  const ScratchFolder folder;
  const tp::WorldSettings settings{.cell_size = 3, .space = tp::torus(50, 60), .threads = 1};
  Pond whole(settings);
  SpreadPond spread({.range = 3}, settings);
  stock(whole, 3000), stock(spread, 3000);
  whole.run(6), spread.run(6);
  const std::string path = common_path(folder, "spread");
  tp::save_checkpoint(folder / "whole", whole, "note");
  tp::save_checkpoint(path, spread, "note");
  CHECK((read_file(path) == read_file(folder / "whole")));

  MPI_Comm pair = MPI_COMM_NULL;
  MPI_Comm_split(MPI_COMM_WORLD, session.rank / 2, 0, &pair);
  auto resumed = tp::load_checkpoint<SpreadPond>(path, {3, pair}, {.threads = 1});
  MPI_Comm_free(&pair);
  whole.run(6), resumed.run(6);
  CHECK(resumed.hash() == whole.hash());
  resumed.with_scene([&](const tp::Scene& scene) { tp::write_csv(folder / "spread.csv", scene); });
  resumed.with_scene([&](const tp::Scene& scene) { CHECK(scene.population() == whole.count()); });
  tp::write_csv(folder / "whole.csv", whole);
  CHECK(read_file(folder / "spread.csv").size() ==
        (resumed.rank() == 0 ? read_file(folder / "whole.csv").size() : 0));
  CHECK(
      (resumed.rank() != 0 || read_file(folder / "spread.csv") == read_file(folder / "whole.csv")));

  CHECK_THROWS_WITH(tp::save_checkpoint(path + "/none/x", spread), mentions("cannot write"));
  CHECK_THROWS_WITH(tp::load_checkpoint<SpreadPond>(path + "x", {3}, {}), mentions("cannot load"));
  CHECK_THROWS_WITH(spread.with_scene([](const tp::Scene& scene) {
    scene.for_each([](const auto&, const auto&) { throw tp::Error("full"); });
  }),
                    "full");
}

TEST_CASE("what ranks cannot do is an error on all of them") {
  const auto error_of = [](Fault fault) -> std::string {
    SpreadPond spread({.range = 3}, {.cell_size = 3, .threads = 1}, Frog::Settings{fault});
    stock(spread);
    std::string message;
    try {
      spread.run(2);
    } catch (const std::exception& error) {
      message = error.what();
    }
    spread.settings() = {};
    if (fault != Fault::lost) CHECK_NOTHROW(spread.run(2));
    return message;
  };
  CHECK(error_of(Fault::none).empty());
  CHECK_THAT(error_of(Fault::long_query), mentions("Frog #5 at step 0: a query reaches 3.001"));
  CHECK_THAT(error_of(Fault::distant_query), mentions("beyond the MpiWorld's range of 3"));
  CHECK_THAT(error_of(Fault::all), mentions("all()"));
  CHECK_THAT(error_of(Fault::request), mentions("request()"));
  CHECK(error_of(Fault::exception) == "croak");
  CHECK_THAT(error_of(Fault::lost), mentions("not finite"));
  CHECK_THROWS_WITH(SpreadPond({.range = 3}, {.rng = tp::Rng::java}), mentions("Rng::java"));
  CHECK_THROWS_WITH(SpreadPond({.range = 0}), mentions("range"));
}

TEST_CASE("ranks may outnumber the agents, or have none") {
  const ScratchFolder folder;
  const std::string path = common_path(folder, "spread");
  const tp::WorldSettings settings{.cell_size = 3, .space = tp::torus(50, 60), .threads = 1};
  Pond whole(settings);
  SpreadPond spread({.range = 3}, settings);
  for (int round = 0; round < 4; ++round) {
    whole.run(3), spread.run(3);
    tp::save_checkpoint(path, spread);
    spread = tp::load_checkpoint<SpreadPond>(path, {3}, settings);
    CHECK(spread.hash() == whole.hash());
    whole.add(Frog{}), spread.add(Frog{});
  }
}

TEST_CASE("a rank that is full refuses a member on all of them") {
  SpreadPond spread({.range = 3}, {.threads = 1, .max_population = 5});
  for (int i = 0; i < 4 * session.size + 1; ++i) spread.add(Log{{}, {0, i}});
  CHECK_THROWS_WITH(spread.add(Log{}), mentions("max_population, 5"));
  CHECK(spread.count() == 4 * spread.rank_count() + 1);
}

TEST_CASE("a member that loaded() refuses is an error on all ranks, and is never saved") {
  const ScratchFolder folder;
  const std::string path = common_path(folder, "spread");
  SpreadPond spread({.range = 3}, {.cell_size = 3, .threads = 1});
  stock(spread, 401);
  spread.add(Log{{}, {0, 0}, 2000});
  CHECK_THROWS_WITH(tp::save_checkpoint(path, spread), mentions("length"));
  if (session.size > 1) {
    CHECK_THROWS_WITH(spread.step(), mentions("between ranks at step 0: length"));
    CHECK_THROWS_WITH(spread.step(), mentions("between ranks at step 0"));
    CHECK_THROWS_WITH(tp::save_checkpoint(path, spread), mentions("between ranks at step 0"));
  }
  CHECK(!std::filesystem::exists(path));
}

}  // namespace mpi_world_test

#endif
