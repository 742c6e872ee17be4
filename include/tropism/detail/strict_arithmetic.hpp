#pragma once
// Whether every file of the program rounds as IEEE 754 says. The linker keeps one copy of an inline
// function, from any file, so one file with loose flags can change the results of all.

#include <atomic>
#include <cfloat>

#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) || \
    (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) || FLT_EVAL_METHOD != 0 ||         \
    (defined(__i386__) && !defined(__SSE2_MATH__)) || defined(_M_FP_FAST) ||                   \
    defined(_M_FP_CONTRACT)
#define TROPISM_LOOSE_FLAGS true
#else
#define TROPISM_LOOSE_FLAGS false
#endif

namespace tropism::detail {

/// Set as the program starts, and never by a world.
inline std::atomic<bool> has_loose_file = false;

/// It is static so that each file answers for its own flags.
[[maybe_unused]] static inline bool this_file_fuses() {
  // The product is 1 - 2^-60, which rounds to 1 unless it is fused with the subtraction.
  const volatile double above = 1 + 0x1p-30;
  const volatile double below = 1 - 0x1p-30;
  const volatile double one = 1;
  const volatile double difference = above * below - one;
  return difference != 0;
}

#if defined(__CUDA_ARCH__)
#elif TROPISM_LOOSE_FLAGS
[[maybe_unused]] static const bool reported_loose = has_loose_file = true;
#elif defined(__GNUC__) && (defined(__FMA__) || defined(__AVX512F__))
// A program may hold such a file for newer processors than the one that it starts on.
[[maybe_unused]] static const bool reported_loose =
    (__builtin_cpu_init(), __builtin_cpu_supports("fma")) && this_file_fuses() &&
    (has_loose_file = true);
#elif !defined(__x86_64__) && !defined(__i386__)
[[maybe_unused]] static const bool reported_loose = this_file_fuses() && (has_loose_file = true);
#endif

}  // namespace tropism::detail
