// Ordinary uses that a spatial hash can make slow, each against a kindlier twin, on one thread.

#include <sys/resource.h>

#include <tropism/core/world.hpp>

#include "support/table.hpp"

namespace tp = tropism;

namespace {

using tp::Box2;
using tp::Vec2;

/// One step, after one that builds the index.
double step_seconds(auto& world, std::uint64_t steps = 1) {
  world.step();
  return bench::seconds_of([&] { world.run(steps); }) / static_cast<double>(steps);
}

Vec2 scattered(auto& world, double side) {
  return world.random().point_in(Box2{{0, 0}, {side, side}});
}

struct Counter : tp::IAgent<Counter, 3> {
  tp::Vec3 position;
  double radius;
  std::size_t seen = 0;

  std::size_t interact(const auto& around) const { return around.within(radius).count(); }
  void update(std::size_t count, auto&) { seen = count; }
};

/// The same, but it needs its neighbours in order.
struct Adder : tp::IAgent<Adder, 3> {
  tp::Vec3 position;
  double radius;
  double seen = 0;

  double interact(const auto& around) const {
    double total = 0;
    for (const auto& mate : around.within(radius)) total += mate.distance2;
    return total;
  }
  void update(double total, auto&) { seen = total; }
};

/// A Counter in place.
struct Tallier : tp::IAgent<Tallier, 3> {
  tp::Vec3 position;
  double radius;
  std::size_t seen = 0;

  void interact(auto& turn) { seen = turn.within(radius).count(); }
};

/// 10,000 agents in a cube ten radii wide, with about 40 neighbours each.
template <class Kind>
double cell_size_seconds(double radius, double cell_size) {
  tp::World<Kind> world({.cell_size = cell_size, .threads = 1});
  const tp::Box3 cube{{0, 0, 0}, tp::Vec3::Constant(10 * radius)};
  for (int i = 0; i < 10'000; ++i)
    world.add(Kind{.position = world.random().point_in(cube), .radius = radius});
  return step_seconds(world);
}

enum class Job { idle, settle, wake_all, ask_any };

/// A parallel point.
struct Dot : tp::IAgent<Dot> {
  Vec2 position;
  Job job = Job::idle;
  bool found = false;

  bool interact(const auto& around) const { return job == Job::ask_any && around.any_within(1); }
  void update(bool any, auto& step) {
    found = any;
    if (job == Job::settle) step.settle();
    if (job == Job::wake_all) step.wake(Box2{{0, 0}, {1000, 1000}});
  }
};

/// An in-place point, which moves and then asks.
struct Drop : tp::IAgent<Drop> {
  Vec2 position, velocity = {0, 0};
  double radius = 0;  ///< of a query for all; with 0 it asks only for any
  std::size_t seen = 0;

  void update(auto& turn) {
    seen = radius > 0 ? turn.within(radius).count() : std::size_t{turn.any_within(1)};
    position += velocity;
  }
};

/// A parallel box, which may look for those that it meets.
struct Slab : tp::IAgent<Slab> {
  Vec2 position, half;
  Job job = Job::idle;
  bool found = false;

  Box2 bounds() const { return {position - half, position + half}; }
  bool interact(const auto& around) const {
    return job == Job::ask_any && around.overlapping(bounds()).any();
  }
  void update(bool any, auto& step) {
    found = any;
    if (job == Job::settle) step.settle();
  }
};

double peak_bytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<double>(usage.ru_maxrss) * 1024;
}

/// Through a step and a query. It is the process's peak, so smaller worlds must be measured first.
double bytes_for_each(int count, double side, Job job) {
  static const double at_start = peak_bytes();
  tp::World<Dot> world({.threads = 1});
  for (int i = 0; i < count; ++i) world.add(Dot{.position = scattered(world, side), .job = job});
  world.step();
  bench::check(world.at({0, 0}).any_within(2 * side), "the agents were not found");
  return (peak_bytes() - at_start) / count;
}

double survivors_seconds(int born) {
  tp::World<Drop> world({.threads = 1});
  std::vector<tp::Handle<Drop>> handles(static_cast<std::size_t>(born));
  for (auto& handle : handles)
    handle = world.add(Drop{.position = scattered(world, 10'000), .radius = 2000});
  bench::check(world.at({0, 0}).any_within(20'000), "the agents were not found");
  for (std::size_t i = 100; i < handles.size(); ++i) world.remove(handles[i]);
  return step_seconds(world, 20);
}

/// For each agent.
template <class Kind>
double one_spot_seconds(int count, Kind agent) {
  tp::World<Kind> world({.threads = 1});
  for (int i = 0; i < count; ++i) world.add(agent);
  return step_seconds(world) / count;
}

/// For each agent: the step in which all are filed in one cell, and leave it for the next ones.
double fountain_seconds(int count) {
  tp::World<Drop> world({.threads = 1});
  for (int i = 0; i < count; ++i)
    world.add(Drop{.position = {0.5, 0.5}, .velocity = world.random().direction()});
  return bench::seconds_of([&] { world.step(); }) / count;
}

/// Boxes of 500 by 0.5, lying and standing, among 250,000 points.
double thin_query_seconds(Job job) {
  tp::World<Dot> world({.threads = 1});
  for (int i = 0; i < 250'000; ++i) world.add(Dot{.position = scattered(world, 500), .job = job});
  world.step();
  const auto ask = [&](double at) {
    return world.at({0, 0}).overlapping(Box2{{0, at}, {500, at + 0.5}}).count() +
           world.at({0, 0}).overlapping(Box2{{at, 0}, {at + 0.5, 500}}).count();
  };
  std::size_t found = ask(0);
  const double seconds = bench::seconds_of([&] {
    for (int i = 1; i < 100; ++i) found += ask(5 * i);
  });
  bench::check(found > 40'000, "the thin boxes met too few");
  return seconds;
}

/// For each of `count` rods that lie side by side, as long as the stack is high.
double rods_seconds(int count) {
  tp::World<Slab> world({.threads = 1});
  for (int i = 0; i < count; ++i)
    world.add(Slab{.position = {0, i}, .half = {count / 2.0, 0.25}, .job = Job::ask_any});
  return step_seconds(world) / count;
}

/// 100,000 small boxes look for 50 obstacles on a side of 2000.
double obstacles_seconds(double half, Job job) {
  tp::World<Slab> world({.cell_size = 5, .threads = 1});
  for (int i = 0; i < 50; ++i)
    world.add(Slab{.position = scattered(world, 2000), .half = {half, half}, .job = job});
  world.step();
  std::size_t found = 0;
  const double seconds = bench::seconds_of([&] {
    for (int y = 0; y < 2000; y += 5)
      for (int x = 0; x < 2000; x += 8)
        found += world.at({x, y}).overlapping(Box2{{x, y}, {x + 8, y + 5}}).count();
  });
  bench::check(found >= 50, "an obstacle was missed");
  return seconds;
}

void compare(const std::string& label, const std::string& name, const std::function<double()>& hard,
             const std::function<double()>& easy, double limit) {
  bench::measure(name + "/hard", hard, 3);
  bench::measure(name + "/easy", easy, 3);
  bench::ratio(label, name + "/hard", name + "/easy", bench::at_most(limit));
}

/// The time for each agent, against that with a tenth as many. Quadratic work gives 10.
void linear(const std::string& label, const std::string& name, int count,
            const std::function<double(int)>& seconds) {
  compare(
      label + " / a tenth, each", name, [=] { return seconds(count); },
      [=] { return seconds(count / 10); }, 2);
}

}  // namespace

void bench::declare_benchmarks() {
  quantity(
      "20,000 agents each wake them all: peak memory for each", " B",
      [] { return bytes_for_each(20'000, 1000, Job::wake_all); }, at_most(1000));
  quantity(
      "1M sparse settled agents: peak memory for each", " B",
      [] { return bytes_for_each(1'000'000, 100'000, Job::settle); }, at_most(300));
  for (const double radius : {50.0, 0.01}) {
    const std::string name = radius > 1 ? "wide" : "narrow";
    compare(
        "cell_size 1 with radius " + text_of(radius, "") + " / a matched cell", name,
        [=] { return cell_size_seconds<Counter>(radius, 1); },
        [=] { return cell_size_seconds<Counter>(radius, radius); }, 3);
    compare(
        "  the same with a loop over the neighbours", name + "-loop",
        [=] { return cell_size_seconds<Adder>(radius, 1); },
        [=] { return cell_size_seconds<Adder>(radius, radius); }, 3);
    compare(
        "  the same count in place", name + "-in-place",
        [=] { return cell_size_seconds<Tallier>(radius, 1); },
        [=] { return cell_size_seconds<Tallier>(radius, radius); }, 3);
  }
  compare(
      "100 in-place survivors of 1M, wide queries / a fresh world", "survivors",
      [] { return survivors_seconds(1'000'000); }, [] { return survivors_seconds(100); }, 3);
  linear("any_within, 30,000 on one spot", "spot", 30'000, [](int count) {
    return one_spot_seconds(count, Dot{.position = {0, 0}, .job = Job::ask_any});
  });
  linear("  the same in place", "spot-in-place", 30'000, [](int count) {
    return one_spot_seconds(count, Drop{.position = {0, 0}});
  });
  linear("100,000 in-place agents born in one cell", "fountain", 100'000, fountain_seconds);
  compare(
      "overlapping a long thin box: among awake agents / settled", "thin",
      [] { return thin_query_seconds(Job::idle); }, [] { return thin_query_seconds(Job::settle); },
      3);
  linear("20,000 long thin agents", "rods", 20'000, rods_seconds);
  for (const int width : {4, 40})
    compare(
        "50 obstacles " + std::to_string(width) + " wide in a large space: awake / settled",
        "obstacles-" + std::to_string(width),
        [=] { return obstacles_seconds(width / 2.0, Job::idle); },
        [=] { return obstacles_seconds(width / 2.0, Job::settle); }, 2);
}
