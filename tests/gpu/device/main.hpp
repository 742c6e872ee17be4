#pragma once

#include <cstdio>

#include "../checking.hpp"

using Cuda = tropism::detail::gpu::CudaSystem;

/// Runs each check, and returns main's exit status.
inline int run_checks(std::initializer_list<std::pair<const char*, void (*)()>> checks) {
  int status = 0;
  for (const auto& [name, check] : checks) {
    try {
      check();
      std::printf("%s: passed\n", name);
    } catch (const std::exception& error) {
      std::printf("%s: FAILED: %s\n", name, error.what());
      status = 1;
    }
  }
  return status;
}
