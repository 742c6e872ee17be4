#pragma once
// A wall stops each particle by itself, so a fast body lands with all of them in the wall's plane.
// Its ties then push only along the wall, and it would stay flat for good.

#include <tropism/space/space.hpp>
#include <unordered_map>
#include <utility>

namespace tropism::detail {

inline bool has_edge(const Space& space, Edge edge) {
  return space.x.edge == edge || space.y.edge == edge || space.z.edge == edge;
}

/// One wall, as the ties between particles meet it. A tie has the ends `a` and `b`, as pointers,
/// and a `rest` length.
template <class End>
struct Landing {
  using Scalar = typename End::Scalar;

  const Space& space;
  int axis;
  Scalar wall, inwards, time_step;

  /// Whether the last move pressed both ends onto the wall, one from farther than the other, and
  /// left the tie over 1% too short.
  bool squashes(const auto& tie) const {
    return holds(*tie.a) && holds(*tie.b) && lead(tie) > tie.rest / 100 &&
           missing2(tie) > tie.rest * tie.rest / 50;
  }

  /// In each body that lies wholly on the wall, the later end of a squashed tie stops short: by
  /// `share_of(tie)` of how much farther it came, or just enough to give the tie its length.
  TROPISM_COLD void unflatten(const auto& ties, const auto& share_of) const {
    std::unordered_map<const End*, const End*> parents;  // null stands for all that is off the wall
    const auto body_of = [&](const End* end) -> const End* {
      if (!holds(*end)) return nullptr;
      const End* root = end;
      while (root != nullptr && parents.contains(root)) root = parents[root];
      while (end != root) end = std::exchange(parents[end], root);
      return root;
    };
    for (const auto& tie : ties) {
      const End* a = body_of(tie.a);
      const End* b = body_of(tie.b);
      if (a != b) parents[a != nullptr ? a : b] = a != nullptr ? b : a;
    }
    for (const auto& tie : ties) {
      if (!squashes(tie) || share_of(tie) == 0 || body_of(tie.a) == nullptr) continue;
      End& later = fall(*tie.a) > fall(*tie.b) ? *tie.a : *tie.b;
      later.position[axis] +=
          inwards * std::fmin(share_of(tie) * lead(tie), std::sqrt(missing2(tie)));
      later.velocity[axis] = 0;
    }
  }

 private:
  bool holds(const End& end) const { return end.position[axis] == wall; }

  /// A particle's velocity is the move that it really made.
  Scalar fall(const End& end) const {
    return end.is_fixed() ? 0 : std::fmax(Scalar{0}, -inwards * end.velocity[axis] * time_step);
  }

  Scalar lead(const auto& tie) const { return std::abs(fall(*tie.a) - fall(*tie.b)); }

  Scalar missing2(const auto& tie) const {
    return tie.rest * tie.rest - squared_length(space.offset(tie.a->position, tie.b->position));
  }
};

template <class End, class Scalar = typename End::Scalar>
void for_each_landing(const Space& space, Scalar time_step, const auto& visit) {
  for (int axis = 0; axis < End::dimension; ++axis) {
    if (space[axis].edge != Edge::walled) continue;
    visit(Landing<End>{space, axis, static_cast<Scalar>(space[axis].low), 1, time_step});
    visit(Landing<End>{space, axis, static_cast<Scalar>(space[axis].high), -1, time_step});
  }
}

}  // namespace tropism::detail
