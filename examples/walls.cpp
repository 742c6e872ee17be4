// One kind hugs the shore of an island. The other glides round the tank, turned by its walls.

#include <tropism/behaviors/steering.hpp>

#include "support/example.hpp"

using Hugger = tp::Vehicle<tp::HugWall, tp::Trail>;
using Glider = tp::Vehicle<tp::AvoidWalls, tp::Tail>;

int main(int argc, char** argv) {
  Hugger::Settings huggers{.max_force = 0.09, .size = 16};
  auto& hug = huggers.steering.get<tp::HugWall>();
  hug.wall = tp::Path({{330, 250},
                       {560, 250},
                       {640, 370},
                       {760, 230},
                       {900, 330},
                       {850, 560},
                       {620, 590},
                       {520, 480},
                       {310, 540}},
                      tp::Path::Ends::closed);
  hug.offset = 30;
  Glider::Settings gliders{.max_force = 0.2, .size = 16, .colour = tp::Colour::hex(0x7b8794)};
  auto& avoid = gliders.steering.get<tp::AvoidWalls>();
  avoid = {.strength = 250, .keep_speed = true};
  gliders.steering.get<tp::Tail>() = {.points = 60};
  std::size_t count = 40;

  Example example("walls", "Hugging a wall, and avoiding walls.", {.steps = 300});
  example.option("--count", count, "Of each kind");
  example.option("--offset", hug.offset, "How far the huggers keep from the shore");
  example.option("--lookahead", hug.lookahead, "Of the huggers, in steps");
  example.option("--strength", avoid.strength, "Of the tank's walls");

  return example.run(argc, argv, [&] {
    tp::require_positive("count", static_cast<double>(count));
    tp::World<Glider, Hugger, tp::Scenery<Glider>, tp::Scenery<Hugger>> world(
        example.world({.space = tp::tank(1200, 800)}), huggers, gliders);
    for (std::size_t i = 0; i < count; ++i) {
      const tp::Vec2 out = world.random().direction();
      const tp::Vec2 start(600 + 520 * out.x(), 400 + 340 * out.y());
      world.add(Glider(start, tp::rotated(out, -2) * 3));
      world.add(Hugger(start, tp::rotated(out, 2) * 3));
    }
    world.add(tp::Scenery<Glider>());
    world.add(tp::Scenery<Hugger>());
    return world;
  });
}
