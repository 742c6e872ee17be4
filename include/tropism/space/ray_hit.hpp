#pragma once

#include <tropism/geometry/ray.hpp>

namespace tropism {

/// What a ray meets first. `other` is an agent in a world, and an index in a standalone hash.
template <class Other, int Dim, class Scalar>
struct RayHit {
  Other other;
  Vec<Dim, Scalar> point;   ///< on the ray, so it may lie across a periodic edge
  Vec<Dim, Scalar> normal;  ///< a unit vector; back along the ray, if that starts inside
  Scalar distance;          ///< from the ray's origin; 0 if that is inside
};

}  // namespace tropism
