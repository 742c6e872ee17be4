// A force-directed graph that grows: links pull, and nodes push each other away through the hash.

#include <tropism/app.hpp>
#include <tropism/physics/link.hpp>

namespace tp = tropism;

struct Node : tp::IGraphNode<Node> {
  using IGraphNode::IGraphNode;
  double hue = 0.55;
  int links = 1;

  void show(auto& canvas) const {
    canvas.draw(tp::Sphere{position, 0.22 * std::sqrt(links + 1)}, tp::Colour::hsv(hue, 0.7, 0.8));
  }

  void fields(auto& field) {
    IGraphNode::fields(field);
    field("hue", hue);
    field("links", links);
  }
};

using Link = tp::Link<Node>;

// In each step it links a new node to an old one. Nodes with many links attract more.
struct Gardener : tp::IDynamics<Gardener> {
  std::vector<tp::Handle<Node>> tickets;
  std::size_t wanted = 0;

  void update(auto& turn) {
    if (turn.all(tp::kind<Node>).count() >= wanted) return;
    const auto old = tickets[turn.random().below(tickets.size())];
    if (turn.find(old) == nullptr) throw tp::Error("a ticket names no node");
    Node& parent = *turn.edit(old);
    Node child(parent.position + turn.random().direction() + tp::unit(parent.position));
    child.hue = parent.hue + turn.random().normal(0, 0.07);
    parent.mass = ++parent.links;  // which keeps a hub steady under all its links
    const auto young = turn.spawn(child);
    turn.spawn(Link(old, young, 1, 1, {tp::Colour::hex(0x52606d, 0.55), 0.6}));
    tickets.insert(tickets.end(), {old, young});
  }

  void fields(auto& field) {
    field("tickets", tickets);
    field("wanted", wanted);
  }
};

int main(int argc, char** argv) {
  Node::Settings settings{{.drag = 0.08, .time_step = 0.25}, 0.5, 12};
  std::size_t count = 700;

  tp::App app("graph", "A growing graph, laid out by link springs.", {.steps = 1500});
  app.option("--count", count, "Nodes; one joins in each step");
  app.option("--repulsion", settings.repulsion, "Between nodes");
  app.option("--range", settings.range, "Of the repulsion");
  app.option("--drag", settings.drag, "The share of speed lost in each step");

  return app.run(argc, argv, [&] {
    settings.validate();
    tp::require_positive("count", static_cast<double>(count));
    tp::World<Node, Link, Gardener> world(app.world({.cell_size = settings.range}), settings);
    world.add(Gardener{{}, {world.add(Node{})}, count});
    return world;
  });
}
