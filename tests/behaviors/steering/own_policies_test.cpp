// Users' policies and brains beside the built-in ones, and what vehicles show.

#include <map>
#include <tropism/physics/responses.hpp>

#include "rig.hpp"

namespace own_policies_test {

using tp::Vec2;

/// Writes its letter for each mate that it is shown.
struct Witness {
  char letter = '?';
  double radius = 1;
  std::string* log = nullptr;

  Vec2 sense(const auto&, const auto&, const Vec2& offset, double) const {
    *log += letter;
    return offset;
  }
  Vec2 steer(const auto&, const auto&, const tp::Tally<Vec2>& tally) const {
    return tally.sum * static_cast<double>(tally.count);
  }
};

struct Huddle {
  Vec2 operator()(const auto& self, const auto& mates) const {
    return mates.centre() - self.position;
  }
};

struct Tide {
  Vec2 operator()(const Vec2&, double time) const { return {time < 2 ? 1 : -1, 0}; }
};

using Think = tp::Brain<Huddle>;
using Choice = tp::Priority<Think, tp::FollowFlow<Tide>>;
using Sheep = tp::Vehicle<Witness, tp::Weighted<Witness>, Choice, tp::Seek, tp::AvoidWalls,
                          tp::Trail, tp::Tail>;
using Farm = tp::World<Sheep, tp::Scenery<Sheep>>;

/// With no limits and one push, the next velocity is the force.
Sheep::Settings unlimited(std::string& log) {
  Sheep::Settings settings{.max_speed = 100, .max_force = tp::infinity};
  settings.steering.get<0>() = {'a', 0, &log};
  settings.steering.get<1>().get<0>() = {'b', 0, &log};
  settings.steering.get<tp::Seek>().weight = settings.steering.get<tp::AvoidWalls>().weight = 0;
  return settings;
}

/// Stands in for what interact is handed, and notes the searches.
struct Spy {
  Farm& farm;
  std::vector<double>& radii;

  const Sheep::Settings& settings() const { return farm.settings(); }
  const tp::Space& space() const { return farm.space(); }
  std::uint64_t now() const { return farm.now(); }
  auto within(double radius) const {
    radii.push_back(radius);
    return farm.at({0, 0}).within(radius);
  }
};

TEST_CASE("nested policies and a brain share one search and one pass") {
  std::string log;
  Sheep::Settings settings = unlimited(log);
  settings.steering.get<0>().radius = 3;
  settings.steering.get<1>().get<0>().radius = 5;
  settings.steering.get<1>().weight = 2;
  settings.steering.get<Think>() = {.radius = 9, .weight = 10, .view = 1};
  Farm farm({.cell_size = 1}, settings);
  for (const double x : {-8, 1, 2, 4, 9, 10}) farm.add(Sheep({x, 0}, {0, 0}));

  std::vector<double> radii;
  const Vec2 force = Sheep({0, 0}, {1, 0}).interact(Spy{farm, radii});
  CHECK(radii == std::vector<double>{9});
  CHECK(log == "ababb");
  CHECK(force == Vec2(3 * 2 + 2 * 7 * 3 + 10 * 4, 0));
}

TEST_CASE("under Priority a later policy acts only when the earlier give nothing") {
  std::string log;
  Sheep::Settings settings = unlimited(log);
  settings.time_step = 2;
  settings.mass = 2;
  Farm farm({.cell_size = 50}, settings);
  const auto joined = farm.add(Sheep({0, 0}, {0, 0}));
  const auto alone = farm.add(Sheep({900, 0}, {0, 0}));
  farm.add(Sheep({0, 7}, {0, 0}));
  farm.step();
  CHECK(farm.find(joined)->velocity == Vec2(0, 7));
  CHECK(farm.find(alone)->velocity == Vec2(100, 0));
  farm.step();
  CHECK(farm.find(alone)->velocity == Vec2(-100, 0));  // the tide has turned
}

TEST_CASE("a trail's marks join exactly, along walls too") {
  std::string log;
  Sheep::Settings settings = unlimited(log);
  settings.steering.get<Choice>().weight = 0;
  settings.steering.get<tp::Seek>() = {.target = {90, 77}, .weight = 0.001};
  settings.time_step = 0.7;
  Farm farm({.space = tp::tank(50, 500)}, settings);
  for (int i = 0; i < 5; ++i) farm.add(Sheep({0.1 * i, 0.3}, farm.random().direction()));
  farm.run(60);
  std::map<std::uint64_t, tp::Vec3> ends;
  int joins = 0;
  farm.for_each_figure([&](const tp::Figure& figure, const tp::FigureOrigin& origin) {
    if (!origin.is_mark) return;
    if (ends.contains(origin.key)) joins += ends[origin.key] == figure.points[0] ? 1 : 0;
    ends[origin.key] = figure.points[1];
  });
  CHECK(joins == 5 * 59);
  for (const Sheep& sheep : farm.all()) CHECK(ends[sheep.key()][0] == 50);
}

/// Written when FollowPath had no memory.
struct Counted : tp::FollowPath {
  int* moves = nullptr;

  Vec2 steer(const auto& self, const auto& around) const { return FollowPath::steer(self, around); }
  void after_move(const auto&, auto&) const { ++*moves; }
};

/// Its hook takes that memory.
struct CountedWithPlace : tp::FollowPath {
  int* moves = nullptr;

  void after_move(const auto& self, auto& step, auto& progress) const {
    FollowPath::after_move(self, step, progress);
    ++*moves;
  }
};

struct Ball : tp::IVehicle<Ball, tp::Weighted<Counted, CountedWithPlace>> {
  using IVehicle::IVehicle;
  bool bounces = true;

  void update(const Vec2& force, auto& step) {
    IVehicle::update(force, step);
    if (bounces) tp::bounce_or_wrap(position, velocity, {position, position}, step.space());
  }
};

TEST_CASE("an update of one's own can bounce, and a policy derived from a built-in is called") {
  int moves = 0;
  const tp::FollowPath idle{tp::Path({{0, 0}, {99, 99}}), 999};
  Ball::Settings settings;
  settings.steering.get<0>() = {idle, &moves};
  settings.steering.get<1>() = {idle, &moves};
  tp::World<Ball> world({.space = tp::tank(10, 10), .threads = 1}, settings);
  const auto rubber = world.add(Ball({9, 5}, {2, 0}));
  const auto clay = world.add(Ball({9, 5}, {2, 0}));
  world.edit(clay)->bounces = false;
  world.run(2);
  CHECK(world.find(rubber)->position == Vec2(7, 5));
  CHECK(world.find(clay)->velocity == Vec2(0, 0));
  CHECK(moves == 8);  // two policies of two balls, twice
}

TEST_CASE("a picture has the trail, the tail, the vehicle and the scenery") {
  std::string log;
  Sheep::Settings settings = unlimited(log);
  settings.steering.get<Choice>().weight = 0;
  settings.steering.get<tp::Tail>() = {.points = 4, .every = 2};
  settings.steering.get<tp::Seek>().target = {7, 8};
  Farm farm({.space = tp::tank(50, 50)}, settings);
  farm.add(Sheep({1, 5}, {1, 0}));
  farm.add(tp::Scenery<Sheep>());
  farm.run(20);

  double trail = 0, tail = 0, walls = 0;
  std::vector<tp::Vec3> darts, dots;
  farm.for_each_figure([&](const tp::Figure& figure, const tp::FigureOrigin& origin) {
    if (figure.form != tp::Form::segment)
      return (figure.form == tp::Form::arrow ? darts : dots).push_back(figure.points[0]);
    double& sum = origin.is_mark ? trail : origin.kind == 0 ? tail : walls;
    sum += tp::length(figure.points[1] - figure.points[0]);
  });
  CHECK(trail == 20);
  CHECK(tail == 7);
  CHECK(walls == 200);
  CHECK(darts == std::vector<tp::Vec3>{{21, 5, 0}});
  CHECK((!dots.empty() && dots.back() == tp::Vec3(7, 8, 0)));
}

/// One rule as a term and as a plain function. Its force shows the count too.
struct Swirl {
  double radius = 30, view = tp::pi;

  static auto sense(const auto& other, auto offset, auto distance2) {
    return (other.velocity - offset) / (distance2 + 1);
  }
  Vec2 steer(const auto&, const auto&, const tp::Tally<Vec2>& tally) const {
    return tally.sum / (100.0 + static_cast<double>(tally.count));
  }
};
struct PlainSwirl : Swirl {
  Vec2 sense(const auto&, const auto& other, const Vec2& offset, double distance2) const {
    return (other.velocity - offset) / (distance2 + 1);
  }
};

template <class Policy>
std::vector<Vec2> swirled(tp::Kernel kernel, double view) {
  using Fish = tp::Vehicle<tp::Separate, Policy>;
  typename Fish::Settings settings;
  settings.steering.template get<Policy>().view = view;
  tp::World<Fish> world({.cell_size = 30, .space = tp::torus(300, 310), .kernel = kernel},
                        settings);
  for (int i = 0; i < 500; ++i) {
    const Vec2 start = i < 4 ? Vec2(9, 9) : world.random().point_in(tp::Box2{{0, 0}, {300, 300}});
    world.add(Fish(start, world.random().direction() * (i % 50 == 0 ? 0 : i == 7 ? 1e-170 : 2)));
  }
  world.run(3);
  std::vector<Vec2> places;
  for (const Fish& fish : world.all()) places.push_back(fish.position);
  return places;
}

TEST_CASE("a policy's term gives the bits of its plain form, with cones, at rest and on one spot") {
  const double view = GENERATE(tp::pi, 2.0);
  const std::vector<Vec2> expected = swirled<PlainSwirl>(tp::Kernel::best, view);
  for (const tp::Kernel kernel : available_kernels())
    CHECK(swirled<Swirl>(kernel, view) == expected);
}

}  // namespace own_policies_test
