// Diffusion-limited aggregation: walkers come in from afar, and stick where they first touch.

#include <algorithm>
#include <tropism/app.hpp>

namespace tp = tropism;

struct Grain : tp::IAgent<Grain> {
  Vec position = {0, 0}, root = {0, 0};

  void update(auto& step) {
    const double late = std::min(1.0, static_cast<double>(serial()) / 15000);
    step.draw(tp::Segment{root, position},
              tp::blend(tp::Colour::hex(0xffc46b), tp::Colour::hex(0x2fb8ff), late));
    step.settle();
  }
  void fields(auto& field) { field("root", root); }
};

struct Walker : tp::IAgent<Walker> {
  struct Shared {
    double reach = 0;  // of the furthest grain from the origin
    void fields(auto& field) { field("reach", reach); }
  };
  static constexpr double sight = 8;

  Vec position = {0, 0};

  /// The way to the nearest grain, or a vector as long as the walker can see.
  Vec interact(const auto& around) const {
    const auto grain = around.within(tp::kind<Grain>, sight).nearest();
    return grain ? grain->offset : Vec(sight, 0);
  }

  void update(const Vec& to_grain, auto& step) {
    const double reach = step.shared().reach;
    // A random walk leaves an empty circle at a random point, so one jump stands for all of it.
    const double room = std::max(tp::length(to_grain), tp::length(position) - reach) - 1;
    const bool touches = room < 0.05;
    if (touches) stick(position + to_grain, step);
    if (touches || room > 20 * (reach + sight)) {
      position = (reach + sight) * step.random().direction();
    } else {
      position += room * step.random().direction();
    }
  }

  void stick(const Vec& root, auto& step) const {
    step.spawn(Grain{.position = position, .root = root});
    step.request([distance = tp::length(position)](auto& turn) {
      turn.shared().reach = std::max(turn.shared().reach, distance);
    });
  }

  void show(auto&) const {}  // or it would be drawn as a dot
  void fields(auto&) {}
};

int main(int argc, char** argv) {
  int count = 8;

  tp::App app("aggregation", "Diffusion-limited aggregation: random walkers stick to a seed.",
              {.steps = 200000, .seed = 2});
  app.option("--count", count, "Walkers; a crowd of them grows a denser cluster",
             tp::Footprint::of<Walker>());
  app.picture.taper = 0.25;
  app.picture.background = tp::Colour::hex(0x0d1321);

  return app.run(argc, argv, [&] {
    tp::require_at_least("count", count, 1);
    tp::World<Walker, Grain> world(app.world({.cell_size = Walker::sight}));
    world.add(Grain{});
    for (int i = 0; i < count; ++i)
      world.add(Walker{.position = Walker::sight * world.random().direction()});
    return world;
  });
}
