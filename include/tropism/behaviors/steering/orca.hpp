#pragma once
// Optimal reciprocal collision avoidance, from van den Berg, Guy, Lin and Manocha, "Reciprocal
// n-body collision avoidance" (2011).

#include <tropism/behaviors/detail/clearance.hpp>
#include <tropism/behaviors/steering/detail/orca_limits.hpp>

namespace tropism {

/// The defaults are in metres and seconds, and give the method as published.
struct OrcaSettings {
  double time_step = 0.1;
  double max_speed = 1.5;
  double horizon = 2;         ///< how long the velocity must keep it clear of the others
  double wall_horizon = 0.5;  ///< the same for walls
  double sidestep = 0;        ///< how far to its right it turns when it is held up, in radians
  bool solid = false;         ///< never overlap, even in a crush

  void validate() const {
    require_non_negative("time_step", time_step);
    require_positive("max_speed", max_speed);
    require_positive("horizon", horizon);
    require_positive("wall_horizon", wall_horizon);
    require_between("sidestep", sidestep, -pi, pi);
  }
};

namespace detail {

/// `survey(see, heed)` calls `see` for everybody, and then `heed` for those to look ahead for.
Vec2 orca_velocity(const auto& body, double usual_radius, const Vec2& wish, const auto& survey,
                   const OrcaSettings& settings, const Region& walls, const Space& space = {}) {
  const WalkerDisc self = walker_disc(body, usual_radius);
  const double time_step = settings.time_step, max_speed = settings.max_speed;
  if (time_step == 0) return self.velocity;
  VelocityLimits limits(max_speed);
  if (!walls.empty())
    keep_off_walls(limits, self, walls, max_speed, (std::max)(settings.wall_horizon, time_step));
  keep_in_space(limits, self, space, max_speed, time_step);
  OrcaLimits cones(limits, self, (std::max)(settings.horizon, time_step), time_step);
  const auto see = [&](const WalkerDisc& other) {
    if (settings.solid) keep_off_walker(limits, self, other, max_speed, time_step);
  };
  survey(see, [&](const WalkerDisc& other) { cones.heed(other); });
  cones.flush();

  Vec2 velocity = limits.nearest_to(wish);
  if (settings.sidestep == 0 || limits.are_all_firm()) return velocity;
  // The turn grows from none at half of the speed that it wants to all of it at a standstill.
  // Only more than a right angle frees a locked ring, but it comes late, or they circle their
  // goals.
  const double half2 = (std::min)(squared_length(wish), max_speed * max_speed) / 4;
  if (squared_length(velocity) >= half2) return velocity;
  const double held = 1 - std::sqrt(squared_length(velocity) / half2);
  if (held < 0.25) return velocity;  // too slight a turn to be worth a second search
  return limits.nearest_to(rotated(wish, -settings.sidestep * held * held * held));
}

}  // namespace detail

/// The velocity nearest to `wish` that keeps `self` clear of the `others`, if they choose theirs in
/// the same way, and of the edges and walls of a region. A walker is anything flat with a
/// `position`, a `velocity` and a `radius`. `others` is a query's result, or a range of walkers,
/// and either may hold `self`, or that of which it is a copy.
template <class Body, class Others>
auto orca(const Body& self, const decltype(Body::position)& wish, const Others& others,
          const OrcaSettings& settings = {}, const Region& walls = {}) -> decltype(Body::position) {
  settings.validate();
  require_finite("wish", static_cast<double>(wish.sum()));
  const auto radius = static_cast<double>(self.radius);
  const auto survey = [&](const auto& see, const auto& heed) {
    detail::for_each_walker(self, others, radius, see);
    detail::for_each_walker(self, others, radius, heed);
  };
  return detail::orca_velocity(self, radius, wish.template cast<double>(), survey, settings, walls)
      .template cast<ScalarOf<decltype(Body::position)>>();
}

/// Gives no force, and changes the velocity that the other policies give as little as avoids
/// the vehicle's mates and the `walls`.
struct Orca {
  Region walls = {};            ///< may be empty
  double radius = 0.25;         ///< unless the vehicle has a `radius` of its own
  double range = 3;             ///< between centres
  std::size_t neighbours = 10;  ///< it looks ahead for so many of the nearest in range
  double horizon = 2, wall_horizon = 0.5, sidestep = 1.7;
  bool solid = true;
  double weight = 1;  ///< 0 switches it off

  template <class Self>
  typename Self::Vec steer(const Self&, const auto&) const {
    return Self::Vec::Zero();
  }

  template <class Self>
  void constrain_velocity(const Self& self, const auto& around, auto& next) const {
    detail::require_walker_range(range, detail::walker_radius(self, radius),
                                 next.max_speed * next.time_step);
    const auto mates = around.within(range);
    const OrcaSettings settings{next.time_step, next.max_speed, horizon,
                                wall_horizon,   sidestep,       solid};
    const auto survey = [&](const auto& see, const auto& heed) {
      detail::for_each_nearest_walker(self, mates, neighbours, radius, see, heed);
    };
    next.velocity = detail::orca_velocity(self, radius, next.velocity.template cast<double>(),
                                          survey, settings, walls, around.space())
                        .template cast<typename Self::Scalar>();
  }

  void show(const auto& self, auto& canvas) const { detail::show_walker(self, radius, canvas); }
  void show_scenery(auto& canvas, const auto&) const {
    if (!walls.empty()) detail::draw_place(canvas, walls);
  }

  void validate() const {
    require_positive("radius", radius);
    require_positive("range", range);
    OrcaSettings{.horizon = horizon, .wall_horizon = wall_horizon, .sidestep = sidestep}.validate();
  }
  void fields(auto& field) {
    field("walls", walls);
    field("radius", radius);
    field("range", range);
    field("neighbours", neighbours);
    field("horizon", horizon);
    field("wall_horizon", wall_horizon);
    field("sidestep", sidestep);
    field("solid", solid);
    field("weight", weight);
  }
};

}  // namespace tropism
