#pragma once

#include <charconv>
#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <new>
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
    if constexpr (std::is_floating_point_v<Number>) {
      set_real(value);
    } else if constexpr (std::is_signed_v<Number>) {
      const auto bits = static_cast<std::uint64_t>(std::int64_t{value});
      set_whole(value < 0 ? 0 - bits : bits, value < 0);
    } else {
      static_assert(!std::is_same_v<Number, bool>);
      set_whole(value, false);
    }
  }

  std::string_view view() const {
    return digit_count_ != 0 ? std::string_view(digits_, digit_count_) : text_;
  }

 private:
  TROPISM_NOINLINE void set_real(auto value) {
    digit_count_ = static_cast<std::size_t>(
        std::to_chars(digits_, digits_ + sizeof digits_, value).ptr - digits_);
  }

  /// std::to_chars would compile every base, for every type.
  TROPISM_NOINLINE void set_whole(std::uint64_t size, bool is_negative) {
    std::size_t count = is_negative ? 2 : 1;
    for (std::uint64_t rest = size; rest >= 10; rest /= 10) ++count;
    digit_count_ = count;
    for (; count != 0; size /= 10) digits_[--count] = static_cast<char>('0' + size % 10);
    if (is_negative) digits_[0] = '-';
  }

  std::string_view text_;
  char digits_[32];
  std::size_t digit_count_ = 0;
};

std::string join(std::initializer_list<Piece> pieces);
[[noreturn]] void fail(std::initializer_list<Piece> message);

[[noreturn]] TROPISM_COLD inline void fail_for_memory() {
#if TROPISM_EXCEPTIONS
  throw std::bad_alloc();
#else
  fail({"there is not enough memory"});
#endif
}

/// Gives `work()`. If that throws a `Caught`, `explain(message)` throws a fuller error.
template <class Caught = Error>
decltype(auto) explaining(const auto& work, [[maybe_unused]] const auto& explain) {
#if TROPISM_EXCEPTIONS
  try {
    return work();
  } catch (const Caught& error) {
    explain(error.what());
    throw;
  }
#else
  return work();
#endif
}

#if TROPISM_BODIES

TROPISM_COLD TROPISM_BODY std::string join(std::initializer_list<Piece> pieces) {
  std::string text;
  for (const Piece& piece : pieces) text += piece.view();
  return text;
}

TROPISM_COLD TROPISM_BODY void fail(std::initializer_list<Piece> message) {
#if TROPISM_EXCEPTIONS
  throw Error(join(message));
#else
  on_error(Error(join(message)));
#endif
}

#endif

}  // namespace tropism::detail
