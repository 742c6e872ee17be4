#pragma once
// Runs a world's tasks on oneTBB. Link TBB::tbb.

#include <oneapi/tbb/parallel_for.h>

#include <tropism/core/executor.hpp>

namespace tropism {

/// `{.executor = tp::TbbExecutor()}` uses the arena from which step() is called.
struct TbbExecutor {
  void operator()(std::size_t count, Task task) const {
    oneapi::tbb::parallel_for(std::size_t{0}, count, task, oneapi::tbb::simple_partitioner());
  }
};

}  // namespace tropism
