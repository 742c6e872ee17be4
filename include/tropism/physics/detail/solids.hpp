#pragma once
// The six forms that shapes take in a test, and the test for each two of them.
//
// meet_solids(a, b) equals meet_solids(b, a), and implies that their bounding boxes meet. So both
// sides of a contact agree about it, and the hash never misses one.

#include <tropism/physics/compound.hpp>
#include <tropism/physics/detail/rings.hpp>

namespace tropism::detail {

template <int Dim, class S, int Rank>
struct SolidForm {
  static constexpr int dimension = Dim, rank = Rank;
  using Scalar = S;
};

template <class T>
struct SolidTraits;
template <Vector V>
struct SolidTraits<V> : SolidForm<V::RowsAtCompileTime, ScalarOf<V>, 0> {};
template <int Dim, class S>
struct SolidTraits<Sphere<Dim, S>> : SolidForm<Dim, S, 1> {};
template <int Dim, class S>
struct SolidTraits<Box<Dim, S>> : SolidForm<Dim, S, 2> {};
template <int Dim, class S>
struct SolidTraits<OrientedBox<Dim, S>> : SolidForm<Dim, S, 3> {};
template <class S>
struct SolidTraits<PlacedOutline<S>> : SolidForm<2, S, 4> {};
template <class S>
struct SolidTraits<Outline<S>> : SolidForm<2, S, 4> {};
template <int Dim, class S>
struct SolidTraits<PlacedCompound<Dim, S>> : SolidForm<Dim, S, 5> {};
template <int Dim, class S>
struct SolidTraits<Compound<Dim, S>> : SolidForm<Dim, S, 5> {};

enum SolidRank : int { of_point, of_sphere, of_box, of_oriented_box, of_outline, of_compound };

template <class T>
inline constexpr int rank_of_solid = SolidTraits<T>::rank;
template <class T>
using PointOfSolid = Vec<SolidTraits<T>::dimension, typename SolidTraits<T>::Scalar>;
template <class T>
using BoxOfSolid = Box<SolidTraits<T>::dimension, typename SolidTraits<T>::Scalar>;

/// A form that is cheap to copy and move.
template <class T>
TROPISM_INLINE decltype(auto) as_solid(const T& shape) {
  if constexpr (Vector<T>) {
    return VecOf<T>(shape);
  } else if constexpr (rank_of_solid<T> >= of_outline && !requires { shape.transform; }) {
    return placed(shape, {});
  } else {
    return shape;
  }
}

template <class T>
TROPISM_INLINE BoxOfSolid<T> box_of_solid(const T& solid) {
  if constexpr (rank_of_solid<T> == of_point) {
    return {solid, solid};
  } else if constexpr (rank_of_solid<T> == of_box) {
    return solid;
  } else {
    return bounding_box(solid);
  }
}

template <class T>
T shifted_solid(T solid, const PointOfSolid<T>& shift) {
  if constexpr (rank_of_solid<T> == of_point) {
    solid += shift;
  } else if constexpr (rank_of_solid<T> == of_box) {
    solid = {solid.low + shift, solid.high + shift};
  } else if constexpr (rank_of_solid<T> >= of_outline) {
    solid.transform.translation += shift;
  } else {
    solid.centre += shift;
  }
  return solid;
}

template <int Dim, class Scalar>
bool meet_convex(const Sphere<Dim, Scalar>& a, const Sphere<Dim, Scalar>& b) {
  const Scalar reach = a.radius + b.radius;
  return squared_length(a.centre - b.centre) <= reach * reach;
}

template <int Dim, class Scalar>
bool meet_convex(const Sphere<Dim, Scalar>& a, const Box<Dim, Scalar>& b) {
  return squared_length(a.centre - a.centre.cwiseMax(b.low).cwiseMin(b.high)) <=
         a.radius * a.radius;
}

template <int Dim, class Scalar>
bool meet_convex(const Sphere<Dim, Scalar>& a, const OrientedBox<Dim, Scalar>& b) {
  return meet_convex(Sphere<Dim, Scalar>{b.rotation.undo(a.centre - b.centre), a.radius},
                     Box<Dim, Scalar>{-b.half_size, b.half_size});
}

/// By separating axes. Both boxes are projected on the axis as it was computed, so the tiny cross
/// product of two parallel edges is as sound an axis as any, and needs no tolerance.
template <int Dim, class Scalar>
bool meet_convex(const OrientedBox<Dim, Scalar>& a, const OrientedBox<Dim, Scalar>& b) {
  const Vec<Dim, Scalar> between = b.centre - a.centre;
  const auto separates = [&](const Vec<Dim, Scalar>& axis) {
    return std::abs(dot(between, axis)) > a.reach_along(axis) + b.reach_along(axis);
  };
  for (int i = 0; i < Dim; ++i)
    if (separates(a.rotation.axis(i)) || separates(b.rotation.axis(i))) return false;
  if constexpr (Dim == 3)
    for (int i = 0; i < Dim; ++i)
      for (int j = 0; j < Dim; ++j)
        if (separates(cross(a.rotation.axis(i), b.rotation.axis(j)))) return false;
  return true;
}

template <int Dim, class Scalar>
bool meet_convex(const Box<Dim, Scalar>& a, const OrientedBox<Dim, Scalar>& b) {
  return meet_convex(placed(a, {}), b);
}

template <class A, class B>
bool meet_solids(const A& a, const B& b) {
  constexpr int first = rank_of_solid<A>;
  constexpr int second = rank_of_solid<B>;
  if constexpr (first > second) {
    return meet_solids(b, a);
  } else if constexpr (second == of_compound) {
    return b.shape->any_part(b.transform, [&a](const auto& part) { return meet_solids(a, part); });
  } else if constexpr (second == of_outline && first == of_point) {
    return Ring(b).contains(a.template cast<double>());
  } else if constexpr (second == of_outline && first == of_sphere) {
    return Ring(b).meets(a.centre.template cast<double>(), static_cast<double>(a.radius));
  } else if constexpr (second == of_outline) {
    return Ring(a).meets(Ring(b));
  } else if constexpr ((first == of_point || first == of_box) &&
                       (second == of_point || second == of_box)) {
    return box_of_solid(a).meets(box_of_solid(b));
  } else if constexpr (first == of_point) {
    return meet_solids(Sphere{a, 0}, b);
  } else {
    return box_of_solid(a).meets(box_of_solid(b)) && meet_convex(a, b);
  }
}

}  // namespace tropism::detail
