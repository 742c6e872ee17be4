#pragma once
// The small steps of reading rules and patterns. None depends on the locale.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace tropism::detail {

struct TextCursor {
  /// Larger numbers read as this, which is past every limit and safe to add up.
  static constexpr std::int64_t largest = 1'000'000'000'000;

  std::string_view rest;

  static bool is_digit(char c) { return c >= '0' && c <= '9'; }
  static bool is_blank(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
  static char lower_case(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c; }

  static std::int64_t with_digit(std::int64_t number, char digit) {
    return number >= largest / 10 ? largest : 10 * number + (digit - '0');
  }

  bool at_end() const { return rest.empty(); }
  char peek() const { return rest.empty() ? '\0' : rest.front(); }

  /// These match either letter case, given the lower.
  bool skip(char c) { return skip(std::string_view(&c, 1)); }
  bool skip(std::string_view word) {
    for (std::size_t i = 0; i < word.size(); ++i)
      if (i == rest.size() || lower_case(rest[i]) != word[i]) return false;
    rest.remove_prefix(word.size());
    return true;
  }

  std::string_view take_while(bool (*wanted)(char)) {
    std::size_t count = 0;
    while (count < rest.size() && wanted(rest[count])) ++count;
    const std::string_view taken = rest.substr(0, count);
    rest.remove_prefix(count);
    return taken;
  }

  TextCursor& trim() {
    take_while(is_blank);
    while (!rest.empty() && is_blank(rest.back())) rest.remove_suffix(1);
    return *this;
  }

  std::optional<std::int64_t> natural() {
    if (!is_digit(peek())) return std::nullopt;
    std::int64_t number = 0;
    for (const char digit : take_while(is_digit)) number = with_digit(number, digit);
    return number;
  }

  /// After any blanks.
  std::optional<std::int64_t> integer() {
    const bool negative = trim().skip('-');
    if (!negative) skip('+');
    const auto number = natural();
    return number && negative ? -*number : number;
  }
};

/// For a message: on one line, of a sensible length, and with any odd byte as \xNN.
inline std::string quoted_text(std::string_view text) {
  constexpr std::size_t most = 80;
  std::string quoted = "'";
  for (const char c : text.substr(0, most)) {
    const auto byte = static_cast<unsigned char>(c);
    const char* const hex = "0123456789ABCDEF";
    if (byte >= ' ' && byte <= '~') {
      quoted += c;
    } else {
      quoted += {'\\', 'x', hex[byte / 16], hex[byte % 16]};
    }
  }
  return quoted + (text.size() > most ? "...'" : "'");
}

}  // namespace tropism::detail
