#pragma once
// The last touches to a closed skin.

#include <tropism/io/detail/models/single_precision.hpp>
#include <tropism/io/detail/solids/patch.hpp>

namespace tropism::detail::solids {

/// Drops the shells of voids, whatever lies in those, and crumbs far smaller than any part.
inline void keep_outer_shells(Skin& skin, double min_radius) {
  const auto count = static_cast<Index>(skin.vertices.size());
  DisjointSets shells(count);
  for (const auto& [a, b, c] : skin.triangles) {
    shells.unite(a, b);
    shells.unite(a, c);
  }
  std::vector<double> volumes(count);  // at each shell's first vertex
  for (const auto& [a, b, c] : skin.triangles) {
    const Index shell = shells.least_with(a);
    const Facet<3> own = {skin.vertices[a], skin.vertices[b], skin.vertices[c]};
    volumes[shell] += dot(own[0] - skin.vertices[shell], normal_of(own)) / 6;
  }
  const double crumb = min_radius * min_radius * min_radius / 2;
  Skin voids;
  for (const auto& [a, b, c] : skin.triangles) {
    if (volumes[shells.least_with(a)] > -crumb) continue;
    const auto first = static_cast<Index>(voids.vertices.size());
    for (const Index corner : {c, b, a}) voids.vertices.push_back(skin.vertices[corner]);
    voids.triangles.push_back({first, first + 1, first + 2});
  }
  const Mesh hollow(std::move(voids.vertices), std::move(voids.triangles));
  std::vector<Index> numbers(count, no_index);
  Index kept = 0;
  for (Index i = 0; i < count; ++i) {
    const Index shell = shells.least_with(i);
    if (shell == i ? volumes[i] < crumb || hollow.contains(skin.vertices[i])
                   : numbers[shell] == no_index)
      continue;
    numbers[i] = kept;
    skin.vertices[kept++] = skin.vertices[i];
  }
  skin.vertices.resize(kept);
  std::erase_if(skin.triangles,
                [&](const Mesh::Triangle& own) { return numbers[own[0]] == no_index; });
  for (Mesh::Triangle& own : skin.triangles)
    for (Index& corner : own) corner = numbers[corner];
}

/// Nudges apart the vertices that rounding to float would weld. False if floats are too coarse
/// there, and then only those at the very same place are parted.
inline bool part_in_float(Skin& skin, double slack) {
  double farthest = 0;
  for (const Vec3& vertex : skin.vertices)
    farthest = (std::max)(farthest, vertex.cwiseAbs().maxCoeff());
  const double nudge = slack / 32;
  const bool fits = farthest * 0x1p-23 < nudge;
  std::vector<Vec3> rounded(skin.vertices.size());
  for (bool is_welded = true; is_welded;) {
    for (std::size_t i = 0; i < rounded.size(); ++i)
      rounded[i] = fits ? rounded_to_float(skin.vertices[i]) : skin.vertices[i];
    const std::vector<Index> firsts = first_at_each_place(rounded);
    is_welded = false;
    for (Index i = 0; i < firsts.size(); ++i) {
      if (firsts[i] == i) continue;
      skin.vertices[i][i % 3] += nudge;
      is_welded = true;
    }
  }
  return fits;
}

}  // namespace tropism::detail::solids
