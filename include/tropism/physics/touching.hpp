#pragma once
// An agent is a body as it stands: a point, or its bounds() if it is sized. It may also declare
//
//     auto shape() const;                 // in world coordinates, and inside bounds()
//     auto shape(const Settings&) const;  // or this, for an outline that is kept in the settings
//     CollisionFilter filter;

#include <tropism/physics/detail/bodies.hpp>

namespace tropism {

/// The agents of a kind that touch `self` and pass the filter, as the Neighbours that any other
/// query gives. Call it from `self`'s own interact.
template <class Self, class Context, class Other = Self>
auto touching(const Self& self, const Context& around, KindTag<Other> tag = {}) {
  const detail::Prober prober(self, around, around.space());
  return around.overlapping(tag, prober.area())
      .where([&prober](const Other& other, const auto&, auto) { return prober.hits(other); });
}

}  // namespace tropism
