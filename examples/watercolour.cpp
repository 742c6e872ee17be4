// A continuous automaton on colours. Brushes wet its cells, and paint bleeds wherever it is wet.

#include <tropism/app.hpp>
#include <tropism/automata/automaton.hpp>
#include <tropism/automata/variants.hpp>

namespace tp = tropism;

/// A colour's alpha stands for the water in the cell. Dry paper resists it.
struct Bleed {
  using State = tp::Colour;
  double drying = 0.003;

  State operator()(State self, const auto& neighbours, tp::Random& random) const {
    const State mean = tp::local_mean(self, neighbours);
    if (self.alpha == 0 && !(mean.alpha > 0.2 && random.chance(mean.alpha / 3))) return self;
    const double water = std::fmax(0, mean.alpha - drying);
    const State mixed = tp::blend(self, mean, std::fmin(1, 5 * water));
    const double grain = water > 0 && water < 0.1 ? 1 + random.normal(0, 0.012) : 1;
    const auto settle = [grain](double light) { return 1 - (1 - light) * grain; };
    return {settle(mixed.red), settle(mixed.green), settle(mixed.blue), water};
  }

  static tp::Colour colour(State cell) { return {cell.red, cell.green, cell.blue}; }
  void validate() const { tp::require_between("drying", drying, 0, 1); }
  void fields(auto& field) { field("drying", drying); }
};

using Paper = tp::Automaton<Bleed, tp::Moore, tp::EdgeRule<Bleed>>;

/// Waits, and then paints one petal.
struct Brush : tp::IAgent<Brush> {
  tp::Vec2 position = {0, 0}, stride = {1, 0};
  tp::Colour paint = {};
  int wait = 0;

  void update(auto& turn) {
    const double done = --wait / -30.0;
    if (done < 0) return;
    if (done > 1) return turn.remove();
    Paper& paper = turn.only(tp::kind<Paper>);
    const double radius = tp::length(stride) * (1 + 6 * tp::sine(tp::pi * done * done));
    const int reach = static_cast<int>(radius);
    for (int y = -reach; y <= reach; ++y) {
      for (int x = -reach; x <= reach; ++x) {
        const tp::Site2 site = paper.site_of(position + tp::Vec2(x, y));
        if (x * x + y * y > radius * radius || !paper.contains(site)) continue;
        const tp::Colour old = paper[site];
        const tp::Colour glaze(old.red * paint.red, old.green * paint.green, old.blue * paint.blue);
        paper.set(site, tp::blend(old, glaze, 0.05 + 0.5 * (1 - done) * (1 - done)));
      }
    }
    stride = tp::rotated(stride, turn.random().normal(0, 0.05));
    position += stride;
  }

  void fields(auto& field) {
    field("position", position);
    field("stride", stride);
    field("paint", paint);
    field("wait", wait);
  }
};

int main(int argc, char** argv) {
  Bleed bleed;
  int count = 12, width = 540, height = 360;

  tp::App app("watercolour", "Wet paint bleeding across paper.", {.steps = 330});
  app.option("--count", count, "Flowers");
  app.option("--width", width, "In cells");
  app.option("--height", height, "In cells");
  app.option("--drying", bleed.drying, "The water that a cell loses each step, out of 1");

  return app.run(argc, argv, [&] {
    tp::require_between("--count", count, 1, 100'000);
    tp::require_positive("--width", width);
    tp::require_positive("--height", height);
    const tp::Footprint cells{.bytes = 2 * sizeof(tp::Colour), .most = 1 << 28};
    cells.require("--width times --height", static_cast<double>(width) * height);
    tp::World<Paper, Brush> world(app.world());
    Paper paper({width, height}, bleed, {bleed});
    paper.fill([](const tp::Site2&) { return tp::Colour::hex(0xfbf8f1, 0); });
    world.add(std::move(paper));

    constexpr std::uint32_t paints[] = {0xf0608a, 0xfcbb3c, 0x4fb8c8, 0x7b86dc, 0xf57d50};
    tp::Random& random = world.random();
    for (int flower = 0; flower < count; ++flower) {
      const double x = width * (0.14 + 0.72 * (flower + 0.5) / count);
      const tp::Vec2 centre(x, height * (0.22 + 0.56 * std::fmod(0.618 * flower, 1)));
      const tp::Vec2 stride = random.direction() * (height / 200.0);
      const double size = random.uniform(0.7, 1.4);
      for (int petal = 0; petal < 7; ++petal) {
        const double angle = random.normal(2 * tp::pi * petal / 7, 0.1);
        const tp::Colour paint = tp::Colour::hex(paints[flower % 5]);
        world.add(Brush{{}, centre, tp::rotated(stride, angle) * size, paint, random.below(160)});
      }
    }
    return world;
  });
}
