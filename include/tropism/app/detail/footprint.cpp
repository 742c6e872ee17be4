#include <cmath>
#include <tropism/app/footprint.hpp>
#include <tropism/detail/text.hpp>

#if !defined(_WIN32) && !defined(__EMSCRIPTEN__)
#include <sys/resource.h>
#include <unistd.h>
#endif

namespace tropism {

namespace {

double memory_in_bytes() {
#if defined(__EMSCRIPTEN__)
  return std::ldexp(1, 31);
#elif defined(_WIN32)
  return std::ldexp(1, 8 * sizeof(void*));
#else
  const long pages = sysconf(_SC_PHYS_PAGES);
  double bytes =
      pages > 0 ? static_cast<double>(pages) * static_cast<double>(getpagesize()) : HUGE_VAL;
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA})
    if (rlimit limit = {}; getrlimit(resource, &limit) == 0)
      bytes = std::fmin(bytes, static_cast<double>(limit.rlim_cur));
  return bytes;
#endif
}

}  // namespace

void Footprint::require(const std::string& what, double size) const {
  const double things = std::pow(std::fmax(size, 0), power);
  if (things > most)
    detail::fail({what, " is too large: the limit is ",
                  std::llround(std::floor(std::pow(most + 0.5, 1.0 / power)))});
  const auto gigabytes = [](double count) { return std::round(count / 1e8) / 10; };
  if (things * bytes > memory_in_bytes())
    detail::fail({what, " is too large: it needs over ", gigabytes(things * bytes),
                  " GB of memory, and there are ", gigabytes(memory_in_bytes())});
}

}  // namespace tropism
