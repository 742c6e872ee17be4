#pragma once

#include <cmath>
#include <tropism/geometry/vector.hpp>

namespace tropism::detail::drawings {

/// The unit vector at an angle, exact at quarter turns so that corners stay square and ends meet.
inline Vec2 at_degrees(double degrees) {
  const double angle = std::fmod(degrees, 360);
  const SineCosine turn = sine_cosine(radians(angle));
  if (std::fmod(angle, 90) != 0) return {turn.cosine, turn.sine};
  return {std::round(turn.cosine) + 0.0, std::round(turn.sine) + 0.0};
}

/// A change of coordinates, as the images of the axes and the origin. DXF needs the third axis.
struct Affine {
  Vec3 x = Vec3(1, 0, 0), y = Vec3(0, 1, 0), z = Vec3(0, 0, 1), origin = Vec3(0, 0, 0);

  /// In the order of SVG's matrix().
  static Affine flat(double a, double b, double c, double d, double e, double f) {
    return {Vec3(a, b, 0), Vec3(c, d, 0), Vec3(0, 0, 1), Vec3(e, f, 0)};
  }
  static Affine shift(double dx, double dy, double dz = 0) { return {.origin = Vec3(dx, dy, dz)}; }
  static Affine scale(double sx, double sy, double sz = 1) {
    return {Vec3(sx, 0, 0), Vec3(0, sy, 0), Vec3(0, 0, sz)};
  }
  static Affine turn(double degrees) {
    const Vec2 to = at_degrees(degrees);
    return flat(to[0], to[1], -to[1], to[0], 0, 0);
  }

  Vec3 direction(const Vec3& v) const {
    Vec3 result;
    for (int i = 0; i < 3; ++i)
      result[i] = unfused(x[i] * v[0]) + unfused(y[i] * v[1]) + unfused(z[i] * v[2]);
    return result;
  }
  Vec3 point(const Vec3& p) const { return direction(p) + origin; }

  Vec2 direction(const Vec2& v) const { return from_above(direction(Vec3(v[0], v[1], 0))); }
  Vec2 point(const Vec2& p) const { return from_above(point(Vec3(p[0], p[1], 0))); }

  static Vec2 from_above(const Vec3& v) { return {v[0], v[1]}; }

  /// `inner` first, and then this.
  Affine operator*(const Affine& inner) const {
    return {direction(inner.x), direction(inner.y), direction(inner.z), point(inner.origin)};
  }

  bool operator==(const Affine&) const = default;
};

}  // namespace tropism::detail::drawings
