// The golden runs without Catch2, for other compilers and platforms. It prints those that differ.

#include "golden.hpp"

#include <cinttypes>
#include <tropism/core/reproducibility.hpp>

int main() {
  int failures = tropism::is_reproducible() ? 0 : 1;
  if (failures != 0) std::puts("these flags are not reproducible");
  for (const golden::Run& run : golden::runs) {
    const std::uint64_t hash = run.hash();
    if (hash != run.expected) std::printf("%s: 0x%016" PRIx64 "\n", run.name, hash);
    failures += hash != run.expected ? 1 : 0;
  }
  return failures == 0 ? 0 : 1;
}
