#include <tropism/behaviors/branching.hpp>
#include <tropism/core/world.hpp>
#include <tropism/io/checkpoint.hpp>

#include "support/helpers.hpp"
#include "support/places.hpp"

namespace stopping_test {

using tp::Vec2;
using tp::Vec3;
using Fence = tp::StopOutside<tp::Region>;
using Shell = tp::StopOutside<tp::Mesh>;
using Root = tp::Branch<tp::SpatialTurns, tp::StopAtAny<tp::StopAtClearance, Shell>>;
using Nested = tp::StopAtAny<Fence, tp::StopAtAny<tp::StopAtCrossing<>, tp::StopAtClearance>>;
using Vein = tp::LinkedBranch<tp::RandomTurns, Nested>;

static_assert(!Root::in_place && !Root::sized && Vein::in_place && Vein::sized);
static_assert(sizeof(tp::Branch<>) == sizeof(tp::IAgent<tp::Branch<>>) + 48);

template <class Scalar = double>
bool blocks(const Fence& fence, const Vec2& root, const Vec2& tip) {
  using Twig = tp::Branch<tp::RandomTurns, Fence, Scalar>;
  return fence.blocks(Twig{.root = root.cast<Scalar>(), .position = tip.cast<Scalar>()}, 0);
}

double gap(const Vec2& point, const tp::Segment2& line) {
  const Vec2 span = line.b - line.a;
  const double share = std::clamp(tp::dot(point - line.a, span) / tp::dot(span, span), 0.0, 1.0);
  return tp::length(line.a + span * share - point);
}

/// To the nearest edge or wall, by trying each.
double gap(const tp::Region& site, const tp::Segment2& line) {
  double least = tp::infinity;
  for (std::size_t i = 0; i < site.edge_count(); ++i) {
    const tp::Segment2 edge = site.edge(i);
    if (tp::ExactIntersection().segments(line, edge)) return 0;
    least = std::min(
        {least, gap(edge.a, line), gap(edge.b, line), gap(line.a, edge), gap(line.b, edge)});
  }
  return least;
}

tp::Region site() {
  return tp::Region({places::ring({0, 0}, 30, 70, 6), places::rectangle(5, -9, 5.001, 9)},
                    {{{-8, -12}, {-6, 0}, {-12, 10}}});
}

TEST_CASE("StopOutside blocks just the segments that leave, cross or come too near") {
  tp::Random random(1);
  for (const double margin : {0.0, 0.01, 1.5}) {
    const Fence fence{.place = site(), .margin = margin};
    int wrong = 0, blocked = 0;
    for (int i = 0; i < 2000; ++i) {
      const Vec2 root = random.point_in(fence.place);
      const Vec2 tip = root + random.direction<2>() * random.uniform(0.1, 15);
      const double least = gap(fence.place, {root, tip});
      const double room = std::min(margin, fence.place.nearest(root).distance);
      const bool expected = least == 0 || least < room - 1e-9;
      wrong += blocks(fence, root, tip) != expected;
      blocked += expected;
    }
    CHECK(wrong == 0);
    CHECK((blocked > 400 && blocked < 1600));
  }
}

TEST_CASE("a seed on the boundary grows inwards and not outwards, and no tip rests on a wall") {
  const Fence fence{.place = tp::Region({places::ring({70, -3}, 30, 11)}), .margin = 2};
  tp::Random random(2);
  int wrong = 0;
  for (int i = 0; i < 500; ++i) {
    const Vec2 root =
        i < 11 ? fence.place.loops()[0][static_cast<std::size_t>(i)] : random.point_on(fence.place);
    const Vec2 inwards = tp::rotated(tp::unit(Vec2(70, -3) - root), random.uniform(-1, 1));
    wrong += blocks(fence, root, root + inwards) + blocks<float>(fence, root, root + inwards);
    wrong += !blocks(fence, root, root - inwards);
  }
  CHECK(wrong == 0);

  const Fence room{.place = tp::Region({places::rectangle(0, 0, 9, 9)}, {{{4, 0}, {4, 8}}})};
  CHECK(blocks(room, {2, 2}, {4, 2}));
  CHECK(blocks(room, {0, 2}, {5, 2}));
  CHECK(blocks(room, {-1, 2}, {1, 2}));
  CHECK(!blocks(room, {4, 2}, {6, 2}));
}

TEST_CASE("roots fill a mesh and stay in it, the same on any threads and after a checkpoint") {
  Root::Settings settings{.turning = {.length = 0.3, .bend_chance = 0.8, .straight_chance = 1}};
  settings.stopping.get<tp::StopAtClearance>().clearance = 0.2;
  settings.stopping.get<Shell>().place = places::torus(16, 8).mesh();
  const auto grown = [&](std::size_t threads, std::uint64_t steps) {
    tp::World<Root> world(threaded({.cell_size = 0.5, .seed = 3}, threads), settings);
    for (const double x : {-1, 1})
      for (const double z : {-1, 1})
        world.add(Root{.root = {3 * x, 0, z}, .position = {3 * x, 0, 0.6 * z}});
    world.run(steps);
    return world;
  };
  const tp::World<Root> world = grown(1, 60);
  CHECK(world.count() > 500);
  const tp::Mesh& pot = settings.stopping.get<1>().place;
  int outside = 0;
  for (const Root& root : world.all())
    for (const double share : {0.25, 0.5, 0.75, 1.0})
      outside += root.is_settled() && !pot.contains(root.root + root.direction() * share);
  CHECK(outside == 0);

  const ScratchFolder folder;
  tp::save_checkpoint(folder / "roots", grown(3, 9));
  auto resumed = tp::load_checkpoint<tp::World<Root>>(folder / "roots");
  resumed.run(51);
  CHECK(resumed.hash() == world.hash());
}

TEST_CASE("the parts of StopAtAny are validated at any depth") {
  Vein::Settings settings;
  CHECK_THROWS_WITH(settings.validate(), mentions("the region is empty"));
  settings.stopping.get<Fence>().place = tp::Region({}, {{{0, 0}, {1, 1}}});
  CHECK_THROWS_WITH(settings.validate(), mentions("only walls"));
  settings.stopping.get<Fence>() = {.place = site(), .margin = -1};
  CHECK_THROWS_WITH(settings.validate(), mentions("margin"));
  settings.stopping.get<Fence>().margin = 0;
  settings.stopping.get<tp::StopAtClearance>().clearance = 2.5;
  CHECK_THROWS_WITH(settings.validate(), mentions("above the length"));
  const Shell sheet{tp::Mesh({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, {{0, 1, 2}})};
  CHECK_THROWS_WITH(sheet.validate(), mentions("the mesh is open"));
}

TEST_CASE("every part of StopAtAny has its say, and each LinkedBranch leads back to its seed") {
  Vein::Settings settings{.turning = {.bend_chance = 0.9, .straight_chance = 1}};
  settings.stopping.get<Fence>() = {.place = site(), .margin = 0.5};
  settings.stopping.get<tp::StopAtClearance>().clearance = 1;
  tp::World<Vein> world({.cell_size = 2, .seed = 1}, settings);
  const auto seed = world.add(Vein{.position = {0, 2}});
  world.run(200);
  REQUIRE(world.count_awake() == 0);
  CHECK(world.count() > 400);
  int faults = 0;
  for (const Vein& vein : world.all()) {
    faults += gap(settings.stopping.get<0>().place, vein.segment()) < 0.5 - 1e-6;
    for (const Vein& other : world.all()) {
      if (other.serial() >= vein.serial()) break;
      const auto hit = tp::ExactIntersection().segments(vein.segment(), other.segment());
      faults += (hit && !close_to(hit.point, vein.root, 0.001)) ||
                tp::length(other.position - vein.position) < 0.999;
    }
    const Vein* at = &vein;
    for (; const Vein* parent = world.find(at->parent); at = parent)
      faults += parent->position != at->root || parent->birth_step() + 1 != at->birth_step();
    faults += at->handle() != seed;
  }
  CHECK(faults == 0);
}

TEST_CASE("a LinkedBranch grows as a Branch does, and keeps its parent across a checkpoint") {
  using Linked = tp::LinkedBranch<>;
  const Linked::Settings settings{.turning = {.straight_chance = 1}};
  tp::World<tp::Branch<>> plain({.cell_size = 2}, settings);
  tp::World<Linked> first(threaded({.cell_size = 2}, 3), settings);
  plain.add(tp::Branch<>{.position = {0, 2}});
  first.add(Linked{.position = {0, 2}});
  plain.run(40);
  first.run(20);
  const ScratchFolder folder;
  tp::save_checkpoint(folder / "linked", first);
  auto linked = tp::load_checkpoint<tp::World<Linked>>(folder / "linked");
  first.run(20);
  linked.run(20);
  CHECK(linked.hash() == first.hash());
  REQUIRE(linked.count() == plain.count());
  CHECK(linked.count() > 100);
  std::vector<Vec2> tips;
  for (const auto& twig : plain.all()) tips.push_back(twig.position);
  std::size_t index = 0, faults = 0;
  for (const Linked& twig : linked.all()) {
    faults += twig.position != tips[index];
    if (index++ > 0) faults += linked.find(twig.parent)->position != twig.root;
  }
  CHECK(faults == 0);
}

}  // namespace stopping_test
