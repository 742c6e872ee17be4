// Rays against the true shapes of agents.

#include <tropism/behaviors/steering/obstacles.hpp>
#include <tropism/core/world.hpp>
#include <tropism/physics/collisions.hpp>

#include "support/helpers.hpp"

namespace shape_rays_test {

/// Compares with small steps along the ray, by touches().
template <int Dim>
void compare_with_marching(const auto& local) {
  tp::Random random(3);
  int hits = 0;
  for (int i = 0; i < 100; ++i) {
    const auto facing = tp::Rotation<Dim>::facing(random.direction<Dim>());
    auto shape = tp::placed(local, {random.direction<Dim>(), facing, 1.25});
    tp::SpatialHash<tp::Box<Dim>> hash({});
    hash.build(std::vector{tp::bounding_box(shape)});
    const tp::Vec<Dim> from = random.direction<Dim>() * random.uniform(0, 6);
    const tp::Vec<Dim> ahead = tp::unit(random.direction<Dim>() * 2 - from);
    const auto is_inside = [&](const tp::Vec<Dim>& point) { return tp::touches(shape, point); };
    const auto hit = hash.first_hit(tp::Ray{from, ahead}, [&](auto) { return shape; });
    bool is_clear = true;
    for (int step = 0; step / 50.0 < (hit ? hit->distance - 1e-9 : 12); ++step)
      is_clear &= !is_inside(from + ahead * (step / 50.0));
    REQUIRE(is_clear);
    if (!hit) continue;
    REQUIRE(is_inside(hit->point - hit->normal * 1e-7));
    REQUIRE(is_inside(hit->point + hit->normal * 1e-7) == (hit->distance == 0));
    ++hits;
  }
  REQUIRE(hits > 40);
}

TEST_CASE("a ray stops where it first touches any shape") {
  const tp::Outline<> notched{{-2, -2}, {2, -2}, {2, 2}, {0, -1}, {-2, 2}};
  compare_with_marching<2>(notched);
  compare_with_marching<2>(tp::Compound<2>().add(notched).add(tp::Sphere<2>{{0, 2}, 1}));
  compare_with_marching<3>(
      tp::Compound<3>().add(tp::Box3{{-2, -1, -1}, {2, 1, 0}}).add(tp::Sphere<3>{{0, 0, 1}, 1.5}));
}

struct Diamond : tp::IAgent<Diamond> {
  struct Settings {
    tp::Outline<> outline{{-5, 0}, {0, -5}, {5, 0}, {0, 5}};
  };
  tp::Vec2 position = {0, 0};

  auto shape(const Settings& settings) const { return tp::placed(settings.outline, {position}); }
  tp::Box2 bounds() const { return tp::Box2{position, position}.grown(5); }
};

/// Its radius is not its size.
struct Lookout : tp::IAgent<Lookout> {
  tp::Vec2 position = {0, 0};
  double radius = 100;
  int seen = 0, seen_past_obstacles = 0;

  tp::Box2 bounds() const { return tp::Box2{position, position}.grown(5); }

  std::pair<int, int> interact(const auto& around) const {
    std::pair counts(0, 0);
    for (const auto& next : around.within(radius)) {
      counts.first += around.can_see(next.other);
      counts.second += around.can_see(tp::kind<tp::Obstacle<>>, next.other.position);
    }
    return counts;
  }
  void update(std::pair<int, int> counts, auto&) { std::tie(seen, seen_past_obstacles) = counts; }
};

TEST_CASE("agents are hit by their shapes, and do not hide themselves") {
  tp::World<Lookout, tp::Obstacle<>, Diamond> world;
  const auto first = world.add(Lookout{.position = {10, 0}});
  const auto second = world.add(Lookout{.position = {30, 0}});
  world.add(Lookout{.position = {50, 0}});
  world.add(tp::Obstacle<>({20, 0}, 5));
  world.add(Diamond{.position = {10, 0}});

  const tp::Ray<2> ray{{0, 3}, {1, 0}};
  REQUIRE(world.first_hit(ray)->distance == 5);
  REQUIRE(world.first_hit(ray)->other.handle() == first);
  REQUIRE(world.first_hit(tp::kind<tp::Obstacle<>>, ray)->distance == 16);
  REQUIRE(world.first_hit(tp::kind<Diamond>, ray)->distance == Approx(8));
  REQUIRE(world.first_hit(ray, [](const Lookout& other) { return other.position.x() > 10; })
              ->distance == 25);
  REQUIRE(world.at({14, 3}).can_see(tp::kind<tp::Obstacle<>>, tp::Vec2(17, 6)));

  world.step();
  REQUIRE(world.find(first)->seen == 1);
  REQUIRE(world.find(first)->seen_past_obstacles == 0);
  REQUIRE(world.find(second)->seen == 2);
  REQUIRE(world.find(second)->seen_past_obstacles == 1);
}

}  // namespace shape_rays_test
