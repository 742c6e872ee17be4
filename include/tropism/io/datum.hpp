#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <tropism/io/detail/files/escape.hpp>
#include <variant>

namespace tropism {

/// One cell of a table: a number, text, or nothing. Whole numbers keep all their 64 bits.
class Datum {
 public:
  using Content = std::variant<std::monostate, std::int64_t, std::uint64_t, double, std::string>;

  Datum() = default;
  Datum(std::string text) : content_(std::move(text)) {}
  Datum(std::string_view text) : content_(std::string(text)) {}
  Datum(const char* text) : content_(std::string(text)) {}

  template <class Number>
  requires std::is_arithmetic_v<Number> Datum(Number value)
      : content_(static_cast<Widened<Number>>(value)) {}

  template <class Enum>
  requires std::is_enum_v<Enum> Datum(Enum value)
      : Datum(static_cast<std::underlying_type_t<Enum>>(value)) {}

  template <class T>
  Datum(const std::optional<T>& value) : Datum(value ? Datum(*value) : Datum()) {}

  const Content& content() const { return content_; }
  bool is_empty() const { return content_.index() == 0; }
  bool is_text() const { return std::holds_alternative<std::string>(content_); }
  bool is_number() const { return !is_empty() && !is_text(); }

  /// NaN unless it is a number.
  double number() const {
    if (const auto* whole = std::get_if<std::int64_t>(&content_))
      return static_cast<double>(*whole);
    if (const auto* count = std::get_if<std::uint64_t>(&content_))
      return static_cast<double>(*count);
    const auto* real = std::get_if<double>(&content_);
    return real != nullptr ? *real : std::numeric_limits<double>::quiet_NaN();
  }

  /// A number round-trips, and ignores the locale.
  std::string text() const {
    if (const auto* own = std::get_if<std::string>(&content_)) return *own;
    if (const auto* whole = std::get_if<std::int64_t>(&content_)) return detail::join({*whole});
    if (const auto* count = std::get_if<std::uint64_t>(&content_)) return detail::join({*count});
    if (is_empty()) return "";
    return std::isnan(number()) ? "nan" : detail::join({number()});  // whatever the NaN's sign
  }

  /// As a CSV cell, in which text stays text.
  std::string csv() const { return is_text() ? detail::csv_text(text()) : text(); }

 private:
  template <class Number>
  using Widened =
      std::conditional_t<std::is_floating_point_v<Number>, double,
                         std::conditional_t<std::is_signed_v<Number>, std::int64_t, std::uint64_t>>;

  Content content_;
};

}  // namespace tropism
