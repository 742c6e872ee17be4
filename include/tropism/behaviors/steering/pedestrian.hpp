#pragma once
// People in queues, after the collision-free speed model of Tordeux, Chraibi and Seyfried (2016).
// Two changes stop it from locking in narrow doors: those behind push less,
// and those ahead push aside as well as back.

#include <tropism/behaviors/detail/clearance.hpp>
#include <tropism/behaviors/steering/detail/walkers.hpp>

namespace tropism {

/// The defaults are in metres and seconds.
struct PedestrianSettings {
  double time_step = 0.1;
  double time_gap = 0.8;    ///< how long it would take to reach the one in front
  double repulsion = 5;     ///< how hard one who touches it turns it away; its wish counts for 1
  double elbow_room = 0.1;  ///< the gap over which that falls by a factor of e
  double keep_right = 0.1;  ///< 1 always passes on the right, -1 on the left, 0 on the nearer side

  void validate() const {
    require_non_negative("time_step", time_step);
    require_positive("time_gap", time_gap);
    require_non_negative("repulsion", repulsion);
    require_positive("elbow_room", elbow_room);
    require_between("keep_right", keep_right, -1, 1);
  }
};

namespace detail {

Vec2 pedestrian_velocity(const auto& body, double usual_radius, const Vec2& wish,
                         const auto& others, const PedestrianSettings& settings,
                         const Region& walls, const Space& space = {}) {
  const WalkerDisc self = walker_disc(body, usual_radius);
  const double time_step = settings.time_step, free_speed = length(wish);
  if (time_step == 0) return self.velocity;
  if (free_speed == 0) return wish;
  VelocityLimits limits(free_speed);
  if (!walls.empty()) keep_off_walls(limits, self, walls, free_speed, time_step);
  keep_in_space(limits, self, space, free_speed, time_step);

  const auto wall = walls.empty() ? std::nullopt : walls.nearest(self.place, 8 * self.radius);
  const auto is_behind_wall = [&](const WalkerDisc& other) {
    return wall && squared_length(other.place) > wall->distance * wall->distance &&
           walls.first_hit(Segment2{self.place, self.place + other.place});
  };

  const Vec2 forward = wish / free_speed;
  Vec2 way = forward;
  for_each_walker(body, others, usual_radius, [&](const WalkerDisc& other) {
    const double distance = length(other.place), gap = distance - self.radius - other.radius;
    if (gap > 10 * settings.elbow_room || is_behind_wall(other)) return;
    const Vec2 towards = other.place / distance;
    const double ahead = dot(towards, forward), heed = (1 + ahead) / 2;
    const double aside = cross(forward, towards) >= -settings.keep_right ? 0.6 : -0.6;
    way -= along_and_across(towards, 1, aside * (std::max)(ahead, 0.0)) *
           (heed * settings.repulsion * exponential(-(std::max)(gap, 0.0) / settings.elbow_room));
  });
  way = unit(limits.nearest_to(with_length(way, free_speed)));

  double speed = free_speed;
  for_each_walker(body, others, usual_radius, [&](const WalkerDisc& other) {
    const double touching = self.radius + other.radius;
    if (dot(way, other.place) > 0 && std::abs(cross(way, other.place)) < touching &&
        !is_behind_wall(other))
      speed = std::clamp((length(other.place) - touching) / settings.time_gap, 0.0, speed);
    keep_off_walker(limits, self, other, free_speed, time_step);
  });
  return limits.nearest_to(way * speed);
}

}  // namespace detail

/// The velocity of a person who would like `wish`: turned away from those who are close, slowed for
/// the one in front, and never into anybody or a wall. The arguments are as for orca().
template <class Body, class Others>
auto pedestrian(const Body& self, const decltype(Body::position)& wish, const Others& others,
                const PedestrianSettings& settings = {}, const Region& walls = {})
    -> decltype(Body::position) {
  settings.validate();
  require_finite("wish", static_cast<double>(wish.sum()));
  return detail::pedestrian_velocity(self, static_cast<double>(self.radius),
                                     wish.template cast<double>(), others, settings, walls)
      .template cast<ScalarOf<decltype(Body::position)>>();
}

/// Gives no force, and makes the velocity that the other policies give into a pedestrian's.
struct Pedestrian {
  Region walls = {};    ///< may be empty
  double radius = 0.2;  ///< unless the vehicle has a `radius` of its own
  double range = 2;     ///< between centres
  double time_gap = 0.8, repulsion = 5, elbow_room = 0.1, keep_right = 0.1;
  double weight = 1;  ///< 0 switches it off

  template <class Self>
  typename Self::Vec steer(const Self&, const auto&) const {
    return Self::Vec::Zero();
  }

  template <class Self>
  void constrain_velocity(const Self& self, const auto& around, auto& next) const {
    detail::require_walker_range(range, detail::walker_radius(self, radius),
                                 next.max_speed * next.time_step);
    const PedestrianSettings settings{next.time_step, time_gap, repulsion, elbow_room, keep_right};
    next.velocity =
        detail::pedestrian_velocity(self, radius, next.velocity.template cast<double>(),
                                    around.within(range), settings, walls, around.space())
            .template cast<typename Self::Scalar>();
  }

  void show(const auto& self, auto& canvas) const { detail::show_walker(self, radius, canvas); }
  void show_scenery(auto& canvas, const auto&) const {
    if (!walls.empty()) detail::draw_place(canvas, walls);
  }

  void validate() const {
    require_positive("radius", radius);
    require_positive("range", range);
    PedestrianSettings{0, time_gap, repulsion, elbow_room, keep_right}.validate();
  }
  void fields(auto& field) {
    field("walls", walls);
    field("radius", radius);
    field("range", range);
    field("time_gap", time_gap);
    field("repulsion", repulsion);
    field("elbow_room", elbow_room);
    field("keep_right", keep_right);
    field("weight", weight);
  }
};

}  // namespace tropism
