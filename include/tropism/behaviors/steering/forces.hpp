#pragma once
// Forces from outside. They join the same sum as steering, so max_force limits them too.

#include <tropism/behaviors/steering/coordinates.hpp>
#include <tropism/behaviors/steering/motion.hpp>

namespace tropism {

/// The force that gives any mass the same acceleration.
template <class M>
TROPISM_DEVICE typename M::Vec gravity(const M& motion, const typename M::Vec& acceleration) {
  return acceleration * static_cast<typename M::Scalar>(motion.mass);
}

/// `strength` / distance^2 towards `centre`. A distance below `closest` counts as `closest`.
template <class M>
TROPISM_DEVICE typename M::Vec attract(const M& motion, const typename M::Vec& centre,
                                       double strength, double closest = 1) {
  require_positive("closest", closest);
  const typename M::Vec offset = centre - motion.position;
  const auto distance2 = static_cast<double>(squared_length(offset));
  return with_length(offset, strength / std::fmax(distance2, closest * closest));
}

template <class M>
TROPISM_DEVICE typename M::Vec repel(const M& motion, const typename M::Vec& centre,
                                     double strength, double closest = 1) {
  return attract(motion, centre, -strength, closest);
}

struct Gravity {
  Coordinates acceleration = {0, -0.01};
  double weight = 1;

  template <class Self>
  TROPISM_DEVICE auto steer(const Self& self, const auto& around) const {
    return gravity(self.motion(around.settings()), acceleration.as<typename Self::Vec>());
  }
  void validate() const { require_finite("acceleration", acceleration); }
  void fields(auto& field) {
    field("acceleration", acceleration);
    field("weight", weight);
  }
};

/// The same force on all, so it moves the light more than the heavy.
struct Wind {
  Coordinates force = {0.01, 0};
  double weight = 1;

  template <class Self>
  TROPISM_DEVICE auto steer(const Self&, const auto&) const {
    return force.as<typename Self::Vec>();
  }
  void validate() const { require_finite("force", force); }
  void fields(auto& field) {
    field("force", force);
    field("weight", weight);
  }
};

namespace detail {

template <bool Pulls>
struct InverseSquareCentre {
  Coordinates centre = {};
  double strength = 100, closest = 10, weight = 1;

  TROPISM_DEVICE auto steer(const auto& self, const auto& around) const {
    return attract(self.motion(around.settings()), centre.seen_from(self.position, around.space()),
                   Pulls ? strength : -strength, closest);
  }

  template <Vector V>
  void show_scenery(auto& canvas, const V&) const {
    mark_place(canvas, centre.as<V>(), Pulls ? scenery_ink : Colour::hex(0xc0392b));
  }
  void validate() const {
    require_finite("centre", centre);
    require_finite("strength", strength);
    require_positive("closest", closest);
  }
  void fields(auto& field) {
    field("centre", centre);
    field("strength", strength);
    field("closest", closest);
    field("weight", weight);
  }
};

}  // namespace detail

using Attractor = detail::InverseSquareCentre<true>;
using Repeller = detail::InverseSquareCentre<false>;

}  // namespace tropism
