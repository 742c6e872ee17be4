#include <tropism/io/checkpoint.hpp>

#include "fuzz/checkpoints.hpp"
#include "support/helpers.hpp"

namespace sleepers_test {

struct Dormouse : tp::IDynamics<Dormouse> {
  int wakings = 0;

  void update(auto& turn) {
    ++wakings;
    turn.sleep_for(turn.random().uniform(0, 20));
    if (turn.random().chance(0.2)) turn.spawn(Dormouse{});
    if (turn.random().chance(0.2)) turn.remove();
  }
  void fields(auto& field) { field("wakings", wakings); }
};

using Nest = tp::World<Dormouse>;

Nest after_ten_steps() {
  Nest world;
  for (int i = 0; i < 40; ++i) world.add(Dormouse{});
  world.run(10);
  world.wake(world.all().begin()->handle());
  return world;
}

TEST_CASE("sleepers wake on time after a load, from format version 3") {
  const ScratchFolder folder;
  Nest straight = after_ten_steps();
  tp::save_checkpoint(folder / "nest", straight);
  const std::string bytes = read_file(folder / "nest");
  CHECK(bytes[8] == 3);
  Nest resumed = tp::load_checkpoint<Nest>(folder / "nest");
  Nest kept = tp::load_checkpoint<Nest>(data_file("sleepers-3.checkpoint"));
  REQUIRE(straight.count_sleeping() > 20);
  for (int step = 0; step < 40; ++step) {
    REQUIRE(resumed.hash() == straight.hash());
    REQUIRE(kept.hash() == straight.hash());
    straight.step(), resumed.step(), kept.step();
  }

  std::string overdue = bytes;
  overdue[overdue.size() - 13] = 1;
  std::ofstream(folder / "nest", std::ios::binary) << fuzz::resealed(overdue);
  CHECK_THROWS_WITH(tp::load_checkpoint<Nest>(folder / "nest"), mentions("is overdue"));
}

}  // namespace sleepers_test
