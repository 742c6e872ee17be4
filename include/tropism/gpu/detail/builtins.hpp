#pragma once
// std::copy, std::sort, std::array's == and <bit> end in these built-ins, which a GPU lacks.
// Reached from constexpr code, nvcc says nothing, and deletes the hook that calls them.

#if defined(__CUDA_ARCH__) && defined(__GNUC__)

#include <cstddef>

extern "C" __host__ __device__ inline void* __builtin_memmove(void* to, const void* from,
                                                              std::size_t count) noexcept {
  auto* const target = static_cast<unsigned char*>(to);
  const auto* const source = static_cast<const unsigned char*>(from);
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t at = target < source ? i : count - 1 - i;
    target[at] = source[at];
  }
  return to;
}

extern "C" __host__ __device__ inline int __builtin_memcmp(const void* a, const void* b,
                                                           std::size_t count) noexcept {
  const auto* const left = static_cast<const unsigned char*>(a);
  const auto* const right = static_cast<const unsigned char*>(b);
  for (std::size_t i = 0; i < count; ++i)
    if (left[i] != right[i]) return left[i] - right[i];
  return 0;
}

#define TROPISM_BIT_COUNTS(suffix, Word)                                                     \
  extern "C" __host__ __device__ inline int __builtin_clz##suffix(Word bits) noexcept {      \
    return __clzll(static_cast<long long>(bits)) - static_cast<int>(64 - 8 * sizeof bits);   \
  }                                                                                          \
  extern "C" __host__ __device__ inline int __builtin_ctz##suffix(Word bits) noexcept {      \
    return __ffsll(static_cast<long long>(bits)) - 1;                                        \
  }                                                                                          \
  extern "C" __host__ __device__ inline int __builtin_popcount##suffix(Word bits) noexcept { \
    return __popcll(bits);                                                                   \
  }
TROPISM_BIT_COUNTS(, unsigned)
TROPISM_BIT_COUNTS(l, unsigned long)
TROPISM_BIT_COUNTS(ll, unsigned long long)
#undef TROPISM_BIT_COUNTS

#endif
