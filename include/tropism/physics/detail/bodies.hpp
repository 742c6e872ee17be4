#pragma once
// Reading a body: its shape, its box and its filter, with the defaults for those it leaves out.

#include <tropism/core/handle.hpp>
#include <tropism/physics/filter.hpp>
#include <tropism/physics/touches.hpp>

namespace tropism::detail {

struct NoWorld {};

template <class Body>
concept DeclaresShape = requires {
  &Body::shape;
}
|| requires(const Body& body) { body.shape(); };

/// `source` has the settings of the body's kind, if its shape() takes them.
template <class Body, class Source>
TROPISM_INLINE decltype(auto) shape_of_body(const Body& body,
                                            [[maybe_unused]] const Source& source) {
  if constexpr (Solid<Body>) {
    return body;
  } else if constexpr (requires { body.shape(); }) {
    return body.shape();
  } else if constexpr (requires { body.shape(std::declval<const typename Body::Settings&>()); }) {
    static_assert(!std::is_same_v<Source, NoWorld>, "A shape(settings) needs a world.");
    return body.shape(source.settings(kind<Body>));
  } else {
    static_assert(!DeclaresShape<Body>,
                  "A body's shape must be a const function that takes nothing, or its Settings.");
    if constexpr (requires { body.bounds(); }) {
      return body.bounds();
    } else {
      return (body.position);
    }
  }
}

template <class Body>
TROPISM_INLINE auto box_of_body(const Body& body) {
  if constexpr (requires { body.bounds(); }) {
    return body.bounds();
  } else {
    static_assert(
        !requires { body.handle(); } || !DeclaresShape<Body>,
        "An agent with a shape() also needs bounds(), such as `tp::bounding_box(shape())`.");
    return box_of_solid(shape_of_body(body, NoWorld{}));
  }
}

template <class Body>
TROPISM_INLINE CollisionFilter filter_of_body([[maybe_unused]] const Body& body) {
  if constexpr (requires { body.filter; }) {
    static_assert(std::is_convertible_v<decltype(body.filter), CollisionFilter>,
                  "A body's member `filter` must be a tp::CollisionFilter.");
    return body.filter;
  } else {
    return {};
  }
}

/// One body, read once, to be tested against many.
template <class Body, class Source>
class Prober {
 public:
  TROPISM_INLINE Prober(const Body& body, const Source& source, const Space& space)
      : shape_(shape_of_body(body, source)),
        box_(box_of_body(body)),
        filter_(filter_of_body(body)),
        source_(source),
        space_(space) {
    for (int axis = 0; axis < box_.low.size(); ++axis)
      if (space[axis].edge == Edge::periodic)
        seam_ += std::abs(space[axis].low) + std::abs(space[axis].high);
  }

  /// The box to search, with room for the rounding of a shift across a periodic edge.
  auto area() const {
    using Scalar = typename decltype(box_.low)::Scalar;
    return box_.grown(8 * static_cast<double>(std::numeric_limits<Scalar>::epsilon()) * seam_);
  }

  template <class Other>
  TROPISM_INLINE bool hits(const Other& other) const {
    if (!filter_.allows(filter_of_body(other))) return false;
    if (seam_ == 0) return touches(shape_, shape_of_body(other, source_));
    return meet_in_space(shape_, shape_of_body(other, source_), box_, box_of_body(other), space_);
  }

 private:
  decltype(shape_of_body(std::declval<const Body&>(), std::declval<const Source&>())) shape_;
  decltype(box_of_body(std::declval<const Body&>())) box_;
  CollisionFilter filter_;
  const Source& source_;
  const Space& space_;
  double seam_ = 0;
};

}  // namespace tropism::detail
