#include <tropism/space/spatial_hash.hpp>

#include "use.hpp"

namespace api {

/// SpatialHash and its Reader.
inline void nearest_points(tp::SpatialHash<tp::Vec2>& hash) {
  using Hash = tp::SpatialHash<tp::Vec2>;
  const auto visit = [](std::uint32_t, const Hash::Found&) {};
  Hash::Reader reader(hash);
  are<Hash::Found>(hash.nearest({0, 0}, 7), hash.nearest_to(0, 7), reader.nearest({0, 0}, 7),
                   reader.nearest_to(0, 7));
  are<std::uint32_t>(hash.nearest({0, 0})->other, hash.nearest_to(0)->other,
                     reader.nearest({0, 0})->other, reader.nearest_to(0)->other);
  hash.for_each_nearest(7, visit);
  reader.for_each_nearest(7, visit, 0, 2);
}

inline void rays_among_boxes(const tp::SpatialHash<tp::Box2>& hash, const tp::Ray<2>& ray) {
  const std::optional<tp::RayHit<std::uint32_t, 2, double>> hit = hash.first_hit(ray);
  are<tp::Vec2>(hit->point, hit->normal);
  are<double>(hit->distance, hit->other);
  use(hash.first_hit(tp::Segment2{}, [](std::uint32_t) { return tp::Sphere<2>{}; }));
  are<bool>(hash.can_see({0, 0}, {1, 1}),
            hash.can_see({0, 0}, {1, 1}, [](std::uint32_t) { return true; }));
}

}  // namespace api
