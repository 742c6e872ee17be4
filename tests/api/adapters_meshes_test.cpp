// Needs: libassimp-dev libminizip-dev

#include <tropism/adapters/mesh_settings.hpp>

#include "use.hpp"

#if defined(HAS_MESHES)
#include <tropism/adapters/read_mesh.hpp>
#endif

namespace api_meshes {

inline void read_meshes() {
  const tp::MeshSettings settings{.unit = 25.4,
                                  .y_is_up = true,
                                  .gap = 0.1,
                                  .max_bytes = 1000,
                                  .max_triangles = 10,
                                  .note = [](const std::string&) {}};
  settings.validate();
#if defined(HAS_MESHES)
  api::are<tp::Mesh>(tp::read_mesh("a.obj"), tp::read_mesh("a.stl", settings));
#endif
}

}  // namespace api_meshes
