#pragma once
// Verlet particles. With a time step of 1, each step gives x' = x + (1 - drag)(x - previous x) +
// force / mass. A particle keeps x - previous x as its `velocity`, so that steering policies can
// read it, periodic edges do not disturb it, and setting `position` does not throw the particle.

#include <tropism/core/agent.hpp>
#include <tropism/geometry/colour.hpp>
#include <tropism/space/space.hpp>

namespace tropism {

template <int Dim = 2, class Scalar = double>
struct ParticleSettings {
  Vec<Dim, Scalar> gravity = Vec<Dim, Scalar>::Zero();  ///< an acceleration
  double drag = 0;                                      ///< the share of speed lost in each step
  double time_step = 1;                                 ///< 0 is a pause

  void validate() const {
    for (int axis = 0; axis < Dim; ++axis)
      require_finite("gravity", static_cast<double>(gravity[axis]));
    require_between("drag", drag, 0, 1);
    require_non_negative("time_step", time_step);
  }

  void fields(auto& field) {
    field("gravity", gravity);
    field("drag", drag);
    field("time_step", time_step);
  }
};

/// ParticleSettings, and a drag in units of time.
template <int Dim = 2, class Scalar = double>
struct ViscousSettings {
  Vec<Dim, Scalar> gravity = Vec<Dim, Scalar>::Zero();
  double drag = 0, time_step = 1;
  double drag_rate = 0;  ///< speed falls as exp(-drag_rate * time), whatever the time step

  void validate() const {
    ParticleSettings<Dim, Scalar>{gravity, drag, time_step}.validate();
    require_non_negative("drag_rate", drag_rate);
  }

  void fields(auto& field) {
    field("gravity", gravity);
    field("drag", drag);
    field("time_step", time_step);
    field("drag_rate", drag_rate);
  }
};

namespace detail {

/// The exact solution of dv/dt = a - drag_rate * v over one step: v' = kept * v + push_time * a.
struct Slowing {
  double kept = 1, push_time;

  /// A `drag_rate` that other settings declare is their own business.
  template <int Dim, class Scalar, class Settings>
  static Slowing of(const Settings& rule) {
    if constexpr (std::is_convertible_v<const Settings*, const ViscousSettings<Dim, Scalar>*>) {
      const double rate = static_cast<const ViscousSettings<Dim, Scalar>&>(rule).drag_rate;
      if (rate != 0) return over(rule.time_step, rate);
    }
    return {1, rule.time_step};
  }

  TROPISM_NOINLINE static Slowing over(double time, double rate) {
    const double x = rate * time, left = exponential(-x);
    return {left, x < 1e-4 ? time * (1 - x / 2 + x * x / 6) : (1 - left) / rate};
  }
};

}  // namespace detail

/// The base of a particle. Derived may declare its own `Vec interact(const auto& around) const`,
/// which returns a force, and its own Settings, derived from these or from ViscousSettings.
template <class Derived, int Dim = 2, class Scalar = double>
struct IParticle : IAgent<Derived, Dim, Scalar> {
  using Vec = tropism::Vec<Dim, Scalar>;
  using Settings = ParticleSettings<Dim, Scalar>;

  Vec position = Vec::Zero(), velocity = Vec::Zero();
  Vec force = Vec::Zero();  ///< add to it from outside; the next update uses it up
  Scalar mass = 1;
  bool locked = false;  ///< nothing moves it but setting its position

  IParticle() = default;
  explicit IParticle(const Vec& start, double own_mass = 1)
      : position(start), mass(static_cast<Scalar>(own_mass)) {}

  Vec interact(const auto&) const { return Vec::Zero(); }

  void update(const Vec& own_force, auto& step) {
    const auto& rule = step.settings();
    const auto h = static_cast<Scalar>(rule.time_step);
    if (is_fixed()) {
      velocity.setZero();
    } else if (h != 0) {
      const auto slowing = detail::Slowing::of<Dim, Scalar>(rule);
      velocity = velocity * static_cast<Scalar>((1 - rule.drag) * slowing.kept) +
                 ((force + own_force) * inverse_mass() + rule.gravity) *
                     static_cast<Scalar>(slowing.push_time);
      position += velocity * h;
      stop_at_walls(step.space(), h);
    }
    force.setZero();
  }

  bool is_fixed() const { return locked || this->is_settled(); }

  /// 0 if it is locked or settled.
  Scalar inverse_mass() const {
    if (is_fixed()) return 0;
    if (!(mass > 0)) [[unlikely]]
      detail::fail({"particle #", this->serial(), ": mass must be positive, not ", mass});
    return 1 / mass;
  }

  /// Brings it back inside the walls, which take the speed that carried it past them.
  void stop_at_walls(const Space& space, Scalar time_step) {
    for (int axis = 0; axis < Dim; ++axis) {
      if (space[axis].edge != Edge::walled || !std::isfinite(position[axis])) continue;
      const Scalar inside = space[axis].confined(position[axis]);
      if (time_step != 0) velocity[axis] += (inside - position[axis]) / time_step;
      position[axis] = inside;
    }
  }

  void fields(auto& field) {
    field("position", position);
    field("velocity", velocity);
    field("force", force);
    field("mass", mass);
    field("locked", locked);
  }
};

/// A particle that needs no members of its own.
template <int Dim = 2, class Scalar = double>
struct Particle : IParticle<Particle<Dim, Scalar>, Dim, Scalar> {
  using Particle::IParticle::IParticle;
};

/// The same, with a `drag_rate` in its settings.
template <int Dim = 2, class Scalar = double>
struct ViscousParticle : IParticle<ViscousParticle<Dim, Scalar>, Dim, Scalar> {
  using Settings = ViscousSettings<Dim, Scalar>;
  using ViscousParticle::IParticle::IParticle;
};

}  // namespace tropism
