#include <tropism/models/flocking.hpp>

#include "support/brute_force.hpp"
#include "support/helpers.hpp"

namespace flocking_test {

using tp::Vec2;
using Together = tp::Bird<>;
using InTurn = tp::Bird<tp::Order::shuffled>;

struct Plain {
  Vec2 position, velocity;
};

Plain flown(const std::vector<Plain>& birds, std::size_t self, const tp::Space& space) {
  Vec2 change(0, 0);
  int count = 0;
  for (std::size_t i = 0; i < birds.size(); ++i) {
    const Vec2 offset = brute_offset(space, birds[self].position, birds[i].position);
    if (i == self || offset.norm() > 5) continue;
    change += (offset.norm() < 1 ? 0.015 : 0.03) * offset + 0.05 * birds[i].velocity;
    ++count;
  }
  const Vec2 velocity = (birds[self].velocity + change / std::max(count, 1)).normalized();
  return {space.confined(birds[self].position + velocity), velocity};
}

TEMPLATE_TEST_CASE("flocking equals its rule over all pairs", "", Together, InTurn) {
  const tp::FlockingSettings flock{.count = 300, .extent = 43};
  tp::World<TestType> world(flock.world({.rng = tp::Rng::java}), flock);
  TestType::populate(world);
  std::vector<Plain> birds;
  for (const TestType& bird : world.all()) birds.push_back({bird.position, bird.velocity});
  tp::Random random = world.random();
  for (int step = 0; step < 5; ++step) {
    std::vector<std::size_t> order(birds.size());
    std::iota(order.begin(), order.end(), 0);
    random.shuffle(order);
    const std::vector<Plain> before = birds;
    for (const std::size_t i : order)
      birds[i] = flown(std::is_same_v<TestType, InTurn> ? birds : before, i, world.space());
  }
  world.run(5);
  for (const TestType& bird : world.all())
    REQUIRE(close_to(bird.position, birds[bird.serial()].position, 1e-10));
}

}  // namespace flocking_test
