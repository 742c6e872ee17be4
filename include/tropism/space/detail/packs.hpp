#pragma once
// The compiler's own vector types. GCC makes scalar code of one that is wider than the target.

#include <cstring>
#include <tropism/detail/buffer.hpp>
#include <tropism/space/kernel.hpp>

// nvcc misreads a vector whose type depends on a template parameter, even in host code.
#if defined(TROPISM_VECTOR_KERNELS) && !defined(__NVCC__)
#define TROPISM_TYPED_PACKS 1
#endif

namespace tropism::detail {

#if defined(TROPISM_VECTOR_KERNELS)

template <class Number, std::size_t Lanes>
using Pack [[gnu::vector_size(Lanes * sizeof(Number))]] = Number;

TROPISM_INLINE Pack<int, 4> wrapping_sum(Pack<int, 4> a, Pack<int, 4> b) {
  return reinterpret_cast<Pack<int, 4>>(reinterpret_cast<Pack<unsigned, 4>>(a) +
                                        reinterpret_cast<Pack<unsigned, 4>>(b));
}

/// How many of 16 values are below `limit`.
TROPISM_INLINE Id count_below(const std::int32_t* values, std::int32_t limit) {
  Pack<int, 4> sum = {};
  TROPISM_UNROLL
  for (int i = 0; i < 16; i += 4) {
    Pack<int, 4> four;
    std::memcpy(&four, values + i, sizeof four);
    sum -= four < limit;
  }
  const auto halves = reinterpret_cast<Pack<std::uint64_t, 2>>(sum);
  const std::uint64_t pair = halves[0] + halves[1];
  return static_cast<Id>(pair + (pair >> 32));
}

#else

inline Id count_below(const std::int32_t* values, std::int32_t limit) {
  Id count = 0;
  for (int i = 0; i < 16; ++i) count += values[i] < limit ? 1U : 0U;
  return count;
}

#endif

}  // namespace tropism::detail
