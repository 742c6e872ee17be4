// Rectangles that scatter children, and shrink to keep a gap from their neighbours.

#include <tropism/app.hpp>
#include <tropism/behaviors/rect_shrinking.hpp>

namespace tp = tropism;

int main(int argc, char** argv) {
  using Lot = tp::ShrinkingRect<>;
  Lot::Settings settings;

  tp::App app("rect-shrinking", "Rectangles that shrink to keep a gap.", {.steps = 400, .seed = 2});
  app.option("--count", settings.count, "Rectangles at the start", tp::Footprint::of<Lot>());
  app.option("--spread", settings.spread, "How far from the origin they start");
  app.option("--start-side", settings.start_side, "Of those at the start");
  app.option("--gap", settings.gap, "Between rectangles");
  app.option("--min-side", settings.min_side, "A narrower one is removed");
  app.option("--max-side", settings.offspring.max_side, "Of a child");

  return app.run(argc, argv, [&] {
    settings.validate();
    tp::World<Lot> world(app.world({.cell_size = settings.offspring.max_side}), settings);
    Lot::populate(world);
    constexpr std::uint32_t inks[] = {0x1d3557, 0xe4572e, 0x2a9d8f, 0xf2b134, 0x8f2d56, 0x7fb2cc};
    for (const Lot& lot : world.all())  // each family keeps its founder's colour
      world.edit(lot).colour = tp::Colour::hex(inks[lot.serial() % std::size(inks)]);
    return world;
  });
}
