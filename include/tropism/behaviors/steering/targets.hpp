#pragma once
// Seeking and fleeing a point or another agent. The policies go the short way round a torus.

#include <tropism/behaviors/steering/coordinates.hpp>
#include <tropism/behaviors/steering/motion.hpp>
#include <tropism/core/handle.hpp>

namespace tropism {

template <class M>
TROPISM_DEVICE typename M::Vec seek(const M& motion, const typename M::Vec& target) {
  return steer_along(motion, target - motion.position);
}

template <class M>
TROPISM_DEVICE typename M::Vec flee(const M& motion, const typename M::Vec& threat) {
  return steer_along(motion, motion.position - threat);
}

/// Seeks, at a speed that falls to zero over the last `slowing_radius`, and from which it can
/// always stop. Where the usual force would overshoot that speed, or lag so far behind it as to
/// pass the target, it gives the force that reaches it in one step.
template <class M>
TROPISM_DEVICE typename M::Vec arrive(M motion, const typename M::Vec& target,
                                      double slowing_radius) {
  const auto distance = static_cast<double>(length(target - motion.position));
  // One more step at this speed, and then braking, cover the distance. A third of the force is
  // left for turning.
  const double step = motion.time_step;
  if (step == 0) return M::Vec::Zero();
  const double safe_speed =
      2 * distance /
      (step + std::sqrt(step * step + 3 * distance * motion.mass / motion.max_force));
  const bool is_slowing = distance < slowing_radius;
  const bool is_underdamped = is_slowing && 4 * motion.mass * motion.max_speed > slowing_radius;
  if (is_slowing) motion.max_speed *= distance / slowing_radius;
  if (motion.max_speed > safe_speed) motion.max_speed = safe_speed;

  typename M::Vec force = seek(motion, target);
  const auto inertia = static_cast<typename M::Scalar>(motion.mass / step);
  if (inertia < 1 || is_underdamped ||
      static_cast<double>(length(motion.velocity + force / inertia)) > safe_speed)
    force *= inertia;
  return force;
}

namespace detail {

/// Where the other will be by the time that `motion` could reach where it is.
template <class M>
TROPISM_DEVICE typename M::Vec foreseen(const M& motion, const typename M::Vec& position,
                                        const typename M::Vec& velocity, double foresight) {
  const double time = static_cast<double>(length(position - motion.position)) / motion.max_speed;
  return position + velocity * static_cast<typename M::Scalar>(time < foresight ? time : foresight);
}

}  // namespace detail

/// Seeks where a moving quarry will be, looking at most `foresight` ahead in time.
template <class M>
TROPISM_DEVICE typename M::Vec pursue(const M& motion, const typename M::Vec& position,
                                      const typename M::Vec& velocity,
                                      double foresight = infinity) {
  return seek(motion, detail::foreseen(motion, position, velocity, foresight));
}

/// Flees where a threat will be, but looks only nine tenths of the way to when it would draw level:
/// to flee a point beyond that is to run at it.
template <class M>
TROPISM_DEVICE typename M::Vec evade(const M& motion, const typename M::Vec& position,
                                     const typename M::Vec& velocity, double foresight = infinity) {
  const typename M::Vec offset = position - motion.position;
  if (const auto closing = -static_cast<double>(dot(offset, velocity)); closing > 0)
    foresight = std::fmin(foresight, 0.9 * static_cast<double>(squared_length(offset)) / closing);
  return flee(motion, detail::foreseen(motion, position, velocity, foresight));
}

struct Seek {
  Coordinates target = {};
  double weight = 1;

  TROPISM_DEVICE auto steer(const auto& self, const auto& around) const {
    return seek(self.motion(around.settings()), target.seen_from(self.position, around.space()));
  }

  template <Vector V>
  void show_scenery(auto& canvas, const V&) const {
    detail::mark_place(canvas, target.as<V>(), detail::scenery_ink);
  }
  void validate() const { require_finite("target", target); }
  void fields(auto& field) {
    field("target", target);
    field("weight", weight);
  }
};

/// Gives no force while the threat is farther than `range`.
struct Flee {
  Coordinates threat = {};
  double range = infinity, weight = 1;

  template <class Self>
  TROPISM_DEVICE typename Self::Vec steer(const Self& self, const auto& around) const {
    const auto place = threat.seen_from(self.position, around.space());
    if (static_cast<double>(length(place - self.position)) > range) return Self::Vec::Zero();
    return flee(self.motion(around.settings()), place);
  }

  template <Vector V>
  void show_scenery(auto& canvas, const V&) const {
    detail::mark_place(canvas, threat.as<V>(), Colour::hex(0xc0392b));
  }
  void validate() const {
    require_finite("threat", threat);
    require_between("range", range, 0, infinity);
  }
  void fields(auto& field) {
    field("threat", threat);
    field("range", range);
    field("weight", weight);
  }
};

/// It brakes before `slowing_radius` if it must, counting on a `weight` of 1.
struct Arrive {
  Coordinates target = {};
  double slowing_radius = 200, weight = 1;

  TROPISM_DEVICE auto steer(const auto& self, const auto& around) const {
    return arrive(self.motion(around.settings()), target.seen_from(self.position, around.space()),
                  slowing_radius);
  }

  template <Vector V>
  void show_scenery(auto& canvas, const V&) const {
    detail::mark_place(canvas, target.as<V>(), detail::scenery_ink);
  }
  void validate() const {
    require_finite("target", target);
    require_positive("slowing_radius", slowing_radius);
  }
  void fields(auto& field) {
    field("target", target);
    field("slowing_radius", slowing_radius);
    field("weight", weight);
  }
};

namespace detail {

template <class Kind, bool Towards>
struct ChaseNearest {
  double radius = 100, weight = 1, view = pi;
  double foresight = 30;  ///< the longest time that it looks ahead

  /// Its own kind comes from the search that it shares with the other policies.
  template <class Self>
  static constexpr bool reads_mates = std::is_same_v<Self, Kind>;

  TROPISM_DEVICE auto steer(const auto& self, const auto& around) const {
    const auto others = around.within(kind<Kind>, radius);
    return view < pi ? steer(self, around, others.ahead(self.velocity, view))
                     : steer(self, around, others);
  }

  template <class Self>
  TROPISM_DEVICE typename Self::Vec steer(const Self& self, const auto& around,
                                          const auto& others) const {
    const auto nearest = others.nearest();
    if (!nearest) return Self::Vec::Zero();
    const auto motion = self.motion(around.settings());
    typename Self::Vec velocity = Self::Vec::Zero();
    if constexpr (requires { nearest->other.velocity; }) velocity = nearest->other.velocity;
    return Towards ? pursue(motion, self.position + nearest->offset, velocity, foresight)
                   : evade(motion, self.position + nearest->offset, velocity, foresight);
  }

  void validate() const { require_between("foresight", foresight, 0, infinity); }
  void fields(auto& field) {
    field("radius", radius);
    field("weight", weight);
    field("view", view);
    field("foresight", foresight);
  }
};

}  // namespace detail

/// Pursues the nearest agent of a kind within `radius` and `view`. With none, it gives no force.
template <class Kind>
using Pursue = detail::ChaseNearest<Kind, true>;
template <class Kind>
using Evade = detail::ChaseNearest<Kind, false>;

}  // namespace tropism
