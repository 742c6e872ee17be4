#pragma once
// What every steering function starts from. None of this needs a world.

#include <tropism/geometry/vector.hpp>

namespace tropism {

/// A vehicle's state and limits. `Motion{position, velocity, 5}` takes its dimension and scalar
/// from the vectors. Steering functions trust it: the limits must be positive, though a
/// `time_step` of 0 is a pause.
template <int Dim, class ScalarType = double>
struct Motion {
  static constexpr int dimension = Dim;
  using Scalar = ScalarType;
  using Vec = tropism::Vec<Dim, Scalar>;

  Vec position = Vec::Zero(), velocity = Vec::Zero();
  double max_speed = 3, max_force = infinity, mass = 1, time_step = 1;

  /// Where it would be after `time` with no force.
  TROPISM_DEVICE Vec ahead(double time) const {
    return position + velocity * static_cast<Scalar>(time);
  }

  /// One time step under `force`.
  TROPISM_INLINE TROPISM_DEVICE void drive(const Vec& force) {
    if (time_step == 0) return;
    velocity += capped(force, max_force) * static_cast<Scalar>(time_step / mass);
    // capped(), without a branch: at top speed, about every other force takes it past.
    const Vec choices[] = {velocity, with_length(velocity, max_speed)};
    velocity = choices[static_cast<double>(squared_length(velocity)) > max_speed * max_speed];
    position = ahead(time_step);
  }
};

template <Vector A, Vector B, class... Limits>
Motion(A, B, Limits...) -> Motion<A::RowsAtCompileTime, ScalarOf<A>>;

/// Top speed along `direction`, less the velocity. A zero direction asks it to stop.
template <class M>
TROPISM_INLINE TROPISM_DEVICE typename M::Vec steer_along(const M& motion,
                                                          const typename M::Vec& direction) {
  return unit(direction) * static_cast<typename M::Scalar>(motion.max_speed) - motion.velocity;
}

/// The force that would stop it in one step. In a pause there is none.
template <class M>
TROPISM_DEVICE typename M::Vec brake(const M& motion) {
  if (motion.time_step == 0) return M::Vec::Zero();
  return motion.velocity * static_cast<typename M::Scalar>(-motion.mass / motion.time_step);
}

/// The unit vector at right angles to `forward` that is closest to `wish`. If the two are in line,
/// so that any side would do, it is the left: counter-clockwise about +z, or +x when going along z.
template <Vector V>
TROPISM_DEVICE VecOf<V> sideways(const V& forward, const VecOf<V>& wish) {
  const VecOf<V> axis = unit(forward);
  const VecOf<V> across = wish - axis * dot(wish, axis);
  if (squared_length(across) > static_cast<ScalarOf<V>>(1e-8) * squared_length(wish))
    return unit(across);
  VecOf<V> left = VecOf<V>::Zero();
  left[0] = axis[0] == 0 && axis[1] == 0 ? 1 : -axis[1];
  left[1] = axis[0];
  return unit(left);
}

}  // namespace tropism
