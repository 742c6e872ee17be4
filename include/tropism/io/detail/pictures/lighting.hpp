#pragma once
// Light from above the viewer's left shoulder. player/web/solids.js has the same numbers.

#include <tropism/io/detail/pictures/camera.hpp>

namespace tropism::detail {

/// Darker by `shade`, and then whiter by `gleam`, which shows the form of the darkest ink.
struct Light {
  double shade = 0, gleam = 0;
};

/// Of a flat face, with x to the right, y up and z towards the viewer. Its length means nothing.
inline Vec3 normal_in_view(const Camera& camera, std::span<const Vec3> corners) {
  const Spot first = camera.project(corners[0]);
  Vec3 sum = Vec3::Zero(), last = Vec3::Zero();
  for (const Vec3& corner : corners.subspan(1)) {
    const Spot spot = camera.project(corner);
    const Vec3 next(spot.x - first.x, first.y - spot.y, (spot.depth - first.depth) * camera.scale);
    sum += cross(last, next);
    last = next;
  }
  return sum;
}

/// Whether it is at the back of an opaque solid.
inline bool is_hidden(const Figure& facet, const Vec3& normal) {
  return facet.is_of_solid && facet.style.is_filled && facet.style.colour.alpha >= 1 &&
         normal[2] <= 0;
}

/// On whichever side of a face is in view.
inline Light light_on(const Vec3& normal) {
  const Vec3 facing = unit(normal) * (normal[2] < 0 ? -1.0 : 1.0);
  const double key = std::fmax(0, dot(facing, Vec3(-0.36, 0.66, 0.66)));
  const double fill = std::fmax(0, dot(facing, Vec3(0.8, -0.2, 0.56)));
  return {0.62 - 0.6 * key - 0.16 * fill * (1 - key), 0.2 * key * key};
}

/// A colour at a share of the way across a tube.
struct Tint {
  double share;
  std::uint32_t rgba;
};

}  // namespace tropism::detail
