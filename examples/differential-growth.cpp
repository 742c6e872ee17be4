// Differential growth: a closed curve lengthens, keeps clear of itself, and so folds like coral.

#include <tropism/app.hpp>
#include <vector>

namespace tp = tropism;

struct Node : tp::IAgent<Node> {
  struct Settings {
    double room = 5;  // the longest side is about 1

    void validate() const { tp::require_between("room", room, 3, 50); }
    void fields(auto& field) { field("room", room); }
  };

  Vec position = {0, 0};
  tp::Handle<Node> previous, next;

  struct Seen {
    Vec pull;
    bool is_stretched;
  };

  Seen interact(const auto& around) const {
    const Vec back = follow(around, previous).position - position;
    const Vec onward = follow(around, next).position - position;
    const double room = around.settings().room;
    Vec push = Vec::Zero();
    for (const auto& [other, offset, distance2] : around.within(room))
      push -= tp::with_length(offset, 1 - std::sqrt(distance2) / room);
    return {0.3 * (back + onward) + 2.5 / (room * room) * push, tp::length(onward) > 1};
  }

  void update(const Seen& seen, auto& step) {
    position += tp::capped(seen.pull, 0.25) + 0.01 * step.random().direction();
    if (!seen.is_stretched) return;
    // Splitting a side changes the next node too, so it is a request.
    step.request([this](auto& turn) {
      const Node& after = follow(turn, next);
      next = turn.spawn(Node{{}, (position + after.position) / 2, handle(), next});
      turn.edit(after).previous = next;
    });
  }

  /// Only a damaged checkpoint has a handle that leads nowhere.
  static const Node& follow(const auto& context, tp::Handle<Node> handle) {
    const Node* node = context.find(handle);
    return node != nullptr ? *node : throw tp::Error("the ring is broken");
  }

  void show(auto&) const {}  // the Outline shows them all
  void fields(auto& field) {
    field("previous", previous);
    field("next", next);
  }
};

/// Shows the ring as one polygon, which CAD programs take as a closed curve.
struct Outline : tp::IDynamics<Outline> {
  tp::Handle<Node> first;

  void show(auto& canvas) const {
    std::vector<tp::Vec2> points;
    for (auto at = first; points.empty() || at != first;) {
      const Node& node = Node::follow(canvas, at);
      if (Node::follow(canvas, node.next).previous != at) throw tp::Error("the ring is tangled");
      points.push_back(node.position);
      at = node.next;
    }
    canvas.draw(tp::Polygon{points}, tp::Colour::hex(0xe2583e));
  }
  void fields(auto& field) { field("first", first); }
};

int main(int argc, char** argv) {
  std::size_t count = 30;

  tp::App app("differential-growth", "A closed curve grows, and folds to keep clear of itself.",
              {.steps = 900, .pauses = true});
  app.option("--count", count, "Nodes in the first ring; too few never stretch it");
  app.describe("--room", "How far nodes push each other; it sets a fold's width", 3, 50);

  return app.run<Node>(argc, argv, [&](tp::WorldSettings base, const Node::Settings& settings) {
    const auto nodes = static_cast<double>(count);
    tp::require_between("count", nodes, 3, 1e6);
    settings.validate();
    base.cell_size = settings.room;
    tp::World<Node, Outline> world(base, settings);
    std::vector<tp::Handle<Node>> ring(count);
    for (std::size_t i = 0; i < count; ++i) {
      const double angle = 2 * tp::pi * static_cast<double>(i) / nodes;
      ring[i] = world.add(Node{.position = tp::rotated(tp::Vec2(nodes / 7, 0), angle)});
    }
    for (std::size_t i = 0; i < count; ++i) {
      world.edit(ring[i])->next = ring[(i + 1) % count];
      world.edit(ring[(i + 1) % count])->previous = ring[i];
    }
    world.add(Outline{.first = ring[0]});
    return world;
  });
}
