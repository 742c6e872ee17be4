#include <tropism/io/3mf.hpp>
#include <tropism/io/glb.hpp>
#include <tropism/io/stl.hpp>

#include "use.hpp"

namespace api_models {

inline void write_solids(const tp::Mesh& mesh) {
  const tp::PrintSettings settings{.scale = 2, .title = "Coral", .note = [](const std::string&) {}};
  settings.validate();
  tp::write_stl("a.stl", mesh);
  tp::write_stl("a.stl", mesh, settings);
  tp::write_3mf("a.3mf", mesh);
  tp::write_3mf("a.3mf", mesh, settings);
}

inline void write_scenes(const tp::Mesh& mesh, const tp::Scene& scene) {
  const tp::GlbSettings settings{.scale = 2,
                                 .tube_radius = 1,
                                 .tube_sides = 6,
                                 .sphere_sides = 12,
                                 .taper = 0.25,
                                 .gpu_instancing = true,
                                 .title = "Coral",
                                 .note = [](const std::string&) {}};
  settings.validate();
  tp::write_glb("a.glb", mesh);
  tp::write_glb("a.glb", scene, settings);
}

}  // namespace api_models
