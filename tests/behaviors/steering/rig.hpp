#pragma once
// One kind of vehicle with every policy, all switched off, since each kind of world takes seconds
// to compile. The tests use it in 2D with doubles and in 3D with floats.

#include <tropism/behaviors/steering.hpp>
#include <tropism/core/world.hpp>

#include "support/helpers.hpp"

template <int Dim, class Scalar>
struct Rig {
  static constexpr int dimension = Dim;
  using Vec = tp::Vec<Dim, Scalar>;
  using Motion = tp::Motion<Dim, Scalar>;
  using Rock = tp::Obstacle<Dim, Scalar>;
  using Feeler = tp::AvoidByFeeler<Rock>;
  using Eyes = tp::AvoidInView<Rock>;

  struct Fish;
  using Rest = tp::Weighted<tp::Seek, tp::Flee, tp::Arrive, tp::Pursue<Fish>, tp::Evade<Rock>,
                            tp::Wander, tp::Cruise, tp::FollowFlow<>, tp::FollowPath, tp::HugWall,
                            tp::AvoidWalls, tp::Gravity, tp::Wind, tp::Attractor, tp::Repeller,
                            tp::Separate, tp::Align, tp::Cohere>;
  struct Fish : tp::IVehicle<Fish, tp::Priority<Feeler, Eyes, Rest>, Dim, Scalar> {
    using Fish::IVehicle::IVehicle;
  };
  using World = tp::World<Fish, Rock>;

  typename Fish::Settings settings;

  Rig() {
    [&]<class... Policies>(const tp::Weighted<Policies...>&) {
      ((this->template get<Policies>().weight = 0), ...);
    }(get<Rest>());
    get<Feeler>().weight = get<Eyes>().weight = 0;
    get<tp::FollowPath>().path = get<tp::HugWall>().wall = tp::Path({{-100, 0}, {100, 0}});
    get<tp::FollowFlow<>>().field = tp::FlowGrid(tp::Box2{{0, 0}, {1, 1}}, {1, 1}, {{0, 1}});
  }

  template <class Policy>
  Policy& get() {
    return settings.steering.template get<Policy>();
  }

  /// Switches a policy on.
  template <class Policy>
  Rig& use(const Policy& policy) {
    get<Policy>() = policy;
    return *this;
  }

  Rig& use_flocking(double view = tp::pi) {
    return use(tp::Separate{.view = view})
        .use(tp::Align{.view = view})
        .use(tp::Cohere{.view = view});
  }

  World world(const tp::WorldSettings& base = {.cell_size = 50}) const {
    return World(base, settings);
  }

  /// 2D drops z.
  static Vec vec(double x, double y, double z = 0) { return tp::Coordinates(x, y, z).as<Vec>(); }
  static Vec direction(tp::Random& random) { return random.direction<Dim, Scalar>(); }
  static Vec point(tp::Random& random, double low, double high) {
    return random.point_in(tp::Box<Dim, Scalar>{vec(low, low, low), vec(high, high, high)});
  }
};

using Flat = Rig<2, double>;
using Deep = Rig<3, float>;
