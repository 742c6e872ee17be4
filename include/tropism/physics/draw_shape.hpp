#pragma once

#include <tropism/geometry/colour.hpp>
#include <tropism/physics/touches.hpp>

namespace tropism {

/// Draws any Solid on a canvas, a step or a Drawing.
template <class Target, Solid Drawn>
void draw_shape(Target& target, const Drawn& shape, const Style& style = {}) {
  constexpr int rank = detail::rank_of_solid<Drawn>;
  const auto& solid = detail::as_solid(shape);
  if constexpr (rank == detail::of_compound) {
    solid.shape->any_part(solid.transform, [&](const auto& part) {
      draw_shape(target, part, style);
      return false;
    });
  } else if constexpr (rank < detail::of_oriented_box) {
    target.draw(solid, style);
  } else if constexpr (detail::SolidTraits<Drawn>::dimension == 2) {
    const detail::Ring ring(solid);
    target.draw(Polygon<2>{ring.vertices()}, style);
  } else {
    for (int face = 0; face < 6; ++face) {
      const int axis = face / 2;
      const int base = face % 2 << axis;
      const int u = 1 << (axis + 1 + (1 - face % 2)) % 3;  // so that every face is wound outwards
      const int v = 1 << (axis + 1 + face % 2) % 3;
      const std::array corners{solid.corner(base), solid.corner(base | u),
                               solid.corner(base | u | v), solid.corner(base | v)};
      target.draw(Polygon{corners}, style);
    }
  }
}

}  // namespace tropism
