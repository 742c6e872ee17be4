#pragma once

#include <limits>
#include <tropism/core/agent.hpp>
#include <tropism/geometry/require.hpp>
#include <tropism/random/random.hpp>

namespace tropism {

namespace detail {

/// Within `spread` of the origin. It draws a z too, as iGeo does, so that Rng::java matches.
template <class Scalar>
Vec<2, Scalar> flat_point_near_origin(Random& random, double spread) {
  const Vec3 point = random.point_in(Box3{{-spread, -spread, 0}, {spread, spread, 0}});
  return {static_cast<Scalar>(point[0]), static_cast<Scalar>(point[1])};
}

}  // namespace detail

/// The default offspring policy of ShrinkingRect: one child nearby. Any struct with
/// `void breed(const auto& parent, tp::Random& random, auto& spawn) const` can take its place.
struct ScatterChild {
  double spread = 10;  ///< the child's offset on each axis, at most
  double min_side = 1, max_side = 20;

  template <class Parent>
  void breed(const Parent& parent, Random& random, auto& spawn) const {
    using Scalar = typename Parent::Scalar;
    Parent child = parent;
    child.position += detail::flat_point_near_origin<Scalar>(random, spread);
    child.width = static_cast<Scalar>(random.uniform(min_side, max_side));
    child.height = static_cast<Scalar>(random.uniform(min_side, max_side));
    spawn(child);
  }

  void validate() const {
    require_non_negative("offspring.spread", spread);
    require_positive("offspring.min_side", min_side);
    require_at_least("offspring.max_side", max_side, min_side);
  }

  void fields(auto& field) {
    field("spread", spread);
    field("min_side", min_side);
    field("max_side", max_side);
  }
};

/// A rectangle that goes through the others in creation order, and cuts its width or height to keep
/// a gap from each. It breeds at age 0, and then sleeps until a newborn lands near it.
template <class Offspring = ScatterChild, class Scalar = double>
struct ShrinkingRect : IAgent<ShrinkingRect<Offspring, Scalar>, 2, Scalar> {
  using Vec = tropism::Vec<2, Scalar>;

  struct Settings {
    std::size_t count = 20;  ///< at the start
    double spread = 100;     ///< they start this far from the origin, at most, on each axis
    double start_side = 20;
    double gap = 1;
    double min_side = 1;  ///< a rectangle cut to less is removed
    Offspring offspring = {};

    void validate() const {
      require_positive("count", static_cast<double>(count));
      require_non_negative("spread", spread);
      require_positive("start_side", start_side);
      require_non_negative("gap", gap);
      require_positive("min_side", min_side);
      validate_if_able(offspring);
    }

    void fields(auto& field) {
      field("count", count);
      field("spread", spread);
      field("start_side", start_side);
      field("gap", gap);
      field("min_side", min_side);
      field("offspring", offspring);
    }
  };

  Vec position = Vec::Zero();  ///< the low corner
  Scalar width = 20, height = 20;
  Colour colour = {};

  static void populate(auto& world) {
    const Settings& settings = world.settings(kind<ShrinkingRect>);
    for (std::size_t i = 0; i < settings.count; ++i) {
      ShrinkingRect rect;
      rect.position = detail::flat_point_near_origin<Scalar>(world.random(), settings.spread);
      rect.width = rect.height = static_cast<Scalar>(settings.start_side);
      rect.colour = world.random().colour();
      world.wake(kind<ShrinkingRect>, rect.reach(settings.gap));
      world.add(rect);
    }
  }

  /// A cut can make a side negative for the rest of the step.
  Box<2, Scalar> bounds() const {
    return bounding_box(Segment{position, position + Vec(width, height)});
  }

  /// Holds part of every rectangle that this one can cut, or be cut by.
  Box<2, Scalar> reach(double gap) const {
    const Scalar size =
        std::abs(position[0]) + std::abs(position[1]) + std::abs(width) + std::abs(height);
    return bounds().grown(gap * 1.001 +
                          static_cast<double>(16 * std::numeric_limits<Scalar>::epsilon() * size));
  }

  void interact(auto& turn) {
    const double gap = turn.settings().gap;
    for (const auto& found : turn.overlapping(reach(gap)).in_creation_order())
      keep_clear_of(found.other, static_cast<Scalar>(gap));
  }

  void update(auto& turn) {
    const Settings& settings = turn.settings();
    if (static_cast<double>(width) < settings.min_side ||
        static_cast<double>(height) < settings.min_side)
      turn.remove();
    const auto spawn = [&](const ShrinkingRect& child) {
      turn.spawn(child);
      turn.wake(child.reach(settings.gap));
    };
    if (turn.age() == 0) settings.offspring.breed(*this, turn.random(), spawn);
    turn.settle();
  }

  void show(auto& canvas) const { canvas.draw(bounds(), colour); }

  void fields(auto& field) {
    field("position", position);
    field("width", width);
    field("height", height);
    field("colour", colour);
  }

 private:
  /// A cut leaves exactly the gap, so the next test hangs on rounding: keep this order of terms.
  void keep_clear_of(const ShrinkingRect& other, Scalar gap) {
    const Scalar x = position[0], y = position[1];
    const Scalar other_x = other.position[0], other_y = other.position[1];
    if (!(other_x + other.width + gap > x && other_x < x + width + gap &&
          other_y + other.height + gap > y && other_y < y + height + gap))
      return;
    const bool up_and_right = other_x >= x && other_y >= y;
    if (up_and_right ? other_x - x > other_y - y : other_x > x) {
      width = other_x - x - gap;
    } else if (up_and_right || other_y > y) {
      height = other_y - y - gap;
    }
  }
};

}  // namespace tropism
