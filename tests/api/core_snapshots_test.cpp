#include "use.hpp"

namespace api {

struct Sprite : tp::IAgent<Sprite> {
  tp::Vec2 position = {0, 0};
  tp::Box2 bounds() const { return {position, position}; }
  void update(auto&) {}
};

inline void worlds_roll_back(tp::World<Sprite>& world, tp::Handle<Sprite> handle) {
  const tp::World<Sprite>& seen = world;
  tp::Snapshot snapshot;
  seen.save(snapshot);
  const tp::Snapshot saved = std::move(snapshot);
  world.restore(saved);
  world = seen.clone();
  are<bool>(saved.empty(), seen.at({0, 0}).any_within(1));
  use(seen.first_hit(tp::Segment<2>{{0, 0}, {1, 1}}));
  are<std::uint64_t>(saved.now());
  are<const Sprite*>(saved.find(handle));
  for (const Sprite& sprite : saved.all(tp::kind<Sprite>))
    are<tp::Vec2>(saved.interpolate(sprite, 0.5));
}

}  // namespace api
