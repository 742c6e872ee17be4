#pragma once

#include <tropism/geometry/require.hpp>
#include <tropism/geometry/shapes.hpp>
#include <vector>

namespace tropism {

namespace detail {

inline std::vector<Vec2> koch_rounds(std::vector<Vec2> points, int rounds, double angle) {
  require_between("rounds", rounds, 0, 10);
  require_between("angle", angle, -pi / 2, pi / 2);
  const SineCosine turn = sine_cosine(angle);
  const double share = 1 / (2 + 2 * turn.cosine);
  for (int round = 0; round < rounds; ++round) {
    std::vector<Vec2> next;
    next.reserve(4 * points.size());
    for (std::size_t i = 0; i + 1 < points.size(); ++i) {
      const Vec2& a = points[i];
      const Vec2& b = points[i + 1];
      const Vec2 part = (b - a) * share;
      const Vec2 peak = (a + b) / 2 + Vec2(-part[1], part[0]) * turn.sine;
      next.insert(next.end(), {a, a + part, peak, b - part});
    }
    next.push_back(points.back());
    points = std::move(next);
  }
  return points;
}

}  // namespace detail

/// The 4^rounds + 1 points from `base.a` to `base.b`, for up to 10 rounds. Each round makes every
/// segment four equal ones, of which the middle two rise to its left at `angle`.
inline std::vector<Vec2> koch_curve(const Segment2& base, int rounds, double angle = pi / 3) {
  require_finite("the length of a Koch curve's base", length(base.b - base.a));
  return detail::koch_rounds({base.a, base.b}, rounds, angle);
}

/// The 3 * 4^rounds vertices, clockwise from the top, of the curves on a triangle that is centred
/// on the origin. A negative `angle` turns the peaks inwards.
inline std::vector<Vec2> koch_snowflake(double side, int rounds, double angle = pi / 3) {
  require_positive("side", side);
  const double low = -side / std::sqrt(12.0);
  const Vec2 top(0, -2 * low);
  std::vector<Vec2> points =
      detail::koch_rounds({top, {side / 2, low}, {-side / 2, low}, top}, rounds, angle);
  points.pop_back();
  return points;
}

}  // namespace tropism
