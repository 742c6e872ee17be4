// Needs: libcairo2-dev libmpich-dev libtbb-dev mpich
// Needs: zlib1g-dev

#include "ant.hpp"

#if defined(HAS_CAIRO)
#include <tropism/adapters/cairo.hpp>
#endif
#if defined(HAS_MPI)
#include <tropism/adapters/mpi.hpp>
#include <tropism/adapters/mpi_sum.hpp>
#include <tropism/adapters/mpi_sweep.hpp>
#endif
#if defined(_OPENMP)
#include <tropism/adapters/openmp.hpp>
#endif
#if defined(HAS_TBB)
#include <tropism/adapters/tbb.hpp>
#endif
#if defined(HAS_ZLIB)
#include <tropism/adapters/zlib.hpp>
#endif

namespace api {

#if defined(HAS_CAIRO)
inline void cairo(const tp::Scene& scene) {
  tp::write_png("a.png", scene, {.size = 100});
  tp::write_pdf("a.pdf", scene, {.size = 100});
}
#endif

#if defined(HAS_MPI)
inline void mpi_worlds() {
  const tp::MpiSettings mpi{.range = 1, .communicator = MPI_COMM_WORLD};
  tp::MpiWorld<Ant> world(mpi, {.seed = 1}, Ant::Settings{});
  world.add(Ant{});
  world.step();
  world.run(1);
  are<std::size_t>(world.count_sleeping());
  are<std::uint64_t>(world.run(1, [](auto&) { return false; }), world.now(), world.hash(),
                     world.random().bits());
  are<std::size_t>(world.count(), world.count(tp::kind<Ant>), world.count_awake(),
                   world.mark_count(), world.rank(), world.rank_count());
  use(world.storage(), world.world_settings(), world.space(), world.settings().radius,
      world.shared());
  const tp::MpiTraffic& traffic = world.traffic();
  are<std::size_t>(traffic.migrants, traffic.ghosts, traffic.bytes);
  world.with_scene([](const tp::Scene&) {});
  world.clear_marks();
  tp::save_checkpoint("a", tp::load_checkpoint<tp::MpiWorld<Ant>>("a", mpi, {}));
}

inline void mpi_data(const tp::Sweep& sweep, const tp::SweepModel& model) {
  are<tp::ExactSum>(tp::sum_of(MPI_COMM_WORLD, tp::ExactSum()));
  are<tp::SweepTable>(tp::run_sweep(MPI_COMM_WORLD, sweep, model, {.threads = 1}));
}
#endif

#if defined(_OPENMP)
inline void openmp() { are<tp::Executor>(tp::OpenMpExecutor()); }
#endif

#if defined(HAS_TBB)
inline void tbb() { are<tp::Executor>(tp::TbbExecutor()); }
#endif

#if defined(HAS_ZLIB)
inline void zlib() { are<tp::Life>(tp::read_gzip_pattern("a.mc.gz", {.max_cells = 1})); }
#endif

}  // namespace api
