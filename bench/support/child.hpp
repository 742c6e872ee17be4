#pragma once

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "row.hpp"

namespace bench {

/// The peak memory of a child process that does `work`, in bytes.
double peak_bytes_of(const auto& work) {
  const pid_t child = fork();
  if (child == 0) {
    work();
    _exit(0);
  }
  int status = 1;
  rusage usage{};
  check(child > 0 && wait4(child, &status, 0, &usage) == child && status == 0, "the child failed");
#if defined(__APPLE__)
  return static_cast<double>(usage.ru_maxrss);
#else
  return static_cast<double>(usage.ru_maxrss) * 1024;
#endif
}

}  // namespace bench
