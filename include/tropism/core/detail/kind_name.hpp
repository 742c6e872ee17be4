#pragma once

#include <cstddef>
#include <cstring>
#include <string_view>
#include <tropism/detail/compiler.hpp>
#include <type_traits>

namespace tropism::detail {

/// The last name in a compiler's spelling of name_of_kind's template argument, without its own.
/// GCC and Clang write `[Kind = zoo::Ant]`, and MSVC `name_of_kind<struct zoo::Ant>(void)`.
std::string_view bare_type_name(const char* signature);

#if TROPISM_BODIES
TROPISM_COLD TROPISM_BODY std::string_view bare_type_name(const char* signature) {
  const char* const named = std::strstr(signature, "Kind = ");
  const char* begin = named != nullptr ? named + 7 : std::strstr(signature, "name_of_kind<") + 13;
  const char last = named != nullptr ? ']' : '>';
  std::string_view name;
  int depth = 0;
  for (const char* at = begin; *at != 0; ++at) {
    const char c = *at;
    if (depth == 0 && (c == '<' || c == ';' || c == last) && begin != nullptr) {
      name = {begin, static_cast<std::size_t>(at - begin)};
      begin = nullptr;
    }
    if (depth == 0 && (c == ';' || (c == last && named == nullptr))) break;
    if (depth == 0 && (c == ':' || (c == ' ' && begin != nullptr))) begin = at + 1;
    depth += int{c == '<' || c == '('} - int{c == '>' || c == ')'};
  }
  return name;
}
#endif

/// A static Kind::kind_name, or else the type's own name without namespaces or template arguments.
template <class Kind>
std::string_view name_of_kind() {
  if constexpr (requires { requires !std::is_member_pointer_v<decltype(&Kind::kind_name)>; }) {
    return Kind::kind_name;
  } else {
#if defined(_MSC_VER) && !defined(__clang__)
    return bare_type_name(__FUNCSIG__);
#else
    return bare_type_name(__PRETTY_FUNCTION__);
#endif
  }
}

template <class... Kinds>
std::string_view name_among(std::size_t index) {
  const std::string_view names[] = {name_of_kind<Kinds>()...};
  return index < sizeof...(Kinds) ? names[index] : "";
}

}  // namespace tropism::detail
