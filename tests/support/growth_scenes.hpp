#pragma once
// The growth models as the examples set them up, for the tests and the benchmarks.

#include <tropism/behaviors/automaton_1d.hpp>
#include <tropism/behaviors/branching.hpp>
#include <tropism/behaviors/rect_shrinking.hpp>
#include <tropism/behaviors/sphere_packing.hpp>
#include <tropism/core/world.hpp>
#include <tropism/geometry/tolerant_intersection.hpp>

namespace scenes {

template <class Intersector>
using Vein = tropism::Branch<tropism::GentleBends, tropism::StopAtCrossing<Intersector>>;

inline tropism::WorldSettings java(std::uint64_t seed, double cell_size) {
  return {.cell_size = cell_size, .seed = seed, .rng = tropism::Rng::java, .threads = 1};
}

/// Crossing models start along +y, and clearance models along +x.
template <class Branch>
tropism::World<Branch> grown(const tropism::WorldSettings& settings, int steps,
                             const typename Branch::Settings& own = {}) {
  tropism::World<Branch> world(settings, own);
  Branch first;
  Branch::sized ? first.position[1] = 1 : first.position[0] = 2;
  world.add(first);
  world.run(static_cast<std::uint64_t>(steps));
  return world;
}

template <class Kind>
tropism::World<Kind> populated(const tropism::WorldSettings& settings, int steps,
                               const typename Kind::Settings& own = {}) {
  tropism::World<Kind> world(settings, own);
  Kind::populate(world);
  world.run(static_cast<std::uint64_t>(steps));
  return world;
}

}  // namespace scenes
