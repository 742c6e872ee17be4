// A host that is built with -fno-exceptions -fno-rtti, and with every header of core/, behaviors/
// and physics/. It passes only if the bad value that its argument names reaches its handler.

#include <cstdio>
#include <cstdlib>
#include <string_view>
#include <tropism/behaviors/boids.hpp>
#include <tropism/core/world.hpp>
#include <tropism/io/checkpoint.hpp>
#include <tropism/physics/particle.hpp>

namespace tp = tropism;

namespace {
std::string_view expected;  // until it is set, any error is a failure
}

void tropism::on_error(const Error& error) {
  std::fprintf(stderr, "%s\n", error.what());
  std::_Exit(error.what() == expected ? 0 : 1);
}

int main(int, char** arguments) {
  using Ball = tp::Particle<>;
  using World = tp::World<tp::Boid, Ball>;
  World world({.cell_size = 50, .threads = 2, .grain = 1}, Ball::Settings{.gravity = {0, -1}});
  const auto ball = world.add(Ball({0, 0}));
  const auto left = world.add(tp::Boid({0, 0}, {0, 1}));
  const auto right = world.add(tp::Boid({1, 0}, {0, 1}));
  world.run(4);
  if (world.find(ball)->position[1] != -(1 + 2 + 3 + 4)) return 2;
  if (world.find(right)->position[0] - world.find(left)->position[0] <= 1) return 3;

  std::vector<std::byte> bytes = tp::checkpoint_bytes(world);
  if (!tp::why_unloadable<World>(bytes).empty()) return 5;
  bytes[30] ^= std::byte{1};
  if (tp::why_unloadable<World>(bytes) != "it is corrupted: its checksum is wrong") return 6;

  if (std::string_view(arguments[1]) == "setting") {
    expected = "max_speed must be positive and finite, not -1";
    const World refused({}, tp::Boid::Settings{.max_speed = -1});
  } else {
    world.add(Ball({0, 0}, -2));
    expected = "particle #3: mass must be positive, not -2";
    world.step();
  }
  return 4;
}
