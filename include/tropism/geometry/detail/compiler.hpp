#pragma once

#if !defined(__cpp_concepts)
#error "tropism needs C++20: compile with -std=c++20."
#include "tropism needs C++20"  // A missing file is fatal, which spares thousands of further errors.
#endif

#if defined(__GNUC__)
#define TROPISM_INLINE [[gnu::always_inline]] inline
#define TROPISM_NOINLINE [[gnu::noinline]]
#define TROPISM_COLD [[gnu::noinline, gnu::cold]]
#define TROPISM_PREFETCH(address) __builtin_prefetch(address)
/// Before a loop over the axes, which GCC at -O2 would keep as a loop through memory.
#define TROPISM_UNROLL _Pragma("GCC unroll 4")
#else
#define TROPISM_INLINE inline
#define TROPISM_NOINLINE
#define TROPISM_COLD
#define TROPISM_PREFETCH(address) (void)(address)
#define TROPISM_UNROLL
#endif
