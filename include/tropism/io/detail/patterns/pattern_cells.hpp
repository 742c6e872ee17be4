#pragma once
// Readers for the cells of each format. They keep nothing, so a file can be read once to check it
// and again to place it. If one throws, `lines` is at the fault.

#include <tropism/geometry/callback.hpp>
#include <tropism/io/detail/patterns/pattern_heading.hpp>

namespace tropism::detail {

/// Cells along a row that are in one state, which is not 0.
struct PatternRun {
  std::int64_t x, y, count;
  int state;
};
using PatternSink = Callback<void(const PatternRun&)>;

[[noreturn]] TROPISM_COLD inline void refuse_pattern_symbol(char symbol, const char* wanted) {
  fail({"unexpected symbol ", quoted_text({&symbol, 1}), "; ", wanted});
}

class RleReader {
 public:
  /// No cell may be more than `reach` from the origin, wherever that is.
  /// In a rule of two states, old files mark some live cells x or y.
  RleReader(bool two_states, std::int64_t reach, PatternSink sink)
      : two_states_(two_states), reach_(reach), sink_(sink) {}

  /// A file may lack its "!", unless it also has fewer rows than its header promised.
  void read(PatternLines& lines, std::int64_t promised_rows) {
    while (lines.next()) {
      const TextCursor cursor = lines.trimmed();
      if (cursor.peek() == '#') continue;
      for (const char symbol : cursor.rest)
        if (!TextCursor::is_blank(symbol) && !take(symbol)) return;
    }
    if (count_ >= 0 || prefix_ != 0 || y_ + (x_ > 0 ? 1 : 0) < promised_rows)
      fail({"the file seems cut short: it stops before its last row ends, and has no '!'"});
  }

 private:
  /// Returns false at the end.
  bool take(char symbol) {
    if (symbol >= 'A' && symbol <= 'X') {
      put(24 * std::exchange(prefix_, 0) + symbol - 'A' + 1);
    } else if (prefix_ != 0) {
      refuse_pattern_symbol(static_cast<char>('p' + prefix_ - 1), "a letter A to X must follow it");
    } else if (TextCursor::is_digit(symbol)) {
      count_ = TextCursor::with_digit(count_ < 0 ? 0 : count_, symbol);
    } else if (symbol == 'b' || symbol == '.') {
      put(0);
    } else if (symbol == 'o' || (two_states_ && (symbol == 'x' || symbol == 'y'))) {
      put(1);
    } else if (symbol == '$') {
      y_ += take_count(y_), x_ = 0;
    } else if (symbol >= 'p' && symbol <= 'y') {
      prefix_ = symbol - 'p' + 1;
    } else if (symbol != '!') {
      refuse_pattern_symbol(symbol, "RLE has counts, b, o, A to X, $ and !");
    }
    return symbol != '!';
  }

  void put(int state) {
    const std::int64_t count = take_count(x_);
    if (state != 0) sink_({x_, y_, count, state});
    x_ += count;
  }

  std::int64_t take_count(std::int64_t from) {
    const std::int64_t count = count_ < 0 ? 1 : count_;
    count_ = -1;
    if (count == 0) fail({"a run cannot have the count 0"});
    if (from + count > 2 * reach_ + 1)
      fail({"a run goes past the limit on size, ", reach_, " cells from the origin"});
    return count;
  }

  bool two_states_;
  std::int64_t reach_;
  PatternSink sink_;
  std::int64_t x_ = 0, y_ = 0, count_ = -1;
  int prefix_ = 0;
};

/// A blank line is an empty row, except in the blocks of Life 1.05. Spaces may indent a row, or
/// stand for dead cells instead of dots.
inline void read_pattern_picture(PatternLines& lines, bool in_blocks, PatternSink sink) {
  PatternPlace corner = {0, 0};
  while (lines.next()) {
    TextCursor cursor = lines.trimmed();
    if (cursor.rest.starts_with("#P") && cursor.skip("#p")) {
      const auto place = cursor.at_end() ? PatternPlace{0, 0} : read_pattern_place(cursor);
      if (!place) fail({"#P needs two whole numbers"});
      corner = *place;
      continue;
    }
    if (cursor.peek() == '!' || cursor.peek() == '#' || (in_blocks && cursor.at_end())) continue;
    const bool dotted = cursor.rest.find('.') != cursor.rest.npos;
    std::int64_t x = corner[0] + (cursor.rest.data() - lines.line.data());
    for (const char symbol : cursor.rest) {
      if (symbol == 'O' || symbol == '*' || symbol == 'o' || symbol == 'X' || symbol == 'x') {
        sink({x, corner[1], 1, 1});
      } else if (symbol != '.' && (symbol != ' ' || dotted)) {
        refuse_pattern_symbol(symbol, "a picture has . for a dead cell and O or * for a live one");
      }
      ++x;
    }
    ++corner[1];
  }
}

inline void read_pattern_list(PatternLines& lines, PatternSink sink) {
  while (lines.next()) {
    TextCursor cursor = lines.trimmed();
    if (cursor.at_end() || cursor.peek() == '#') continue;
    const auto place = read_pattern_place(cursor);
    if (!place || !cursor.at_end())
      fail({"a cell of Life 1.06 is two whole numbers, not ", quoted_text(lines.line)});
    sink({(*place)[0], (*place)[1], 1, 1});
  }
}

}  // namespace tropism::detail
