#include <tropism/tropism.hpp>
namespace tp = tropism;

struct Twig : tp::IAgent<Twig> {
  tp::Vec2 root, position;

  bool interact(const auto& around) const { return around.any_within(1.99); }

  void update(bool blocked, auto& step) {
    if (blocked) return step.remove();
    const double hue = 0.62 + 0.004 * double(step.now());
    step.draw(tp::Segment{root, position}, tp::Colour::hsv(hue, 0.8, 0.7));
    for (double turn : {-tp::pi / 3, 0.0, tp::pi / 3})
      if (step.random().chance(0.6))
        step.spawn(Twig{{}, position, position + tp::rotated(position - root, turn)});
    step.settle();  // still an obstacle, never called again
  }
};

int main() {
  tp::World<Twig> world({.cell_size = 2, .seed = 1});
  world.add(Twig{{}, {0, 0}, {2, 0}});
  world.run(120);
  tp::write_svg("twigs.svg", world, {.taper = 0.25});
}
