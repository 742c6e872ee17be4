// The flocking model, unchanged, across MPI ranks. Try --ranks 3 --hash, and then flocking --hash.
// Needs: mpich libmpich-dev

#include <tropism/app/mpi.hpp>
#include <tropism/models/flocking.hpp>

namespace tp = tropism;

int main(int argc, char** argv) {
  tp::FlockingSettings settings;
  bool shuffled = false;

  tp::MpiApp app("flocking-mpi", "The flocking model, across MPI ranks.",
                 {.steps = 100, .model = "flocking"});
  app.option("--count", settings.count, "Birds", {.most = tp::infinity});
  app.settings(settings);
  app.describe("--extent", "The side of the periodic square");
  app.describe("--radius", "How far a bird sees");
  app.describe("--crowding-radius", "Closer birds repel");
  for (const char* rule : {"--cohesion", "--separation", "--alignment"})
    app.describe(rule, "Its weight");
  app.describe("--speed", "For each step");
  app.flag("--shuffled", shuffled, "Birds move one at a time, in a fresh random order");

  return app.guard(argc, argv, [&] {
    if (shuffled) throw tp::Error("--shuffled is sequential, so it cannot run across ranks");
    app.footprint().require("--count", static_cast<double>(settings.count));
    const tp::WorldSettings space = app.world(settings.world());
    const tp::MpiSettings mpi{.range = settings.radius};
    app.simulate(mpi, [&] {
      tp::MpiWorld<tp::Bird<>> world(mpi, space, settings);
      tp::Bird<>::populate(world);
      return world;
    });
  });
}
