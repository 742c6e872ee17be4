// The flocking benchmark. Try --count 1000000 --extent 2000 --steps 20 --no-output.

#include <tropism/app.hpp>
#include <tropism/models/flocking.hpp>

namespace tp = tropism;

template <class Bird>
void fly(tp::App& app, const tp::FlockingSettings& settings) {
  app.simulate([&] {
    tp::World<Bird> world(app.world(settings.world()), settings);
    Bird::populate(world);
    return world;
  });
}

int main(int argc, char** argv) {
  tp::FlockingSettings settings;
  bool shuffled = false;

  tp::App app("flocking", "The flocking model of the ABM Frameworks Comparison.", {.steps = 100});
  app.option("--count", settings.count, "Birds", tp::Footprint::of<tp::Bird<>>());
  app.settings(settings);
  app.describe("--extent", "The side of the periodic square");
  app.describe("--radius", "How far a bird sees");
  app.describe("--crowding-radius", "Closer birds repel");
  for (const char* rule : {"--cohesion", "--separation", "--alignment"})
    app.describe(rule, "Its weight");
  app.describe("--speed", "For each step");
  app.flag("--shuffled", shuffled, "Birds move one at a time, in a fresh random order");

  return app.guard(argc, argv, [&] {
    shuffled ? fly<tp::Bird<tp::Order::shuffled>>(app, settings) : fly<tp::Bird<>>(app, settings);
  });
}
