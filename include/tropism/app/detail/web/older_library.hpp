#pragma once
// What tropism uses of C++20 that libc++ 13, in Debian 12's Emscripten, lacks. A page's build puts
// this before each source.

#include <version>

#if defined(_LIBCPP_VERSION) && _LIBCPP_VERSION < 14000

#include <algorithm>
#include <charconv>
#include <cmath>
#include <concepts>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <string>

namespace tropism::detail::older_library {

inline std::string printed(const char* format, int precision, double value) {
  char text[400];
  std::snprintf(text, sizeof text, format, precision, value);
  return text;
}

/// The fewest digits that read back as `value`, in scientific and in fixed notation.
template <std::floating_point Real>
std::pair<std::string, std::string> shortest(Real value) {
  const auto wide = static_cast<double>(value);
  if (!std::isfinite(value)) return {printed("%.*f", 0, wide), printed("%.*f", 0, wide)};
  const auto read = [](const std::string& text) {
    return sizeof(Real) == sizeof(float) ? static_cast<double>(std::strtof(text.c_str(), nullptr))
                                         : std::strtod(text.c_str(), nullptr);
  };
  int decimals = std::isnormal(value) ? std::numeric_limits<Real>::digits10 - 1 : 0;
  std::string text = printed("%.*e", decimals, wide);
  while (decimals < 16 && read(text) != wide) text = printed("%.*e", ++decimals, wide);
  std::size_t end = text.find('e');
  const int exponent = std::atoi(text.c_str() + end + 1);
  for (; decimals > 0 && text[end - 1] == '0'; --decimals) text.erase(--end, 1);
  if (decimals == 0 && text[end - 1] == '.') text.erase(end - 1, 1);
  return {text, printed("%.*f", (std::max)(decimals - exponent, 0), wide)};
}

inline std::to_chars_result put(char* first, char* last, const std::string& text) {
  if (text.size() > static_cast<std::size_t>(last - first))
    return {last, std::errc::value_too_large};
  return {std::copy(text.begin(), text.end(), first), std::errc()};
}

}  // namespace tropism::detail::older_library

namespace std {

template <class To, class From>
constexpr To bit_cast(const From& from) noexcept {
  return __builtin_bit_cast(To, from);
}

template <floating_point Real>
to_chars_result to_chars(char* first, char* last, Real value) {
  const auto [scientific, fixed] = tropism::detail::older_library::shortest(value);
  return tropism::detail::older_library::put(first, last,
                                             scientific.size() < fixed.size() ? scientific : fixed);
}

template <floating_point Real>
to_chars_result to_chars(char* first, char* last, Real value, chars_format format) {
  if (format == chars_format::general) return to_chars(first, last, value);
  const auto [scientific, fixed] = tropism::detail::older_library::shortest(value);
  return tropism::detail::older_library::put(first, last,
                                             format == chars_format::fixed ? fixed : scientific);
}

template <floating_point Real>
to_chars_result to_chars(char* first, char* last, Real value, chars_format format, int precision) {
  const char* pattern = format == chars_format::fixed        ? "%.*f"
                        : format == chars_format::scientific ? "%.*e"
                                                             : "%.*g";
  return tropism::detail::older_library::put(
      first, last,
      tropism::detail::older_library::printed(pattern, precision, static_cast<double>(value)));
}

}  // namespace std

#endif
