#pragma once
// Moving on with nowhere to go.

#include <tropism/behaviors/steering/motion.hpp>
#include <tropism/geometry/require.hpp>
#include <tropism/random/random.hpp>

namespace tropism {

/// Seeks a point on the circle (or sphere) of `radius` that lies `distance` ahead. `bearing` is the
/// unit vector from the circle's centre to the point.
template <class M>
TROPISM_DEVICE typename M::Vec wander(const M& motion, const typename M::Vec& bearing,
                                      double distance, double radius) {
  return steer_along(motion, with_length(motion.velocity, distance) +
                                 bearing * static_cast<typename M::Scalar>(radius));
}

/// The point that a wanderer seeks. It turns with the vehicle, so that turns are sustained.
template <class Vec>
struct WanderPoint {
  Vec bearing = Vec::Zero(), forward = Vec::Zero();

  /// Turns as the velocity has since the last call, then moves `amount` radii in a random
  /// direction.
  TROPISM_DEVICE void drift(const Vec& velocity, double amount, Random& random) {
    using Scalar = ScalarOf<Vec>;
    const Vec now = unit(velocity);
    const Vec between = unit(forward + now);
    bearing += now * (2 * dot(bearing, forward)) - between * (2 * dot(bearing, between));
    forward = now;
    const Vec nudge = random.direction<Vec::RowsAtCompileTime, Scalar>();
    bearing = unit(bearing + nudge * static_cast<Scalar>(amount));
  }

  void fields(auto& field) {
    field("bearing", bearing);
    field("forward", forward);
  }
};

struct Wander {
  double distance = 80, radius = 25;
  double jitter = 0.3;  ///< how far the point drifts in unit time, in radii
  double weight = 1;

  template <class Vec>
  using Memory = WanderPoint<Vec>;

  TROPISM_DEVICE auto steer(const auto& self, const auto& around, const auto& point) const {
    return wander(self.motion(around.settings()), point.bearing, distance, radius);
  }

  /// A random walk spreads as the square root of time.
  TROPISM_DEVICE void after_move(const auto& self, auto& step, auto& point) const {
    const double time = self.motion(step.settings()).time_step;
    point.drift(self.velocity, jitter * std::sqrt(time), step.random());
  }

  void validate() const {
    require_non_negative("distance", distance);
    require_non_negative("jitter", jitter);
  }
  void fields(auto& field) {
    field("distance", distance);
    field("radius", radius);
    field("jitter", jitter);
    field("weight", weight);
  }
};

/// Back up to top speed, the way that it is going. One at rest stays there.
template <class M>
TROPISM_DEVICE typename M::Vec cruise(const M& motion) {
  return steer_along(motion, motion.velocity);
}

struct Cruise {
  double weight = 0.1;

  TROPISM_DEVICE auto steer(const auto& self, const auto& around) const {
    return cruise(self.motion(around.settings()));
  }
  void fields(auto& field) { field("weight", weight); }
};

}  // namespace tropism
