#include <tropism/core/world.hpp>
#include <tropism/physics/spring.hpp>

#include "support/helpers.hpp"

namespace spring_test {

using Particle = tp::Particle<>;
using Spring = tp::Spring<Particle>;
using World = tp::World<Particle, Spring>;

struct Pair {
  World world;
  tp::Handle<Particle> a, b;

  Pair(double first, double second, const tp::Space& space = {})
      : world({.space = space}, tp::SpringSettings{.relaxations = 1}),
        a(world.add(Particle({first, 0}))),
        b(world.add(Particle({second, 0}))) {}

  tp::Vec2 ends() const { return {world.find(a)->position[0], world.find(b)->position[0]}; }
  bool relaxes_to(const Spring& spring, double first, double second) {
    world.add(spring);
    world.step();
    return close_to(ends(), tp::Vec2(first, second), 1e-12);
  }
};

TEST_CASE("One relaxation gives the known answers") {
  Pair pair(0, 10);
  const Spring spring(pair.a, pair.b, 4);
  SECTION("plain") { CHECK(pair.relaxes_to(spring, 3, 7)); }
  SECTION("half strength") { CHECK(pair.relaxes_to(Spring(pair.a, pair.b, 4, 0.5), 1.5, 8.5)); }
  SECTION("masses 1 and 3") {
    pair.world.edit(pair.b)->mass = 3;
    CHECK(pair.relaxes_to(spring, 4.5, 8.5));
  }
  SECTION("the first locked") {
    pair.world.edit(pair.a)->locked = true;
    CHECK(pair.relaxes_to(spring, 0, 4));
  }
  SECTION("both locked") {
    pair.world.edit(pair.a)->locked = pair.world.edit(pair.b)->locked = true;
    CHECK(pair.relaxes_to(spring, 0, 10));
  }
  SECTION("constrained") { CHECK(pair.relaxes_to(spring.constrained(1), 1, 9)); }
  SECTION("minimum distance, far apart") {
    CHECK(pair.relaxes_to(spring.minimum_distance(), 0, 10));
  }
  SECTION("minimum distance, too close") {
    pair.world.edit(pair.b)->position[0] = 2;
    CHECK(pair.relaxes_to(spring.minimum_distance(), -1, 3));
  }
  SECTION("three relaxations, each capped") {
    pair.world.settings(tp::kind<Spring>).relaxations = 3;
    CHECK(pair.relaxes_to(spring.constrained(0.5), 1.5, 8.5));
  }
}

TEST_CASE("Free fall covers 5.5 in 10 steps, whatever the mass") {
  World world({}, Particle::Settings{.gravity = {0, -0.1}});
  for (const double mass : {0.1, 1.0, 70.0}) world.add(Particle({0, 0}, mass));
  world.run(10);
  for (const Particle& particle : world.all()) CHECK(particle.position[1] == Approx(-5.5));
}

TEST_CASE("A chain follows the textbook form, which keeps the previous position") {
  constexpr std::size_t count = 6;
  const tp::Vec2 gravity(0.02, -0.1), push(0.3, 0.1);
  World world({}, Particle::Settings{gravity, 0.05}, tp::SpringSettings{3});
  std::vector<tp::Vec2> now;
  std::vector<double> inverse;
  std::vector<tp::Handle<Particle>> handles;
  for (std::size_t i = 0; i < count; ++i) {
    Particle particle({2.0 * i, 0}, 1.0 + i);
    particle.locked = i == 0;
    now.push_back(particle.position);
    inverse.push_back(i == 0 ? 0 : 1 / particle.mass);
    handles.push_back(world.add(particle));
    if (i > 0) world.add(Spring(handles[i - 1], handles[i], 1.5, 0.7));
  }
  std::vector<tp::Vec2> previous = now;
  for (int step = 0; step < 40; ++step) {
    world.edit(handles[3])->force += push;
    world.step();
    for (std::size_t i = 1; i < count; ++i) {
      const tp::Vec2 next =
          now[i] + 0.95 * (now[i] - previous[i]) + gravity + push * (i == 3 ? inverse[i] : 0);
      previous[i] = std::exchange(now[i], next);
    }
    for (std::size_t turn = 0; turn < 3 * (count - 1); ++turn) {
      const std::size_t i = turn % (count - 1);
      const tp::Vec2 offset = now[i + 1] - now[i];
      const tp::Vec2 move =
          offset.normalized() * 0.7 * (offset.norm() - 1.5) / (inverse[i] + inverse[i + 1]);
      now[i] += move * inverse[i];
      now[i + 1] -= move * inverse[i + 1];
    }
  }
  for (std::size_t i = 0; i < count; ++i)
    CHECK(close_to(world.find(handles[i])->position, now[i], 1e-9));
}

TEST_CASE("Walls stop particles and take their speed") {
  SECTION("falling") {
    World world({.space = tp::tank(10, 10)}, Particle::Settings{.gravity = {0, -0.1}});
    const auto particle = world.add(Particle({5, 9}));
    world.run(50);
    CHECK(world.find(particle)->position == tp::Vec2(5, 0));
    CHECK(close_to(world.find(particle)->velocity, tp::Vec2(0, 0), 1e-12));
  }
  SECTION("pushed by a spring") {
    Pair pair(0, 2, tp::tank(10, 10));
    CHECK(pair.relaxes_to(Spring(pair.a, pair.b, 4), 0, 3));
    CHECK(pair.world.find(pair.a)->velocity[0] == 0);
  }
}

TEST_CASE("A rigid triangle that hits a wall gets its shape back") {
  const double speed = GENERATE(2.0, 15.0, 60.0);
  const double gravity = GENERATE(0.0, 0.3);
  const tp::Vec2 way = GENERATE(tp::Vec2(0, -1), tp::Vec2(1, 0), tp::Vec2(0.6, 0.8));
  for (int degrees = 0; degrees < 120; degrees += 5) {
    World world({.space = tp::tank(100, 100), .threads = 1}, Particle::Settings{way * gravity});
    std::vector<tp::Handle<Particle>> corners;
    for (int i = 0; i < 3; ++i) {
      const tp::Vec2 arm = tp::rotated(tp::Vec2(std::sqrt(12), 0), tp::radians(degrees + 120 * i));
      Particle corner(tp::Vec2(50, 50) + arm);
      corner.velocity = way * speed;
      corners.push_back(world.add(corner));
    }
    for (std::size_t i = 0; i < 3; ++i) world.add(Spring(corners[i], corners[(i + 1) % 3], 6));
    world.run(150);
    const auto at = [&](std::size_t i) { return world.find(corners[i])->position; };
    CAPTURE(speed, gravity, way[0], degrees);
    REQUIRE(std::abs(tp::cross(at(1) - at(0), at(2) - at(0))) / 2 ==
            Approx(9 * std::sqrt(3)).epsilon(0.15));
  }
}

TEST_CASE("A wall leaves alone a squashed spring of a body that is not all flat") {
  Pair pair(10, 12, tp::tank(100, 100));
  *pair.world.edit(pair.b) = Particle({12, 3});
  pair.world.edit(pair.b)->velocity = {0, -9};
  const bool is_flat = GENERATE(false, true);
  pair.world.add(Spring(pair.a, pair.b, 4, 0.1));
  if (!is_flat) pair.world.add(Spring(pair.a, pair.world.add(Particle({10, 9})), 9, 0));
  pair.world.step();
  CHECK((pair.world.find(pair.b)->position[1] > 0) == is_flat);
}

TEST_CASE("A spring takes the short way round a torus, and is drawn so") {
  Pair pair(5, 95, tp::torus(100, 100));
  CHECK(pair.relaxes_to(Spring(pair.a, pair.b, 4), 2, 98));
  std::vector<double> lengths;
  pair.world.for_each_figure([&](const tp::Figure& figure, const tp::FigureOrigin&) {
    if (figure.form == tp::Form::segment)
      lengths.push_back(tp::length(figure.points[1] - figure.points[0]));
  });
  CHECK(lengths == std::vector<double>{2, 2});
}

TEST_CASE("A spring goes when either end does, and the others go on") {
  Pair pair(0, 10);
  const auto third = pair.world.add(Particle({50, 0}));
  pair.world.add(Spring(third, pair.a, 1));
  pair.world.add(Spring(pair.b, third, 1));
  pair.world.remove(third);
  int figures = 0;
  pair.world.for_each_figure([&](const auto&, const auto&) { ++figures; });
  CHECK(figures == 2);
  CHECK(pair.relaxes_to(Spring(pair.a, pair.b, 4), 3, 7));
  CHECK(pair.world.count(tp::kind<Spring>) == 1);
}

TEST_CASE("Springs of zero length") {
  SECTION("a rest length of 0 brings the ends together and keeps them finite") {
    Pair pair(0, 10);
    CHECK(pair.relaxes_to(Spring(pair.a, pair.b, 0), 5, 5));
    pair.world.run(20);
    CHECK(close_to(pair.ends(), tp::Vec2(5, 5)));
  }
  SECTION("ends on one spot part evenly") {
    Pair pair(1, 1);
    pair.world.add(Spring(pair.a, pair.b, 4));
    pair.world.step();
    const tp::Vec2 a = pair.world.find(pair.a)->position, b = pair.world.find(pair.b)->position;
    CHECK(tp::length(a - b) == Approx(4));
    CHECK(close_to(a + b, tp::Vec2(2, 0)));
  }
}

TEST_CASE("Bad springs and particles are refused by name") {
  Pair pair(0, 10);
  CHECK_THROWS_WITH(Spring(pair.a, pair.a, 1), mentions("two different particles"));
  CHECK_THROWS_WITH(Spring(pair.a, {}, 1), mentions("two different particles"));
  CHECK_THROWS_WITH(Spring(pair.a, pair.b, -1), mentions("rest length"));
  CHECK_THROWS_WITH(Spring(pair.a, pair.b, 1, 1.5), mentions("strength"));
  CHECK_THROWS_WITH(Spring(pair.a, pair.b, 1).constrained(-1), mentions("max_move"));
  CHECK_THROWS_WITH(World({}, Particle::Settings{.drag = 2}), mentions("drag"));
  CHECK_THROWS_WITH(World({}, tp::SpringSettings{-1}), mentions("relaxations"));
  pair.world.edit(pair.b)->mass = 0;
  CHECK_THROWS_WITH(pair.world.step(), mentions("particle #1: mass must be positive"));
}

/// A particle in 3D and in floats that also flocks.
struct Mote : tp::IParticle<Mote, 3, float> {
  using IParticle::IParticle;

  Vec interact(const auto& around) const {
    return around.within(5).mean_velocity() * 0.1F - velocity * 0.1F;
  }
};

TEST_CASE("A tetrahedron that hits a wall gets its volume back") {
  tp::World<Mote, tp::Spring<Mote>> world({.cell_size = 5, .space = tp::tank(90, 90, 90)});
  std::vector<tp::Handle<Mote>> corners;
  for (const tp::Vec3f& arm : {tp::Vec3f(3, 3, 3), {3, -3, -3}, {-3, 3, -3}, {-3, -3, 3}}) {
    Mote corner(tp::Vec3f(45, 45, 20) + tp::rotated(arm, 0.4, tp::Vec3f(1, 2, 0)));
    corner.velocity = {0, 0, -30};
    const auto own = world.add(corner);
    for (const auto other : corners) world.add(tp::Spring<Mote>(other, own, std::sqrt(72)));
    corners.push_back(own);
  }
  world.run(100);
  const auto edge = [&](std::size_t i) -> tp::Vec3f {
    return world.find(corners[i])->position - world.find(corners[0])->position;
  };
  CHECK(std::abs(tp::dot(tp::cross(edge(1), edge(2)), edge(3))) / 6 == Approx(72).epsilon(0.02));
}

TEST_CASE("Particles flock while on springs, with the same bits on any threads") {
  const auto run = [](std::size_t threads) {
    tp::World<Mote, tp::Spring<Mote>> world(threaded({.cell_size = 5}, threads));
    tp::Handle<Mote> last;
    for (int i = 0; i < 200; ++i) {
      Mote mote(world.random().point_in(tp::Box<3, float>{{0, 0, 0}, {3, 3, 3}}));
      mote.velocity = world.random().direction<3, float>() * 0.1F + tp::Vec3f(1, 0, 0);
      const auto own = world.add(mote);
      if (i % 2 == 1) world.add(tp::Spring<Mote>(last, own, 2, 0.1));
      last = own;
    }
    world.run(80);
    for (const Mote& mote : world.all()) REQUIRE(close_to(mote.velocity, tp::Vec3f(1, 0, 0), 0.05));
    for (const auto& spring : world.all(tp::kind<tp::Spring<Mote>>))
      REQUIRE(tp::length(world.find(spring.a)->position - world.find(spring.b)->position) ==
              Approx(2).margin(0.01));
    return world.hash();
  };
  CHECK(run(1) == run(3));
}

}  // namespace spring_test
