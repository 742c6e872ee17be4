#include "use.hpp"

namespace api {

inline void parts_of_a_scene(const tp::Scene& scene) {
  are<tp::Scene>(scene.marks(), scene.only("Vein"));
}

}  // namespace api
