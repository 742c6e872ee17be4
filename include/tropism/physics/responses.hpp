#pragma once
// What a body does about an edge, a larger body or a meal. Each comes first as a plain function.

#include <functional>
#include <optional>
#include <tropism/physics/pairs.hpp>

namespace tropism {

/// Call after a move. At a wall, the body's box `bounds` is mirrored back inside, with its
/// velocity; at a periodic edge the position wraps. A body too wide for its walls is centred.
/// Returns whether it met a wall.
template <int Dim, class Scalar>
bool bounce_or_wrap(Vec<Dim, Scalar>& position, Vec<Dim, Scalar>& velocity,
                    const Box<Dim, Scalar>& bounds, const Space& space) {
  bool bounced = false;
  for (int axis = 0; axis < Dim; ++axis) {
    Scalar& x = position[axis];
    const auto low_wall = static_cast<Scalar>(space[axis].low);
    const auto high_wall = static_cast<Scalar>(space[axis].high);
    if (space[axis].edge == Edge::periodic) x = space[axis].confined(x);
    const bool below = bounds.low[axis] < low_wall;
    if (space[axis].edge != Edge::walled || !(below || bounds.high[axis] > high_wall)) continue;
    bounced = true;
    const Scalar low = low_wall + (x - bounds.low[axis]);
    const Scalar high = high_wall - (bounds.high[axis] - x);
    const Scalar room = high - low;
    if (!(room > 0)) {
      x = low / 2 + high / 2;
    } else if (below ? velocity[axis] >= 0 : velocity[axis] <= 0) {
      x = below ? low : high;  // it grew or turned into the wall, and is already leaving
    } else {
      const Scalar past = std::fmod(std::abs(x - (below ? low : high)), 2 * room);
      const Scalar inward = past <= room ? past : 2 * room - past;
      x = below ? low + inward : high - inward;
      if (past <= room) velocity[axis] = -velocity[axis];
    }
  }
  return bounced;
}

/// The same for a body with a `position` and a `velocity`.
template <class Body>
bool bounce_or_wrap(Body& body, const Space& space) {
  return bounce_or_wrap(body.position, body.velocity, detail::box_of_body(body), space);
}

/// What decides who gives way.
struct Stature {
  double size = 0;
  std::uint64_t key = 0;

  /// The smaller yields; of two equals, the one with the higher key.
  bool yields_to(const Stature& other) const {
    return size != other.size ? size < other.size : key > other.key;
  }
};

/// If `self` yields, its new velocity: at top speed, straight away from the body at `offset`.
template <Vector V>
std::optional<VecOf<V>> turn_away(const Stature& self, const Stature& other, const V& offset,
                                  double top_speed) {
  if (!self.yields_to(other)) return std::nullopt;
  const VecOf<V> away = -offset;
  return with_length(
      away != VecOf<V>::Zero()
          ? away
          : parting_direction<V::RowsAtCompileTime, ScalarOf<V>>(self.key, other.key),
      top_speed);
}

/// The same, from the largest of `others`, such as those that touching() gives. `size_of` is a
/// member pointer or a function of an agent.
template <class Self, class Source, class SizeOf>
std::optional<typename Self::Vec> turn_away(const Self& self, const Neighbours<Source>& others,
                                            const SizeOf& size_of, double top_speed) {
  const auto stature = [&size_of](const auto& body) {
    return Stature{static_cast<double>(std::invoke(size_of, body)), body.key()};
  };
  const Stature own = stature(self);
  Stature largest = own;
  typename Self::Vec offset = Self::Vec::Zero();
  for (const auto& found : others) {
    if (!largest.yields_to(stature(found.other))) continue;
    largest = stature(found.other);
    offset = found.offset;
  }
  return turn_away(own, largest, offset, top_speed);
}

/// Of pairs of predator and prey, those in which the prey is eaten: it goes to the predator with
/// the lowest key, and to no other.
template <class Predator, class Prey>
std::vector<TouchingPair<Predator, Prey>> meals(std::vector<TouchingPair<Predator, Prey>> pairs) {
  std::sort(pairs.begin(), pairs.end(), [](const auto& a, const auto& b) {
    return std::pair(a.second_key, a.first_key) < std::pair(b.second_key, b.first_key);
  });
  const auto same_prey = [](const auto& a, const auto& b) { return a.second_key == b.second_key; };
  pairs.erase(std::unique(pairs.begin(), pairs.end(), same_prey), pairs.end());
  detail::sort_pairs(pairs);
  return pairs;
}

/// Claims `prey` for `self`, from its update. If both are still there when the claim is served,
/// it calls `digest(prey, turn)` and removes the prey. `digest` may capture values and `this`.
template <class Self, class Context, class Prey, class Digest>
void eat(const Self& self, Context& step, Handle<Prey> prey, Digest digest) {
  if (!prey) return;
  step.request([eater = &self, prey, digest](auto& turn) {
    const Prey* meal = turn.find(prey);
    if (meal == nullptr || eater->is_removed()) return;
    digest(*meal, turn);
    turn.remove(prey);
  });
}

}  // namespace tropism
