#pragma once
// Combining steering policies. A policy is a struct with an optional `weight`, and either
//
//     Vec steer(const auto& self, const auto& around) const;
//
// or, if it depends on flock mates, a `radius`, an optional `view` (a half angle), and
//
//     Vec sense(const auto& self, const auto& other, const Vec& offset, Scalar distance2) const;
//     Vec steer(const auto& self, const auto& around, const tp::Tally<Vec>& tally) const;
//
// All policies of the second sort share one search and one pass over its results.

#include <cmath>
#include <cstddef>
#include <tropism/geometry/require.hpp>
#include <tropism/geometry/shapes.hpp>
#include <tuple>
#include <utility>

namespace tropism {

/// What a policy's sense() gave for the mates in its range and view.
template <class Vec>
struct Tally {
  Vec sum = Vec::Zero();
  std::size_t count = 0;
};

namespace detail {

template <class Policy, class Self>
concept Senses = requires(const Policy& policy, const Self& self) {
  policy.sense(self, self, self.position, typename Self::Scalar{});
};

/// One policy's share of a vehicle's pass over its mates.
template <class Policy, class Self>
class Sensor {
 public:
  Sensor(const Policy& policy, const Self&) : policy_(policy) {}
  static double radius() { return -1; }
  static void see(const Self&, const auto&) {}

  typename Self::Vec steer(const Self& self, const auto& around) const {
    static_assert(
        requires { policy_.steer(self, around); },
        "A steering policy needs `Vec steer(const auto& self, const auto& around) const`.");
    return policy_.steer(self, around);
  }

 private:
  const Policy& policy_;
};

template <class Policy, class Self>
requires Senses<Policy, Self>
class Sensor<Policy, Self> {
  using Scalar = typename Self::Scalar;
  using Vec = typename Self::Vec;

 public:
  Sensor(const Policy& policy, const Self& self)
      : policy_(policy),
        radius2_(static_cast<Scalar>(policy.radius) * static_cast<Scalar>(policy.radius)),
        cone_(self.velocity, view()) {}

  double radius() const { return policy_.radius; }

  TROPISM_INLINE void see(const Self& self, const auto& mate) {
    if (mate.distance2 > radius2_ || (view() < pi && !cone_.contains(mate.offset))) return;
    tally_.sum += policy_.sense(self, mate.other, mate.offset, mate.distance2);
    ++tally_.count;
  }

  Vec steer(const Self& self, const auto& around) const {
    return policy_.steer(self, around, tally_);
  }

 private:
  double view() const {
    if constexpr (requires { policy_.view; }) {
      return policy_.view;
    } else {
      return pi;
    }
  }

  const Policy& policy_;
  Scalar radius2_;
  Cone<Self::dimension, Scalar> cone_;
  Tally<Vec> tally_;
};

template <class Policy>
double weight_of([[maybe_unused]] const Policy& policy) {
  if constexpr (requires { policy.weight; }) {
    return policy.weight;
  } else {
    return 1;
  }
}

}  // namespace detail

/// The weighted sum of its policies' forces.
template <class... Policies>
class Weighted {
 public:
  Weighted() = default;
  Weighted(const Policies&... policies) requires(sizeof...(Policies) > 0)
      : policies_(policies...) {}

  template <class Policy>
  Policy& get() {
    return std::get<Policy>(policies_);
  }

  template <class Self>
  typename Self::Vec steer(const Self& self, const auto& around) const {
    const auto combine = [&](detail::Sensor<Policies, Self>... sensors) {
      double radius = -1;
      ((radius = sensors.radius() > radius ? sensors.radius() : radius), ...);
      if constexpr ((detail::Senses<Policies, Self> || ...)) {
        for (const auto& mate : around.within(radius)) (sensors.see(self, mate), ...);
      }
      typename Self::Vec force = Self::Vec::Zero();
      std::apply(
          [&](const Policies&... policies) {
            ((force += sensors.steer(self, around) *
                       static_cast<typename Self::Scalar>(detail::weight_of(policies))),
             ...);
          },
          policies_);
      return force;
    };
    return std::apply(
        [&](const Policies&... policies) {
          return combine({policies, self}...);
        },
        policies_);
  }

  void validate() const {
    std::apply(
        [](const Policies&... policies) {
          ((validate_if_able(policies), require_finite("weight", detail::weight_of(policies))),
           ...);
        },
        policies_);
  }

  void fields(auto& field) {
    std::apply(
        [&](Policies&... policies) {
          int index = 0;
          (field(std::to_string(index++), policies), ...);
        },
        policies_);
  }

 private:
  std::tuple<Policies...> policies_;
};

}  // namespace tropism
