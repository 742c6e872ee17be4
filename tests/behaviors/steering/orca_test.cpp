// The velocity that one walker chooses, without a world.
#include <fstream>
#include <map>
#include <sstream>
#include <tropism/behaviors/steering/orca.hpp>
#include <tropism/behaviors/steering/pedestrian.hpp>
#include <tropism/random/random.hpp>

#include "support/helpers.hpp"

namespace orca_test {

using tp::Vec2;
using Limit = tp::detail::VelocityLimit;

struct Disc {
  Vec2 position, velocity;
  double radius = 0.25;
};
using Discs = std::vector<Disc>;

bool are_close(const Vec2& a, const Vec2& b, double tolerance = 1e-9) {
  return tp::length(a - b) <= tolerance;
}

TEST_CASE("orca gives RVO2's velocities") {
  struct Scene {
    Discs discs;
    std::vector<Vec2> wishes, answers;
  };
  std::map<int, Scene> scenes;
  std::ifstream file(data_file("orca.csv"));
  std::string line;
  for (std::getline(file, line); std::getline(file, line);) {
    std::replace(line.begin(), line.end(), ',', ' ');
    std::istringstream cells(line);
    int number = 0;
    Disc disc;
    Vec2 wish, answer;
    cells >> number >> disc.position[0] >> disc.position[1] >> disc.velocity[0] >>
        disc.velocity[1] >> wish[0] >> wish[1] >> disc.radius >> answer[0] >> answer[1];
    scenes[number].discs.push_back(disc);
    scenes[number].wishes.push_back(wish);
    scenes[number].answers.push_back(answer);
  }
  REQUIRE(scenes.size() == 60);
  for (const auto& entry : scenes) {
    const Scene& scene = entry.second;
    for (std::size_t i = 0; i < scene.discs.size(); ++i) {
      CAPTURE(entry.first, i);
      const Vec2 velocity = tp::orca(scene.discs[i], scene.wishes[i], scene.discs);
      CHECK(tp::length(velocity - scene.answers[i]) < 0.001);
    }
  }
}

TEST_CASE("no velocity on a grid meets the limits better than the one chosen") {
  tp::Random random(3);
  for (int trial = 0; trial < 150; ++trial) {
    const int count = trial % 30 == 0 ? 300 : 1 + trial % 9;
    std::vector<Limit> all;
    tp::detail::VelocityLimits limits(1);
    const Limit firm{random.direction(), random.uniform(-0.3, 0.9)};
    limits.add_firm(firm);
    for (int i = 0; i < count; ++i) {
      const Vec2 normal =  // some are parallel
          trial % 2 == 0 ? random.direction() : Vec2(Vec2::Unit(i % 2) * (i % 3 == 0 ? -1 : 1));
      all.push_back({normal, random.uniform(trial % 4 < 2 ? -0.6 : 0.1, 0.9)});
      limits.add(all.back());
    }
    const auto excess = [&](const Vec2& velocity) {
      double most = 0;
      for (const Limit& limit : all) most = std::max(most, limit.excess(velocity));
      return most;
    };
    const Vec2 wish = random.direction() * random.uniform(0, 2), chosen = limits.nearest_to(wish);
    double least_excess = tp::infinity, least_change = tp::infinity;
    for (int y = -25; y <= 25; ++y)
      for (int x = -25; x <= 25; ++x) {
        const Vec2 other = Vec2(x, y) / 25;
        if (tp::length(other) > 1 || firm.excess(other) > 0) continue;
        least_excess = std::min(least_excess, excess(other));
        if (excess(other) == 0) least_change = std::min(least_change, tp::length(other - wish));
      }
    CAPTURE(trial);
    CHECK(std::max(tp::length(chosen) - 1, firm.excess(chosen)) < 1e-9);
    CHECK(excess(chosen) <= least_excess + 1e-9);
    CHECK(tp::length(chosen - wish) <= least_change + 1e-9);
  }
}

TEST_CASE("a wall slows only the approach to it, and its joints slow nothing") {
  const tp::Region wall({}, {{{-5, 0}, {0.3, 0}, {0.5, 0}, {5, 0}}});
  const Disc self{{0, 0.5}, {0, 0}};
  CHECK(are_close(tp::orca(self, {1, -1}, Discs(), {}, wall), {1, -0.25 / 0.5}, 0.001));
  CHECK(are_close(tp::orca(self, {1, 1}, Discs(), {}, wall), {1, 1}));
  const Disc touching{{0, 0.2503}, {0, 0}};
  CHECK(are_close(tp::orca(touching, {1.5, 0}, Discs(), {}, wall), {1.5, 0}));
  CHECK(are_close(tp::pedestrian(touching, {1.5, 0}, Discs(), {}, wall), {1.5, 0}));
}

TEST_CASE("a walker that starts in a wall comes out, and one that does not fit waits") {
  const tp::Region room(tp::Box2{{0, 0}, {4, 4}}), slot(tp::Box2{{0, 0}, {4, 0.3}});
  for (const double y : {0.1, 0.0})
    CHECK(tp::orca(Disc{{2, y}, {0, 0}}, {0, -1}, Discs(), {}, room).y() > 0.25);
  CHECK(are_close(tp::orca(Disc{{2, 0.1}, {0, 0}}, {0, 1}, Discs(), {}, slot), {0, 0}));
}

TEST_CASE("two on one spot part") {
  const Discs two(2, Disc{{1, 1}, {0, 0}});
  CHECK(are_close(tp::orca(two[0], {0, 0}, two), {-1.5, 0}));
  CHECK(are_close(tp::orca(two[1], {0, 0}, two), {1.5, 0}));
  struct {
    Discs::const_reverse_iterator first, last;
    auto begin() const { return first; }
    auto end() const { return last; }
  } const reversed{two.rbegin(), two.rend()};
  CHECK(are_close(tp::orca(two[1], {0, 0}, reversed), {-1.5, 0}));  // by order, not by address
}

TEST_CASE("a copy of a walker does not avoid its original") {
  const Discs all = {{{1, 1}, {0, 0}}, {{30, 1}, {0, 0}}};
  for (const Disc& original : all)
    for (const Vec2& wish : {Vec2(1, 0), Vec2(-1, 0)}) {
      CHECK(are_close(tp::orca(Disc(original), wish, all), wish));
      CHECK(are_close(tp::pedestrian(Disc(original), wish, all), wish));
    }
}

TEST_CASE("a pedestrian's speed is the gap ahead over the time gap") {
  const tp::PedestrianSettings settings{.time_gap = 2, .repulsion = 0};
  const auto behind = [&](const Vec2& other) {
    return tp::pedestrian(Disc{{0, 0}, {0, 0}}, {1, 0}, Discs{{other, {0, 0}, 0.15}}, settings);
  };
  CHECK(are_close(behind({1, 0}), {0.3, 0}));
  for (const Vec2& other : {Vec2(3, 0), Vec2(-1, 0), Vec2(1, 0.41)})
    CHECK(are_close(behind(other), {1, 0}));
}

TEST_CASE(
    "a pedestrian passes on the nearer side or its chosen one, and ignores those behind walls") {
  const Disc self{{0, 0}, {0, 0}};
  const Discs on_right = {{{0.7, -0.15}, {0, 0}}};
  CHECK(tp::pedestrian(self, {1, 0}, on_right, {.keep_right = 0}).y() > 0);
  CHECK(tp::pedestrian(self, {1, 0}, on_right, {.keep_right = 1}).y() < 0);
  const tp::Region wall({}, {{{-5, 0.26}, {5, 0.26}}});
  const Discs beside = {{{0.02, 0.52}, {0, 0}}};
  CHECK(tp::pedestrian(self, {1, 0}, beside).y() < -0.5);
  CHECK(are_close(tp::pedestrian(self, {1, 0}, beside, {}, wall), {1, 0}));
}

TEST_CASE("walkers may be floats, and keep their velocity in a pause") {
  struct Small {
    tp::Vec<2, float> position, velocity;
    float radius;
  };
  const std::vector<Small> two = {{{0, 0}, {0, 0}, 0.5F}, {{3, 0}, {0, 0}, 0.5F}};
  CHECK(tp::orca(two[0], {1, 0}, two).x() == 0.5F);  // half of the gap of 2, in 2 s
  CHECK(tp::orca(two[0], {1, 0}, two, {.time_step = 0}).x() == 0);
  CHECK(tp::pedestrian(two[0], {1, 0}, two, {.time_step = 0}).x() == 0);
}

TEST_CASE("a walker's bad values are named") {
  const Disc self{{0, 0}, {0, 0}};
  CHECK_THROWS_WITH(tp::orca(self, {1, 0}, Discs(), {.horizon = 0}), mentions("horizon"));
  CHECK_THROWS_WITH(tp::orca(self, {tp::infinity, 0}, Discs()), mentions("wish"));
  CHECK_THROWS_WITH(tp::orca(Disc{{0, 0}, {0, 0}, -1}, {1, 0}, Discs()),
                    mentions("a walker's radius"));
  CHECK_THROWS_WITH(tp::pedestrian(self, {1, 0}, Discs(), {.time_gap = 0}), mentions("time_gap"));
}

TEST_CASE("a region lists exactly the edges within reach") {
  tp::Random random(5);
  const tp::Box2 box{{0, 0}, {20, 20}};
  tp::Region::Lines lines;
  for (int i = 0; i < 100; ++i) {
    const Vec2 start = random.point_in(box);
    lines.push_back({start, start + random.direction() * 2});
  }
  const tp::Region region({}, lines);
  for (int trial = 0; trial < 30; ++trial) {
    const Vec2 point = random.point_in(box);
    std::map<std::size_t, Vec2> found;
    region.for_each_edge_within(point, 3, [&](std::size_t i, const Vec2& at) { found[i] = at; });
    for (std::size_t i = 0; i < lines.size(); ++i) {
      const Vec2 along = lines[i][1] - lines[i][0];
      const double share = std::clamp(tp::dot(point - lines[i][0], along) / 4, 0.0, 1.0);
      const Vec2 nearest = lines[i][0] + along * share;
      REQUIRE(found.contains(i) == (tp::length(nearest - point) <= 3));
      if (found.contains(i)) CHECK(are_close(found[i], nearest));
    }
  }
}

}  // namespace orca_test
