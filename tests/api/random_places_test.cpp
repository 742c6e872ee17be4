#include <tropism/geometry/mesh.hpp>
#include <tropism/geometry/region.hpp>

#include "use.hpp"

namespace api {

inline void points_of_places(tp::Random& random, const tp::Region& site, const tp::Mesh& shell) {
  are<tp::Vec2>(random.point_in(site), random.point_on(site));
  are<tp::Vec3>(random.point_in(shell), random.point_on(shell));
}

}  // namespace api
