#pragma once
// Loops over a cell's neighbours, which GCC at -O2 would not unroll.

#include <cstddef>
#include <tropism/detail/compiler.hpp>

namespace tropism::detail {

template <class Visit>
TROPISM_INLINE void count_unrolled(std::size_t count, const Visit& visit) {
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC unroll 8
#endif
  for (std::size_t i = 0; i < count; ++i) visit(i);
}

template <class States, class Visit>
TROPISM_INLINE void for_each_unrolled(const States& states, const Visit& visit) {
  if constexpr (requires { states[0]; }) {
    count_unrolled(states.size(), [&](std::size_t i) { visit(states[i]); });
  } else {
    for (const auto& state : states) visit(state);
  }
}

}  // namespace tropism::detail
