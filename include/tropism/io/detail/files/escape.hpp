#pragma once
// Users' text, made safe for each format.

#include <string>
#include <string_view>
#include <tropism/detail/text.hpp>

namespace tropism::detail {

/// The length of the valid UTF-8 character that `text` starts with, or 0.
inline std::size_t utf8_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return 1;
  const std::size_t size = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;
  if (lead < 0xc2 || lead > 0xf4 || text.size() < size) return 0;
  unsigned code = lead & (0x7fU >> size);
  for (std::size_t i = 1; i < size; ++i) {
    const auto next = static_cast<unsigned char>(text[i]);
    if ((next & 0xc0) != 0x80) return 0;
    code = code << 6 | (next & 0x3fU);
  }
  const bool overlong = code < (size == 4 ? 0x10000U : size == 3 ? 0x800U : 0x80U);
  const bool no_character =
      (code >= 0xd800 && code < 0xe000) || code == 0xfffe || code == 0xffff || code > 0x10ffff;
  return overlong || no_character ? 0 : size;
}

/// For XML text or an attribute. What XML cannot hold becomes U+FFFD.
TROPISM_COLD inline std::string xml_text(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const std::size_t size = utf8_length(text);
    if (std::string_view("<>&\"'\t\n\r").find(text[0]) != std::string_view::npos) {
      result += join({"&#", int{text[0]}, ";"});
    } else if (size == 0 || (size == 1 && text[0] < ' ')) {
      result += "\xef\xbf\xbd";
    } else {
      result += text.substr(0, size);
    }
    text.remove_prefix(size == 0 ? 1 : size);
  }
  return result;
}

/// One CSV cell. Text that a spreadsheet would run as a formula gets a leading apostrophe.
inline std::string csv_text(std::string_view text) {
  bool formula = false;
  for (const char c : text) {  // spreadsheets pass over leading blanks and control characters
    formula = std::string_view("=+-@\t\r").find(c) != std::string_view::npos;
    if (formula || static_cast<unsigned char>(c) > ' ') break;
  }
  if (!formula && text.find_first_of(",;\"\t\r\n") == std::string_view::npos)
    return std::string(text);
  std::string result = formula ? "\"'" : "\"";
  for (const char c : text) result.append(c == '"' ? 2 : 1, c);
  return result + '"';
}

/// "#rrggbb", from 0xRRGGBBAA.
inline std::string hex_colour(std::uint32_t rgba) {
  std::string text = "#";
  for (int shift = 28; shift >= 8; shift -= 4) text += "0123456789abcdef"[rgba >> shift & 15];
  return text;
}

}  // namespace tropism::detail
