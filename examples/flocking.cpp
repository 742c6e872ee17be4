// The flocking benchmark. Try --count 1000000 --extent 2000 --steps 20 --no-output.

#include <tropism/models/flocking.hpp>

#include "support/example.hpp"
#include "support/flocking_options.hpp"

template <class Bird>
void fly(Example& example, const tp::FlockingSettings& settings) {
  example.simulate([&] {
    tp::World<Bird> world(example.world(settings.world()), settings);
    Bird::populate(world);
    return world;
  });
}

int main(int argc, char** argv) {
  tp::FlockingSettings settings;
  bool shuffled = false;

  Example example("flocking", "The flocking model of the ABM Frameworks Comparison.",
                  {.steps = 100});
  add_flocking_options(example, settings, shuffled);

  return example.guard(argc, argv, [&] {
    shuffled ? fly<tp::Bird<tp::Order::shuffled>>(example, settings)
             : fly<tp::Bird<>>(example, settings);
  });
}
