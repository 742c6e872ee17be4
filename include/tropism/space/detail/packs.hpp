#pragma once
// The compiler's own vector types. GCC makes scalar code of one that is wider than the target.

#include <cmath>
#include <cstring>
#include <tropism/detail/buffer.hpp>
#include <tropism/space/kernel.hpp>

namespace tropism::detail {

#if defined(TROPISM_VECTOR_KERNELS)

template <class Number, std::size_t Lanes>
using Pack [[gnu::vector_size(Lanes * sizeof(Number))]] = Number;

TROPISM_INLINE Pack<int, 4> wrapping_sum(Pack<int, 4> a, Pack<int, 4> b) {
  return reinterpret_cast<Pack<int, 4>>(reinterpret_cast<Pack<unsigned, 4>>(a) +
                                        reinterpret_cast<Pack<unsigned, 4>>(b));
}

/// Of each number in a pack. A library call would have to set errno for each.
template <class Number, std::size_t Lanes>
TROPISM_INLINE void take_roots(void* pack) {
  constexpr std::size_t at_once = 16 / sizeof(Number);
  TROPISM_UNROLL
  for (std::size_t first = 0; first < Lanes; first += at_once) {
    Pack<Number, at_once> part;
    std::memcpy(&part, static_cast<Number*>(pack) + first, sizeof part);
#if defined(TROPISM_X86_KERNELS)
    if constexpr (at_once == 2) {
      part = __builtin_ia32_sqrtpd(part);
    } else {
      part = __builtin_ia32_sqrtps(part);
    }
#else
    for (std::size_t lane = 0; lane < at_once; ++lane) part[lane] = std::sqrt(part[lane]);
#endif
    std::memcpy(static_cast<Number*>(pack) + first, &part, sizeof part);
  }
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

template <class Number, std::size_t Lanes>
void take_roots(void* pack);

inline Id count_below(const std::int32_t* values, std::int32_t limit) {
  Id count = 0;
  for (int i = 0; i < 16; ++i) count += values[i] < limit ? 1U : 0U;
  return count;
}

#endif

}  // namespace tropism::detail
