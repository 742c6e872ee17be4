#pragma once

#include <tropism/behaviors/stopping.hpp>
#include <tropism/behaviors/turning.hpp>
#include <tropism/core/agent.hpp>
#include <tropism/space/space.hpp>

namespace tropism {

namespace detail {

template <class Policy>
constexpr int dimension_of_policy() {
  if constexpr (requires { Policy::dimension; }) {
    return Policy::dimension;
  } else {
    return 2;
  }
}

template <class Policy>
TROPISM_DEVICE void require_room([[maybe_unused]] const Policy& stopping,
                                 [[maybe_unused]] double length) {
  if constexpr (Combines<Policy>) {
    [&]<std::size_t... Index>(std::index_sequence<Index...>) {
      (require_room(stopping.template get<Index>(), length), ...);
    }
    (typename Policy::Indices{});
  } else if constexpr (requires { stopping.clearance > length; }) {
    if (stopping.clearance > length)
      fail_anywhere("clearance ", stopping.clearance, " is above the length ", length,
                    ", which would block every straight branch");
  }
}

TROPISM_DEVICE bool is_blocked_newborn(const auto& branch, const auto& around) {
  return around.age() == 0 && ask_stopping(around.settings().stopping, branch, around);
}

/// A tip that crosses a periodic edge takes its root with it; one that meets a wall stops there.
template <class Kind>
TROPISM_DEVICE Kind child_branch([[maybe_unused]] const Kind& parent, const typename Kind::Vec& tip,
                                 const typename Kind::Vec& direction, const Colour& ink,
                                 const Space& space) {
  Kind child;
  child.root = tip;
  child.position = tip + direction;
  child.colour = ink;
  if constexpr (requires { child.parent; }) child.parent = parent.handle();
  for (int axis = 0; axis < Kind::dimension; ++axis)
    if (space[axis].edge == Edge::periodic)
      child.root[axis] += space[axis].confined(child.position[axis]) - child.position[axis];
  return child;
}

/// The update of a Branch or a LinkedBranch.
template <class Kind>
TROPISM_INLINE TROPISM_DEVICE void update_branch(Kind& branch, bool blocked, auto& step) {
  if (blocked) return step.remove();
  step.settle();
  if (step.age() != 0) return;
  const typename Kind::Settings& settings = step.settings();
  // It has no length of its own to validate.
  if constexpr (std::is_same_v<decltype(settings.turning), GentleBends>)
    require_room(settings.stopping, static_cast<double>(length(branch.direction())) * 1.0001);
  const typename Kind::Vec tip = branch.position;
  const auto sprout = [&]<class... Ink>(const typename Kind::Vec& direction, const Ink&... ink) {
    Colour inherited = branch.colour;
    ((inherited = ink), ...);
    step.spawn(child_branch(branch, tip, direction,
                            blend(inherited, settings.fade_to, settings.fade), step.space()));
  };
  static_assert(
      requires { settings.turning.branch(branch, step.random(), sprout); },
      "A turning policy needs `void branch(const auto& parent, tp::Random& random, auto& sprout) "
      "const`.");
  settings.turning.branch(branch, step.random(), sprout);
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
      if constexpr (requires { detail::require_room(stopping, turning.length); })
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
    return detail::is_blocked_newborn(*this, around);
  }

  bool interact(auto& turn) requires in_place {
    const bool blocked = detail::is_blocked_newborn(*this, turn);
    if (blocked) turn.remove();
    return blocked;
  }

  TROPISM_DEVICE void update(bool blocked, auto& step) {
    detail::update_branch(*this, blocked, step);
  }

  void show(auto& canvas) const { canvas.draw(segment(), colour); }

  void fields(auto& field) {
    field("root", root);
    field("position", position);
    field("colour", colour);
  }
};

/// A Branch that knows its parent. With the same settings and seed, the two grow the same shape.
template <class Turning = RandomTurns, class Stopping = StopAtClearance, class Scalar = double>
struct LinkedBranch : IAgent<LinkedBranch<Turning, Stopping, Scalar>,
                             detail::dimension_of_policy<Turning>(), Scalar> {
  using Vec = tropism::Vec<detail::dimension_of_policy<Turning>(), Scalar>;
  using Settings = typename Branch<Turning, Stopping, Scalar>::Settings;
  static constexpr bool in_place = detail::StopsInPlace<Stopping>;
  static constexpr bool sized = detail::StopsBySize<Stopping>;

  Vec root = Vec::Zero();
  Vec position = Vec::Zero();  ///< the tip
  Colour colour = {};
  Handle<LinkedBranch> parent = {};  ///< nobody, for a seed

  Vec direction() const { return position - root; }
  auto segment() const { return Segment{root, position}; }

  auto bounds() const requires sized { return bounding_box(segment()); }

  bool interact(const auto& around) const requires(!in_place) {
    static_assert(!std::is_void_v<decltype(around.find(parent))>,
                  "A GPU gives its newborns no handles, so it cannot run a LinkedBranch.");
    return detail::is_blocked_newborn(*this, around);
  }

  bool interact(auto& turn) requires in_place {
    const bool blocked = detail::is_blocked_newborn(*this, turn);
    if (blocked) turn.remove();
    return blocked;
  }

  void update(bool blocked, auto& step) { detail::update_branch(*this, blocked, step); }

  void show(auto& canvas) const { canvas.draw(segment(), colour); }

  void fields(auto& field) {
    field("root", root);
    field("position", position);
    field("colour", colour);
    field("parent", parent);
  }
};

}  // namespace tropism
