#pragma once
// A move among the edges of a Region or the triangles of a Mesh.
//
// A body goes only from one point that its scalar can hold to another, and only once the exact
// first_hit() has found nothing between the two. So it never touches or crosses a wall, whatever
// the rest of this file rounds. It stops about a skin short of each wall, but its target is
// mirrored in the wall itself, so those skins do not add up.

#include <tropism/behaviors/detail/clearance.hpp>
#include <tropism/behaviors/detail/rounding.hpp>
#include <tropism/behaviors/steering/detail/legs.hpp>
#include <tropism/geometry/ray.hpp>

namespace tropism::detail {

template <class Scalar, class Place>
class Rebound {
 public:
  static constexpr int dimension = Place::dimension;
  using Point = Vec<dimension>;

  Rebound(const Place& place, double restitution, double radius)
      : place_(place),
        restitution_(restitution),
        radius_(radius),
        skin_(skin_of<Scalar>(place.bounds())) {}

  /// From `start` towards where `body` is now.
  void move(auto& body, const Point& start, const auto& tell) const {
    Point target = body.position.template cast<double>();
    Point velocity = body.velocity.template cast<double>();
    LegTeller<dimension, Scalar> legs(start);
    const auto nearest = place_.nearest(start, length(target - start) + radius_ + skin_);
    if (!nearest) return legs.finish(body, target, velocity, tell);

    Point at = start;
    if (nearest->distance < skin_ / 8) {
      const Point across = nearest->normal * skin_;
      const bool inwards =
          has_inside(place_) && (place_.contains(at) || place_.contains(at - across));
      const std::optional<Point> clear = step_off(at, target - at, inwards);
      if (!clear) return legs.finish(body, at, velocity, tell);
      at = *clear;
    }

    Point last_normal = Point::Zero();
    for (int count = 0, stalls = 0; count < most_legs; ++count) {
      const Point end = rounded(target);
      const std::optional<Wall> wall = first_wall(at, end);
      if (!wall) return legs.finish(body, end, velocity, tell);
      const Point stop = short_of(*wall, at, unit(end - at));
      stalls = length(stop - at) < 8 * skin_ ? stalls + 1 : 0;
      at = stop;
      legs.pass(at, tell);

      // Unless it is elastic, a body that is pressed into a corner would go on hitting its sides.
      const Point& normal = wall->normal;
      if (restitution_ < 1 && stalls > 32) return legs.finish(body, at, Point::Zero(), tell);
      if (restitution_ < 1 && stalls > 3 && dot(normal, last_normal) < 0) {
        const Point crease = crease_of(normal, last_normal);
        target = at + crease * dot(target - at, crease) + unit(normal + last_normal) * skin_;
        velocity = crease * dot(velocity, crease);
      } else {
        const double depth = std::fmax(dot(wall->point - target, normal), 0.0);
        target += normal * (depth + std::fmax(restitution_ * depth, skin_));
        velocity -= normal * ((1 + restitution_) * std::fmin(dot(velocity, normal), 0.0));
      }
      last_normal = normal;
    }
    legs.finish(body, at, velocity, tell);
  }

  /// A point near one on a wall that is clear of it, on the side of `heading` if that will do. To
  /// get out of a sharp corner, it goes along the wall.
  std::optional<Point> step_off(const Point& from, const Point& heading, bool inwards) const {
    const Hit<dimension> wall = place_.nearest(from);
    const Point across = wall.normal * (dot(heading, wall.normal) < 0 ? -skin_ : skin_);
    const Point along = unit(centre_of(wall.index) - from);
    for (double stride = 0; stride < largest_coordinate(place_.bounds());
         stride = std::fmax(2 * stride, skin_))
      for (const double side : {1.0, -1.0}) {
        const Point point = rounded(wall.point + along * stride + across * side);
        if (!place_.nearest(point, skin_ / 4) && (!inwards || place_.contains(point))) return point;
      }
    return {};
  }

 private:
  /// The plane that stops the body's centre.
  struct Wall {
    Point point, normal;  ///< the normal is on the body's side
    double distance;      ///< along the way
    double setback;       ///< how far before that to stop
  };

  static Point rounded(const Point& point) { return rounded_to<Scalar, dimension>(point); }

  Point centre_of(std::size_t facet) const {
    if constexpr (dimension == 3) {
      const auto [a, b, c] = place_.triangles()[facet];
      return (place_.vertices()[a] + place_.vertices()[b] + place_.vertices()[c]) / 3;
    } else {
      return (place_.edge(facet).a + place_.edge(facet).b) / 2;
    }
  }

  static Point crease_of([[maybe_unused]] const Point& a, [[maybe_unused]] const Point& b) {
    if constexpr (dimension == 3) {
      return unit(cross(a, b));
    } else {
      return Point::Zero();
    }
  }

  std::optional<Wall> first_wall(const Point& from, const Point& to) const {
    if (from == to) return {};
    auto hit = place_.first_hit(Segment{from, to});
    if (auto wall = first_touch(from, hit ? hit->point : to)) return wall;
    const double distance = hit ? hit->distance : length(to - from);
    if (!hit) hit = place_.nearest(to, skin_ / 4);
    if (!hit) return {};
    const double height = dot(from - hit->point, hit->normal);
    const double slope = dot(unit(from - to), hit->normal);
    const double side = std::abs(height) > skin_ / 8 ? height : slope;
    return Wall{hit->point, hit->normal * (side < 0 ? -1.0 : 1.0), distance,
                slope == 0 ? infinity : skin_ / std::abs(slope)};
  }

  /// Where a ball first touches. One that starts too near may come no nearer.
  std::optional<Wall> first_touch(const Point& from, const Point& to) const {
    if (radius_ < 4 * skin_) return {};
    const auto overlap = place_.nearest(from, radius_ - skin_);
    const double clearance = overlap ? overlap->distance : radius_ - skin_;
    if (clearance < 2 * skin_) return {};
    const auto approach = first_approach(place_, Segment{from, to}, clearance, 0.01);
    if (!approach) return {};

    // Newton's method, which is exact for a flat wall, and halving wherever that strays.
    const Point forward = unit(to - from);
    auto [clear, close] = *approach;
    Point normal = -forward;
    double along = close;
    for (int round = 0; round < 64 && (round == 0 || close - clear > skin_ / 4); ++round) {
      const Point point = from + forward * along;
      const auto nearest = place_.nearest(point);
      const Point away = unit(point - nearest.point);
      const double slope = -dot(away, forward);
      const double excess = nearest.distance - (clearance + skin_);
      if (slope > 0 && std::abs(excess) <= skin_ / 2) return Wall{point, away, along, 0};
      (nearest.distance < clearance ? close : clear) = along;
      if (nearest.distance < clearance && nearest.distance > skin_) normal = away;
      const double guess = slope > 0 ? along + excess / slope : clear;
      along = guess > clear && guess < close ? guess : (clear + close) / 2;
    }
    return Wall{from + forward * clear, normal, clear, 0};
  }

  /// The farthest point before the wall that is sure to be clear of every wall.
  Point short_of(const Wall& wall, const Point& from, const Point& forward) const {
    for (double back = wall.setback; back < wall.distance; back = std::fmax(4 * back, skin_)) {
      Point stop = rounded(from + forward * (wall.distance - back));
      if (!place_.nearest(stop, skin_ / 4) && !place_.first_hit(Segment{from, stop})) return stop;
    }
    return from;
  }

  const Place& place_;
  double restitution_, radius_, skin_;
};

}  // namespace tropism::detail
