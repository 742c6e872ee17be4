#pragma once
// Numbers as spreadsheets show them: 1234.5, 1234,5, 1,234.5, 1.234,5, 1 234,5 or 1'234.5.

#include <optional>
#include <string>
#include <string_view>
#include <tropism/automata/detail/text_cursor.hpp>
#include <tropism/detail/read_real.hpp>

namespace tropism::detail {

inline std::string_view without_blanks(std::string_view text) {
  constexpr std::string_view no_break_space = "\xC2\xA0";
  for (;;) {
    text = TextCursor{text}.trim().rest;
    if (text.starts_with(no_break_space)) {
      text.remove_prefix(2);
    } else if (text.ends_with(no_break_space)) {
      text.remove_suffix(2);
    } else {
      return text;
    }
  }
}

/// `text` as C spells it, if it is a number whose decimal mark is `mark`.
inline std::optional<std::string> plain_numeral(std::string_view text, char mark) {
  TextCursor cursor{text};
  std::string plain;
  if (cursor.skip('-') || cursor.skip("\xE2\x88\x92")) {
    plain = "-";
  } else {
    cursor.skip('+');
  }
  if (cursor.skip("inf")) return cursor.at_end() ? std::optional(plain + "inf") : std::nullopt;
  if (cursor.skip("nan")) return cursor.at_end() ? std::optional(plain + "nan") : std::nullopt;
  const auto digits = [&] {
    const std::string_view taken = cursor.take_while(TextCursor::is_digit);
    plain += taken;
    return taken.size();
  };
  const bool starts_with_zero = cursor.peek() == '0';
  const std::size_t whole = digits();
  if (whole >= 1 && whole <= 3 && !starts_with_zero)
    while (cursor.skip(mark == '.' ? ',' : '.') || cursor.skip(' ') || cursor.skip('\'') ||
           cursor.skip("\xC2\xA0") || cursor.skip("\xE2\x80\xAF") || cursor.skip("\xE2\x80\x99"))
      if (digits() != 3) return std::nullopt;
  if (cursor.skip(mark)) {
    plain += '.';
    if (digits() == 0 && (whole == 0 || mark == ',')) return std::nullopt;
  } else if (whole == 0) {
    return std::nullopt;
  }
  if (cursor.skip('e')) {
    plain += 'e';
    if (cursor.skip('-')) {
      plain += '-';
    } else {
      cursor.skip('+');
    }
    if (digits() == 0) return std::nullopt;
  }
  return cursor.at_end() ? std::optional(std::move(plain)) : std::nullopt;
}

inline bool is_numeral(std::string_view text) {
  return plain_numeral(text, '.') || plain_numeral(text, ',');
}

/// The one decimal mark with which `text` is a number, or 0 if it is one with both or neither.
inline char decimal_mark_shown(std::string_view text) {
  const bool with_point = plain_numeral(text, '.').has_value();
  return with_point == plain_numeral(text, ',').has_value() ? '\0' : with_point ? '.' : ',';
}

}  // namespace tropism::detail
