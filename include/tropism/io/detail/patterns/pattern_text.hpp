#pragma once
// From a file's bytes to numbered lines, whatever saved it.

#include <tropism/automata/detail/text_cursor.hpp>
#include <tropism/detail/text.hpp>
#include <tropism/io/detail/files/whole_file.hpp>

namespace tropism::detail {

/// Only comments may hold more than ASCII, so other characters need not survive.
inline std::string narrowed_utf16(std::string_view bytes, bool big_endian) {
  std::string text;
  for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
    const char high = bytes[big_endian ? i : i + 1];
    const char low = bytes[big_endian ? i + 1 : i];
    if (high != '\xFE' || low != '\xFF') text += high == 0 ? low : '?';
  }
  return text;
}

/// Rewrites a file with "\n" for every line break, a space for a no-break space, and no byte-order
/// mark, zero-width space or padding.
TROPISM_COLD inline void normalise_pattern(std::string& text) {
  if (text.size() >= 4) {
    const bool big = text.starts_with("\xFE\xFF") || (text[0] == 0 && text[1] != 0 && text[2] == 0);
    if (big || text.starts_with("\xFF\xFE") || (text[0] != 0 && text[1] == 0 && text[3] == 0))
      text = narrowed_utf16(text, big);
  }
  while (text.ends_with('\0') || text.ends_with('\x1A')) text.pop_back();
  std::size_t kept = 0;
  for (std::string_view rest = text; !rest.empty();) {
    const auto skip = [&rest](std::string_view mark) {
      const bool found = rest.starts_with(mark);
      if (found) rest.remove_prefix(mark.size());
      return found;
    };
    if (const char c = rest.front(); c != '\r' && static_cast<unsigned char>(c) < 0xA0) {
      text[kept++] = c;
      rest.remove_prefix(1);
    } else if (skip("\r\r\n") || skip("\r\n") || skip("\r")) {
      text[kept++] = '\n';
    } else if (skip("\xC2\xA0") || skip("\xA0")) {
      text[kept++] = ' ';
    } else if (!skip("\xEF\xBB\xBF") && !skip("\xE2\x80\x8B")) {
      text[kept++] = c;
      rest.remove_prefix(1);
    }
  }
  text.resize(kept);
}

/// A place in normalised text. Copy it to come back.
struct PatternLines {
  std::string_view rest;
  std::size_t number = 0;
  std::string_view line = {};

  bool next() {
    if (rest.empty()) return false;
    line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(line.size() + (line.size() < rest.size() ? 1 : 0));
    ++number;
    return true;
  }

  TextCursor trimmed() const { return TextCursor{line}.trim(); }
};

}  // namespace tropism::detail
