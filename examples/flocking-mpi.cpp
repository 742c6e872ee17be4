// The flocking model, unchanged, across MPI ranks. Try --ranks 3 --hash, and then flocking --hash.
// Needs: mpich libmpich-dev

#include <tropism/adapters/mpi.hpp>
#include <tropism/models/flocking.hpp>

#include "support/flocking_options.hpp"
#include "support/mpi_example.hpp"

int main(int argc, char** argv) {
  tp::FlockingSettings settings;
  bool shuffled = false;

  MpiExample example("flocking-mpi", "The flocking model, across MPI ranks.",
                     {.steps = 100, .model = "flocking"});
  add_flocking_options(example, settings, shuffled, {.most = tp::infinity});

  return example.guard(argc, argv, [&] {
    if (shuffled) throw tp::Error("--shuffled is sequential, so it cannot run across ranks");
    example.room().require("--count", static_cast<double>(settings.count));
    const tp::WorldSettings space = example.world(settings.world());
    const tp::MpiSettings mpi{.range = settings.radius};
    example.simulate(mpi, [&] {
      tp::MpiWorld<tp::Bird<>> world(mpi, space, settings);
      tp::Bird<>::populate(world);
      return world;
    });
  });
}
