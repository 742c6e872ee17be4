#pragma once
// Whether two shapes share a point. No world is needed.

#include <tropism/physics/detail/solid_strikes.hpp>
#include <tropism/space/space.hpp>

namespace tropism {

/// A point, Sphere, Box, OrientedBox, Outline or Compound, or the result of placed().
template <class T>
concept Solid = requires {
  detail::SolidTraits<T>::rank;
};

/// Shapes are filled, and include their boundaries. The order of the two never matters.
template <class A, class B>
bool touches(const A& a, const B& b) {
  static_assert(Solid<A> && Solid<B>,
                "touches() takes points, spheres, boxes, outlines and compounds, placed or not.");
  static_assert(std::is_same_v<detail::PointOfSolid<A>, detail::PointOfSolid<B>>,
                "Shapes can touch only if they have the same dimension and scalar.");
  return detail::meet_solids(detail::as_solid(a), detail::as_solid(b));
}

namespace detail {

/// Tries each image of `b` whose box can meet that of `a`. Along each axis the lower of the two is
/// the one that moves, so that rounding does not depend on which is named first.
template <class A, class B>
TROPISM_NOINLINE bool meet_images(const A& a, const B& b, const BoxOfSolid<A>& a_box,
                                  const BoxOfSolid<A>& b_box, const Space& space, int axis = 0) {
  using Point = PointOfSolid<A>;
  using Scalar = typename Point::Scalar;
  if (axis == SolidTraits<A>::dimension) return meet_solids(a, b);
  if (space[axis].edge != Edge::periodic) return meet_images(a, b, a_box, b_box, space, axis + 1);
  const Scalar period =
      static_cast<Scalar>(space[axis].high) - static_cast<Scalar>(space[axis].low);
  const double first =
      std::ceil(static_cast<double>((a_box.low[axis] - b_box.high[axis]) / period) - 0.001);
  const double last =
      std::floor(static_cast<double>((a_box.high[axis] - b_box.low[axis]) / period) + 0.001);
  if (!(last - first <= 64))
    fail({"two shapes on a periodic axis must be finite, and together under 64 periods wide"});
  for (int image = 0; image <= last - first; ++image) {
    const Point shift = Point::Unit(axis) * (static_cast<Scalar>(first + image) * period);
    if (shift[axis] > 0 ? meet_images(a, shifted_solid(b, shift), a_box, b_box, space, axis + 1)
                        : meet_images(shifted_solid(a, -shift), b, a_box, b_box, space, axis + 1))
      return true;
  }
  return false;
}

/// The boxes hold the shapes, and need not be tight.
template <class A, class B>
TROPISM_INLINE bool meet_in_space(const A& a, const B& b, const BoxOfSolid<A>& a_box,
                                  const BoxOfSolid<A>& b_box, const Space& space) {
  for (int axis = 0; axis < SolidTraits<A>::dimension; ++axis) {
    const double room = 0.99 * (space[axis].high - space[axis].low);
    if (space[axis].edge == Edge::periodic &&
        !(static_cast<double>(a_box.high[axis] - b_box.low[axis]) < room &&
          static_cast<double>(b_box.high[axis] - a_box.low[axis]) < room))
      return meet_images(as_solid(a), as_solid(b), a_box, b_box, space);
  }
  return touches(a, b);
}

}  // namespace detail

/// The same, directly or across the periodic edges of `space`.
template <Solid A, Solid B>
bool touches(const A& a, const B& b, const Space& space) {
  return detail::meet_in_space(a, b, detail::box_of_solid(a), detail::box_of_solid(b), space);
}

}  // namespace tropism
