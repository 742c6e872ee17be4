#include "use.hpp"

namespace api {

struct Sentry : tp::IAgent<Sentry> {
  tp::Vec2 position;

  tp::Box2 bounds() const { return {position, position}; }
};

/// What Around, Turn and World::at() find at any distance. Step refuses it.
inline void looks_afar(const auto& around, const Sentry& other, const tp::Ray<2>& ray) {
  constexpr auto sentries = tp::kind<Sentry>;
  const auto shape_of = [](const Sentry& sentry) { return tp::Sphere{sentry.position, 0}; };
  are<const Sentry&>(around.nearest()->other, around.nearest(sentries)->other,
                     around.nearest(7)[0].other, around.nearest(sentries, 7)[0].other,
                     around.first_hit(ray)->other, around.first_hit(ray, shape_of)->other,
                     around.first_hit(sentries, tp::Segment2{})->other,
                     around.first_hit(sentries, ray, shape_of)->other);
  are<bool>(around.can_see(other), around.can_see(other.position, shape_of),
            around.can_see(sentries, other.position), around.can_see(sentries, other, shape_of));
}

inline void worlds_look_afar(tp::World<Sentry>& world, const tp::Ray<2>& ray) {
  looks_afar(world.at({0, 0}), Sentry{}, ray);
  use(world.first_hit(ray), world.first_hit(tp::kind<Sentry>, ray));
}

}  // namespace api
