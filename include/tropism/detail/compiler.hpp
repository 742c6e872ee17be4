#pragma once

#if !defined(__cpp_concepts)
#error "tropism needs C++20: compile with -std=c++20."
#include "tropism needs C++20"  // A missing file is fatal, which spares thousands of further errors.
#endif

#if defined(__GNUC__)
#define TROPISM_INLINE [[gnu::always_inline]] inline
#define TROPISM_NOINLINE [[gnu::noinline]]
#define TROPISM_FLATTEN [[gnu::flatten]]
#define TROPISM_COLD [[gnu::noinline, gnu::cold]]
#define TROPISM_PREFETCH(address) __builtin_prefetch(address)
#else
#define TROPISM_INLINE inline
#define TROPISM_NOINLINE
#define TROPISM_FLATTEN
#define TROPISM_COLD
#define TROPISM_PREFETCH(address) (void)(address)
#endif

/// What depends on no type of the user's is defined apart from its declaration, under
/// `#if TROPISM_BODIES`. With TROPISM_COMPILED, only compiled.cpp sees those definitions.
/// TROPISM_BODY goes before one that is not a template.
#if defined(TROPISM_COMPILING)
#define TROPISM_BODIES 1
#define TROPISM_BODY
#elif defined(TROPISM_COMPILED)
#define TROPISM_BODIES 0
#define TROPISM_BODY
#else
#define TROPISM_BODIES 1
#define TROPISM_BODY inline
#endif

/// Without exceptions no error comes back, so what would clean up after one is never run.
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
#define TROPISM_EXCEPTIONS 1
#define TROPISM_TRY try
#define TROPISM_CATCH_ALL catch (...)
#define TROPISM_RETHROW throw
#else
#define TROPISM_EXCEPTIONS 0
#define TROPISM_TRY if (true)
#define TROPISM_CATCH_ALL else
#define TROPISM_RETHROW (void)0
#endif

/// Before a loop over the axes, which GCC at -O2 would keep as a loop through memory.
#if defined(__CUDA_ARCH__)
#define TROPISM_UNROLL _Pragma("unroll")
#elif defined(__GNUC__) && !defined(__NVCC__)
#define TROPISM_UNROLL _Pragma("GCC unroll 16")
#else
#define TROPISM_UNROLL
#endif

#if defined(__NVCC__)
/// Before a function that a GpuWorld calls. To any compiler but nvcc it means nothing.
#define TROPISM_DEVICE __host__ __device__
/// Before such a template, if the host also gives it types that a GPU could not use.
#define TROPISM_CALLS_EITHER_SIDE _Pragma("nv_exec_check_disable")
#else
#define TROPISM_DEVICE
#define TROPISM_CALLS_EITHER_SIDE
#endif

namespace tropism::detail {

/// nvcc reads a file twice: for the host, and for the GPU. The second time, it rejects a
/// TROPISM_DEVICE hook that is handed one of the CPU's contexts, so then none must be.
#if defined(__CUDA_ARCH__)
inline constexpr bool compiling_for_gpu = true;
#else
inline constexpr bool compiling_for_gpu = false;
#endif

}  // namespace tropism::detail
