#pragma once

#include <tropism/app/app.hpp>
#include <tropism/gpu/world.hpp>

namespace tropism {

/// As App, for a GpuWorld. It always prints the hash, and has --on-host.
class GpuApp : public App {
 public:
  GpuApp(const std::string& name, const std::string& description, const AppSettings& defaults = {})
      : App(name, description, defaults) {
    refuse("--threads");
    refuse("--kernel");
    table_.start_group("GPU");
    flag("--on-host", on_host_, "Run the GPU's code on one thread of the CPU");
    leave_out({"--on-host"});
    table_.start_group("Model");
    program_.always_prints_hash = true;
  }

  /// Throws for what a GPU cannot run, or if this program cannot use one and was not told
  /// --on-host.
  bool is_on_host() const {
    if (world().rng == Rng::java)
      throw Error("--rng java is sequential, so it cannot run on a GPU");
#if !defined(__NVCC__)
    if (!on_host_)
      throw Error("no GPU can be used: this was built without nvcc, so it has only --on-host");
#endif
    return on_host_;
  }

 private:
  bool on_host_ = false;
};

}  // namespace tropism
