#pragma once

#include <tropism/core/scene.hpp>
#include <tropism/geometry/mesh.hpp>
#include <tropism/io/solid_settings.hpp>

#if TROPISM_BODIES
#include <tropism/io/detail/solids/assembly.hpp>
#include <tropism/io/detail/solids/contacts.hpp>
#include <tropism/io/detail/solids/gathering.hpp>
#include <tropism/io/detail/solids/shells.hpp>
#endif

namespace tropism {

/// The union of a scene's shapes, as a closed mesh that faces outwards. Each edge has two faces,
/// what touches is one shell, and sealed voids are filled. A scene with no shape gives an empty
/// one.
Mesh solidify(const Scene& scene, const SolidSettings& settings = {});

/// The sets of triangles that edges join. For a result of solidify(), these are its loose parts.
inline std::size_t count_shells(const Mesh& mesh) {
  const auto firsts = detail::MeshEdges(mesh.vertices(), mesh.triangles()).bodies();
  std::size_t count = 0;
  for (std::size_t i = 0; i < firsts.size(); ++i) count += firsts[i] == i ? 1U : 0U;
  return count;
}

#if TROPISM_BODIES
TROPISM_NOINLINE TROPISM_BODY Mesh solidify(const Scene& scene, const SolidSettings& settings) {
  namespace solids = detail::solids;
  settings.validate();
  solids::Parts parts = solids::Gathering(settings).parts_of(scene);
  if (parts.all.empty()) return {};
  solids::Skin skin = solids::skin_of(solids::strengthened(parts), settings.threads);
  solids::keep_outer_shells(skin, settings.min_radius);
  if (!solids::part_in_float(skin, parts.least_slack()) && settings.note)
    settings.note(
        "the solid lies far from the origin, so STL may lose detail unless it is moved; OBJ keeps "
        "it");
  return {std::move(skin.vertices), std::move(skin.triangles)};
}
#endif

}  // namespace tropism
