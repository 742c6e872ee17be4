#pragma once

#if defined(__GNUC__)
#define TROPISM_INLINE [[gnu::always_inline]] inline
#define TROPISM_NOINLINE [[gnu::noinline]]
#define TROPISM_COLD [[gnu::noinline, gnu::cold]]
#else
#define TROPISM_INLINE inline
#define TROPISM_NOINLINE
#define TROPISM_COLD
#endif
