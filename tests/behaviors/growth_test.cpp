#include "support/all_pairs.hpp"
#include "support/growth_scenes.hpp"
#include "support/helpers.hpp"

namespace growth_test {

using scenes::grown;
using scenes::java;
using scenes::populated;
using tp::Vec2;
using tp::Vec3;
using Twig = tp::Branch<>;
using Ball = tp::PackedSphere<>;
using Plot = tp::ShrinkingRect<>;
using Cell = tp::AutomatonCell<>;

/// Returns the number of segments, which are those that `expected` has, in its order.
template <class Segment>
std::size_t check_segments(const tp::Scene& scene, const std::vector<Segment>& expected) {
  std::size_t count = 0;
  bool same = true;
  scene.for_each([&](const tp::Figure& figure, const tp::FigureOrigin&) {
    same = same && count < expected.size() &&
           close_to(figure.points[0], tp::detail::in_3d(expected[count].a)) &&
           close_to(figure.points[1], tp::detail::in_3d(expected[count].b));
    ++count;
  });
  CHECK((same && count == expected.size()));
  return count;
}

TEST_CASE("branching equals the all-pairs rules on other seeds") {
  using all_pairs::Turns;
  std::size_t segments[5] = {};
  for (std::uint64_t seed = 2; seed < 10; ++seed) {
    CAPTURE(seed);
    const double cell_size = seed % 2 == 0 ? 2 : 0.7;
    segments[0] += check_segments(grown<tp::Branch<tp::HexTurns>>(java(seed, cell_size), 30),
                                  all_pairs::clearance(Turns::hex, seed, 30));
    segments[1] += check_segments(grown<Twig>(java(seed, cell_size), 50),
                                  all_pairs::clearance(Turns::random, seed, 50));
    segments[2] += check_segments(grown<tp::Branch<tp::SpatialTurns>>(java(seed, cell_size), 30),
                                  all_pairs::clearance(Turns::spatial, seed, 30));
    segments[3] +=
        check_segments(grown<scenes::Vein<tp::ExactIntersection>>(java(seed, cell_size), 40),
                       all_pairs::crossing<tp::ExactIntersection>(seed, 40));
    segments[4] +=
        check_segments(grown<scenes::Vein<tp::TolerantIntersection>>(java(seed, cell_size), 40),
                       all_pairs::crossing<tp::TolerantIntersection>(seed, 40));
  }
  for (const std::size_t count : segments) CHECK(count > 500);
}

TEST_CASE("spheres and rectangles equal the all-pairs rules on other seeds") {
  const auto seed = GENERATE(range(std::uint64_t{2}, std::uint64_t{7}));
  const auto spheres =
      populated<Ball>(java(seed, 10 * static_cast<double>(seed)), 60, {.count = 12});
  const auto balls = all_pairs::spheres(seed, 60, 12);
  CHECK(std::equal(spheres.all().begin(), spheres.all().end(), balls.begin(), balls.end(),
                   [](const Ball& ours, const all_pairs::Ball& theirs) {
                     return ours.position == theirs.centre && ours.radius == theirs.radius;
                   }));
  const auto plots = populated<Plot>(java(seed, 20), 80);
  const auto rects = all_pairs::rectangles(seed, 80);
  CHECK(std::equal(plots.all().begin(), plots.all().end(), rects.begin(), rects.end(),
                   [](const Plot& ours, const all_pairs::Rect& theirs) {
                     return ours.position == Vec2(theirs.x, theirs.y) && ours.width == theirs.w &&
                            ours.height == theirs.h;
                   }));
}

TEST_CASE("overlapping spheres part, even from one centre") {
  for (const double x : {6.0, 0.0}) {
    tp::World<Ball> world;
    const auto first = world.add(Ball{.radius = 5});
    const auto second = world.add(Ball{.position = {x, 0, 0}, .radius = 5});
    world.step();
    CHECK(tp::length(world.find(first)->position - world.find(second)->position) == Approx(10));
    if (x == 6)
      CHECK((world.find(first)->position == Vec3(-4, 0, 0) &&
             world.find(second)->position == Vec3(6, 0, 0)));
  }
}

TEST_CASE("the agent automaton equals an array for all 256 rules") {
  constexpr int steps = 12;
  for (int rule = 0; rule < 256; ++rule) {
    CAPTURE(rule);
    const int width = rule % 2 == 1 ? 9 : 2 * steps + 1;
    std::vector<std::pair<double, double>> expected, marks;
    std::vector<int> row(static_cast<std::size_t>(width) + 2);
    row[row.size() / 2] = 1;
    for (int step = 0; step < steps; ++step) {
      const std::vector<int> old = row;
      for (std::size_t i = 1; i + 1 < row.size(); ++i) {
        if (old[i] == 1)
          expected.emplace_back(10 * (static_cast<int>(i) - (width + 1) / 2), -10 * step);
        row[i] = rule >> (4 * old[i - 1] + 2 * old[i] + old[i + 1]) & 1;
      }
    }
    populated<Cell>({.cell_size = 10}, steps, {.rule = {rule}, .width = rule % 2 == 1 ? 9U : 0U})
        .for_each_figure([&](const tp::Figure& box, const tp::FigureOrigin&) {
          marks.emplace_back(box.points[0][0], box.points[0][1]);
        });
    std::sort(expected.begin(), expected.end());
    std::sort(marks.begin(), marks.end());
    REQUIRE(marks == expected);
  }
  CHECK(populated<Cell>({.cell_size = 10}, 100).mark_count() == all_pairs::automaton(100));
}

TEST_CASE("branching has one hash on any threads and kernel, and keeps its clearance on a torus") {
  const tp::WorldSettings settings{.cell_size = 2, .space = tp::torus(50, 41), .seed = 3};
  const Twig::Settings eager{.turning = {.straight_chance = 1}};
  auto world = grown<Twig>(settings, 40, eager);
  for (const std::size_t threads : {2U, 3U, 7U})
    CHECK(grown<Twig>(threaded(settings, threads), 40, eager).hash() == world.hash());
  CHECK(world.count() > 100);
  for (const Twig& twig : world.all()) {
    REQUIRE(tp::length(twig.direction()) == Approx(2));
    if (!twig.is_settled()) continue;
    REQUIRE(world.at(twig.position)
                .within(1.98)
                .where([](const Twig& other, const Vec2&, double) { return other.is_settled(); })
                .count() == 1);
  }
}

TEST_CASE("bad growth settings are named") {
  CHECK_THROWS_WITH(grown<Twig>({}, 1, {.stopping = {2.1}}),
                    mentions("clearance 2.1 is above the length 2"));
  CHECK_THROWS_WITH(grown<Twig>({}, 1, {.turning = {.length = 0}}), mentions("length"));
  CHECK_THROWS_WITH(grown<Twig>({}, 1, {.turning = {.bend_chance = std::nan("")}}),
                    mentions("bend_chance"));
  CHECK_THROWS_WITH(populated<Ball>({}, 1, {.max_radius = 1}), mentions("max_radius"));
  CHECK_THROWS_WITH(populated<Plot>({}, 1, {.gap = -1}), mentions("gap"));
  CHECK_THROWS_WITH(populated<Cell>({}, 1, {.rule = {256}}), mentions("rule"));
  CHECK_THROWS_WITH(populated<Cell>({}, 1, {.rule = {1}}), mentions("fixed width"));
}

}  // namespace growth_test
