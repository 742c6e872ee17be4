#pragma once

/// Before a loop over a cell's neighbours, which GCC at -O2 would not unroll.
#if defined(__GNUC__) && !defined(__clang__)
#define TROPISM_UNROLL_CELLS _Pragma("GCC unroll 8")
#else
#define TROPISM_UNROLL_CELLS
#endif
