#pragma once
// Needs: libthrust-dev

#if !defined(__CUDACC__) && !defined(THRUST_DEVICE_SYSTEM)
#define THRUST_DEVICE_SYSTEM THRUST_DEVICE_SYSTEM_CPP  // or Thrust looks for CUDA's headers
#endif

#include <thrust/execution_policy.h>
#include <thrust/for_each.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/sort.h>

#include <tropism/gpu/detail/memory.hpp>

namespace tropism::detail::gpu {

/// Runs the GPU's code on the calling thread, through Thrust's host system.
class HostSystem : public Launcher {
 public:
  static void* allocate(std::size_t bytes) { return ::operator new(bytes, alignment); }
  static void release(void* memory, std::size_t) noexcept { ::operator delete(memory, alignment); }

  static void copy_in(void* to, const void* from, std::size_t bytes) {
    std::memcpy(to, from, bytes);
  }
  static void copy_out(void* to, const void* from, std::size_t bytes) { copy_in(to, from, bytes); }
  static void copy_within(void* to, const void* from, std::size_t bytes) {
    copy_in(to, from, bytes);
  }
  static void wait() {}

  /// Calls `work(0)` to `work(count - 1)` in any order, where `work` is `prepare(launch)`.
  static void for_each(std::size_t count, const auto& prepare) {
    thrust::for_each_n(thrust::host, thrust::counting_iterator<std::size_t>(0), count,
                       prepare(launch()));
  }

  /// By `prepare(launch)`, which is a total order.
  static void sort(const auto& items, Id count, const auto& prepare) {
    auto* const first = items.in(launch());
    thrust::sort(thrust::host, first, first + count, prepare(launch()));
  }

 private:
  static constexpr std::align_val_t alignment{256};
};

}  // namespace tropism::detail::gpu
