#pragma once

#include <tropism/io/detail/files/unit_words.hpp>
#include <tropism/io/detail/tables/numerals.hpp>
#include <utility>

namespace tropism::detail {

/// In lower case, with one underscore between words: "Velocity.X" is "velocity_x".
inline std::string heading_key(std::string_view text) {
  std::string key;
  bool is_between_words = false;
  for (const char c : text) {
    if (TextCursor::is_blank(c) || std::string_view("_.-:/#").find(c) != std::string_view::npos) {
      is_between_words = !key.empty();
      continue;
    }
    if (std::exchange(is_between_words, false)) key += '_';
    key += TextCursor::lower_case(c);
  }
  return key;
}

/// A column's title, such as "X (mm)", "x [m]" or "radius_cm".
struct Heading {
  std::string text, key, unit;

  explicit Heading(std::string_view title) : text(without_blanks(title)) {
    const std::size_t open = text.find_last_of("([");
    if (open != std::string::npos && (text.ends_with(')') || text.ends_with(']'))) {
      unit = without_blanks(std::string_view(text).substr(open + 1, text.size() - open - 2));
      if (unit.starts_with("in ")) unit.erase(0, 3);
      key = heading_key(without_blanks(std::string_view(text).substr(0, open)));
      return;
    }
    key = heading_key(text);
    const std::size_t gap = key.rfind('_');
    if (gap == std::string::npos || !millimetres_in_word(key.substr(gap + 1))) return;
    unit = key.substr(gap + 1);
    key.erase(gap);
    if (key.ends_with("_in")) key.erase(key.size() - 3);
  }
};

}  // namespace tropism::detail
