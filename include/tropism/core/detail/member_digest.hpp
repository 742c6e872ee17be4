#pragma once
// A member's part of the hash. An agent that was edited to lie outside space is brought back by the
// next query or step, so it counts as being there already.

#include <tropism/core/detail/fields.hpp>
#include <tropism/core/detail/pool.hpp>

namespace tropism::detail {

/// As digest.add(value), with `confined` in place of `position` and of its coordinates.
template <class State, class T, class Point>
void add_confined(Digest<State>& digest, const T& value, const Point& position,
                  const Point& confined) {
  if constexpr (std::is_same_v<T, Point>) {
    digest.add(&value == &position ? confined : value);
  } else if constexpr (std::is_same_v<T, typename Point::Scalar>) {
    int axis = 0;
    while (axis < position.size() && &value != &position[axis]) ++axis;
    digest.add(axis < position.size() ? confined[axis] : value);
  } else if constexpr (HasFields<T> && !Optional<T> && !FixedMatrix<T>) {
    read_fields(value, [&](std::string_view, const auto& field) {
      add_confined(digest, field, position, confined);
    });
  } else {
    digest.add(value);
  }
}

/// Its position and its listed fields.
template <class State, class Kind>
void add_state([[maybe_unused]] Digest<State>& digest, [[maybe_unused]] const Kind& member,
               [[maybe_unused]] const Pool<Kind>& pool) {
  if constexpr (Agent<Kind>) {
    const auto& grid = pool.tracker.grid();
    if (!grid.holds(member.position) && is_finite(member.position)) [[unlikely]] {
      const typename Kind::Vec confined = grid.space.confined(member.position);
      digest.add(confined);
      if constexpr (ListsFields<Kind>) add_confined(digest, member, member.position, confined);
      return;
    }
    digest.add(member.position);
  }
  if constexpr (ListsFields<Kind>) digest.add(member);
}

}  // namespace tropism::detail
