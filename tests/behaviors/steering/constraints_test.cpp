// Vehicles whose policies constrain their moves.
#include <tropism/behaviors/steering.hpp>
#include <tropism/core/world.hpp>
#include <tropism/io/checkpoint.hpp>

#include "support/helpers.hpp"
#include "support/places.hpp"

namespace constraints_test {

using tp::Vec2;
using tp::Vec3;
using Crawler = tp::Vehicle3<tp::Wander, tp::StayOn<tp::Mesh>, tp::Trail>;

/// A user's constraint, which counts the moves that it cut short.
struct Ceiling {
  double height = tp::infinity;

  template <class Vec>
  using Memory = int;

  Vec2 steer(const auto&, const auto&, int) const { return {0, 0}; }
  void constrain(const auto&, auto&, auto& next, int& bumps) const {
    if (next.position.y() <= height) return;
    next.position.y() = height;
    next.velocity.y() = 0;
    ++bumps;
  }
  void fields(auto& field) { field("height", height); }
};

using Inside = tp::StayInside<tp::Region>;
using Walls = tp::BounceOff<tp::Region>;
using Limits = tp::Weighted<Inside, Walls>;
using Mouse = tp::Vehicle<tp::Trail, tp::Wander, Limits, Ceiling>;
using Cage = tp::World<Mouse, tp::Scenery<Mouse>>;

/// Each vehicle's marks, in order.
template <int Dim>
std::vector<tp::Segment<Dim>> trail_of(const tp::Scene& scene, std::uint64_t key) {
  std::vector<tp::Segment<Dim>> marks;
  scene.for_each([&](const tp::Figure& figure, const tp::FigureOrigin& origin) {
    if (figure.form == tp::Form::segment && origin.key == key)
      marks.push_back({figure.points[0].head<Dim>(), figure.points[1].head<Dim>()});
  });
  return marks;
}

/// Only the ceiling is on.
Mouse::Settings quiet(double max_speed, double max_force) {
  Mouse::Settings settings{.max_speed = max_speed, .max_force = max_force};
  settings.steering.get<Inside>() = {.place = tp::Region(tp::Box2{{0, 0}, {9, 9}}), .weight = 0};
  settings.steering.get<Walls>() = {.place = tp::Region(tp::Box2{{0, 0}, {8, 4}}), .weight = 0};
  settings.steering.get<tp::Wander>().weight = 0;
  return settings;
}

TEST_CASE("a trail shows the constrained move, with its corners, though it is listed first") {
  Mouse::Settings settings = quiet(20, 1);
  settings.steering.get<Ceiling>().height = 2;
  Cage low({}, settings);
  const auto ducking = low.add(Mouse({1, 1}, {12, 3}));
  low.run(2);
  CHECK(low.find(ducking)->position == Vec2(25, 2));
  CHECK(trail_of<2>(low, low.find(ducking)->key()).at(0).b == Vec2(13, 2));

  settings = quiet(20, 1);
  settings.steering.get<Walls>().weight = 1;
  Cage table({.space = tp::tank(8, 4)}, settings);  // whose walls must not take the speed first
  const auto ball = table.add(Mouse({1, 1}, {8, 4}));
  table.step();
  const auto marks = trail_of<2>(table, table.find(ball)->key());
  REQUIRE(marks.size() == 3);
  CHECK((close_to(marks[0].b, Vec2(7, 4)) && close_to(marks[1].b, Vec2(8, 3.5))));
  CHECK((close_to(marks[2].b, Vec2(7, 3)) && table.find(ball)->velocity == Vec2(-8, -4)));

  table.settings().steering.get<Limits>().weight = 0;
  table.step();
  CHECK(table.find(ball)->position == Vec2(0, 0));
}

TEST_CASE("several constraints and the world's walls all hold at once, at any speed") {
  const tp::Region site({places::ring({0, 0}, 30, 35, 12), places::ring({3, 0}, 5, 3)});
  const tp::Region pen({places::ring({-18, 0}, 14, 5)});
  for (const double speed : {2.0, 300.0}) {
    Mouse::Settings settings = quiet(speed, speed / 8);
    settings.steering.get<tp::Wander>().weight = 1;
    settings.steering.get<Inside>() = {.place = site};
    settings.steering.get<Walls>() = {.place = pen, .restitution = 0.8};
    settings.steering.get<Ceiling>().height = 20;
    Cage world({.space = {.x = tp::walled(-99, 25)}}, settings);
    for (int i = 0; i < 10; ++i) world.add(Mouse({-15, i - 5}, {speed, 0}));
    for (int i = 0; i < 10; ++i) world.add(Mouse({15, i - 5}, {speed, 0}));
    int faults = 0;
    for (int step = 0; step < 150; ++step) {
      world.step();
      int index = 0;
      for (const Mouse& mouse : world.all())
        faults += !site.contains(mouse.position) || mouse.position.y() > 20 ||
                  pen.contains(mouse.position) != (index++ < 10);
    }
    CHECK(faults == 0);
    CHECK(world.mark_count() > 2000);
  }
}

TEST_CASE("StayInside turns away before the boundary, and does not linger in a sharp corner") {
  const tp::Region site({{{0, 0}, {900, -200}, {900, 500}, {500, 100}}}, {{{700, 0}, {800, 100}}});
  Mouse::Settings settings = quiet(3, 0.3);
  settings.steering.get<tp::Wander>().weight = 1;
  settings.steering.get<Inside>() = {.place = site, .margin = 8};
  settings.steering.get<tp::Trail>().width = 0;
  Cage world({}, settings);
  for (int i = 0; i < 10; ++i) world.add(Mouse({400, 0}, {-3, 0.1 * i}));
  int touches = 0;
  double distance = 0;
  for (int step = 0; step < 1000; ++step) {
    world.step();
    for (const Mouse& mouse : world.all()) {
      touches += site.signed_distance(mouse.position) > -0.5;
      distance += tp::length(mouse.velocity);
    }
  }
  CHECK(touches < 20);
  CHECK(distance > 0.85 * 3 * 10'000);
}

TEST_CASE("places are validated, and drawn once unless they are hidden") {
  CHECK_THROWS_WITH(Mouse::Settings().validate(), mentions("the region is empty"));
  CHECK_THROWS_WITH(Crawler::Settings().validate(), mentions("the mesh is empty"));
  Mouse::Settings settings = quiet(1, 1);
  settings.steering.get<Walls>().shown = false;
  Cage world({}, settings);
  world.add(tp::Scenery<Mouse>());
  std::size_t corners = 0;
  tp::Scene(world).for_each(
      [&](const tp::Figure& figure, const tp::FigureOrigin&) { corners += figure.points.size(); });
  CHECK(corners == 4);
  settings.steering.get<Walls>().radius = -1;
  CHECK_THROWS_WITH(settings.validate(), mentions("radius"));
  const tp::StayInside<tp::Mesh> sheet{tp::Mesh({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, {{0, 1, 2}})};
  CHECK_THROWS_WITH(sheet.validate(), mentions("the mesh is open"));
}

TEST_CASE(
    "crawlers wander all over a mesh at speed, the same on any threads and after a checkpoint") {
  const tp::Mesh ring = places::torus(24, 12).mesh();
  Crawler::Settings settings{.max_speed = 0.2, .max_force = 0.05};
  settings.steering.get<tp::StayOn<tp::Mesh>>().place = ring;
  const auto started = [&](std::size_t threads) {
    tp::World<Crawler> world(threaded({}, threads), settings);
    for (int i = 0; i < 12; ++i)
      world.add(Crawler({0, 5, 0.5 * i}, world.random().direction<3>() * 0.2));  // off the mesh
    return world;
  };
  tp::World<Crawler> world = started(1);
  int faults = 0;
  for (int step = 0; step < 400; ++step) {
    world.step();
    for (const Crawler& crawler : world.all()) faults += tp::length(crawler.velocity) < 0.18;
  }
  std::vector<bool> visited(ring.triangles().size());
  for (const Crawler& crawler : world.all()) {
    const auto marks = trail_of<3>(world, crawler.key());
    for (std::size_t i = 0; i < marks.size(); ++i) {
      const tp::Hit<3> under = ring.nearest((marks[i].a + marks[i].b) / 2);
      visited[under.index] = true;
      faults += under.distance > 1e-12 || (i > 0 && marks[i].a != marks[i - 1].b);
    }
    faults += marks.back().b != crawler.position;
  }
  CHECK(faults == 0);
  CHECK(std::count(visited.begin(), visited.end(), true) > 550);

  const ScratchFolder folder;
  tp::World<Crawler> shared = started(3);
  shared.run(100);
  tp::save_checkpoint(folder / "crawlers", shared);
  auto resumed = tp::load_checkpoint<tp::World<Crawler>>(folder / "crawlers");
  resumed.run(300);
  CHECK(resumed.hash() == world.hash());
}

TEST_CASE("only the force along a curve counts, so a bead slides as on an incline") {
  using Bead = tp::BasicVehicle<2, float, tp::StayOn<tp::Path>, tp::Gravity>;
  Bead::Settings settings{.max_speed = 99, .max_force = 0.07};  // less than the whole of gravity
  settings.steering.get<0>().place = tp::Path({{0, 0}, {400, -300}});
  settings.steering.get<tp::Gravity>().acceleration = {0, -0.1};
  tp::World<Bead> world({}, settings);
  const auto bead = world.add(Bead({0, 0}, {0, 0}));
  world.run(100);
  CHECK(close_to(world.find(bead)->position, tp::Vec2f(0.8F, -0.6F) * 0.06F * 5050, 0.01));
}

}  // namespace constraints_test
