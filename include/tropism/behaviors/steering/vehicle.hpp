#pragma once

#include <tropism/behaviors/steering/weighted.hpp>
#include <tropism/core/agent.hpp>
#include <tropism/geometry/colour.hpp>

namespace tropism {

/// The base of an agent that moves by the force that `Steering` gives it.
template <class Derived, class Steering, int Dim = 2, class Scalar = double>
struct IVehicle : IAgent<Derived, Dim, Scalar> {
  using Vec = tropism::Vec<Dim, Scalar>;

  struct Settings {
    double max_speed = 3;
    double max_force = 0.05;
    double size = 8;  ///< its length in a picture
    Steering steering = {};

    void validate() const {
      require_positive("max_speed", max_speed);
      require_positive("max_force", max_force);
      require_positive("size", size);
      validate_if_able(steering);
    }

    void fields(auto& field) {
      field("max_speed", max_speed);
      field("max_force", max_force);
      field("size", size);
      field("steering", steering);
    }
  };

  Vec position = Vec::Zero(), velocity = Vec::Zero();

  IVehicle() = default;
  IVehicle(const Vec& start, const Vec& start_velocity)
      : position(start), velocity(start_velocity) {}

  Vec interact(const auto& around) const {
    return around.settings().steering.steer(static_cast<const Derived&>(*this), around);
  }

  void update(const Vec& force, auto& step) {
    velocity =
        capped(velocity + capped(force, step.settings().max_force), step.settings().max_speed);
    position += velocity;
  }

  /// A dart, coloured by its heading.
  void show(auto& canvas) const {
    canvas.draw(Arrow{position, with_length(velocity, canvas.settings().size)},
                Colour::hsv(heading(velocity) / (2 * pi), 0.7, 0.75));
  }

  void fields(auto& field) {
    field("position", position);
    field("velocity", velocity);
  }
};

/// A 2D vehicle that needs no members of its own.
template <class... Policies>
struct Vehicle : IVehicle<Vehicle<Policies...>, Weighted<Policies...>> {
  using Vehicle::IVehicle::IVehicle;
};

}  // namespace tropism
