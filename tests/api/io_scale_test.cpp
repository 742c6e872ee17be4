#include <tropism/io/obj.hpp>

#include "use.hpp"

namespace api {

inline void obj_to_scale(const tp::Scene& scene) {
  tp::write_obj("a.obj", scene, tp::ObjSettings{.scale = 25.4});
}

}  // namespace api
