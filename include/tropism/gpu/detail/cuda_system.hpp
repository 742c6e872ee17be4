#pragma once

#include <tropism/detail/fault.hpp>
#include <tropism/gpu/detail/memory.hpp>

#if !defined(__NVCC__)

#include <tropism/gpu/detail/host_system.hpp>

namespace tropism::detail::gpu {

/// It has a System's functions, so that the first error is the only one.
struct CudaSystem : HostSystem {
  static constexpr bool lacks_compiler = true;
};

}  // namespace tropism::detail::gpu

#elif !defined(__CUDACC_RELAXED_CONSTEXPR__)
#error "tropism needs nvcc's --expt-relaxed-constexpr: link tropism::gpu, or see docs/gpu.md."
#include "tropism needs --expt-relaxed-constexpr"  // fatal, which spares further errors
#else

#include <cuda_runtime.h>

#include <cub/device/device_merge_sort.cuh>
#include <memory>
#include <tropism/gpu/detail/builtins.hpp>

namespace tropism::detail::gpu {

inline constexpr unsigned threads_in_block = 128;

template <class Work>
__global__ void __launch_bounds__(threads_in_block)
    for_each_index(const __grid_constant__ Work work, std::size_t count) {
  if constexpr (requires { work.fault(); }) FaultRoute::of_block().open(work.fault());
  const std::size_t index = std::size_t{blockIdx.x} * threads_in_block + threadIdx.x;
  if (index < count) work(index);
}

/// Finds out how the file was compiled. Its numbers come from the host, so nothing is folded.
struct ArithmeticProbe {
  bool* is_exact;
  double above = 1 + 0x1p-30, below = 1 - 0x1p-30, one = 1;
  float tiny = 0x1p-126F, huge = 0x1p127F, two = 2;

  __device__ void operator()(std::size_t) const {
    const bool is_unfused = above * below - one == 0;              // the product is 1 - 2^-60
    *is_exact = is_unfused && tiny / two != 0 && two / huge != 0;  // fast math gives 0 for both
  }
};

/// One stream on the thread's current CUDA device. Its functions are those of HostSystem.
class CudaSystem : public Launcher {
 public:
  CudaSystem() {
    cudaStream_t stream = nullptr;
    check(cudaStreamCreate(&stream), "no GPU can be used");
    stream_.reset(stream);
#if !defined(TROPISM_ALLOW_FMA)
    require_exact_arithmetic();
#endif
  }

  void* allocate(std::size_t bytes) {
    void* memory = nullptr;
    const cudaError_t status = cudaMalloc(&memory, bytes);
    if (status == cudaErrorMemoryAllocation) {
      cudaGetLastError();
      fail({"the GPU is full: it has no room for another ", (bytes + 999'999) / 1'000'000, " MB"});
    }
    check(status);
    return memory;
  }

  void release(void* memory, std::size_t) noexcept {
    if (memory != nullptr) cudaFree(memory);
  }

  void copy_in(void* to, const void* from, std::size_t bytes) {
    check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyHostToDevice, stream_.get()));
  }

  void copy_out(void* to, const void* from, std::size_t bytes) {
    check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToHost, stream_.get()));
    wait();
  }

  void copy_within(void* to, const void* from, std::size_t bytes) {
    check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToDevice, stream_.get()));
  }

  void wait() { check(cudaStreamSynchronize(stream_.get())); }

  template <class Prepare>
  void for_each(std::size_t count, const Prepare& prepare) {
    if (count == 0) return;
    const auto blocks = static_cast<unsigned>((count - 1) / threads_in_block + 1);
    for_each_index<<<blocks, threads_in_block, 0, stream_.get()>>>(prepare(launch()), count);
    check(cudaGetLastError());
  }

  template <class Items, class Prepare>
  void sort(const Items& items, Id count, const Prepare& prepare) {
    std::size_t bytes = 0;
    const auto sort_in = [&](void* scratch) {
      check(cub::DeviceMergeSort::SortKeys(scratch, bytes, items.in(launch()), count,
                                           prepare(launch()), stream_.get()));
    };
    sort_in(nullptr);  // which only asks how much scratch it needs
    scratch_.reserve(bytes + 1);
    sort_in(scratch_.in(launch()));
  }

 private:
  struct StreamCloser {
    void operator()(cudaStream_t stream) const { cudaStreamDestroy(stream); }
  };

  static void check(cudaError_t status, const char* trouble = "the GPU failed") {
    if (status == cudaSuccess) return;
    cudaGetLastError();
    if (status == cudaErrorInsufficientDriver)
      fail({"no GPU can be used: NVIDIA's driver is missing, or older than this program's CUDA"});
    fail({trouble, ": ", cudaGetErrorString(status)});
  }

  void require_exact_arithmetic() {
    DeviceArray<bool, CudaSystem> answer(*this);
    answer.reserve(1);
    for_each(1, [&](Launch on) { return ArithmeticProbe{answer.in(on)}; });
    bool is_exact = false;
    answer.read(&is_exact, 1);
    if (!is_exact)
      fail(
          {"this program's GPU code would not give the CPU's bits: compile it with --fmad=false "
           "and without --use_fast_math, or define TROPISM_ALLOW_FMA"});
  }

  std::unique_ptr<CUstream_st, StreamCloser> stream_;
  DeviceArray<char, CudaSystem> scratch_{*this};
};

}  // namespace tropism::detail::gpu

#endif
