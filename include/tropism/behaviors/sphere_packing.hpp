#pragma once

#include <tropism/core/agent.hpp>
#include <tropism/geometry/require.hpp>
#include <tropism/random/random.hpp>
#include <tropism/space/space.hpp>

namespace tropism {

/// The default offspring policy of PackedSphere: at one age, a child that touches its parent.
/// Any struct with `void breed(const auto& parent, auto& turn) const` can take its place.
struct BudOnce {
  std::uint64_t age = 5;
  Colour fade_to = {};
  double fade = 0;  ///< how far each generation's colour moves towards `fade_to`; 0 makes it random

  template <class Parent>
  void breed(const Parent& parent, auto& turn) const {
    if (turn.age() != age) return;
    using Vec = typename Parent::Vec;
    Random& random = turn.random();
    const Vec direction = unit(random.point_in(Box{Vec::Constant(-1), Vec::Constant(1)}));
    Parent child;
    child.radius = static_cast<typename Parent::Scalar>(turn.settings().random_radius(random));
    child.colour = random.colour();  // always drawn, so that colours do not change the geometry
    if (fade > 0) child.colour = blend(parent.colour, fade_to, fade);
    child.position = parent.position + direction * (parent.radius + child.radius);
    turn.spawn(child);
  }

  void validate() const { require_between("fade", fade, 0, 1); }

  void fields(auto& field) {
    field("age", age);
    field("fade_to", fade_to);
    field("fade", fade);
  }
};

/// A sphere (or circle) that goes through the others in creation order, and moves itself straight
/// out of each one that it overlaps.
template <class Offspring = BudOnce, int Dim = 3, class Scalar = double>
struct PackedSphere : IAgent<PackedSphere<Offspring, Dim, Scalar>, Dim, Scalar> {
  using Vec = tropism::Vec<Dim, Scalar>;

  struct Settings {
    std::size_t count = 2;  ///< at the start
    double spread = 10;     ///< they start this far from the origin, at most, on each axis
    double min_radius = 5, max_radius = 20;
    Offspring offspring = {};

    double random_radius(Random& random) const { return random.uniform(min_radius, max_radius); }

    void validate() const {
      require_positive("count", static_cast<double>(count));
      require_non_negative("spread", spread);
      require_positive("min_radius", min_radius);
      require_at_least("max_radius", max_radius, min_radius);
      validate_if_able(offspring);
    }

    void fields(auto& field) {
      field("count", count);
      field("spread", spread);
      field("min_radius", min_radius);
      field("max_radius", max_radius);
      field("offspring", offspring);
    }
  };

  Vec position = Vec::Zero();
  Scalar radius = 1;
  Colour colour = {0.5, 0.5, 0.5};

  static void populate(auto& world) {
    const Settings& settings = world.settings(kind<PackedSphere>);
    for (std::size_t i = 0; i < settings.count; ++i) {
      PackedSphere sphere;
      sphere.position =
          world.random().point_in(Box{Vec::Zero(), Vec::Zero()}.grown(settings.spread));
      sphere.radius = static_cast<Scalar>(settings.random_radius(world.random()));
      world.add(sphere);
    }
  }

  Box<Dim, Scalar> bounds() const { return bounding_box(Sphere{position, radius}); }

  void interact(auto& turn) {
    // A push can bring a later sphere into range, so the search is wider than the sphere, and is
    // repeated only when the sphere leaves it.
    std::uint64_t next_serial = 0;
    for (bool left_area = true; left_area;) {
      left_area = false;
      const auto area = bounds().grown(static_cast<double>(radius) / 4);
      for (const auto& found : turn.overlapping(area).in_creation_order()) {
        if (found.other.serial() < next_serial || !move_out_of(found.other, turn.space())) continue;
        next_serial = found.other.serial() + 1;
        left_area = !area.contains(bounds().low) || !area.contains(bounds().high);
        if (left_area) break;
      }
    }
  }

  void update(auto& turn) { turn.settings().offspring.breed(*this, turn); }

  void show(auto& canvas) const { canvas.draw(Sphere{position, radius}, colour); }

  void fields(auto& field) {
    field("position", position);
    field("radius", radius);
    field("colour", colour);
  }

 private:
  /// Returns whether it had to move.
  bool move_out_of(const PackedSphere& other, const Space& space) {
    const Vec away = space.offset(other.position, position);
    const Scalar depth = radius + other.radius - length(away);
    if (!(depth > 0)) return false;
    const Vec direction = squared_length(away) > 0
                              ? unit(away)
                              : parting_direction<Dim, Scalar>(this->key(), other.key());
    position = space.confined(position + direction * depth);
    return true;
  }
};

}  // namespace tropism
