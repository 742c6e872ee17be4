// Its build also includes every header of the library, so a definition that lacks `inline` fails to
// link.

#include "other_unit.hpp"

#if defined(__AVX2__)
const bool other_unit_needs_avx2 = true;
#else
const bool other_unit_needs_avx2 = false;
#endif

void step_in_other_unit(Flock& flock) { flock.step(); }
