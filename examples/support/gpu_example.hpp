#pragma once
// As Example, for a GpuWorld. It always prints the hash, and has --on-host.

#include <tropism/gpu/world.hpp>

#include "example.hpp"

class GpuExample : public Example {
 public:
  GpuExample(const std::string& name, const std::string& description, const Defaults& defaults)
      : Example(name, description, defaults) {
    print_hash_ = true;
    refuse("--threads");
    refuse("--kernel");
    start_group("GPU");
    flag("--on-host", on_host_, "Run the GPU's code on one thread of the CPU");
    start_group("Model");
  }

  /// Throws for what a GPU cannot run, or if this program cannot use one and was not told
  /// --on-host.
  bool is_on_host() const {
    if (world().rng == tp::Rng::java)
      throw tp::Error("--rng java is sequential, so it cannot run on a GPU");
#if !defined(__NVCC__)
    if (!on_host_)
      throw tp::Error("no GPU can be used: this was built without nvcc, so it has only --on-host");
#endif
    return on_host_;
  }

 private:
  bool on_host_ = false;
};
