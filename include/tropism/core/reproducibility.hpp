#pragma once

#include <cfloat>

namespace tropism {

/// Whether the calling file was compiled so that a seed gives the same bits everywhere: with no
/// fused multiply-add (-ffp-contract=off), no -ffast-math and no excess precision. It is static so
/// that each file answers for its own flags.
[[maybe_unused]] static inline bool is_reproducible() {
#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) || \
    FLT_EVAL_METHOD != 0
  return false;
#else
  // The product is 1 - 2^-60, which rounds to 1 unless it is fused with the subtraction.
  const volatile double above = 1 + 0x1p-30;
  const volatile double below = 1 - 0x1p-30;
  const volatile double one = 1;
  const volatile double difference = above * below - one;
  const volatile double tiny = DBL_MIN;  // zero when halved, if the process flushes subnormals
  return difference == 0 && tiny / 2 != 0;
#endif
}

}  // namespace tropism
