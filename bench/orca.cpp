// Whole steps of walkers who avoid each other, on one thread.

#include <tropism/behaviors/steering/orca.hpp>
#include <tropism/behaviors/steering/pedestrian.hpp>
#include <tropism/behaviors/steering/vehicle.hpp>
#include <tropism/core/world.hpp>

#include "support/points.hpp"

namespace tp = tropism;

namespace {

struct KeepCourse {
  tp::Vec2 steer(const auto& self, const auto&) const { return self.course - self.velocity; }
};

template <class Avoid>
struct Walker : tp::IVehicle<Walker<Avoid>, tp::Weighted<KeepCourse, Avoid>> {
  tp::Vec2 course;
};

/// For a million, so that it compares with nanoflann's million. There is one walker to 2 m², and
/// each has a course of its own, so most are giving way at any time.
template <class Avoid>
double step_seconds(const Avoid& avoid) {
  constexpr int count = 100'000, steps = 10;
  const double side = std::sqrt(2.0 * count);
  typename Walker<Avoid>::Settings settings{.max_speed = 1.5, .time_step = 0.1};
  settings.steering.template get<Avoid>() = avoid;
  tp::World<Walker<Avoid>> world({.cell_size = 3, .space = tp::torus(side, side), .threads = 1},
                                 settings);
  for (int i = 0; i < count; ++i) {
    Walker<Avoid> walker;
    walker.position = world.random().point_in(tp::Box2{{0, 0}, {side, side}});
    walker.course = world.random().direction() * 1.3;
    world.add(walker);
  }
  world.run(steps);  // those who start on top of each other part
  return bench::seconds_of([&] { world.run(steps); }) / steps * (1e6 / count);
}

}  // namespace

void bench::declare_benchmarks() {
  measure("orca/nanoflann",
          [] { return nanoflann_seconds(uniform_points<2, double>(1'000'000, 2000), 5.0); });
  measure("orca/step", [] { return step_seconds(tp::Orca{}); });
  ratio("ORCA step of 100,000 / nanoflann's search, for each", "orca/step", "orca/nanoflann",
        at_most(0.65));
  measure("orca/published", [] { return step_seconds(tp::Orca{.sidestep = 0, .solid = false}); });
  ratio("  as published, with no sidestep and not solid", "orca/published", "orca/nanoflann",
        at_most(0.65));
  measure("orca/pedestrian", [] { return step_seconds(tp::Pedestrian{}); });
  ratio("  as many pedestrians", "orca/pedestrian", "orca/nanoflann");
}
