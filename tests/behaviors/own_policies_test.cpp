// Policies that the library has never heard of, plugged in where its own go.

#include <tropism/tropism.hpp>

#include "support/helpers.hpp"

namespace own_policies_test {

using Vec = tp::Vec2f;

/// One child, a quarter turn to the left and shorter.
struct Spiral {
  float shrink = 1;

  void branch(const auto& parent, tp::Random&, auto& sprout) const {
    sprout(Vec(-parent.direction()[1], parent.direction()[0]) * shrink);
  }
};

/// Segments meet only where the first ends at the second's start.
struct HeadToTail {
  static double margin() { return 0; }

  static tp::Intersection<2, float> segments(const tp::Segment<2, float>& first,
                                             const tp::Segment<2, float>& second) {
    return {first.b == second.a ? tp::Meeting::touch : tp::Meeting::none, first.b};
  }
};

TEST_CASE("a user's turning and intersection policies plug into Branch") {
  using Coil = tp::Branch<Spiral, tp::StopAtCrossing<HeadToTail>, float>;
  const auto sides = [](float shrink) {
    tp::World<Coil> world({.cell_size = 8}, Coil::Settings{.turning = {shrink}});
    world.add(Coil{.position = {64, 0}});
    world.run(6);
    return world.count();
  };
  CHECK(sides(1) == 3);  // the fourth side would close the square
  CHECK(sides(0.5F) == 7);
}

struct Homesick {
  tp::Vec2 steer(const auto& self, const auto&) const {
    return -0.002 * self.position - 0.05 * self.velocity;
  }
};

TEST_CASE("a user's steering policy plugs into Vehicle") {
  using Pigeon = tp::Vehicle<tp::Separate, Homesick>;
  tp::World<Pigeon> world({.cell_size = 25});
  const auto pigeon = world.add(Pigeon({10, 0}, {0, 0}));
  world.step();
  CHECK(close_to(world.find(pigeon)->position, tp::Vec2(9.98, 0)));
  world.run(600);
  CHECK(close_to(world.find(pigeon)->position, tp::Vec2(0, 0), 0.01));
}

}  // namespace own_policies_test
