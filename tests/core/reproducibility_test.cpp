#include <thread>
#include <tropism/core/reproducibility.hpp>

#include "scripted.hpp"

namespace reproducibility_test {

using namespace scripted;

/// Moves, births, deaths, sleep, marks and deposits, with enough ants that the pool is rearranged.
std::uint64_t busy_hash(tp::WorldSettings settings) {
  settings.cell_size = 2;
  settings.space = tp::torus(61, 60);
  World world(settings,
              Script{.ant_interact =
                         [](const Ant&, const AntAround& around) {
                           return around.within(2).separation()[0];
                         },
                     .ant_update =
                         [](Ant& ant, double push, AntStep& step) {
                           ant.value += push;
                           ant.position += step.random().direction();
                           ant.memory.push_back(step.random().below(9));
                           if (step.random().chance(0.05)) step.spawn(ant);
                           if (step.random().chance(0.05)) step.remove();
                           if (step.random().chance(0.01)) step.settle();
                           if (step.random().chance(0.01)) step.draw(ant.position);
                           step.request([push](auto& turn) { turn.shared().honey += push; });
                         }});
  for (int i = 0; i < 3000; ++i)
    world.add(Ant{.position = world.random().point_in(tp::Box2{{0, 0}, {60, 60}})});
  world.run(10);
  return world.hash();
}

TEST_CASE("a run depends on its seed, and not on threads, kernel or executor") {
  const tp::Rng rng = GENERATE(tp::Rng::counter, tp::Rng::java);
  const std::uint64_t expected = busy_hash({.rng = rng, .threads = 1});
  for (const std::size_t threads : {2U, 3U, 7U})
    CHECK(busy_hash(threaded({.rng = rng}, threads)) == expected);
  for (const tp::Kernel kernel : available_kernels())
    CHECK(busy_hash({.rng = rng, .kernel = kernel}) == expected);
  const auto in_reverse = [](std::size_t count, tp::Task task) {
    while (count > 0) task(--count);
  };
  CHECK(busy_hash(threaded({.rng = rng, .executor = in_reverse}, 4)) == expected);
  CHECK(busy_hash({.seed = 2, .rng = rng}) != expected);
  CHECK(tp::is_reproducible());
}

TEST_CASE("two worlds on two threads do not affect each other, even on one pool") {
  tp::ThreadPool pool(2);
  const tp::Executor executor = GENERATE(false, true) ? tp::Executor(std::ref(pool)) : nullptr;
  std::uint64_t other = 0;
  std::thread thread([&] { other = busy_hash(threaded({.seed = 2, .executor = executor}, 2)); });
  const std::uint64_t own = busy_hash(threaded({.executor = executor}, 2));
  thread.join();
  CHECK(own == busy_hash({.threads = 1}));
  CHECK(other == busy_hash({.seed = 2, .threads = 1}));
}

TEST_CASE("the hash reads listed values, marks and shared state") {
  World world = world_of(3, 0, {});
  const auto first = world.all().begin()->handle();
  std::vector<std::uint64_t> hashes = {world.hash()};
  world.edit(first)->velocity = {1, 1};  // not listed
  CHECK(world.hash() == hashes[0]);
  const auto changes = [&] {
    hashes.push_back(world.hash());
    return std::count(hashes.begin(), hashes.end(), hashes.back()) == 1;
  };
  world.edit(first)->position[1] = 1e-300;
  CHECK(changes());
  world.edit(first)->memory = {0};
  CHECK(changes());
  world.edit(first)->mate = first;
  CHECK(changes());
  world.shared().honey = 1;
  CHECK(changes());
  world.settings().ant_update = [](Ant& ant, double, AntStep& step) { step.draw(ant.position); };
  world.step();
  CHECK(changes());
  world.clear_marks();
  CHECK(changes());
}

TEST_CASE("each agent has its own stream in each step and phase") {
  std::vector<double> draws;
  const auto draw = [&](Bee&, BeeTurn& turn) { draws.push_back(turn.random().uniform()); };
  world_of(0, 50, {.bee_interact = draw, .bee_update = draw}).run(50);
  std::sort(draws.begin(), draws.end());
  CHECK(std::adjacent_find(draws.begin(), draws.end()) == draws.end());
  CHECK(draws[draws.size() / 4] == Approx(0.25).margin(0.02));
}

TEST_CASE("small work wakes no threads, and large work does") {
  std::size_t calls = 0;
  const auto counting = [&](std::size_t count, tp::Task task) {
    ++calls;
    for (std::size_t i = 0; i < count; ++i) task(i);
  };
  world_of(30, 0, {}, {.threads = 4, .executor = counting}).run(3);
  CHECK(calls == 0);
  world_of(20000, 0, {}, {.threads = 4, .executor = counting}).step();
  CHECK(calls > 0);
}

}  // namespace reproducibility_test
