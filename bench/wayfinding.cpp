// A WalkingField over a floor of 64 rooms, at 100,000 cells and at a million.

#include <tropism/random/random.hpp>
#include <tropism/space/walking_field.hpp>

#include "support/table.hpp"

namespace tp = tropism;

namespace {

constexpr int rooms = 8;
constexpr double room = 10, side = rooms * room;
const tp::Box2 site{{0, 0}, {side, side}};

/// Each inner wall has a door 1 wide, somewhere along it.
tp::Region floor_plan() {
  tp::Random random(1);
  tp::Region::Lines walls;
  for (int line = 1; line < rooms; ++line)
    for (int bay = 0; bay < rooms; ++bay)
      for (const bool is_upright : {false, true}) {
        const auto at = [&](double along) {
          const tp::Vec2 point(bay * room + along, line * room);
          return is_upright ? tp::Vec2(point[1], point[0]) : point;
        };
        const double door = random.uniform(1, room - 2);
        walls.push_back({at(0), at(door)});
        walls.push_back({at(door + 1), at(room)});
      }
  return tp::Region(tp::Region(site).loops(), walls);
}

tp::WalkingField way_out(const tp::Region& plan, double cells, const tp::Field<2>& cost = {}) {
  tp::WalkingField field(plan, {tp::Segment2{{0, 4}, {0, 6}}},
                         {.clearance = 0.25, .cell_size = side / std::sqrt(cells), .cost = cost});
  const tp::Vec2 corner(side - 1, side - 1);
  bench::check(field.is_reachable(corner) && field.distance(corner) > tp::length(corner),
               "the way from the last room is missing, or goes through walls");
  return field;
}

double making_seconds(double cells) {
  const tp::Region plan = floor_plan();
  return bench::seconds_of([&] { way_out(plan, cells); });
}

double sampled_seconds(double cells) {
  const tp::Region plan = floor_plan();
  return bench::seconds_of([&] {
    const tp::Field<2> distances = way_out(plan, cells).sampled();
    bench::check(static_cast<double>(distances.values().size()) >= cells, "cells are missing");
  });
}

double uneven_seconds(double cells) {
  const tp::Region plan = floor_plan();
  const tp::Field<2> cost(site, {80, 80}, [](const tp::Vec2& point) {
    return 2 + tp::sine(point[0] / 3) * tp::sine(point[1] / 4);
  });
  return bench::seconds_of([&] { way_out(plan, cells, cost); });
}

double asking_seconds() {
  constexpr int walkers = 100'000;
  const tp::WalkingField field = way_out(floor_plan(), 1e5);
  tp::Random random(2);
  int guided = 0;
  const double seconds = bench::seconds_of([&] {
    for (int i = 0; i < walkers; ++i)
      guided += tp::squared_length(field.direction(random.point_in(site))) > 0 ? 1 : 0;
  });
  bench::check(guided == walkers, "some walkers were given no direction");
  return seconds;
}

}  // namespace

void bench::declare_benchmarks() {
  const auto growth = [](const std::string& label, const std::string& name, double (*run)(double)) {
    measure(
        name + "/few", [run] { return run(1e5); }, 3);
    measure(
        name + "/many", [run] { return run(1e6); }, 3);
    ratio(label, name + "/many", name + "/few", at_most(13));
  };
  growth("A walking field of 64 rooms, a million cells / 100,000", "making", making_seconds);
  growth("  with its Field of distances", "sampled", sampled_seconds);
  growth("  over ground whose cost varies everywhere", "uneven", uneven_seconds);
  measure("asking", asking_seconds, 3);
  milliseconds("Directions for 100,000 walkers", "asking");
}
