#include <tropism/io/solid_settings.hpp>
#include <tropism/io/solidify.hpp>

#include "use.hpp"

namespace api_solids {

inline void make_solids(const tp::Scene& scene) {
  const tp::SolidSettings settings{.min_radius = 0.5,
                                   .blend = 0.3,
                                   .tolerance = 0.1,
                                   .max_bytes = 1'000'000,
                                   .threads = 1,
                                   .note = [](const std::string&) {}};
  settings.validate();
  api::are<tp::Mesh>(tp::solidify(scene), tp::solidify(scene, settings));
  api::are<std::size_t>(tp::count_shells(tp::Mesh()));
}

}  // namespace api_solids
