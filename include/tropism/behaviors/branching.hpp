#pragma once

#include <tropism/behaviors/stopping.hpp>
#include <tropism/behaviors/turning.hpp>
#include <tropism/core/agent.hpp>
#include <tropism/space/space.hpp>

namespace tropism {

namespace detail {

template <class Policy>
concept StopsInPlace = bool{Policy::in_place};
template <class Policy>
concept StopsBySize = bool{Policy::sized};

template <class Policy>
constexpr int dimension_of_policy() {
  if constexpr (requires { Policy::dimension; }) {
    return Policy::dimension;
  } else {
    return 2;
  }
}

TROPISM_DEVICE void require_room([[maybe_unused]] const auto& stopping,
                                 [[maybe_unused]] double length) {
  if constexpr (requires { stopping.clearance; }) {
    if (stopping.clearance > length)
      fail_anywhere("clearance ", stopping.clearance, " is above the length ", length,
                    ", which would block every straight branch");
  }
}

}  // namespace detail

/// A segment that grows from its parent's tip. At age 0 it is removed if `Stopping` blocks it, and
/// otherwise sprouts the children that `Turning` gives, and settles.
template <class Turning = RandomTurns, class Stopping = StopAtClearance, class Scalar = double>
struct Branch
    : IAgent<Branch<Turning, Stopping, Scalar>, detail::dimension_of_policy<Turning>(), Scalar> {
  using Vec = tropism::Vec<detail::dimension_of_policy<Turning>(), Scalar>;
  static constexpr bool in_place = detail::StopsInPlace<Stopping>;
  static constexpr bool sized = detail::StopsBySize<Stopping>;

  struct Settings {
    Turning turning = {};
    Stopping stopping = {};
    Colour fade_to = {};
    double fade = 0;  ///< how far each generation's colour moves towards `fade_to`

    void validate() const {
      validate_if_able(turning);
      validate_if_able(stopping);
      require_between("fade", fade, 0, 1);
      if constexpr (requires { stopping.clearance > turning.length; })
        detail::require_room(stopping, turning.length);
    }

    void fields(auto& field) {
      field("turning", turning);
      field("stopping", stopping);
      field("fade_to", fade_to);
      field("fade", fade);
    }
  };

  Vec root = Vec::Zero();
  Vec position = Vec::Zero();  ///< the tip
  Colour colour = {};

  TROPISM_DEVICE Vec direction() const { return position - root; }
  TROPISM_DEVICE auto segment() const { return Segment{root, position}; }

  auto bounds() const requires sized { return bounding_box(segment()); }

  TROPISM_DEVICE bool interact(const auto& around) const requires(!in_place) {
    return is_blocked(around);
  }

  bool interact(auto& turn) requires in_place {
    const bool blocked = is_blocked(turn);
    if (blocked) turn.remove();
    return blocked;
  }

  TROPISM_DEVICE void update(bool blocked, auto& step) {
    if (blocked) return step.remove();
    step.settle();
    if (step.age() != 0) return;
    const Settings& settings = step.settings();
    if constexpr (std::is_same_v<Turning, GentleBends>)  // it has no length of its own to validate
      detail::require_room(settings.stopping, static_cast<double>(length(direction())) * 1.0001);
    const Vec tip = position;
    const auto sprout = [&]<class... Ink>(const Vec& direction, const Ink&... ink) {
      Colour inherited = colour;
      ((inherited = ink), ...);
      step.spawn(grown_from(tip, direction, blend(inherited, settings.fade_to, settings.fade),
                            step.space()));
    };
    static_assert(
        requires { settings.turning.branch(*this, step.random(), sprout); },
        "A turning policy needs `void branch(const auto& parent, tp::Random& random, auto& sprout) "
        "const`.");
    settings.turning.branch(*this, step.random(), sprout);
  }

  void show(auto& canvas) const { canvas.draw(segment(), colour); }

  void fields(auto& field) {
    field("root", root);
    field("position", position);
    field("colour", colour);
  }

 private:
  TROPISM_DEVICE bool is_blocked(const auto& around) const {
    static_assert(
        requires {
          { around.settings().stopping.blocks(*this, around) } -> std::convertible_to<bool>;
        },
        "A stopping policy needs `bool blocks(const auto& branch, const auto& around) const`.");
    return around.age() == 0 && around.settings().stopping.blocks(*this, around);
  }

  /// A tip that crosses a periodic edge takes its root with it; one that meets a wall stops there.
  TROPISM_DEVICE static Branch grown_from(const Vec& tip, const Vec& direction, const Colour& ink,
                                          const Space& space) {
    Branch child;
    child.root = tip;
    child.position = tip + direction;
    child.colour = ink;
    for (int axis = 0; axis < Branch::dimension; ++axis)
      if (space[axis].edge == Edge::periodic)
        child.root[axis] += space[axis].confined(child.position[axis]) - child.position[axis];
    return child;
  }
};

}  // namespace tropism
