// A path follower keeps its place.

#include "followers.hpp"

#include "support/helpers.hpp"

namespace followers_test {

using followers::Driver;
using tp::Vec2;
using Points = std::vector<tp::Coordinates>;

followers::World world_on(const Points& points, double lead = 40, const tp::Space& space = {}) {
  Driver::Settings driver{.max_force = 0.5};
  followers::Walker::Settings walker;
  driver.steering.get<tp::FollowPath>() =
      walker.steering.get<tp::FollowPath>() = {.path = tp::Path(points), .lead = lead};
  return followers::World({.cell_size = 25, .space = space, .threads = 1}, driver, walker);
}

/// It must come near each corner in turn, and then stay at the last.
void check_tour(followers::World& world, const Points& corners) {
  const Vec2 end = corners.back().as<Vec2>();
  std::size_t next = 1;
  int steps_at_end = 0;
  world.run(1200, [&](auto&) {
    const Vec2 position = world.all().begin()->position;
    if (next < corners.size() && close_to(position, corners[next].as<Vec2>(), 40)) ++next;
    if (steps_at_end > 0) REQUIRE(close_to(position, end, 20));
    if (steps_at_end > 0 || (next == corners.size() && close_to(position, end, 10))) ++steps_at_end;
  });
  CHECK(next == corners.size());
  CHECK(steps_at_end > 300);
  CHECK(close_to(world.all().begin()->position, end, 1));
}

const Points detour = {{0, 0}, {400, 0}, {400, 250}, {410, 250}, {410, 0}, {800, 0}};

TEST_CASE("a follower takes every leg of an open path in order, and stays at its end") {
  Points corners = GENERATE(values<Points>({detour,
                                            {{0, 0}, {500, 0}, {500, 250}, {200, 250}, {200, 10}},
                                            {{0, 0}, {500, 0}},
                                            {{0, 0}, {400, 0}, {100, 0}},
                                            {{0, 0}, {400, 0}, {200, 200}, {200, -200}}}));
  const bool is_backwards = GENERATE(false, true);
  for (const double y : {0, 7, -13}) {
    const Points given = is_backwards ? Points(corners.rbegin(), corners.rend()) : corners;
    auto world = world_on(given, is_backwards ? -40 : 40);
    world.add(Driver({0, y}, {3, 0}));
    CAPTURE(corners.size(), is_backwards, y);
    check_tour(world, corners);
  }
}

TEST_CASE("a follower finds its place again when it is moved, wrapped or given another path") {
  auto world = world_on({{0, 0}, {500, 0}}, 40, {.x = tp::periodic(0, 500)});
  const auto driver = world.add(Driver({0, 0}, {3, 0}));
  world.run(400);
  CHECK(close_to(world.find(driver)->position, Vec2(200, 0)));
  world.edit(driver)->position = {20, 0};
  world.run(50);
  CHECK(close_to(world.find(driver)->position, Vec2(170, 0)));
  const Points other = {{170, 0}, {300, 0}, {300, 900}};
  world.settings().steering.get<tp::FollowPath>().path = tp::Path(other);
  check_tour(world, other);
}

TEST_CASE("the function keeps its place as the policy does") {
  auto world = world_on(detour);
  world.settings().steering.get<tp::Cruise>().weight = 0;
  const auto driver = world.add(Driver({0, 7}, {3, 0}));
  auto motion = world.find(driver)->motion(world.settings());
  const tp::Path path(detour);
  tp::PathProgress progress;
  world.run(300, [&](auto&) { motion.drive(tp::follow_path(motion, path, 20, 12, 40, progress)); });
  CHECK(motion.position == world.find(driver)->position);
  CHECK(progress.along > 650);
}

TEST_CASE("followers saved before they had a place load whole, and then keep one") {
  auto world = tp::load_checkpoint<followers::World>(data_file("followers-1.checkpoint"));
  CHECK(world.hash() == 0xfeba3b5f3fa2349a);  // as the program that wrote it printed
  followers::World straight = followers::on_a_detour();
  straight.run(20);
  const ScratchFolder folder;
  for (int leg = 0; leg < 6; ++leg) {
    world.run(50), straight.run(50);
    tp::save_checkpoint(folder / "a", world);
    world = tp::load_checkpoint<followers::World>(folder / "a");
    REQUIRE(world.hash() == straight.hash());
  }
  CHECK(world.all().begin()->position[0] > 400);
}

/// Its list was whole before followers had a place.
struct Courier : tp::IVehicle<Courier, tp::FollowPath> {
  void fields(auto& field) { field("velocity", velocity); }
};

TEST_CASE("a follower whose own list leaves out its place is saved with it") {
  tp::World<Courier> world({}, Courier::Settings{.steering = {tp::Path(detour)}});
  Courier courier;
  courier.velocity = {3, 0};
  const auto handle = world.add(courier);
  world.run(5);
  const ScratchFolder folder;
  tp::save_checkpoint(folder / "a", world);
  CHECK(tp::load_checkpoint<tp::World<Courier>>(folder / "a").find(handle)->memory.along == 15);
}

}  // namespace followers_test
