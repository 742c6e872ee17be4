// A million birds on one MPI rank and on two, with one thread each. The program starts itself under
// mpiexec, where it sees the variable below and times the steps instead.
// Needs: mpich libmpich-dev

#include <cstdlib>
#include <tropism/adapters/mpi.hpp>
#include <tropism/models/flocking.hpp>

#include "support/table.hpp"

namespace tp = tropism;

namespace {

/// Prints the seconds for a step, and the ghosts, migrants and bytes that rank 0 sent in the last.
void time_steps() {
  constexpr int steps = 20;
  MPI_Init(nullptr, nullptr);
  const tp::FlockingSettings flock{.count = 1'000'000, .extent = 2000};
  tp::MpiWorld<tp::Bird<>> world({.range = flock.radius}, flock.world({.threads = 1}), flock);
  tp::Bird<>::populate(world);
  bench::check(world.count() == flock.count, "birds are missing");
  const double seconds = bench::seconds_of([&] { world.run(steps); }) / steps;
  const tp::MpiTraffic sent = world.traffic();
  if (world.rank() == 0)
    std::printf("%g %zu %zu %zu\n", seconds, sent.ghosts, sent.migrants, sent.bytes);
  MPI_Finalize();
}

struct Result {
  double seconds = 0, ghosts = 0, migrants = 0, bytes = 0;
};

Result on_ranks(int count) {
  const std::string command = "TROPISM_BENCH_RANK=1 UCX_TLS=self,sm '" MPIEXEC "' -n " +
                              std::to_string(count) + " '" PROGRAM_FOLDER "/bench-ranks'";
  std::FILE* output = popen(command.c_str(), "r");
  bench::check(output != nullptr, command);
  Result result;
  const int read = std::fscanf(output, "%lf %lf %lf %lf", &result.seconds, &result.ghosts,
                               &result.migrants, &result.bytes);
  bench::check(pclose(output) == 0 && read == 4, command);
  return result;
}

}  // namespace

void bench::declare_benchmarks() {
  if (std::getenv("TROPISM_BENCH_RANK") != nullptr) {
    time_steps();
    std::exit(0);
  }
  measure("ranks/1", [] { return on_ranks(1).seconds; });
  measure("ranks/2", [] { return on_ranks(2).seconds; });
  ratio("1M birds: one MPI rank / two", "ranks/1", "ranks/2", at_least(1.6));
  const Result two = on_ranks(2);
  quantity("  ghosts that a rank sends in a step", "", [=] { return two.ghosts; });
  quantity("  migrants", "", [=] { return two.migrants; });
  quantity("  bytes", " kB", [=] { return two.bytes / 1000; });
}
