// The nearest and rays across ranks.

#if defined(HAS_MPI)

#include <tropism/adapters/mpi.hpp>

#include "support/helpers.hpp"

namespace mpi_queries_test {

struct Skater : tp::IAgent<Skater> {
  struct Settings {
    std::uint32_t mates = 3;
    double feeler = 4;

    void fields(auto& field) {
      field("mates", mates);
      field("feeler", feeler);
    }
  };

  tp::Vec2 position = {0, 0};

  tp::Box2 bounds() const { return tp::Box2{position, position}.grown(0.3); }

  tp::Vec2 interact(const auto& around) const {
    const tp::Vec2 push = tp::unit(around.nearest(around.settings().mates).separation());
    const auto hit =
        around.first_hit(tp::Segment{position, position + push * around.settings().feeler});
    return hit ? tp::Vec2(push + hit->normal) : push;
  }
  void update(const tp::Vec2& push, auto&) { position += 0.2 * push; }
};

void stock(auto& world) {
  for (int i = 0; i < 500; ++i)
    world.add(Skater{{}, world.random().point_in(tp::Box2{{0, 0}, {40, 40}})});
}

TEST_CASE("the nearest and rays give one process's hash within range, and throw beyond it") {
  const tp::WorldSettings settings{.cell_size = 2, .space = tp::torus(40, 40), .threads = 1};
  tp::World<Skater> whole(settings);
  tp::MpiWorld<Skater> spread({.range = 6}, settings);
  stock(whole), stock(spread);
  whole.run(10), spread.run(10);
  CHECK(spread.hash() == whole.hash());
  for (const Skater::Settings far : {Skater::Settings{100, 4}, {1000, 4}, {3, 15}}) {
    spread.settings() = far;
    CHECK_THROWS_WITH(spread.step(), mentions("beyond the MpiWorld's range of 6"));
  }
}

}  // namespace mpi_queries_test

#endif
