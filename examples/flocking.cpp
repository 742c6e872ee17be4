// The flocking benchmark. Try --count 1000000 --extent 2000 --steps 20 --no-output.

#include <tropism/models/flocking.hpp>

#include "support/example.hpp"

int main(int argc, char** argv) {
  using Together = tp::Bird<>;
  using InTurn = tp::Bird<tp::Order::shuffled>;
  tp::FlockingSettings settings;
  bool shuffled = false;

  Example example("flocking", "The flocking model of the ABM Frameworks Comparison.",
                  {.steps = 100});
  example.option("--count", settings.count, "Birds");
  example.option("--extent", settings.extent, "The side of the periodic square");
  example.option("--radius", settings.radius, "How far a bird sees");
  example.option("--crowding-radius", settings.crowding_radius, "Closer birds repel");
  example.option("--cohesion", settings.cohesion, "Its weight");
  example.option("--separation", settings.separation, "Its weight");
  example.option("--alignment", settings.alignment, "Its weight");
  example.option("--speed", settings.speed, "For each step");
  example.flag("--shuffled", shuffled, "Birds move one at a time, in a fresh random order");

  return example.run(argc, argv, [&] {
    tp::World<Together, InTurn> world(example.world(settings.world()), settings);
    shuffled ? InTurn::populate(world) : Together::populate(world);
    return world;
  });
}
