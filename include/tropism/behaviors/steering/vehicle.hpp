#pragma once

#include <optional>
#include <tropism/behaviors/steering/combiners.hpp>
#include <tropism/behaviors/steering/detail/constraints.hpp>
#include <tropism/behaviors/steering/detail/steering_force.hpp>
#include <tropism/behaviors/steering/detail/stopped.hpp>
#include <tropism/behaviors/steering/heading_colour.hpp>
#include <tropism/behaviors/steering/motion.hpp>
#include <tropism/core/agent.hpp>

namespace tropism {

/// The base of an agent that moves by the force that `Steering`, a policy or a combiner, gives it.
/// Derived may declare its own motion(), colour(), or any hook of an agent.
template <class Derived, class Steering, int Dim = 2, class Scalar = double>
struct IVehicle : IAgent<Derived, Dim, Scalar> {
  using Vec = tropism::Vec<Dim, Scalar>;

  struct Settings {
    double max_speed = 3;
    double max_force = 0.05;  ///< may be infinite
    double mass = 1;
    double time_step = 1;               ///< 0 is a pause
    double size = 8;                    ///< its length in a picture
    std::optional<Colour> colour = {};  ///< by default it shows the heading
    Steering steering = {};

    void validate() const {
      require_positive("max_speed", max_speed);
      if (max_force != infinity) require_positive("max_force", max_force);
      require_positive("mass", mass);
      require_non_negative("time_step", time_step);
      require_positive("size", size);
      detail::validate_policy(steering);
    }

    void fields(auto& field) {
      field("max_speed", max_speed);
      field("max_force", max_force);
      field("mass", mass);
      field("time_step", time_step);
      field("size", size);
      field("colour", colour);
      field("steering", steering);
    }
  };

  Vec position = Vec::Zero(), velocity = Vec::Zero();
  /// What its policies keep for it from step to step. Most keep nothing, and it takes no room.
  [[no_unique_address]] detail::MemoryOf<Steering, Vec> memory = {};

  IVehicle() = default;
  TROPISM_DEVICE IVehicle(const Vec& start, const Vec& start_velocity)
      : position(start), velocity(start_velocity) {}

  /// What the steering functions take. Declare your own to give each vehicle its own limits.
  /// One whose velocity is constrained has no inertia, or being held up would weaken its wish.
  TROPISM_INLINE TROPISM_DEVICE Motion<Dim, Scalar> motion(const auto& settings) const {
    if constexpr (detail::ConstraintTree<Steering, Derived, Settings>::on_velocity) {
      if (detail::is_walker<Derived>(settings))
        return {position, velocity,           settings.max_speed,
                infinity, settings.time_step, settings.time_step};
    }
    return {position,           velocity,      settings.max_speed,
            settings.max_force, settings.mass, settings.time_step};
  }

  TROPISM_DEVICE Colour colour(const auto& settings) const {
    return settings.colour ? *settings.colour : heading_colour(velocity);
  }

  TROPISM_DEVICE Vec interact(const auto& around) const {
    if (is_paused(around.settings())) return Vec::Zero();
    return detail::steering_force(around.settings().steering, derived(), around, memory);
  }

  /// A wall stops it, and takes its speed into the wall. If Derived has an update of its own, that
  /// waits for the next call, so that it can bounce instead.
  template <class Context>
  TROPISM_DEVICE void update(const Vec& force, Context& step) {
    if (is_paused(step.settings())) return;
    constexpr bool has_last_word = detail::UpdatesAs<Derived, IVehicle, Context>;
    if constexpr (!has_last_word) detail::stop_at_walls(position, velocity, step.space());
    const Vec start = position;
    Motion<Dim, Scalar> next = derived().motion(step.settings());
    const Derived& self = derived();
    using Constraints = detail::Constraints<Steering, Derived, Context>;
    if constexpr (Constraints::exist) {
      Constraints constraints{step.settings().steering, self, step, memory};
      constraints.template drive<has_last_word>(next, force);
      position = next.position;
      velocity = next.velocity;
      constraints.after_move(start);
    } else {
      next.drive(force);
      position = next.position;
      velocity = next.velocity;
      if constexpr (has_last_word) detail::stop_at_walls(position, velocity, step.space());
      detail::for_each_policy(step.settings().steering, memory,
                              [&](const auto& policy, auto&... own) {
                                detail::call_after_move(policy, self, step, start, own...);
                              });
    }
  }

  /// A dart, over whatever its policies show.
  void show(auto& canvas) const {
    const auto& settings = canvas.settings();
    const Derived& self = derived();
    detail::for_each_policy(settings.steering, memory, [&](const auto& policy, auto&... own) {
      detail::call_show(policy, self, canvas, own...);
    });
    canvas.draw(Arrow{position, with_length(velocity, settings.size)}, self.colour(settings));
  }

  void fields(auto& field) {
    field("position", position);
    field("velocity", velocity);
    if constexpr (detail::is_memory<decltype(memory)>) {
      if (detail::knows_of<decltype(memory)>(field)) field("memory", memory);
    }
  }

 private:
  TROPISM_DEVICE const Derived& derived() const { return static_cast<const Derived&>(*this); }

  TROPISM_INLINE TROPISM_DEVICE bool is_paused(const auto& settings) const {
    return derived().motion(settings).time_step == 0;
  }
};

/// A vehicle that needs no members of its own, and moves by the weighted sum of its policies.
template <int Dim, class Scalar, class... Policies>
struct BasicVehicle
    : IVehicle<BasicVehicle<Dim, Scalar, Policies...>, Weighted<Policies...>, Dim, Scalar> {
  static constexpr const char* kind_name = "Vehicle";
  using BasicVehicle::IVehicle::IVehicle;
};

template <class... Policies>
using Vehicle = BasicVehicle<2, double, Policies...>;
template <class... Policies>
using Vehicle3 = BasicVehicle<3, double, Policies...>;

}  // namespace tropism
