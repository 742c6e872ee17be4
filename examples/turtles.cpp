// A flock told in turtle verbs: face the others, turn a little at random, and go forward.

#include <tropism/behaviors/steering/turtle.hpp>

#include "support/example.hpp"

int main(int argc, char** argv) {
  using Turtle = tp::FlockingTurtle<>;
  Turtle::Settings settings{
      .radius = 150, .separation = 15, .max_turn = 0.12, .wiggle = 0.04, .pen = 0.6, .size = 8};
  std::size_t count = 650;

  Example example("turtles", "A flock of turtles with their pens down.", {.steps = 110});
  example.option("--count", count, "Turtles", Room::of<Turtle>());
  example.option("--radius", settings.radius, "How far they see");
  example.option("--separation", settings.separation, "Its weight");
  example.option("--max-turn", settings.max_turn, "In one step, in radians");
  example.option("--wiggle", settings.wiggle, "The largest random turn, in radians");

  return example.run(argc, argv, [&] {
    settings.validate();
    tp::require_positive("count", static_cast<double>(count));
    tp::World<Turtle> world(example.world({.cell_size = settings.radius}), settings);
    for (std::size_t i = 0; i < count; ++i) {
      const tp::Vec2 position = world.random().point_in(tp::Box2{{0, 0}, {1200, 750}});
      world.add(Turtle(position, world.random().direction()));
    }
    return world;
  });
}
