#pragma once
// The one world type that the collision tests share, as each costs seconds to compile.

#include <tropism/core/world.hpp>
#include <tropism/physics/collisions.hpp>

#include "support/helpers.hpp"

namespace bodies {

using tp::Vec2;

/// A parallel kind with a round shape and a filter.
struct Ball : tp::IAgent<Ball> {
  struct Settings {
    bool eats = false, yields = false;
  };

  Vec2 position = {0, 0}, velocity = {0, 0};
  double radius = 1;
  tp::CollisionFilter filter = {};
  std::size_t balls_touched = 0, hooks_touched = 0, eaten = 0;

  auto shape() const { return tp::Sphere{position, radius}; }
  tp::Box2 bounds() const { return tp::bounding_box(shape()); }

  struct Seen {
    std::size_t balls, hooks;
    std::optional<Vec2> escape;
    tp::Handle<struct Hook> meal;
  };

  Seen interact(const auto& around) const {
    const auto balls = tp::touching(*this, around);
    const auto hooks = tp::touching(*this, around, tp::kind<Hook>);
    Seen seen{balls.count(), hooks.count(), tp::turn_away(*this, balls, &Ball::radius, 2), {}};
    if (const auto nearest = hooks.nearest()) seen.meal = nearest->other.handle();
    return seen;
  }

  void update(const Seen& seen, auto& step) {
    balls_touched = seen.balls;
    hooks_touched = seen.hooks;
    if (step.settings().eats) tp::eat(*this, step, seen.meal, [this](auto&, auto&) { ++eaten; });
    if (step.settings().yields) velocity = seen.escape.value_or(velocity);
    position += velocity;
    tp::bounce_or_wrap(*this, step.space());
  }

  void fields(auto& field) {
    field("position", position);
    field("velocity", velocity);
    field("eaten", eaten);
  }
};

/// An in-place kind whose outline is kept in its settings.
struct Hook : tp::IAgent<Hook> {
  struct Settings {
    tp::Outline<> outline{{-1, -1}, {1, -1}, {1, 1}, {0.5, 1}, {0.5, -0.5}, {-1, 0}};
  };

  Vec2 position = {0, 0};
  double angle = 0, size = 1;
  std::size_t balls_touched = 0;

  auto shape(const Settings& settings) const {
    return tp::placed(settings.outline, {position, tp::Rotation2(angle), size});
  }
  tp::Box2 bounds() const { return tp::bounding_box(tp::Sphere{position, 1.5 * size}); }
  void interact(auto& turn) { balls_touched = tp::touching(*this, turn, tp::kind<Ball>).count(); }
  void update(auto&) { angle += 0.3; }
};

using BallContacts = tp::Contacts<Ball>;
using HookContacts = tp::Contacts<Ball, Hook>;
using World = tp::World<Ball, Hook, BallContacts, HookContacts>;

}  // namespace bodies
