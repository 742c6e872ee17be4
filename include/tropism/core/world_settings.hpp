#pragma once

#include <cstddef>
#include <cstdint>
#include <tropism/core/executor.hpp>
#include <tropism/random/random.hpp>
#include <tropism/space/kernel.hpp>
#include <tropism/space/space.hpp>

namespace tropism {

struct WorldSettings {
  // These decide the result.
  double cell_size = 1;  ///< best near the usual query radius; it sets the order of neighbours
  Space space = {};
  std::uint64_t seed = 1;
  Rng rng = Rng::counter;

  // These never change it.
  std::size_t threads = 0;      ///< 0 means all; with an executor, how many it has
  Executor executor = nullptr;  ///< by default, the world's own ThreadPool
  std::size_t grain = 0;        ///< the fewest agents worth a task; 0 means time them and decide
  Kernel kernel = Kernel::best;
  std::size_t max_population = 100'000'000;  ///< a birth past this throws

  void validate() const;
};

#if TROPISM_BODIES

TROPISM_NOINLINE TROPISM_BODY void WorldSettings::validate() const {
  require_positive("cell_size", cell_size);
  space.validate();
  require_between("threads", static_cast<double>(threads), 0, 4096);
  require_between("max_population", static_cast<double>(max_population), 1, 1e9);
}

#endif

}  // namespace tropism
