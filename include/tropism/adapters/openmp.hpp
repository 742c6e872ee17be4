#pragma once
// Runs a world's tasks on OpenMP's threads.

#if !defined(_OPENMP)
#error "tropism/adapters/openmp.hpp needs OpenMP: pass -fopenmp, or link OpenMP::OpenMP_CXX."
#endif

#include <tropism/core/executor.hpp>

namespace tropism {

/// `{.executor = tp::OpenMpExecutor()}` uses as many threads as OpenMP is set to.
struct OpenMpExecutor {
  void operator()(std::size_t count, Task task) const {
#pragma omp parallel for schedule(dynamic)
    for (std::size_t index = 0; index < count; ++index) task(index);
  }
};

}  // namespace tropism
