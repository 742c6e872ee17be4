#include <tropism/behaviors/filling/colony.hpp>
#include <tropism/behaviors/filling/scatter.hpp>
#include <tropism/io/checkpoint.hpp>
#include <unordered_map>

#include "support/filling_scenes.hpp"
#include "support/helpers.hpp"

namespace colony_test {

using filling_scenes::plate;
using filling_scenes::rectangle;
using filling_scenes::ring;
using tp::Vec2;
using tp::Vec3;
using Flat = tp::ColonySettings<tp::Region>;

template <class Scalar = double, class Place>
auto planted(const tp::ColonySettings<Place>& settings,
             const std::vector<tp::Vec<Place::dimension>>& attractors,
             const std::vector<tp::Vec<Place::dimension>>& roots = {}) {
  tp::ColonyWorld<Place, Scalar> world({.threads = 1}, settings);
  tp::Colony<Place, Scalar>::populate(world, attractors, roots);
  return world;
}

auto finished(auto world) {
  world.run(3000, [](auto& own) { return own.count_awake() != 0; });
  REQUIRE(world.count_awake() == 0);
  return world;
}

template <int Dim>
struct Node {
  tp::Vec<Dim> position;
  int parent = -1;
  double radius = 0;
};

template <class Colony, class Vein>
auto nodes_of(const tp::World<Colony, Vein>& world) {
  std::vector<Node<Vein::dimension>> nodes;
  std::unordered_map<tp::Handle<Vein>, int> numbers;
  for (const Vein& vein : world.all(tp::kind<Vein>)) {
    numbers[vein.handle()] = static_cast<int>(nodes.size());
    nodes.push_back({vein.position.template cast<double>(),
                     vein.parent ? numbers.at(vein.parent) : -1, vein.radius});
  }
  return nodes;
}

auto count_roots(const auto& nodes) {
  return std::count_if(nodes.begin(), nodes.end(), [](auto& node) { return node.parent < 0; });
}

/// The rule in the manual, with every attractor looking at every node in every step.
std::vector<Node<2>> brute_force(const Flat& settings, const std::vector<Vec2>& attractors,
                                 std::vector<Node<2>> nodes) {
  int doublings = 0;
  while (attractors.size() >> (2 * doublings + 2) >= 256) ++doublings;
  struct Pull {
    Vec2 attractor;
    double distance, weight;
  };
  std::vector<bool> is_spent(attractors.size());
  for (std::size_t count = 0; count != nodes.size();) {
    count = nodes.size();
    std::vector<std::vector<Pull>> pulls(count);
    for (std::size_t i = 0; i < attractors.size(); ++i) {
      if (is_spent[i]) continue;
      std::size_t nearest = 0;
      double least = tp::infinity;
      for (std::size_t n = 0; n < count; ++n) {
        const double x = attractors[i][0] - nodes[n].position[0],
                     y = attractors[i][1] - nodes[n].position[1];
        if (x * x + y * y < least) least = x * x + y * y, nearest = n;
      }
      const double distance = std::sqrt(least);
      is_spent[i] = distance <= settings.kill_distance;
      std::size_t stride = 1;
      for (int k = 0; k < doublings && distance >= std::ldexp(settings.exact_within, k); ++k)
        stride *= 4;
      if (!is_spent[i] && distance < settings.influence && i % stride == 0)
        pulls[nearest].push_back({attractors[i], distance, static_cast<double>(stride)});
    }
    for (std::size_t n = 0; n < count; ++n) {
      if (pulls[n].empty()) continue;
      const Vec2 from = nodes[n].position;
      Vec2 sum = Vec2::Zero();
      for (const Pull& pull : pulls[n]) sum += tp::unit(pull.attractor - from) * pull.weight;
      Vec2 tip = from + tp::with_length(sum, settings.step);
      if (std::none_of(pulls[n].begin(), pulls[n].end(), [&](const Pull& pull) {
            return tp::length(pull.attractor - tip) < pull.distance - settings.step / 100;
          })) {
        const auto closer = [](const Pull& a, const Pull& b) { return a.distance < b.distance; };
        tip =
            from +
            tp::capped(std::min_element(pulls[n].begin(), pulls[n].end(), closer)->attractor - from,
                       settings.step);
      }
      nodes.push_back({tip, static_cast<int>(n)});
    }
  }
  return nodes;
}

TEST_CASE("A colony grows as brute force does, exactly and with far attractors sampled") {
  const auto [count, influence, exact_within] =
      GENERATE(table<int, double, double>({{600, 12, tp::infinity},
                                           {1100, tp::infinity, tp::infinity},
                                           {1100, 50, 9},
                                           {4200, tp::infinity, 7}}));
  tp::Random random(5);
  std::vector<Vec2> attractors(static_cast<std::size_t>(count));
  for (Vec2& point : attractors) point = random.point_in(tp::Box2{{0, 0}, {80, 80}});
  const Flat settings{.place = tp::Region(tp::Box2{{-20, -20}, {100, 100}}),
                      .step = 2,
                      .kill_distance = 2.5,
                      .influence = influence,
                      .exact_within = exact_within};
  const auto nodes = nodes_of(finished(planted(settings, attractors, {{40, -3}, {10, 60}})));
  const auto expected = brute_force(settings, attractors, {{{40, -3}}, {{10, 60}}});
  REQUIRE(nodes.size() == expected.size());
  CHECK(nodes.size() > 300);
  CHECK(std::equal(nodes.begin(), nodes.end(), expected.begin(), [](auto& a, auto& b) {
    return a.parent == b.parent && close_to(a.position, b.position);
  }));
}

TEST_CASE("A node caught between attractors goes on to both, and growth ends") {
  const Flat settings{.place = tp::Region(tp::Box2{{-50, -50}, {50, 50}}), .kill_distance = 0.01};
  for (const Vec2& root : {Vec2(0, 0), Vec2(0, -20)}) {
    const auto world = finished(planted(settings, {{-10.3, 0}, {10.3, 0}, {10.3, 0}}, {root}));
    CHECK(world.shared().attractors_left() == 0);
    CHECK(world.count() < 70);
  }
}

TEST_CASE("Veins go round holes and walls, and have the pipe model's radii") {
  const tp::Region site(plate(100).loops(), {{{0, 20}, {80, 20}}, {{100, 85}, {15, 85}}});
  tp::Random random;
  const auto attractors = tp::scatter_in(site, random, {.spacing = 3});
  const double influence = GENERATE(8.0, tp::infinity);
  const Flat settings{.place = site, .step = 1.5, .kill_distance = 1.5, .influence = influence};
  const auto check = [&](const auto& world) {
    // A few are left beside a wall, as their nearest node is just behind it.
    CHECK(world.shared().attractors_left() < attractors.size() / 20);
    const auto nodes = nodes_of(world);
    CHECK(std::all_of(attractors.begin(), attractors.end(), [&](const Vec2& point) {
      const double reach = site.nearest(point).distance < 4 ? 8 : settings.kill_distance;
      return std::any_of(nodes.begin(), nodes.end(),
                         [&](auto& node) { return close_to(node.position, point, reach); });
    }));
    std::vector<double> fed(nodes.size());
    std::size_t crossings = 0, wrong_radii = 0;
    for (std::size_t i = nodes.size(); i-- > 0;) {
      wrong_radii += nodes[i].radius != Approx(fed[i] == 0 ? 0.1 : std::pow(fed[i], 1 / 2.5));
      if (nodes[i].parent < 0) continue;
      const auto parent = static_cast<std::size_t>(nodes[i].parent);
      fed[parent] += std::pow(nodes[i].radius, 2.5);
      crossings +=
          !site.contains(nodes[i].position) ||
          (parent != 0 && site.first_hit(tp::Segment{nodes[parent].position, nodes[i].position}));
    }
    CHECK(crossings == 0);
    CHECK(wrong_radii == 0);
  };
  check(finished(planted(settings, attractors, {{10, 0}})));
  check(finished(planted<float>(settings, attractors, {{10, 0}})));
}

TEST_CASE("Only a colony that roots itself reaches other pieces") {
  const tp::Region site(
      {rectangle(0, 0, 30, 30), rectangle(31, 5, 60, 30), rectangle(0, 90, 9, 99)});
  tp::Random random;
  const auto attractors = tp::scatter_in(site, random, {.spacing = 2, .margin = 0.5});
  const auto everywhere = finished(planted(Flat{.place = site}, attractors));
  CHECK(everywhere.shared().attractors_left() == 0);
  CHECK(count_roots(nodes_of(everywhere)) == 3);
  const auto nodes = nodes_of(finished(planted(Flat{.place = site}, attractors, {{3, 3}})));
  CHECK(std::all_of(nodes.begin(), nodes.end(),
                    [](auto& node) { return node.position.maxCoeff() < 30; }));
}

TEST_CASE("A colony roots each patch that is out of reach of the rest, lowest first") {
  std::vector<Vec2> attractors;
  for (int i = 0; i < 200; ++i) {
    const int row = i * 7 % 200 / 10;
    for (const double rise : {2.5, 0.0})
      attractors.emplace_back(5 + i % 10 * 10, 5 + row * 10 + i % 10 * 0.1 + rise);
  }
  const Flat settings{.place = tp::Region(tp::Box2{{0, 0}, {100, 210}}), .influence = 3};
  const auto world = finished(planted(settings, attractors));
  CHECK(world.shared().attractors_left() == 0);
  auto roots = nodes_of(world);
  std::erase_if(roots, [](auto& node) { return node.parent >= 0; });
  CHECK(roots.size() == 200);
  CHECK(std::is_sorted(roots.begin(), roots.end(),
                       [](auto& a, auto& b) { return a.position[1] < b.position[1]; }));
  CHECK_THROWS_WITH(finished(planted(Flat{.place = settings.place, .influence = 2}, attractors)),
                    mentions("nothing grew from any root: influence"));
}

TEST_CASE("A float colony judges a node where a float puts it") {
  const Flat settings{.place = tp::Region(tp::Box2{{0.7, 0.7}, {9, 9}})};
  CHECK(planted(settings, {}, {{0.7, 0.7}}).count() == 2);
  CHECK_THROWS_WITH(planted<float>(settings, {}, {{0.7, 0.7}}), mentions("outside"));
}

TEST_CASE("New attractors make a finished colony grow on from its nearest node") {
  auto world =
      finished(planted(Flat{.place = plate(100), .kill_distance = 0.5}, {{30, 10}}, {{10, 10}}));
  tp::Colony<tp::Region>::attract(world, {{20, 15}});
  const auto nodes = nodes_of(finished(std::move(world)));
  REQUIRE(nodes.size() == 26);
  CHECK(nodes[21].parent == 10);
  CHECK(close_to(nodes[25].position, Vec2(20, 15)));
}

TEST_CASE("Veins stay in a mesh, or on it") {
  tp::Random random;
  const tp::Mesh torus = ring(14, 5);
  const auto world = finished(
      planted(tp::ColonySettings<tp::Mesh>{.place = torus},
              tp::scatter_in(torus, random, {.spacing = 2.5, .margin = 0.3}), {{14, 0, 0}}));
  CHECK(world.shared().attractors_left() == 0);
  const auto inside = nodes_of(world);
  CHECK(std::none_of(inside.begin() + 1, inside.end(), [&](auto& node) {
    return torus.first_hit(
        tp::Segment{inside[static_cast<std::size_t>(node.parent)].position, node.position});
  }));

  for (const tp::Mesh& mesh :
       {ring(14, 5, 40), filling_scenes::boxes({{{0, 0, 0}, {20, 20, 6}}})}) {
    const auto attractors = tp::scatter_on(mesh, random, {.spacing = 2});
    const auto over =
        finished(planted(tp::ColonySettings<tp::Mesh>{.place = mesh, .on_surface = true},
                         attractors, {{14, 3, 30}}));
    CHECK(over.shared().attractors_left() < attractors.size() / 50);
    const auto nodes = nodes_of(over);
    double furthest_node = 0, furthest_vein = 0;
    for (const auto& node : nodes) {
      furthest_node = std::max(furthest_node, mesh.nearest(node.position).distance);
      if (node.parent < 0) continue;
      const Vec3 back = nodes[static_cast<std::size_t>(node.parent)].position - node.position;
      for (const double part : {0.125, 0.375, 0.625, 0.875})
        furthest_vein = std::max(furthest_vein, mesh.nearest(node.position + back * part).distance);
    }
    CHECK(furthest_node < 1e-12);
    CHECK(furthest_vein < 0.25);
  }
}

TEST_CASE("A colony resumes from a checkpoint with the same bits") {
  tp::Random random;
  const auto attractors = tp::scatter_in(plate(100), random, {.spacing = 2});
  auto world = planted(Flat{.place = plate(100)}, attractors);
  world.run(40);
  const ScratchFolder folder;
  tp::save_checkpoint(folder / "saved", world);
  auto later = tp::load_checkpoint<decltype(world)>(folder / "saved", threaded({}, 3));
  CHECK(later.hash() == world.hash());
  const std::uint64_t resumed = finished(std::move(later)).hash();
  const std::uint64_t straight = finished(std::move(world)).hash();
  CHECK(resumed == straight);
}

TEST_CASE("A bad colony is refused by name") {
  const tp::Region site = plate(100);
  CHECK_THROWS_WITH(planted(Flat{}, {}), mentions("empty"));
  CHECK_THROWS_WITH(planted(Flat{.place = site, .step = 0}, {}), mentions("step"));
  CHECK_THROWS_WITH(planted(Flat{.place = site, .kill_distance = -1}, {}),
                    mentions("kill_distance"));
  CHECK_THROWS_WITH(planted(Flat{.place = site, .influence = 1}, {}), mentions("influence"));
  CHECK_THROWS_WITH(planted(Flat{.place = site, .exact_within = -1}, {}), mentions("exact_within"));
  CHECK_THROWS_WITH(planted(Flat{.place = site, .on_surface = true}, {}), mentions("Mesh"));
  CHECK_THROWS_WITH(planted(Flat{.place = site}, {{std::nan(""), 0}}), mentions("attractor"));
  CHECK_THROWS_WITH(planted(Flat{.place = site}, {}, {{60, 55}}),
                    mentions("root (60, 55) is outside"));
  CHECK_THROWS_WITH(planted(tp::ColonySettings<tp::Mesh>{.place = ring(14, 5, 40)}, {}),
                    mentions("open"));
  CHECK(finished(planted(Flat{.place = site}, {{-5, -5}})).count() == 1);
}

}  // namespace colony_test
