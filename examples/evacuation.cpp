// People leave a building by the shortest way, and queue at its doors. Units are metres and
// seconds.
// Needs: libpolyclipping-dev libpugixml-dev

#include <algorithm>
#include <cstdio>
#include <tropism/adapters/read_floor_plan.hpp>
#include <tropism/app.hpp>
#include <tropism/behaviors/steering/find_way.hpp>
#include <tropism/behaviors/steering/pedestrian.hpp>
#include <tropism/behaviors/steering/vehicle.hpp>

namespace tp = tropism;

constexpr double least_radius = 0.18, most_radius = 0.22;

struct Person : tp::IVehicle<Person, tp::Weighted<tp::FindWay, tp::Pedestrian>> {
  double radius = 0.2;
  tp::Vec2 start = {0, 0};

  /// One who has no way out settles.
  void update(const tp::Vec2& force, auto& step) {
    const Settings& settings = step.settings();
    if (step.age() == 0 && !settings.steering.get<tp::FindWay>().field.is_reachable(position))
      step.settle();
    IVehicle::update(force, step);
  }

  tp::Colour colour(const auto&) const {
    return tp::Colour::hex(is_settled() ? 0xc0392b : 0x1f5f8b);
  }

  void fields(auto& field) {
    IVehicle::fields(field);
    field("radius", radius);
    field("start", start);
  }
};

/// Counts people out, and leaves a dot where each began: green for the first, red for the last.
struct Warden : tp::IDynamics<Warden> {
  tp::Region exits;
  std::vector<int> users = {};  ///< of each exit
  int people = 0, left = 0;
  double seconds = 0, closest = tp::infinity;

  void update(auto& turn) {
    const Person::Settings& settings = turn.settings(tp::kind<Person>);
    const tp::WalkingField& ways = settings.steering.get<tp::FindWay>().field;
    int walking = 0;
    for (const Person& person : turn.all(tp::kind<Person>)) {
      const double reach = std::min(closest * 2 * most_radius, 2000.0);
      for (const auto& mate : turn.at(person.position).within(tp::kind<Person>, reach))
        if (mate.other.key() != person.key())
          closest =
              std::min(closest, tp::length(mate.offset) / (person.radius + mate.other.radius));
      if (ways.distance(person.position) > 0.2) {
        walking += person.is_settled() ? 0 : 1;
        continue;
      }
      ++left;
      seconds = static_cast<double>(turn.now() + 1) * settings.time_step;
      if (!users.empty()) ++users[exits.nearest(person.position).index];
      const double hue = (1 - static_cast<double>(left) / people) / 3;
      turn.draw(tp::Sphere<2>{person.start, 0.1}, tp::Colour::hsv(hue, 0.8, 0.8));
      turn.remove(person.handle());
    }
    if (walking == 0) turn.settle();
  }

  void show(auto& canvas) const {
    const Person::Settings& settings = canvas.settings(tp::kind<Person>);
    for (const auto& wall : settings.steering.get<tp::Pedestrian>().walls.walls())
      canvas.draw(tp::Polyline<2>{wall}, tp::Style(tp::Colour::hex(0x1f2933), 1.5));
    for (const auto& door : exits.walls())
      canvas.draw(tp::Polyline<2>{door}, tp::Style(tp::Colour::hex(0x2f9e44), 4));
  }

  void fields(auto& field) {
    field("exits", exits);
    field("users", users);
    field("people", people);
    field("left", left);
    field("seconds", seconds);
    field("closest", closest);
  }
};

int main(int argc, char** argv) {
  std::string plan_file, exit_layer = "exits", shapes = "guess";
  tp::DrawingSettings reading;
  std::size_t count = 500;
  Person::Settings people{.max_speed = 1.34, .time_step = 0.1, .size = 0.3};
  auto& pedestrian = people.steering.get<tp::Pedestrian>();

  tp::App app("evacuation", "People leave a building, and queue at its doors.",
              {.steps = 36'000, .finishes = true});
  app.input("--plan", plan_file, "The floor plan, as SVG or DXF");
  app.option("--exits", exit_layer, "The plan's layer that has a line across each exit");
  app.choice("--shapes", shapes, {"guess", "floor", "solid"}, "What the plan's closed shapes are");
  app.drawing_options(reading);
  app.refuse("--walls");  // they always are
  app.option("--count", count, "People", tp::Footprint::of<Person>());
  app.option("--speed", people.max_speed, "Of one who walks freely, in m/s");
  app.option("--time-gap", pedestrian.time_gap, "To the one in front, in seconds");

  const auto make_world = [&] {
    tp::require_positive("count", static_cast<double>(count));
    tp::require_between("speed", people.max_speed, 0.1, 5);
    tp::FloorPlanSettings rules;
    if (app.was_given("--exits")) rules.exits = exit_layer;
    if (shapes != "guess") rules.solid = shapes == "solid";
    const tp::FloorPlan plan = tp::read_floor_plan(
        plan_file.empty() ? tp::sample_file("offices.svg") : plan_file, reading, rules);
    pedestrian.walls = plan.site();
    const double cell_size = std::max(0.25, std::sqrt(pedestrian.walls.area() / 250'000));
    people.steering.get<tp::FindWay>().field = tp::WalkingField(
        pedestrian.walls, plan.goals(), {.clearance = most_radius, .cell_size = cell_size});

    tp::World<Person, Warden> world(app.world({.cell_size = pedestrian.range}), people);
    for (const tp::Vec2& place : plan.places(count, most_radius, world.random())) {
      Person person;
      person.position = person.start = place;
      person.radius = world.random().uniform(least_radius, most_radius);
      world.add(person);
    }
    world.add(Warden{.exits = plan.exits(),
                     .users = std::vector<int>(plan.exits().edge_count()),
                     .people = static_cast<int>(count)});
    app.notes()(plan.summary());
    return world;
  };

  const auto report = [&](const tp::World<Person, Warden>& world) {
    const Warden& warden = world.only(tp::kind<Warden>);
    const tp::WalkingField& ways = world.settings().steering.get<tp::FindWay>().field;
    std::size_t trapped = 0;
    for (const Person& person : world.all())
      if (!ways.is_reachable(person.position) && trapped++ == 0)
        app.notes()(ways.why_unreachable(person.position) +
                    "; every line is a wall, so leave out door swings with --layer");
    std::printf("left: %d\nseconds: %.1f\nclosest: %.3f\n", warden.left, warden.seconds,
                warden.closest);
    std::printf("trapped: %zu\nstill walking: %zu\n", trapped,
                world.count(tp::kind<Person>) - trapped);
    for (std::size_t i = 0; i < warden.users.size(); ++i) {
      const tp::Vec2 middle = (warden.exits.edge(i).a + warden.exits.edge(i).b) / 2;
      std::printf("exit at (%.1f, %.1f): %d\n", middle.x(), middle.y(), warden.users[i]);
    }
  };
  return app.run(argc, argv, make_world, report, [](const auto& world, const auto& note) {
    note("left", world.only(tp::kind<Warden>).left);
  });
}
