#pragma once
// Optimal reciprocal collision avoidance, from van den Berg, Guy, Lin and Manocha, "Reciprocal
// n-body collision avoidance" (2011).

#include <tropism/behaviors/detail/clearance.hpp>
#include <tropism/behaviors/steering/detail/walkers.hpp>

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

/// The relative velocities that collide within the horizon are a cone, cut off by an arc. Each of
/// the two makes half of the least change that reaches its boundary. Two that overlap already get
/// one step to part. The rates are one over those times.
TROPISM_INLINE VelocityLimit orca_limit(const WalkerDisc& self, const WalkerDisc& other,
                                        double horizon_rate, double step_rate) {
  const double touching = self.radius + other.radius, distance2 = squared_length(other.place);
  const double leg2 = distance2 - touching * touching;
  const double rate = leg2 > 0 ? horizon_rate : step_rate;
  const Vec2 from_centre = self.velocity - other.velocity - other.place * rate;  // of the arc
  const double ahead = dot(from_centre, other.place), size2 = squared_length(from_centre);
  // Whether a leg of the cone or the arc is nearest is too hard to predict for a branch.
  const bool is_leg = leg2 > 0 && ahead * std::abs(ahead) >= -touching * touching * size2;
  const double squares[] = {size2, leg2}, root = std::sqrt(squares[is_leg]);
  const double leg = std::copysign(root, cross(from_centre, other.place));
  const Vec2 normals[] = {-from_centre, along_and_across(other.place, touching, leg)};
  const double sizes[] = {root, distance2};
  const Vec2 inward = root > 1e-50 ? Vec2(normals[is_leg] / sizes[is_leg]) : unit(other.place);
  const double depth = touching * rate + dot(from_centre, inward);
  return {inward, dot(self.velocity, inward) - depth / 2};
}

/// It looks ahead for those that `for_each_heeded` visits, and if it is solid, keeps out of `all`.
Vec2 orca_velocity(const auto& body, double usual_radius, const Vec2& wish, const auto& all,
                   const auto& for_each_heeded, const OrcaSettings& settings, const Region& walls) {
  const WalkerDisc self = walker_disc(body, usual_radius);
  const double time_step = settings.time_step, max_speed = settings.max_speed;
  if (time_step == 0) return self.velocity;
  VelocityLimits limits(max_speed);
  if (!walls.empty())
    keep_off_walls(limits, self, walls, max_speed, (std::max)(settings.wall_horizon, time_step));
  if (settings.solid)
    for_each_walker(body, all, usual_radius, [&](const WalkerDisc& other) {
      keep_off_walker(limits, self, other, max_speed, time_step);
    });
  const std::size_t firm = limits.size();
  const double horizon_rate = 1 / (std::max)(settings.horizon, time_step), rate = 1 / time_step;
  for_each_heeded(
      [&](const WalkerDisc& other) { limits.add(orca_limit(self, other, horizon_rate, rate)); });

  Vec2 velocity = limits.nearest_to(wish);
  if (settings.sidestep == 0 || limits.size() == firm) return velocity;
  // The turn grows from none at half of the speed that it wants to all of it at a standstill.
  // Only more than a right angle frees a locked ring, but it comes late, or they circle their
  // goals.
  const double half2 = (std::min)(squared_length(wish), max_speed * max_speed) / 4;
  if (squared_length(velocity) >= half2) return velocity;
  const double held = 1 - std::sqrt(squared_length(velocity) / half2);
  return limits.nearest_to(rotated(wish, -settings.sidestep * held * held * held));
}

}  // namespace detail

/// The velocity nearest to `wish` that keeps `self` clear of the `others`, if they choose theirs in
/// the same way, and of the edges and walls of a region. A walker is anything flat with a
/// `position`, a `velocity` and a `radius`. `others` is a query's result, or a range of walkers,
/// which may hold `self`.
template <class Body, class Others>
auto orca(const Body& self, const decltype(Body::position)& wish, const Others& others,
          const OrcaSettings& settings = {}, const Region& walls = {}) -> decltype(Body::position) {
  settings.validate();
  require_finite("wish", static_cast<double>(wish.sum()));
  const auto radius = static_cast<double>(self.radius);
  const auto heed = [&](const auto& see) { detail::for_each_walker(self, others, radius, see); };
  return detail::orca_velocity(self, radius, wish.template cast<double>(), others, heed, settings,
                               walls)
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
    const auto heed = [&](const auto& see) {
      detail::for_each_nearest_walker(self, mates, neighbours, radius, see);
    };
    next.velocity = detail::orca_velocity(self, radius, next.velocity.template cast<double>(),
                                          mates, heed, settings, walls)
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
