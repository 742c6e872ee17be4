#pragma once
// Compile-time warnings, for code that is likely to be a mistake but could be meant. C++ has one
// way for a template to warn, so each is a deprecated function.

#include <type_traits>

/// Before a function whose every call deserves the warning.
#if defined(TROPISM_SILENCE_WARNINGS)
#define TROPISM_WARNS(sentence)
#else
#define TROPISM_WARNS(sentence) [[deprecated(sentence)]]
#endif

/// Defines a type for warn_if().
#define TROPISM_WARNING(Name, sentence)                        \
  struct Name {                                                \
    TROPISM_WARNS(sentence) static constexpr void warning() {} \
  }

// CMake includes a dependency as system headers, where compilers keep quiet. The line marker makes
// the rest of this file ordinary again, and the pragma keeps -Wpedantic from objecting to it.
#if defined(__GNUC__) && __INCLUDE_LEVEL__ > 0
#pragma GCC system_header
// clang-format off
# 26 "tropism/detail/warning.hpp"
// clang-format on
#endif

namespace tropism::detail {

template <class Culprit>
concept Silenced = requires {
  typename std::enable_if_t<Culprit::silence_warnings>;
};

/// `Culprit` is the user's type, which the compiler names, and which may switch warnings off.
template <bool Applies, class Warning, class Culprit>
constexpr void warn_if() {
  if constexpr (Applies && !Silenced<Culprit>) Warning::warning();
}

}  // namespace tropism::detail
