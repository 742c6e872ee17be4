#pragma once

#include <array>
#include <tropism/geometry/vector.hpp>

namespace tropism::detail {

/// Part of a circle. Its angle grows from +x towards +y.
struct RoundEnd {
  Vec2 centre;
  double radius, start, sweep;

  /// From 0 at its start to 1 at its end.
  Vec2 at(double share) const {
    const SineCosine way = sine_cosine(start + share * sweep);
    return {centre[0] + radius * way.cosine, centre[1] + radius * way.sine};
  }

  /// Hands over both its ends, and points between them at most `angle` apart.
  void for_each_point(double angle, const auto& visit) const {
    const int steps = radius > 0 ? 1 + static_cast<int>(sweep / angle * (1 - 1e-9)) : 0;
    visit(at(0));
    for (int step = 1; step <= steps; ++step) visit(at(static_cast<double>(step) / steps));
  }
};

/// Straight lines from the end of each arc to the start of the other close it.
using TubeOutline = std::array<RoundEnd, 2>;

/// Whether a tube is no more than the larger of its two balls or discs.
inline bool is_swallowed(double length, double radius_a, double radius_b) {
  return length <= std::abs(radius_a - radius_b) + 1e-12 * (radius_a + radius_b);
}

/// The hull of two discs, of which neither swallows the other.
inline TubeOutline tube_outline(const Vec2& a, double radius_a, const Vec2& b, double radius_b) {
  const double heading = arctangent(b[1] - a[1], b[0] - a[0]);
  const double slope = (radius_a - radius_b) / length(b - a);
  const double half = arctangent(std::sqrt(std::fmax(0, 1 - slope * slope)), slope);
  return {
      {{a, radius_a, heading + half, 2 * (pi - half)}, {b, radius_b, heading - half, 2 * half}}};
}

}  // namespace tropism::detail
