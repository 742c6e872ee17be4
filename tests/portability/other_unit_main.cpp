// is_reproducible() answers for the other file too, and for the rounding mode.

#include <cfenv>
#include <string_view>
#include <tropism/core/reproducibility.hpp>

int main(int, char** arguments) {
  const std::string_view other = arguments[1];
#if defined(__x86_64__)
  if (other == "fused" && !__builtin_cpu_supports("fma")) return 77;
#endif
  if (tropism::is_reproducible() != (other == "unfused")) return 1;
  std::fesetround(FE_TOWARDZERO);
  return tropism::is_reproducible() ? 2 : 0;
}
