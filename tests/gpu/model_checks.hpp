#pragma once
// Whole runs give what World gives. `scale` multiplies the work, for a real GPU.

#include <tropism/behaviors/branching.hpp>
#include <tropism/behaviors/steering.hpp>
#include <tropism/models/flocking.hpp>
#include <tropism/random/noise.hpp>

#include "checking.hpp"
#include "meadow.hpp"

namespace gpu_checks {

template <class System, int Dim, class Scalar>
void random_models(int scale) {
  for (int seed = 1; seed <= 20 * std::min(scale, 5); ++seed) {
    const int count = seed % 10 == 0 ? 300 * scale : 10 * (seed % 20);
    expect_same_run<System>(
        [&] { return meadow::random_world<Dim, Scalar>(static_cast<std::uint64_t>(seed), count); },
        7, tp::detail::join({"meadow ", seed}));
  }
}

struct Huddle {
  TROPISM_DEVICE tp::Vec2 operator()(const auto& self, const auto& mates) const {
    return mates.centre() - self.position;
  }
};

template <class Boid>
void narrow_views(auto& world) {
  auto& steering = world.settings(tp::kind<Boid>).steering;
  steering.template get<tp::Separate>().view = 2;
  steering.template get<tp::Cohere>().view = 1;
}

template <class Kind>
void scatter(auto& world, int count, double side) {
  using Vec = typename Kind::Vec;
  using Scalar = typename Kind::Scalar;
  const tp::Box<Kind::dimension, Scalar> box{Vec::Zero(), Vec::Constant(static_cast<Scalar>(side))};
  for (int i = 0; i < count; ++i) {
    const Vec position = world.random().point_in(box);
    world.add(Kind(position, world.random().template direction<Kind::dimension, Scalar>()));
  }
}

template <class System>
void built_ins_2d(int scale) {
  using Shy = tp::Vehicle<tp::Separate, tp::Align, tp::Cohere, tp::AvoidWalls, tp::Wander,
                          tp::Trail, tp::Arrive, tp::Flee, tp::Attractor, tp::Cruise,
                          tp::Priority<tp::Evade<tp::Boid>, tp::Brain<Huddle>>>;
  using Turtle = tp::FlockingTurtle<>;
  const double side = 300 * std::sqrt(scale);
  for (const tp::Space& space : {tp::torus(side, side), tp::tank(side, side)}) {
    const auto make = [&] {
      tp::World<tp::Bird<>, tp::Boid, Shy, Turtle, tp::Branch<>> world(
          {.cell_size = 25, .space = space}, Turtle::Settings{.max_turn = 0.3, .pen = 1},
          tp::FlockingSettings{.count = 300 * static_cast<std::size_t>(scale),
                               .extent = side,
                               .radius = 25,
                               .crowding_radius = 9});
      tp::Bird<>::populate(world);
      narrow_views<Shy>(world);
      scatter<tp::Boid>(world, 100 * scale, side);
      scatter<Shy>(world, 100 * scale, side);
      scatter<Turtle>(world, 100 * scale, side);
      for (const double x : {3.0, 50.0, 100.0, 150.0, 200.0, 250.0})
        world.add(tp::Branch<>{{}, {x, 5}, {x, 3}});
      return world;
    };
    expect_same_run<System>(make, 24, "the built-ins in 2D");
  }
}

template <class System>
void built_ins_3d(int scale) {
  using Drift = tp::FollowFlow<tp::FieldSum<tp::CurlNoise, tp::Slope<tp::Noise>, tp::Vec3>>;
  using Shy = tp::Vehicle3<tp::Separate, tp::Align, tp::Cohere, tp::AvoidWalls, Drift>;
  using Root = tp::Branch<tp::SpatialTurns>;
  const double side = 200 * std::cbrt(scale);
  const auto make = [&] {
    tp::World<tp::Boid3, Shy, tp::FlockingTurtle<3>, Root> world(
        {.cell_size = 50, .space = {tp::periodic(0, side), tp::walled(0, side), {}}, .seed = 19});
    narrow_views<Shy>(world);
    scatter<tp::Boid3>(world, 150 * scale, side);
    scatter<Shy>(world, 150 * scale, side);
    scatter<tp::FlockingTurtle<3>>(world, 150 * scale, side);
    for (const double x : {1.0, 50.0, 99.0}) world.add(Root{{}, {x, 9, 0}, {x, 9, 2}});
    return world;
  };
  expect_same_run<System>(make, 9, "the built-ins in 3D");
}

}  // namespace gpu_checks
