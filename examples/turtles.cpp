// A flock told in turtle verbs: face the others, turn a little at random, and go forward.

#include <tropism/app.hpp>
#include <tropism/behaviors/steering/turtle.hpp>

namespace tp = tropism;

int main(int argc, char** argv) {
  using Turtle = tp::FlockingTurtle<>;
  Turtle::Settings settings{
      .radius = 150, .separation = 15, .max_turn = 0.12, .wiggle = 0.04, .pen = 0.6, .size = 8};
  std::size_t count = 650;

  tp::App app("turtles", "A flock of turtles with their pens down.",
              {.steps = 110, .pauses = true});
  app.option("--count", count, "Turtles", tp::Footprint::of<Turtle>());
  app.option("--radius", settings.radius, "How far they see");
  app.option("--separation", settings.separation, "How hard they turn away from each other");
  app.option("--max-turn", settings.max_turn, "In one step, in radians");
  app.option("--wiggle", settings.wiggle, "The largest random turn, in radians");

  return app.run(argc, argv, [&] {
    settings.validate();
    tp::require_positive("count", static_cast<double>(count));
    tp::World<Turtle> world(app.world({.cell_size = settings.radius}), settings);
    for (std::size_t i = 0; i < count; ++i) {
      const tp::Vec2 position = world.random().point_in(tp::Box2{{0, 0}, {1200, 750}});
      world.add(Turtle(position, world.random().direction()));
    }
    return world;
  });
}
