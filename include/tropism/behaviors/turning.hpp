#pragma once
// Turning policies for Branch. A policy is any struct with
//
//     void branch(const auto& parent, tp::Random& random, auto& sprout) const;
//
// which calls sprout(direction) or sprout(direction, colour) once for each child. It may declare
// `static constexpr int dimension = 3`, validate() and fields().

#include <tropism/geometry/require.hpp>
#include <tropism/random/random.hpp>

namespace tropism {

namespace detail {

/// Tries a left, a right and a straight child. An angle is drawn only for a child that grows.
template <class Angle, class Grow>
TROPISM_DEVICE void fork_three_ways(Random& random, double bend_chance, double straight_chance,
                                    const Angle& angle, const Grow& grow) {
  if (random.chance(bend_chance)) grow(angle());
  if (random.chance(bend_chance)) grow(-angle());
  if (random.chance(straight_chance)) grow(0.0);
}

template <class Policy>
void validate_chances(const Policy& policy) {
  require_between("bend_chance", policy.bend_chance, 0, 1);
  require_between("straight_chance", policy.straight_chance, 0, 1);
}

template <class Policy>
void validate_bends(const Policy& policy) {
  validate_chances(policy);
  require_positive("length", policy.length);
  require_finite("min_angle", policy.min_angle);
  require_between("max_angle", policy.max_angle, policy.min_angle, policy.min_angle + 2 * pi);
}

template <class Policy>
void list_bends(Policy& policy, auto& field) {
  field("length", policy.length);
  field("bend_chance", policy.bend_chance);
  field("straight_chance", policy.straight_chance);
  field("min_angle", policy.min_angle);
  field("max_angle", policy.max_angle);
}

}  // namespace detail

/// Bends by one fixed angle.
struct HexTurns {
  double length = 2;
  double bend_chance = 0.4;  ///< to each side
  double straight_chance = 0.8;
  double angle = pi / 3;

  TROPISM_DEVICE void branch(const auto& parent, Random& random, auto& sprout) const {
    detail::fork_three_ways(
        random, bend_chance, straight_chance, [&] { return angle; },
        [&](double turn) { sprout(with_length(rotated(parent.direction(), turn), length)); });
  }

  void validate() const {
    detail::validate_chances(*this);
    require_positive("length", length);
    require_finite("angle", angle);
  }

  void fields(auto& field) {
    field("length", length);
    field("bend_chance", bend_chance);
    field("straight_chance", straight_chance);
    field("angle", angle);
  }
};

/// Bends by a random angle.
struct RandomTurns {
  double length = 2;
  double bend_chance = 0.4;  ///< to each side
  double straight_chance = 0.8;
  double min_angle = pi / 3, max_angle = 2 * pi / 3;

  TROPISM_DEVICE void branch(const auto& parent, Random& random, auto& sprout) const {
    detail::fork_three_ways(
        random, bend_chance, straight_chance, [&] { return random.uniform(min_angle, max_angle); },
        [&](double turn) { sprout(with_length(rotated(parent.direction(), turn), length)); });
  }

  void validate() const { detail::validate_bends(*this); }
  void fields(auto& field) { detail::list_bends(*this, field); }
};

/// Bends by a random angle about a random axis, in 3D.
struct SpatialTurns {
  static constexpr int dimension = 3;

  double length = 2;
  double bend_chance = 0.5;  ///< to each side
  double straight_chance = 0.8;
  double min_angle = pi / 3, max_angle = 2 * pi / 3;

  template <class Parent>
  TROPISM_DEVICE void branch(const Parent& parent, Random& random, auto& sprout) const {
    using Vec = typename Parent::Vec;
    const Vec axis = random.point_in(Box{Vec(-1, -1, -1), Vec(1, 1, 1)});
    detail::fork_three_ways(
        random, bend_chance, straight_chance, [&] { return random.uniform(min_angle, max_angle); },
        [&](double turn) { sprout(with_length(rotated(parent.direction(), turn, axis), length)); });
  }

  void validate() const { detail::validate_bends(*this); }
  void fields(auto& field) { detail::list_bends(*this, field); }
};

/// Bends a little, keeps the parent's length, and brightens at random.
struct GentleBends {
  double bend_chance = 0.4;  ///< to each side
  double straight_chance = 0.4;
  double max_angle = pi / 20;
  double brightening = 0.01;  ///< the most that a channel gains in a generation

  TROPISM_DEVICE void branch(const auto& parent, Random& random, auto& sprout) const {
    Colour colour = parent.colour;
    float* const channels[] = {&colour.red, &colour.green, &colour.blue};
    for (float* channel : channels) *channel += static_cast<float>(random.uniform(0, brightening));
    detail::fork_three_ways(
        random, bend_chance, straight_chance, [&] { return random.uniform(0, max_angle); },
        [&](double turn) { sprout(rotated(parent.direction(), turn), colour); });
  }

  void validate() const {
    detail::validate_chances(*this);
    require_between("max_angle", max_angle, 0, pi);
    require_between("brightening", brightening, 0, 1);
  }

  void fields(auto& field) {
    field("bend_chance", bend_chance);
    field("straight_chance", straight_chance);
    field("max_angle", max_angle);
    field("brightening", brightening);
  }
};

}  // namespace tropism
