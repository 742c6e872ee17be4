#pragma once
// What a pattern file says before its cells, and which format they are in.

#include <array>
#include <charconv>
#include <tropism/io/detail/patterns/pattern_text.hpp>

namespace tropism::detail {

enum class PatternFormat {
  rle,
  picture,  ///< a .cells file
  blocks,   ///< Life 1.05: pictures, each placed by a #P line
  list,     ///< Life 1.06: a cell's x and y on each line
  macrocell,
};

using PatternPlace = std::array<std::int64_t, 2>;

/// Two whole numbers that end the line or are followed by a blank.
inline std::optional<PatternPlace> read_pattern_place(TextCursor& cursor) {
  const auto x = cursor.integer();
  cursor.trim().skip(',');
  const auto y = cursor.integer();
  if (!x || !y || !(cursor.at_end() || TextCursor::is_blank(cursor.peek()))) return std::nullopt;
  return PatternPlace{*x, *y};
}

class PatternHeading {
 public:
  PatternFormat format = PatternFormat::picture;
  std::string_view rule;  ///< empty if it names none
  std::size_t rule_line = 0;
  PatternPlace size = {0, 0};  ///< a hint
  std::optional<PatternPlace> position;
  std::uint64_t generation = 0;
  PatternLines body;  ///< just before the cells

  /// If it throws, `lines` is at the fault.
  TROPISM_COLD explicit PatternHeading(PatternLines& lines) : body(lines) {
    refuse_other_formats(lines.rest);
    bool declared = false;
    std::optional<PatternLines> first_block;
    while (lines.next()) {
      TextCursor cursor = lines.trimmed();
      if (cursor.at_end()) continue;
      if (cursor.skip("#life")) {
        if (cursor.trim().skip("1.05")) format = PatternFormat::blocks, declared = true;
        if (cursor.skip("1.06")) format = PatternFormat::list, declared = true;
      } else if (!declared && cursor.skip("[m2]")) {
        format = PatternFormat::macrocell, declared = true;
      } else if (cursor.skip('#')) {
        if (cursor.peek() == 'P' && !first_block) first_block = body;
        read_comment(cursor, lines.number);
      } else if (cursor.peek() == '!' && !declared) {
        cursor.skip('!');
        if (cursor.trim().skip("rule") && (cursor.trim().skip(':') || cursor.skip('=')))
          name_rule(cursor, lines.number);
      } else if (cursor.peek() != '!' && format != PatternFormat::macrocell &&
                 is_header(cursor.rest)) {
        read_header(cursor, lines.number);
        format = PatternFormat::rle, declared = true;
      } else {
        if (!declared) format = guess_format(lines);
        if (first_block && (format == PatternFormat::picture || format == PatternFormat::blocks))
          format = PatternFormat::blocks, body = *first_block;
        return;
      }
      body = lines;
    }
    lines.number = 0;
    fail({"the file holds no pattern"});
  }

 private:
  static void refuse_other_formats(std::string_view text) {
    const auto refuse = [text](std::string_view start, const char* kind, const char* cure) {
      if (text.starts_with(start)) fail({"this is ", kind, ", which is unsupported: ", cure});
    };
    refuse("#MCell", "an MCell file", "save it from Golly as RLE");
    refuse("\x1F\x8B", "a gzip file",
           "unpack it first, or use read_gzip_pattern, which needs zlib");
    refuse("PK\x03\x04", "a zip file", "unpack it first");
    refuse("<", "a web page", "download the pattern file itself");
    refuse("{\\rtf", "rich text", "save it as plain text");
  }

  static bool is_header(std::string_view line) {
    return line.substr(0, line.find_first_of("$!")).find('=') != line.npos;
  }

  /// With no header, a first line such as "..o" could begin either a picture or runs.
  static PatternFormat guess_format(PatternLines lines) {
    if (lines.line.find_first_of("$!") != lines.line.npos) return PatternFormat::rle;
    if (lines.line.find_first_of("O*") != lines.line.npos) return PatternFormat::picture;
    do {
      const TextCursor cursor = lines.trimmed();
      if (cursor.peek() == '#' || (cursor.peek() == '!' && cursor.rest != "!")) continue;
      if (cursor.rest.find_first_of("O*") != cursor.rest.npos) return PatternFormat::picture;
      if (cursor.rest.find_first_of("$!b0123456789") != cursor.rest.npos) return PatternFormat::rle;
    } while (lines.next());
    return PatternFormat::picture;
  }

  void name_rule(TextCursor cursor, std::size_t line) {
    cursor.rest = cursor.rest.substr(0, cursor.rest.find('#'));
    if (cursor.trim().rest.ends_with(',')) cursor.rest.remove_suffix(1);
    if (!cursor.at_end()) rule = cursor.rest, rule_line = line;
  }

  /// In RLE, "#r" names a rule and "#R" a corner. In Life 1.05 and macrocells, "#R" names a rule.
  void read_comment(TextCursor cursor, std::size_t line) {
    if (cursor.skip("cxrle")) {
      for (; !cursor.trim().at_end(); cursor.take_while([](char c) { return c != ' '; })) {
        if (cursor.skip("gen")) read_generation(cursor.trim().skip('=') ? cursor : TextCursor{});
        if (!cursor.skip("pos")) continue;
        position = cursor.trim().skip('=') ? read_pattern_place(cursor) : std::nullopt;
        if (!position) fail({"#CXRLE needs Pos=x,y with two whole numbers"});
      }
    } else if (format == PatternFormat::macrocell && cursor.rest.starts_with("G ")) {
      read_generation({cursor.rest.substr(2)});
    } else if (format == PatternFormat::macrocell && cursor.rest.starts_with("FRAMES")) {
      fail({"this is a timeline, which is unsupported: save one of its frames from Golly"});
    } else if (const char letter = cursor.peek();
               cursor.skip('r') && TextCursor::is_blank(cursor.peek())) {
      if (letter == 'r' || format != PatternFormat::picture ||
          cursor.rest.find('/') != cursor.rest.npos)
        name_rule(cursor, line);
    }
  }

  /// Golly's may be negative, or of any size. Then the count starts afresh.
  void read_generation(TextCursor cursor) {
    const bool is_negative = cursor.trim().skip('-');
    const std::string_view digits = cursor.take_while(TextCursor::is_digit);
    if (digits.empty() || !(cursor.at_end() || TextCursor::is_blank(cursor.peek())))
      fail({"the generation must be a whole number, with no separators"});
    if (!is_negative) std::from_chars(digits.data(), digits.data() + digits.size(), generation);
  }

  void read_header(TextCursor cursor, std::size_t line) {
    const std::string_view whole = cursor.rest;
    while (!cursor.at_end() && cursor.peek() != '#') {
      if (cursor.skip("rule") && cursor.trim().skip('=')) return name_rule(cursor, line);
      const std::size_t axis = cursor.skip('x') ? 0 : cursor.skip('y') ? 1 : 2;
      const auto value = cursor.trim().skip('=') ? cursor.integer() : std::nullopt;
      if (axis == 2 || !value)
        fail({"the header must read 'x = N, y = N, rule = RULE', not ", quoted_text(whole)});
      size[axis] = *value;
      cursor.take_while([](char c) { return c == ',' || c == ';' || TextCursor::is_blank(c); });
    }
  }
};

}  // namespace tropism::detail
