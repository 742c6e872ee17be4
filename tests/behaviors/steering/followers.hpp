#pragma once
// tests/data/followers-1.checkpoint holds this world after 20 steps, from before followers kept
// their place. One kind had no memory then, and the other had some.

#include <tropism/behaviors/steering.hpp>
#include <tropism/io/checkpoint.hpp>

namespace followers {

namespace tp = tropism;

using Driver = tp::Vehicle<tp::FollowPath, tp::Cruise>;
using Walker = tp::Vehicle<tp::Crowd, tp::Tail>;
using World = tp::World<Driver, Walker>;

inline World on_a_detour() {
  Driver::Settings driver{.max_force = 0.5};
  Walker::Settings walker{.max_force = 0.5};
  driver.steering.get<tp::FollowPath>().path = walker.steering.get<tp::FollowPath>().path =
      tp::Path({{0, 0}, {400, 0}, {400, 250}, {410, 250}, {410, 0}, {800, 0}});
  World world({.cell_size = 25}, driver, walker);
  world.add(Driver({0, 7}, {3, 0}));
  world.add(Walker({100, -5}, {2, 0}));
  return world;
}

}  // namespace followers
