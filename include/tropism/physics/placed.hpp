#pragma once
// `placed(shape, transform)` puts a shape from its own frame into the world.

#include <tropism/physics/oriented_box.hpp>
#include <tropism/physics/outline.hpp>
#include <type_traits>

namespace tropism {

template <int Dim, class Scalar>
class Compound;

/// An Outline or a Compound under a transform. It must not outlive the shape.
template <class Local, int Dim, class Scalar>
struct Placed {
  const Local* shape;
  Transform<Dim, Scalar> transform;
};

template <class Scalar = double>
using PlacedOutline = Placed<Outline<Scalar>, 2, Scalar>;
template <int Dim, class Scalar = double>
using PlacedCompound = Placed<Compound<Dim, Scalar>, Dim, Scalar>;

namespace detail {

/// Keeps an argument out of deduction, so that it can be written in braces.
template <int Dim, class Scalar>
using TransformFor = std::type_identity_t<Transform<Dim, Scalar>>;

}  // namespace detail

template <int Dim, class Scalar>
Sphere<Dim, Scalar> placed(const Sphere<Dim, Scalar>& sphere,
                           const detail::TransformFor<Dim, Scalar>& transform) {
  return {transform(sphere.centre), sphere.radius * std::abs(transform.scale)};
}

template <int Dim, class Scalar>
OrientedBox<Dim, Scalar> placed(const OrientedBox<Dim, Scalar>& box,
                                const detail::TransformFor<Dim, Scalar>& transform) {
  return {transform(box.centre), box.half_size * std::abs(transform.scale),
          transform.rotation * box.rotation};
}

template <int Dim, class Scalar>
OrientedBox<Dim, Scalar> placed(const Box<Dim, Scalar>& box,
                                const detail::TransformFor<Dim, Scalar>& transform) {
  return {transform((box.low + box.high) / 2),
          (box.high - box.low) * (std::abs(transform.scale) / 2), transform.rotation};
}

template <class Scalar>
PlacedOutline<Scalar> placed(const Outline<Scalar>& outline,
                             const detail::TransformFor<2, Scalar>& transform) {
  return {&outline, transform};
}

template <int Dim, class Scalar>
PlacedCompound<Dim, Scalar> placed(const Compound<Dim, Scalar>& compound,
                                   const detail::TransformFor<Dim, Scalar>& transform) {
  return {&compound, transform};
}

template <class Local, int Dim, class Scalar>
Placed<Local, Dim, Scalar> placed(const Placed<Local, Dim, Scalar>& inner,
                                  const detail::TransformFor<Dim, Scalar>& transform) {
  return {inner.shape, transform * inner.transform};
}

// A temporary would be gone before the result was used.
template <class Scalar>
void placed(const Outline<Scalar>&&, const detail::TransformFor<2, Scalar>&) = delete;
template <int Dim, class Scalar>
void placed(const Compound<Dim, Scalar>&&, const detail::TransformFor<Dim, Scalar>&) = delete;

/// An empty outline has the box of its origin.
template <class Scalar>
Box<2, Scalar> bounding_box(const PlacedOutline<Scalar>& outline) {
  const auto vertices = outline.shape->vertices();
  Vec<2, Scalar> low =
      vertices.empty() ? outline.transform.translation : outline.transform(vertices[0]);
  Vec<2, Scalar> high = low;
  for (const auto& local : vertices) {
    const Vec<2, Scalar> vertex = outline.transform(local);
    low = low.cwiseMin(vertex);
    high = high.cwiseMax(vertex);
  }
  return {low, high};
}

template <class Scalar>
Box<2, Scalar> bounding_box(const Outline<Scalar>& outline) {
  return bounding_box(placed(outline, {}));
}

}  // namespace tropism
