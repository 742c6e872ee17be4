#pragma once
// OBJ, STL and PLY have no place for a unit, but people and programs write one in a comment.

#include <algorithm>
#include <tropism/detail/read_real.hpp>
#include <tropism/io/detail/files/unit_words.hpp>
#include <vector>

namespace tropism::detail {

/// Understands "File units = meters", "UNITS=IN", "All units are in mm", "1 unit = 10 cm" and "This
/// file uses centimeters as units".
class UnitComment {
 public:
  explicit UnitComment(std::string_view comment) {
    const auto is_in_word = [](char c) { return is_letter(c) || TextCursor::is_digit(c); };
    const auto is_in_number = [](char c) { return TextCursor::is_digit(c) || c == '.'; };
    const std::string text = in_lower_case(comment.substr(0, 200));
    for (TextCursor at{text}; !at.rest.empty();) {
      if (is_letter(at.peek())) {
        words_.emplace_back(at.take_while(is_in_word));
      } else if (at.rest.find_first_of("0123456789") == (at.peek() == '.' ? 1U : 0U)) {
        words_.emplace_back(at.take_while(is_in_number));
      } else {
        at.rest.remove_prefix(1);
      }
    }
  }

  /// Each unit that it states plainly, in millimetres.
  std::vector<double> units() const {
    std::vector<double> found;
    for (std::size_t i = 0; i < words_.size(); ++i)
      if (const auto unit = is_label(words_[i]) ? stated_at(i) : std::nullopt)
        found.push_back(*unit);
    return found;
  }

  /// Whether it speaks of units and names one, plainly or not.
  bool hints_at_unit() const {
    return std::any_of(words_.begin(), words_.end(), is_label) &&
           std::any_of(words_.begin(), words_.end(), is_unit);
  }

 private:
  static bool is_letter(char c) { return c >= 'a' && c <= 'z'; }
  static bool is_label(std::string_view word) { return word == "unit" || word == "units"; }
  static bool is_link(std::string_view word) {
    return word == "are" || word == "is" || word == "in" || word == "equals";
  }
  static bool is_unit(std::string_view word) { return word != "in" && millimetres_in_word(word); }

  /// Empty beyond either end.
  std::string_view word(std::size_t index) const {
    return index < words_.size() ? std::string_view(words_[index]) : "";
  }

  std::optional<double> stated_at(std::size_t label) const {
    if (word(label - 1) == "as") return millimetres_in_word(word(label - 2));
    // Only where nothing else could be meant is "in" taken for inches.
    if (word(label + 1) == "in" && word(label + 2).empty()) return millimetres_in_word("in");
    std::size_t at = label + 1;
    while (is_link(word(at))) ++at;
    const std::optional<double> count = read_real(word(at));
    if (count && (!(*count > 0) || read_real(word(label - 1)) != 1.0)) return {};
    if (count) ++at;
    const std::optional<double> unit = millimetres_in_word(word(at));
    const std::string_view next = word(at + 1);
    if (!unit || next == "or" || next == "per" || (word(at) == "in" && !next.empty())) return {};
    return count.value_or(1) * *unit;
  }

  std::vector<std::string> words_;
};

}  // namespace tropism::detail
