#include <tropism/core/world.hpp>
#include <tropism/physics/link.hpp>

#include "support/helpers.hpp"

namespace link_test {

using Node = tp::GraphNode<>;
using Link = tp::Link<Node>;
using World = tp::World<Node, Link>;

double apart(const World& world, tp::Handle<Node> a, tp::Handle<Node> b) {
  return tp::length(world.find(a)->position - world.find(b)->position);
}

tp::Vec2 momentum(const World& world) {
  tp::Vec2 sum = tp::Vec2::Zero();
  for (const Node& node : world.all()) sum += node.velocity * node.mass;
  return sum;
}

TEST_CASE("Two unit masses with k = 2 swing with period pi") {
  constexpr double h = 0.001;
  World world({}, Node::Settings{{.time_step = h}, 0});
  const auto a = world.add(Node({0, 0}));
  const auto b = world.add(Node({5, 0}));
  world.add(Link(a, b, 4, 2));
  double worst = 0;
  world.run(10'000, [&](auto&) {
    const double exact = 4 + std::cos(2 * h * static_cast<double>(world.now()));
    worst = std::fmax(worst, std::abs(apart(world, a, b) - exact));
  });
  CHECK(worst < 0.002);
}

TEST_CASE("A triangle of links that hits a wall does not stay flat") {
  for (int degrees = 0; degrees < 120; degrees += 10) {
    World world({.cell_size = 10, .space = tp::tank(100, 100), .threads = 1},
                Node::Settings{{.drag = 0.05}, 0});
    std::vector<tp::Handle<Node>> nodes;
    for (int i = 0; i < 3; ++i) {
      Node node(tp::Vec2(50, 20) + tp::rotated(tp::Vec2(3, 0), tp::radians(degrees + 120 * i)));
      node.velocity = {0, -15};
      nodes.push_back(world.add(node));
    }
    for (std::size_t i = 0; i < 3; ++i) world.add(Link(nodes[i], nodes[(i + 1) % 3], 6, 0.2));
    world.run(500);
    CAPTURE(degrees);
    for (std::size_t i = 0; i < 3; ++i)
      REQUIRE(apart(world, nodes[i], nodes[(i + 1) % 3]) == Approx(6).margin(0.01));
  }
}

TEST_CASE("Three equal links settle into an equilateral triangle") {
  const double repulsion = GENERATE(0.0, 1.0);
  World world({.cell_size = 10}, Node::Settings{{.drag = 0.1, .time_step = 0.2}, repulsion, 10});
  const tp::Handle<Node> nodes[] = {world.add(Node({0, 0})), world.add(Node({9, 1})),
                                    world.add(Node({1, 2}))};
  for (int i = 0; i < 3; ++i) world.add(Link(nodes[i], nodes[(i + 1) % 3], 4));
  world.run(600);
  // At rest, side - 4 = repulsion * (1 / side - 1 / 10).
  const double half = (4 - repulsion / 10) / 2;
  for (int i = 0; i < 3; ++i)
    CHECK(apart(world, nodes[i], nodes[(i + 1) % 3]) ==
          Approx(half + std::sqrt(half * half + repulsion)));
}

World tangle(std::size_t threads) {
  World world(threaded({.cell_size = 3}, threads), Node::Settings{{.time_step = 0.02}, 0.5, 3});
  std::vector<tp::Handle<Node>> nodes;
  for (int i = 0; i < 100; ++i) {
    Node node(world.random().point_in(tp::Box2{{0, 0}, {20, 20}}));
    if (i < 3) node.position = {1, 1};
    node.mass = world.random().uniform(0.5, 3);
    node.velocity = world.random().direction();
    nodes.push_back(world.add(node));
    for (int link = 0; link < 2 && i > 0; ++link)
      world.add(Link(nodes[world.random().below(i)], nodes.back(), 2, 1.5));
  }
  return world;
}

TEST_CASE("Links and repulsion keep momentum, even between nodes on one spot") {
  World world = tangle(1);
  const tp::Vec2 before = momentum(world);
  world.run(200);
  CHECK(close_to(momentum(world), before, 1e-9));

  World on_threads = tangle(3);
  on_threads.run(200);
  CHECK(on_threads.hash() == world.hash());
}

TEST_CASE("Nodes repel only within their range") {
  World world({.cell_size = 10}, Node::Settings{{}, 2, 10});
  const auto a = world.add(Node({0, 0}));
  const auto distant = world.add(Node({-10.5, 0}));
  world.add(Node({4, 0}));
  world.step();
  CHECK(world.find(a)->velocity[0] == Approx(-2 * (0.25 - 0.1)));
  CHECK(world.find(distant)->velocity == tp::Vec2(0, 0));
}

TEST_CASE("A link goes with either end, and a bad one is refused") {
  World world({}, Node::Settings{{}, 0});
  const auto a = world.add(Node({0, 0}));
  const auto b = world.add(Node({5, 0}));
  CHECK_THROWS_WITH(Link(a, a, 1), mentions("two different agents"));
  CHECK_THROWS_WITH(Link(a, b, 1, -1), mentions("stiffness"));
  CHECK_THROWS_WITH(World({}, Node::Settings{{}, 1, 0}), mentions("range"));
  world.add(Link(a, b, 1));
  world.remove(b);
  world.step();
  CHECK(world.count(tp::kind<Link>) == 0);
  CHECK(world.find(a)->position == tp::Vec2(0, 0));
}

TEST_CASE("Links too stiff for the time step end in an error, not in nonsense") {
  World world({}, Node::Settings{{}, 0});
  const auto a = world.add(Node({0, 0}));
  world.add(Link(a, world.add(Node({5, 0})), 1, 1e6));
  CHECK_THROWS_WITH(world.run(1000), mentions("not finite"));
}

}  // namespace link_test
