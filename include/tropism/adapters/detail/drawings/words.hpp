#pragma once
// Small jobs on text that both formats need.

#include <algorithm>
#include <string>
#include <string_view>
#include <tropism/detail/text.hpp>
#include <tropism/io/detail/files/unit_words.hpp>
#include <utility>
#include <vector>

namespace tropism::detail::drawings {

inline bool is_letter(char c) {
  return TextCursor::lower_case(c) >= 'a' && TextCursor::lower_case(c) <= 'z';
}

inline std::string_view stripped(std::string_view text) {
  while (!text.empty() && TextCursor::is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && TextCursor::is_blank(text.back())) text.remove_suffix(1);
  return text;
}

/// Equality in either case.
inline bool spells(std::string_view a, std::string_view b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(), [](char x, char y) {
    return TextCursor::lower_case(x) == TextCursor::lower_case(y);
  });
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
