#pragma once

#include <tropism/detail/strict_arithmetic.hpp>

namespace tropism {

/// Whether a seed gives the same bits here as everywhere: every file of the program that includes
/// the library was compiled with no fused multiply-add (-ffp-contract=off), no -ffast-math and no
/// excess precision, and this thread rounds to nearest and keeps subnormals. Before main() begins,
/// it may know only of the calling file.
[[maybe_unused]] static inline bool is_reproducible() {
  if (TROPISM_LOOSE_FLAGS || detail::has_loose_file || detail::this_file_fuses()) return false;
  const volatile double one = 1;
  const volatile double tiny = DBL_MIN;  // zero when halved, if subnormals are flushed
  return tiny / 2 != 0 && one + tiny == 1 && one - tiny == 1;
}

}  // namespace tropism
