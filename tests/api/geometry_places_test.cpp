#include <tropism/core/drawing.hpp>
#include <tropism/geometry/mesh.hpp>
#include <tropism/geometry/region.hpp>

#include "use.hpp"

namespace api {

inline void regions_rays_and_hits(tp::Drawing& drawing) {
  const tp::Region::Lines walls = {{{1, 1}, {1, 2}}};
  const tp::Region site(tp::Region(tp::Box2{{0, 0}, {4, 3}}).loops(), walls);
  static_assert(tp::Region::dimension == 2);
  are<std::size_t>(site.pieces(), site.holes(), site.walls().size(), site.edge_count());
  are<double>(site.area(), site.signed_distance({5, 1}));
  are<bool>(site.contains(site.bounds().low), site.contains(tp::Vec2f(1, 1)), site.empty());
  const tp::Ray<2> ray{.origin = {3, 1.5}, .direction = {-2, 0}};
  are<std::optional<tp::Hit<2>>>(site.first_hit(ray), site.first_hit(site.edge(0)),
                                 site.nearest({9, 9}, 1));
  const tp::Hit<2> hit = site.nearest({5, 1});
  use(hit.point, hit.normal, hit.distance, hit.index);
  drawing.draw(site);
  check(site, tp::Region({{{0, 0}, {1, 0}, {0, 1}}}));
}

inline void meshes(tp::Drawing& drawing) {
  const tp::Mesh sheet({{0, 0, 0}, {3, 0, 0}, {0, 2, 0}}, {tp::Mesh::Triangle{0, 1, 2}});
  use(sheet.vertices()[0], sheet.triangles()[0][2], sheet.is_closed(), sheet.bounds());
  are<double>(sheet.area(), sheet.volume(), sheet.signed_distance({0, 0, 0}));
  are<std::optional<tp::Hit<3>>>(sheet.nearest({0, 0, 0}),
                                 sheet.first_hit(tp::Ray{tp::Vec3f(0, 0, 0), tp::Vec3f(1, 0, 0)}));
  drawing.draw(sheet);
  check(sheet);
}

}  // namespace api
