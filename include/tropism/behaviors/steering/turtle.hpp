#pragma once
// Agents that are told where to face and how far to go, instead of being pushed.

#include <tropism/behaviors/steering/detail/stopped.hpp>
#include <tropism/behaviors/steering/heading_colour.hpp>
#include <tropism/behaviors/steering/motion.hpp>
#include <tropism/core/agent.hpp>
#include <tropism/geometry/require.hpp>
#include <tropism/random/random.hpp>

namespace tropism {

/// The base of an agent with turtle verbs. They need no world. Angles are in radians.
template <class Derived, int Dim = 2, class Scalar = double>
struct ITurtle : IAgent<Derived, Dim, Scalar> {
  using Vec = tropism::Vec<Dim, Scalar>;

  Vec position = Vec::Zero();
  Vec direction = Vec::UnitX();  ///< a unit vector

  ITurtle() = default;
  TROPISM_DEVICE ITurtle(const Vec& start, const Vec& facing) : position(start) {
    face_along(facing);
  }

  /// Turns by at most `limit`. A zero vector turns nothing.
  TROPISM_DEVICE void face_along(const Vec& wish, double limit = pi) {
    const Vec wanted = unit(wish);
    if (squared_length(wanted) == 0) return;
    if (limit >= pi || static_cast<double>(dot(wanted, direction)) >= cosine(limit)) {
      direction = wanted;
    } else {
      lean(sideways(direction, wanted), limit);
    }
  }

  TROPISM_DEVICE void face(const Vec& point, double limit = pi) {
    face_along(point - position, limit);
  }

  /// Counter-clockwise about +z.
  TROPISM_DEVICE void turn(double angle) { direction = unit(rotated(direction, angle)); }
  TROPISM_DEVICE void turn(double angle, const Vec& axis) requires(Dim == 3) {
    direction = unit(rotated(direction, angle, axis));
  }

  /// By an angle of up to `limit`, to any side.
  TROPISM_DEVICE void random_turn(Random& random, double limit) {
    const double angle = random.uniform(-limit, limit);
    if constexpr (Dim == 2) {
      turn(angle);
    } else {
      lean(sideways(direction, random.direction<Dim, Scalar>()), angle);
    }
  }

  /// Returns the line that it walked, for `step.draw(forward(1))`.
  TROPISM_DEVICE Segment<Dim, Scalar> forward(double distance) {
    const Vec start = position;
    position += direction * static_cast<Scalar>(distance);
    return {start, position};
  }

  void fields(auto& field) {
    field("position", position);
    field("direction", direction);
  }

 private:
  TROPISM_DEVICE void lean(const Vec& side, double angle) {
    const SineCosine by = sine_cosine(angle);
    direction =
        unit(direction * static_cast<Scalar>(by.cosine) + side * static_cast<Scalar>(by.sine));
  }
};

/// Faces the centre of its mates plus `separation` times their push, turns a little at random, and
/// moves on.
template <int Dim = 2, class Scalar = double>
struct FlockingTurtle : ITurtle<FlockingTurtle<Dim, Scalar>, Dim, Scalar> {
  using Vec = tropism::Vec<Dim, Scalar>;
  using FlockingTurtle::ITurtle::ITurtle;

  struct Settings {
    double radius = 50, separation = 100;
    double max_turn = pi;  ///< towards where it wants to face, in one step
    double wiggle = 0.1;   ///< the largest random turn
    double speed = 2;
    double pen = 0;   ///< the width of its trail; 0 leaves none
    double size = 8;  ///< its length in a picture

    void validate() const {
      require_positive("radius", radius);
      require_finite("separation", separation);
      require_between("max_turn", max_turn, 0, pi);
      require_between("wiggle", wiggle, 0, pi);
      require_non_negative("speed", speed);
      require_non_negative("pen", pen);
      require_positive("size", size);
    }

    void fields(auto& field) {
      field("radius", radius);
      field("separation", separation);
      field("max_turn", max_turn);
      field("wiggle", wiggle);
      field("speed", speed);
      field("pen", pen);
      field("size", size);
    }
  };

  TROPISM_DEVICE Vec interact(const auto& around) const {
    const auto mates = around.within(around.settings().radius);
    return mates.centre() + mates.separation() * static_cast<Scalar>(around.settings().separation);
  }

  TROPISM_DEVICE void update(const Vec& goal, auto& step) {
    const Settings& rule = step.settings();
    this->face(goal, rule.max_turn);
    this->random_turn(step.random(), rule.wiggle);
    auto line = this->forward(rule.speed);
    if (rule.pen == 0) return;
    line.b = detail::within_walls(line.b, step.space());
    step.draw(line, {heading_colour(this->direction), rule.pen});
  }

  void show(auto& canvas) const {
    canvas.draw(Arrow{this->position, with_length(this->direction, canvas.settings().size)});
  }
};

}  // namespace tropism
