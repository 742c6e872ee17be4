#pragma once
// A short run of each family of models, and its hash on every platform. The other suites check
// these models against brute force or known answers; this pins what they have checked.

#include <tropism/automata/variants.hpp>
#include <tropism/behaviors/steering.hpp>
#include <tropism/behaviors/steering/find_way.hpp>
#include <tropism/behaviors/steering/orca.hpp>
#include <tropism/behaviors/steering/pedestrian.hpp>
#include <tropism/fractals/l_system.hpp>
#include <tropism/fractals/trace.hpp>
#include <tropism/fractals/tree.hpp>
#include <tropism/geometry/detail/exact_volume.hpp>
#include <tropism/io/patterns.hpp>
#include <tropism/models/flocking.hpp>
#include <tropism/models/predator_prey.hpp>
#include <tropism/models/schelling.hpp>
#include <tropism/physics/collisions.hpp>
#include <tropism/physics/spring.hpp>
#include <tropism/random/noise.hpp>
#include <tropism/space/attractor_field.hpp>
#include <tropism/space/field.hpp>

#include "../fuzz/zoo.hpp"
#include "../support/growth_scenes.hpp"

namespace golden {

namespace tp = tropism;
using scenes::grown;
using scenes::populated;

inline std::uint64_t hash_after(auto& world, std::uint64_t steps) {
  world.run(steps);
  return world.hash();
}

inline std::uint64_t flocking() {
  const tp::FlockingSettings settings{.count = 1500, .extent = 80};
  tp::World<tp::Bird<>> world(settings.world({.threads = 3, .grain = 1}), settings);
  tp::Bird<>::populate(world);
  return hash_after(world, 20);
}

/// In 3D and in floats.
inline std::uint64_t steering() {
  using Rock = tp::Obstacle<3, float>;
  using Flock = tp::Weighted<tp::Separate, tp::Align, tp::Cohere, tp::Wander, tp::AvoidWalls>;
  using Fish = tp::BasicVehicle<3, float, tp::Priority<tp::AvoidInView<Rock>, Flock>>;
  tp::World<Fish, Rock> world({.cell_size = 50, .space = tp::tank(300, 300, 300)});
  const tp::Box<3, float> tank{{0, 0, 0}, {300, 300, 300}};
  for (int i = 0; i < 5; ++i) world.add(Rock(world.random().point_in(tank), 20));
  for (int i = 0; i < 150; ++i) {
    const tp::Vec3f position = world.random().point_in(tank);
    world.add(Fish(position, world.random().direction<3, float>()));
  }
  return hash_after(world, 40);
}

/// Round a wall and to a door, by one model and then by the other.
inline std::uint64_t crowd() {
  using Walker = tp::Vehicle<tp::FindWay, tp::Orca, tp::Pedestrian>;
  const tp::Region room({{{0, 0}, {9, 0}, {9, 6}, {0, 6}}}, {{{6, 0}, {5.5, 4}}});
  const tp::WalkingField ways(room, {tp::Segment2{{9, 1}, {9, 2}}},
                              {.clearance = 0.25, .cell_size = 0.5});
  Walker::Settings settings{.max_speed = 1.34, .time_step = 0.1};
  settings.steering = {{ways}, {.walls = ways.walls()}, {.walls = ways.walls(), .weight = 0}};
  tp::World<Walker> world({.cell_size = 3}, settings);
  for (int y = 1; y <= 5; ++y)
    for (int x = 1; x <= 5; ++x) world.add(Walker({x, y}, world.random().direction()));
  world.run(40);
  auto& steering = world.settings().steering;
  std::swap(steering.get<tp::Orca>().weight, steering.get<tp::Pedestrian>().weight);
  return hash_after(world, 40);
}

struct Dart : tp::IAgent<Dart> {
  struct Settings {
    tp::Outline<> outline = tp::Outline<>({{1, 0}, {-0.7, 0.6}, {-0.3, 0}, {-0.7, -0.6}});
  };
  Vec position = {0, 0}, velocity = {1, 0};
  double size = 1;

  auto shape(const Settings& settings) const {
    return tp::placed(settings.outline,
                      tp::Transform2{position, tp::Rotation2::facing(velocity), size});
  }
  tp::Box2 bounds() const { return tp::bounding_box(tp::Sphere{position, size}); }
  std::optional<Vec> interact(const auto& around) const {
    return tp::turn_away(*this, tp::touching(*this, around), &Dart::size, 1);
  }
  void update(const std::optional<Vec>& escape, auto& step) {
    velocity = escape.value_or(tp::rotated(velocity, step.random().normal(0, 0.1)));
    position += velocity;
  }
};

inline std::uint64_t collisions() {
  tp::World<Dart> world({.cell_size = 8, .space = tp::torus(60, 60)});
  tp::Random& random = world.random();
  for (int i = 0; i < 100; ++i)
    world.add(Dart{
        {}, random.point_in(tp::Box2{{0, 0}, {60, 60}}), random.direction(), random.uniform(1, 4)});
  return hash_after(world, 40);
}

inline std::uint64_t life() {
  tp::World<tp::Life> world;
  tp::LifeSettings settings = tp::parse_rule("B36/S23:T150,70");
  tp::Life cells = tp::make_life(settings);
  cells.scatter(world.random(), 0.4);
  world.add(std::move(cells));
  return hash_after(world, 50);
}

inline std::uint64_t fractals() {
  std::uint64_t hash = 0;
  const auto add = [&hash](const auto& limbs) {
    for (const auto& limb : limbs)
      for (const double x : limb.line.b)
        hash = tp::detail::mix(hash, std::bit_cast<std::uint64_t>(x));
  };
  tp::Random random(1);
  add(tp::grow_tree<3>({.jitter = 0.4}, random));
  add(tp::trace<3>(tp::LSystem("F", "F (2) -> F[+F]&F; F -> F[-F]/F").expand(5, random), {}));
  return hash;
}

inline std::uint64_t springs() {
  using Knot = tp::Particle<>;
  tp::World<Knot, tp::Spring<Knot>> world({}, Knot::Settings{.gravity = {0, -0.01}, .drag = 0.01});
  tp::Handle<Knot> last;
  for (int i = 0; i < 20; ++i) {
    Knot knot({i, 0});
    knot.locked = i == 0;
    const auto next = world.add(knot);
    if (last) world.add(tp::Spring<Knot>(last, next, 1));
    last = next;
  }
  return hash_after(world, 100);
}

inline std::uint64_t schelling() {
  tp::World<tp::Resident> world;
  tp::Resident::populate(world);
  return hash_after(world, 10);
}

inline std::uint64_t predator_prey() {
  tp::PredatorPreyWorld world;
  tp::populate_meadow(world);
  return hash_after(world, 50);
}

/// Noise, attractors and a grid, in 2D and 3D.
template <int Dim>
std::uint64_t fields() {
  using Vec = tp::Vec<Dim>;
  const tp::Box<Dim> area{Vec::Constant(-90), Vec::Constant(70)};
  const tp::Noise hills{.seed = 7, .scale = 30, .octaves = 3};
  typename tp::Field<Dim>::Cell counts;
  counts.fill(9);
  const auto flow = tp::CurlNoise{.scale = 20, .octaves = 2} +
                    9 * tp::downhill(hills - tp::Field<Dim>(area, counts, hills)) +
                    tp::AttractorField<Dim>{{{area.high, 2, 60}}, tp::Decay::gaussian};
  std::uint64_t hash = 0;
  Vec point = Vec::Zero();
  for (int step = 0; step < 500; ++step) {
    point += flow(point);
    for (const double x : point) hash = tp::detail::mix(hash, std::bit_cast<std::uint64_t>(x));
  }
  return hash;
}

/// Points within a rounding of a triangle's plane, whose sides take exact arithmetic.
inline std::uint64_t sides() {
  tp::Random random(1);
  const tp::Box3 area{{-1, -1, -1}, {1, 1, 1}};
  std::uint64_t hash = 0;
  for (int i = 0; i < 100; ++i) {
    const tp::Vec3 a = random.point_in(area), b = random.point_in(area), c = random.point_in(area);
    const double volume = tp::detail::signed_volume(a, b, c, a + (b - c) / 4);
    hash = tp::detail::mix(hash, std::bit_cast<std::uint64_t>(volume));
  }
  return hash;
}

/// A file that one platform wrote, and a run that goes on from it.
inline std::uint64_t checkpoint() {
  auto world = tp::load_checkpoint<zoo::World>(TEST_DATA_FOLDER "/zoo-1.checkpoint");
  return hash_after(world, 20);
}

struct Run {
  const char* name;
  std::uint64_t expected;
  std::uint64_t (*hash)();
};

inline const Run runs[] = {
    {"branching", 0xa3dc90f83c9edb43,
     [] { return grown<tp::Branch<tp::SpatialTurns>>({.cell_size = 2, .seed = 19}, 30).hash(); }},
    {"crossing", 0xd90c8cedb907d290,
     [] { return grown<scenes::Vein<tp::ExactIntersection>>(scenes::java(1, 1), 60).hash(); }},
    {"spheres", 0xc309729b75f47e0e,
     [] { return populated<tp::PackedSphere<>>({.cell_size = 40}, 100).hash(); }},
    {"rectangles", 0x0cec43cad635f484,
     [] { return populated<tp::ShrinkingRect<>>({.cell_size = 20}, 60).hash(); }},
    {"agent-automaton", 0x988d32a2e2c044ff,
     [] { return populated<tp::AutomatonCell<>>({.cell_size = 20}, 30).hash(); }},
    {"flocking", 0x21e1dd509463ddfe, flocking},
    {"steering", 0xe10e34268be368f8, steering},
    {"crowd", 0x9e5de4131d473d91, crowd},
    {"collisions", 0xaee35a3f3335b970, collisions},
    {"life", 0xc7ec1857ca313f05, life},
    {"fractals", 0xd0eecfcd25481566, fractals},
    {"springs", 0x29ad6283948d816e, springs},
    {"schelling", 0xdeef8ce7ec45a669, schelling},
    {"predator-prey", 0xbdc76246ac4ca28b, predator_prey},
    {"fields", 0x2cb855c03d7caa1a, [] { return fields<2>() ^ fields<3>(); }},
    {"sides", 0x626e1f55f2ab903a, sides},
    {"checkpoint", 0x10e323e8b6be9fe4, checkpoint},
};

}  // namespace golden
