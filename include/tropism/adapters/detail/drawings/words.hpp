#pragma once
// Small jobs on text that both formats need.

#include <algorithm>
#include <string>
#include <string_view>
#include <tropism/detail/text.hpp>
#include <utility>
#include <vector>

namespace tropism::detail::drawings {

inline bool is_blank(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
inline char small_letter(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c; }
inline bool is_letter(char c) { return small_letter(c) >= 'a' && small_letter(c) <= 'z'; }

inline std::string_view stripped(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

inline std::string small_letters(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = small_letter(c);
  return result;
}

/// Equality in either case.
inline bool spells(std::string_view a, std::string_view b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [](char x, char y) { return small_letter(x) == small_letter(y); });
}

inline bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

/// Removes what comes before the first of `separators`, and that too, and returns the former.
inline std::string_view take_until(std::string_view& text, std::string_view separators) {
  const std::string_view part = text.substr(0, text.find_first_of(separators));
  text.remove_prefix((std::min)(part.size() + 1, text.size()));
  return part;
}

/// A file's own words, cut short and made fit for a message of one line.
inline std::string excerpt(std::string_view text) {
  std::string result(text.substr(0, 60));
  for (char& c : result)
    if (static_cast<unsigned char>(c) < ' ') c = '?';
  return text.size() > 60 ? result + "..." : result;
}

inline std::string in_quotes(std::string_view text) { return join({"\"", excerpt(text), "\""}); }

/// "a, b and c", or "a, b and 7 more" if there are `total` in all.
inline std::string in_a_row(const std::vector<std::string>& items, std::size_t total) {
  std::string text;
  for (std::size_t i = 0; i < items.size(); ++i)
    text += join({i == 0 ? "" : i + 1 == total ? " and " : ", ", items[i]});
  return total > items.size() ? join({text, " and ", total - items.size(), " more"}) : text;
}

/// The number of the line that holds `offset`.
inline std::size_t line_at(std::string_view text, std::size_t offset) {
  std::size_t line = 1;
  for (std::size_t i = 0; i < offset && i < text.size(); ++i)
    line += text[i] == '\n' || (text[i] == '\r' && !text.substr(i + 1).starts_with('\n'));
  return line;
}

}  // namespace tropism::detail::drawings
