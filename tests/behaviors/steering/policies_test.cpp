// The built-in policies in a world, against the plain functions applied to every pair.

#include "rig.hpp"

namespace policies_test {

using tp::Vec2;

/// Takes one step, and checks each fish against `force(flock, index, rocks)`. Returns how many
/// were pushed.
template <class R>
int check_step(const R& rig, const auto& force) {
  using Sphere = decltype(tp::Sphere{typename R::Vec(), 1});
  auto world = rig.world();
  tp::Random random;
  std::vector<typename R::Motion> flock;
  std::vector<Sphere> rocks;
  for (int i = 0; i < 300; ++i) {
    const auto position = R::point(random, -150, 150);
    const typename R::Fish fish(position, tp::with_length(R::direction(random), i % 4));
    flock.push_back(fish.motion(rig.settings));
    world.add(fish);
  }
  for (int i = 0; i < 12; ++i) {
    const auto centre = R::point(random, -150, 150);
    const typename R::Rock rock(centre, i == 0 ? 70 : random.uniform(0, 15));
    rocks.push_back({rock.position, rock.radius});
    world.add(rock);
  }
  world.step();

  int pushed = 0;
  for (const auto& fish : world.all()) {
    auto expected = flock[fish.serial()];
    const typename R::Vec push = force(flock, fish.serial(), rocks);
    pushed += tp::length(push) > 0 ? 1 : 0;
    expected.drive(push);
    REQUIRE(close_to(fish.velocity, expected.velocity, 1e-5));
    REQUIRE(close_to(fish.position, expected.position, 1e-4));
  }
  return pushed;
}

TEMPLATE_TEST_CASE("policies give the forces of their functions", "", Flat, Deep) {
  using R = TestType;
  using Vec = typename R::Vec;
  R rig;
  rig.settings.max_force = 0.4;
  rig.settings.mass = 2;
  rig.settings.time_step = 0.5;
  const Vec place = R::vec(10, 20, 30);

  SECTION("a weighted sum of those that need no neighbours") {
    const tp::Path path({{-90, 0}, {0, 40}, {80, -30}});
    const tp::Space tank = tp::tank(100, 120, 140);
    const tp::FlowGrid grid(tp::Box2{{-99, -99}, {99, 99}}, {5, 4}, [](Vec2 p) { return p; });
    rig.use(tp::Seek{place, 0.1}).use(tp::Flee{-place, 100, 0.2}).use(tp::Arrive{place, 90, 0.3});
    rig.use(tp::Cruise{0.05}).use(tp::FollowFlow<>{grid, 7, 0.15});
    rig.use(tp::FollowPath{path, 9, 8, 7, 0.25}).use(tp::HugWall{path, 6, 5, 4, 0.35});
    rig.use(tp::AvoidWalls{.strength = 30, .closest = 9, .range = 50, .tank = tank});
    rig.use(tp::Gravity{{0, -0.1}}).use(tp::Wind{{0.2, 0, 0.1}});
    rig.use(tp::Attractor{place, 70, 15}).use(tp::Repeller{-place, 50, 12});
    check_step(rig, [&](const auto& flock, std::size_t i, const auto&) {
      const auto& own = flock[i];
      Vec sum = R::vec(0.2, -0.2, 0.1);
      const auto add = [&](const Vec& force, double weight) {
        sum += force * static_cast<typename Vec::Scalar>(weight);
      };
      add(tp::seek(own, place), 0.1);
      add(tp::flee(own, -place), tp::length(own.position + place) <= 100 ? 0.2 : 0);
      add(tp::arrive(own, place, 90), 0.3);
      add(tp::cruise(own), 0.05);
      add(tp::follow_flow(own, grid, 7), 0.15);
      add(tp::follow_path(own, path, 9, 8, 7), 0.25);
      add(tp::hug_wall(own, path, 6, 5, 4), 0.35);
      add(tp::avoid_walls(own, tank, 30, 9, 50), 1);
      add(tp::attract(own, place, 70, 15) + tp::repel(own, -place, 50, 12), 1);
      return sum;
    });
  }

  SECTION("boids, each rule with its own radius and view") {
    const double view = GENERATE(tp::pi, 2.0, 0.8);
    rig.use(tp::Separate{25, 2}).use(tp::Align{60, 1, view}).use(tp::Cohere{40, 1, view * 0.9});
    if (view == tp::pi) rig.template get<tp::Cohere>().view = view;
    const double last_view = rig.template get<tp::Cohere>().view;
    CHECK(check_step(rig, [&](const auto& flock, std::size_t i, const auto&) -> Vec {
            return 2 * tp::separate(flock, i, 25) + tp::align(flock, i, 60, view) +
                   tp::cohere(flock, i, 40, last_view);
          }) > 150);
  }

  SECTION("pursuit of the nearest mate, and evasion of the nearest of another kind") {
    rig.use(tp::Pursue<typename R::Fish>{.radius = 40, .view = 1, .foresight = 6});
    rig.use(tp::Evade<typename R::Rock>{.radius = 60});
    CHECK(check_step(rig, [&](const auto& flock, std::size_t i, const auto& rocks) -> Vec {
            const auto& own = flock[i];
            const tp::Cone cone(own.velocity, 1);
            Vec chase = Vec::Zero(), escape = Vec::Zero();
            typename Vec::Scalar least = 40;
            for (const auto& other : flock) {
              const Vec offset = other.position - own.position;
              if (&other == &own || tp::length(offset) > least || !cone.contains(offset)) continue;
              least = tp::length(offset);
              chase = tp::pursue(own, other.position, other.velocity, 6);
            }
            least = 60;
            for (const auto& rock : rocks) {
              if (tp::length(rock.centre - own.position) > least) continue;
              least = tp::length(rock.centre - own.position);
              escape = tp::flee(own, rock.centre);
            }
            return chase + escape;
          }) > 100);
  }

  SECTION("obstacles in the hash, by priority") {
    const double view = GENERATE(0.0, 0.5, 2.2, tp::pi);
    rig.use(typename R::Feeler{.lookahead = 15, .clearance = 3});
    rig.use(typename R::Eyes{.range = 60, .view = view, .clearance = 2});
    CHECK(check_step(rig, [&](const auto& flock, std::size_t i, const auto& rocks) {
            const Vec felt = tp::avoid_by_feeler(flock[i], rocks, 15, 3);
            return felt != Vec::Zero() ? felt : tp::avoid_in_view(flock[i], rocks, 60, view, 2);
          }) > 30);
  }
}

TEST_CASE("targets and obstacles are seen across a periodic edge") {
  const auto velocity_after_a_step = [](const Flat& rig) {
    auto world = rig.world({.cell_size = 50, .space = tp::torus(400, 400)});
    const auto fish = world.add(Flat::Fish({395, 200}, {1, 0}));
    world.add(Flat::Rock({25, 205}, 10));
    world.step();
    return world.find(fish)->velocity;
  };
  CHECK(close_to(velocity_after_a_step(Flat().use(tp::Seek{{10, 200}})), Vec2(1.05, 0)));
  CHECK(close_to(velocity_after_a_step(Flat().use(Flat::Feeler{})), Vec2(1, -0.05)));
  CHECK(velocity_after_a_step(Flat().use(Flat::Eyes{}))[1] < -0.02);
}

TEST_CASE("an obstacle can be moved or removed between steps") {
  auto world = Flat().use(Flat::Feeler{}).world();
  const auto fish = world.add(Flat::Fish({0, 0}, {1, 0}));
  const auto rock = world.add(Flat::Rock({500, 500}, 10));
  world.run(3);
  CHECK(world.find(fish)->velocity == Vec2(1, 0));
  world.edit(rock)->position = {40, 5};
  world.step();
  CHECK(close_to(world.find(fish)->velocity, Vec2(1, -0.05)));
  world.remove(rock);
  world.step();
  CHECK(close_to(world.find(fish)->velocity, Vec2(1, -0.05)));
}

TEMPLATE_TEST_CASE("steering gives one hash on any number of threads", "", Flat, Deep) {
  TestType rig;
  rig.use_flocking(2).use(tp::Wander{.weight = 0.02}).use(typename TestType::Feeler{});
  const auto hash_on = [&](std::size_t threads, std::uint64_t seed) {
    auto world = rig.world(
        threaded({.cell_size = 50, .space = tp::torus(400, 400, 400), .seed = seed}, threads));
    for (int i = 0; i < 200; ++i) {
      const auto point = TestType::point(world.random(), 0, 400);
      world.add(typename TestType::Fish(point, TestType::direction(world.random())));
      if (i < 9) world.add(typename TestType::Rock(TestType::point(world.random(), 0, 400), 15));
    }
    world.run(40);
    return world.hash();
  };
  CHECK(hash_on(1, 1) == hash_on(3, 1));
  CHECK(hash_on(1, 1) != hash_on(1, 2));
}

}  // namespace policies_test
