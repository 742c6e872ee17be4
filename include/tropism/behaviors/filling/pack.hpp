#pragma once

#include <tropism/behaviors/filling/detail/front.hpp>

namespace tropism {

template <int Dim>
struct PackSettings {
  Varying<Dim> radius = 1;             ///< at each centre
  double gap = 0;                      ///< the least between two
  double margin = 0;                   ///< the least between one and the boundary, or a wall
  std::size_t max_count = 20'000'000;  ///< a request for more is refused
};

/// Fills `site` densely with circles that never overlap. The first of them line its boundary.
inline std::vector<Sphere<2>> pack_circles(const Region& site, Random& random,
                                           const PackSettings<2>& settings) {
  return detail::Front(site, random,
                       {detail::Filling::packed, settings.radius, settings.gap, settings.margin,
                        settings.max_count})
      .filled();
}

/// The same inside a closed mesh.
inline std::vector<Sphere<3>> pack_spheres(const Mesh& solid, Random& random,
                                           const PackSettings<3>& settings) {
  return detail::Front(solid, random,
                       {detail::Filling::packed, settings.radius, settings.gap, settings.margin,
                        settings.max_count})
      .filled();
}

}  // namespace tropism
