#pragma once

// nvcc crashes on them when it reads a file for the GPU.
#if defined(__GNUC__) && !defined(TROPISM_SCALAR_KERNELS) && !defined(__CUDA_ARCH__)
#define TROPISM_VECTOR_KERNELS 1
// GCC for Windows may spill an AVX register to a stack that it has not aligned (its bug 54412).
#if defined(__x86_64__) && (defined(__clang__) || !defined(_WIN32))
#define TROPISM_X86_KERNELS 1
#endif
#endif

namespace tropism {

/// The instruction set of the inner loops. It changes speed, and never a result.
enum class Kernel { best, scalar, vector128, avx2, avx512 };

/// Whether this compiler and this processor can run `kernel`.
inline bool is_available(Kernel kernel) {
#if defined(TROPISM_X86_KERNELS)
  __builtin_cpu_init();
  if (kernel == Kernel::avx512) return __builtin_cpu_supports("avx512bw");
  if (kernel == Kernel::avx2) return __builtin_cpu_supports("avx2");
#endif
#if defined(TROPISM_VECTOR_KERNELS)
  if (kernel == Kernel::vector128) return true;
#endif
  return kernel == Kernel::best || kernel == Kernel::scalar;
}

inline const char* name_of(Kernel kernel) {
  constexpr const char* names[] = {"best", "scalar", "vector128", "avx2", "avx512"};
  return names[static_cast<int>(kernel)];
}

/// What Kernel::best means on this processor.
inline Kernel best_kernel() {
  if (is_available(Kernel::avx512)) return Kernel::avx512;
  if (is_available(Kernel::avx2)) return Kernel::avx2;
  return is_available(Kernel::vector128) ? Kernel::vector128 : Kernel::scalar;
}

}  // namespace tropism
