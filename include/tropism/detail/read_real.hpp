#pragma once

#include <charconv>
#include <optional>
#include <string_view>
#include <version>

#if !defined(__cpp_lib_to_chars)
#include <limits>
#include <locale>
#include <sstream>
#endif

namespace tropism::detail {

/// The number that all of `text` spells, in any locale.
inline std::optional<double> read_real(std::string_view text) {
  double value = 0;
#if defined(__cpp_lib_to_chars)
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
#else  // libc++ before 20
  if (text == "inf" || text == "-inf")
    return (text == "inf" ? 1 : -1) * std::numeric_limits<double>::infinity();
  std::istringstream stream{std::string(text)};
  stream.imbue(std::locale::classic());
  if (!(stream >> std::noskipws >> value) || !stream.eof()) return std::nullopt;
#endif
  return value;
}

}  // namespace tropism::detail
