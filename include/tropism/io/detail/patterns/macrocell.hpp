#pragma once
// Golly's macrocell format: a quadtree in which equal squares are written once, children first, one
// to a line. A few lines can hold any number of cells, so they are counted before any is visited.

#include <bit>
#include <tropism/io/detail/patterns/pattern_cells.hpp>
#include <vector>

namespace tropism::detail {

class Macrocell {
 public:
  static constexpr std::size_t max_squares = 10'000'000;
  static constexpr int max_level = 62;

  /// If it throws, `lines` is at the fault.
  TROPISM_COLD explicit Macrocell(PatternLines& lines) {
    while (lines.next()) {
      const TextCursor cursor = lines.trimmed();
      if (cursor.at_end() || cursor.peek() == '#') continue;
      if (squares_.size() > max_squares)
        fail({"the pattern is past the limit on size, ", max_squares, " squares"});
      squares_.push_back(TextCursor::is_digit(cursor.peek()) ? read_quarters(cursor)
                                                             : read_picture(cursor.rest));
    }
    for (std::size_t i = 1; i + 1 < squares_.size(); ++i)
      if (!squares_[i].is_used)
        fail({"the file seems cut short: square ", i, " is no part of the last one"});
  }

  /// At most TextCursor::largest.
  std::int64_t population() const { return squares_.back().population; }

  /// The first cell of the last square's south-east quarter is at (0, 1).
  void for_each(PatternSink sink) const {
    const std::int64_t half = std::int64_t{1} << squares_.back().level >> 1;
    visit(squares_.back(), -half, 1 - half, sink);
  }

 private:
  struct Square {
    /// In reading order: four squares' numbers, four states at level 1, or a picture's pairs of
    /// rows.
    std::array<std::uint32_t, 4> parts = {};
    std::int64_t population = 0;
    int level = 0;  ///< the side is 2 to this power
    bool is_picture = false, is_used = false;
  };

  static Square read_picture(std::string_view symbols) {
    Square square{.level = 3, .is_picture = true};
    unsigned x = 0, y = 0;
    for (const char symbol : symbols) {
      if (symbol != '.' && symbol != '*' && symbol != '$')
        refuse_pattern_symbol(symbol, "a macrocell's picture has ., * and $");
      if (y == 8 || (x == 8 && symbol != '$')) fail({"a macrocell's picture is over 8 x 8"});
      if (symbol == '*') square.parts[y / 2] |= 1U << (y % 2 * 8 + x), ++square.population;
      symbol == '$' ? (x = 0, ++y) : ++x;
    }
    return square;
  }

  Square read_quarters(TextCursor cursor) {
    const std::string_view whole = cursor.rest;
    std::int64_t numbers[5];
    for (std::int64_t& number : numbers) number = cursor.trim().natural().value_or(-1);
    if (numbers[0] < 1 || numbers[4] < 0 || !cursor.at_end())
      fail({"a macrocell's square is a level and four quarters, not ", quoted_text(whole)});
    if (numbers[0] > max_level)
      fail({"a square is past the limit on size, 2^", max_level, " cells each way"});
    Square square{.level = static_cast<int>(numbers[0])};
    for (std::size_t i = 0; i < 4; ++i) {
      const std::int64_t part = numbers[i + 1];
      if (part == 0) continue;
      if (square.level == 1 && part > 255) fail({"a state is at most 255, not ", part});
      square.population += square.level == 1 ? 1 : use(part, square.level - 1).population;
      square.parts[i] = static_cast<std::uint32_t>(part);
    }
    square.population = (std::min)(square.population, TextCursor::largest);
    return square;
  }

  const Square& use(std::int64_t number, int level) {
    if (number >= static_cast<std::int64_t>(squares_.size()))
      fail({"square ", number, " is used before it is given"});
    Square& square = squares_[static_cast<std::size_t>(number)];
    if (square.level != level)
      fail({"square ", number, " is of level ", square.level, ", not ", level});
    square.is_used = true;
    return square;
  }

  void visit(const Square& square, std::int64_t x, std::int64_t y, PatternSink sink) const {
    if (square.population == 0) return;
    const std::int64_t half = std::int64_t{1} << (square.level - 1);
    for (int i = 0; i < 4; ++i) {
      const std::uint32_t part = square.parts[static_cast<std::size_t>(i)];
      if (square.is_picture) {
        for (std::uint32_t left = part; left != 0; left &= left - 1) {
          const int bit = std::countr_zero(left);
          sink({x + bit % 8, y + (2 * i + bit / 8), 1, 1});
        }
      } else if (square.level > 1) {
        visit(squares_[part], x + i % 2 * half, y + i / 2 * half, sink);
      } else if (part != 0) {
        sink({x + i % 2, y + i / 2, 1, static_cast<int>(part)});
      }
    }
  }

  std::vector<Square> squares_ = std::vector<Square>(1);  ///< number 0 is empty, at any level
};

}  // namespace tropism::detail
