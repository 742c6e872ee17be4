#pragma once
// The flocking model of the ABM Frameworks Comparison.

#include <tropism/core/world.hpp>

namespace tropism {

struct FlockingSettings {
  std::size_t count = 2000;
  double extent = 200;  ///< the side of the periodic square
  double radius = 5;
  double crowding_radius = 1;
  double cohesion = 0.03, separation = 0.015, alignment = 0.05;
  double speed = 1;

  /// `base`, with this model's space and cell size.
  WorldSettings world(WorldSettings base = {}) const {
    validate();
    base.cell_size = radius;
    base.space = torus(extent, extent);
    return base;
  }

  void validate() const {
    require_positive("count", static_cast<double>(count));
    require_positive("extent", extent);
    require_positive("radius", radius);
    require_non_negative("crowding_radius", crowding_radius);
    require_finite("cohesion", cohesion);
    require_finite("separation", separation);
    require_finite("alignment", alignment);
    require_positive("speed", speed);
  }

  void fields(auto& field) {
    field("count", count);
    field("extent", extent);
    field("radius", radius);
    field("crowding_radius", crowding_radius);
    field("cohesion", cohesion);
    field("separation", separation);
    field("alignment", alignment);
    field("speed", speed);
  }
};

/// `Bird<>` all move at once. `Bird<Order::shuffled>` move one at a time in a fresh random order,
/// as the comparison prescribes.
template <Order Turns = Order::creation>
struct Bird : IAgent<Bird<Turns>> {
  using Settings = FlockingSettings;
  static constexpr Order order = Turns;

  Vec2 position = Vec2::Zero(), velocity = Vec2::Zero();

  static void populate(auto& world) {
    const Settings& settings = world.settings(kind<Bird>);
    for (std::size_t i = 0; i < settings.count; ++i) {
      Bird bird;
      bird.position = world.random().point_in(Box2{{0, 0}, {settings.extent, settings.extent}});
      bird.velocity = world.random().direction();
      world.add(bird);
    }
  }

  TROPISM_DEVICE Vec2 interact(const auto& around) const requires(Turns == Order::creation) {
    return steering(around);
  }

  TROPISM_DEVICE void update(const Vec2& change, auto& step) requires(Turns == Order::creation) {
    fly(change, step.settings());
  }

  void interact(auto& turn) requires(Turns == Order::shuffled) {
    fly(steering(turn), turn.settings());
  }

  void update(auto&) requires(Turns == Order::shuffled) {}

  void show(auto& canvas) const {
    canvas.draw(Arrow{position, velocity * (canvas.settings().radius / 2)},
                Colour::hsv(heading(velocity) / (2 * pi), 0.7, 0.75));
  }

  void fields(auto& field) {
    field("position", position);
    field("velocity", velocity);
  }

 private:
  TROPISM_DEVICE Vec2 steering(const auto& around) const {
    const Settings& rule = around.settings();
    const auto [offsets, crowding, velocities, mates] =
        around.within(rule.radius)
            .sum(
                [](const Bird& other, auto offset, auto distance2, auto crowding2) {
                  return terms(offset, only_if(distance2 < crowding2, offset), other.velocity,
                               true);
                },
                rule.crowding_radius * rule.crowding_radius);
    const auto count = static_cast<double>(mates > 0 ? mates : 1);
    return (rule.cohesion * offsets - rule.separation * crowding + rule.alignment * velocities) /
           count;
  }

  TROPISM_DEVICE void fly(const Vec2& change, const Settings& rule) {
    velocity = unit(velocity + change);
    position += velocity * rule.speed;
  }
};

}  // namespace tropism
