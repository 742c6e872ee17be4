#pragma once

#include <charconv>
#include <concepts>
#include <initializer_list>
#include <string>
#include <string_view>
#include <tropism/detail/compiler.hpp>
#include <tropism/geometry/error.hpp>

namespace tropism::detail {

/// Text or a number, as one piece of a message or file. Numbers round-trip and ignore the locale.
class Piece {
 public:
  Piece(const char* text) : text_(text) {}
  Piece(std::string_view text) : text_(text) {}
  Piece(const std::string& text) : text_(text) {}

  template <class Number>
  requires std::is_arithmetic_v<Number> Piece(Number value) {
    char* end = std::to_chars(digits_, digits_ + sizeof digits_, value).ptr;
    digit_count_ = static_cast<std::size_t>(end - digits_);
  }

  std::string_view view() const {
    return digit_count_ != 0 ? std::string_view(digits_, digit_count_) : text_;
  }

 private:
  std::string_view text_;
  char digits_[32] = {};
  std::size_t digit_count_ = 0;
};

TROPISM_COLD inline std::string join(std::initializer_list<Piece> pieces) {
  std::string text;
  for (const Piece& piece : pieces) text += piece.view();
  return text;
}

[[noreturn]] TROPISM_COLD inline void fail(std::initializer_list<Piece> message) {
  throw Error(join(message));
}

}  // namespace tropism::detail
