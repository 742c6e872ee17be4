#pragma once
// What an intersection policy answers, and what it must offer.

#include <concepts>
#include <tropism/geometry/shapes.hpp>

namespace tropism {

enum class Meeting {
  none,
  cross,    ///< one point, inside both
  touch,    ///< one point, an end of either
  overlap,  ///< a shared stretch; for infinite lines, the same line
};

template <int Dim, class Scalar = double>
struct Intersection {
  Meeting kind = Meeting::none;
  /// The shared point; for an overlap, the first one going from a to b.
  Vec<Dim, Scalar> point = Vec<Dim, Scalar>::Zero();
  /// The other end of an overlap; otherwise the same as `point`.
  Vec<Dim, Scalar> end = point;

  explicit operator bool() const { return kind != Meeting::none; }
};

/// `segments` meets two segments. `margin` is how far apart two that meet can have their boxes.
template <class Policy, int Dim, class Scalar = double>
concept IntersectionPolicy = requires(const Policy& policy, const Segment<Dim, Scalar>& segment) {
  { policy.segments(segment, segment) } -> std::same_as<Intersection<Dim, Scalar>>;
  { policy.margin() } -> std::convertible_to<double>;
};

}  // namespace tropism
