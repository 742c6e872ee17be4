#include <atomic>
#include <tropism/core/world.hpp>
#include <tropism/space/field.hpp>

#include "support/helpers.hpp"

namespace allocation_test {
extern std::atomic<std::size_t> allocations;  // NOLINT(readability-redundant-declaration)
}

namespace diffusion_memory_test {

struct Ant : tp::IAgent<Ant> {
  using Shared = tp::Field<2>;
  tp::Vec2 position = {80, 80};

  void interact(const auto&) const {}
  void update(auto& step) {
    position += 9 * step.random().direction();
    step.deposit(step.shared(), position, 1);
  }
};

TEST_CASE("steady deposits and diffusion allocate nothing") {
  tp::World<Ant> world(threaded({}, 3), tp::Field<2>({{0, 0}, {160, 160}}, {160, 160}));
  for (int i = 0; i < 300; ++i) world.add(Ant{});
  const auto diffuse = [](auto& own) {
    own.shared().diffuse({}, own.now() % 2 == 0 ? 0.1 : 9, own);
  };
  world.run(20, diffuse);
  const std::size_t before = allocation_test::allocations;
  world.run(40, diffuse);
  const std::size_t after = allocation_test::allocations;
  CHECK(after == before);
}

}  // namespace diffusion_memory_test
