#pragma once
// Every finite double is a whole multiple of 2^-1074, so their sum can be kept as one long integer.
// Its 32-bit digits sit in 64-bit words, which leaves room to put off the carries.

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <tropism/detail/text.hpp>

namespace tropism {

/// A sum of doubles with no rounding until it is read. So it has the same bits in whatever order
/// the terms are added, and however they are shared among sums that are then merged. It is
/// trivially copyable, and can be sent between processes as bytes.
class ExactSum {
 public:
  TROPISM_INLINE TROPISM_DEVICE ExactSum& operator+=(double term) {
    const auto bits = std::bit_cast<std::uint64_t>(term);
    const std::uint64_t exponent = bits >> 52 & 0x7ff;
    const std::uint64_t fraction = bits & ((std::uint64_t{1} << 52) - 1);
    if (exponent == 0x7ff) [[unlikely]] {
      specials_ |= fraction != 0 ? both_infinities : term > 0 ? plus_infinity : minus_infinity;
    } else {
      const std::uint64_t normal = exponent != 0 ? 1 : 0;
      const std::uint64_t whole = fraction | normal << 52;
      const std::size_t word = static_cast<std::size_t>(exponent - normal) / 32;
      const std::uint64_t shift = (exponent - normal) % 32;
      const std::uint64_t upper = whole >> (32 - shift);
      const std::int64_t sign = std::bit_cast<std::int64_t>(bits) >> 63 | 1;
      digits_[word] += sign * static_cast<std::int64_t>(whole << shift & digit_mask);
      digits_[word + 1] += sign * static_cast<std::int64_t>(upper & digit_mask);
      digits_[word + 2] += sign * static_cast<std::int64_t>(upper >> 32);
    }
    if (++count_ % terms_between_carries == 0) [[unlikely]]
      digits_ = carried(digits_);
    return *this;
  }

  /// Merges in all the terms of `other`.
  TROPISM_DEVICE ExactSum& operator+=(const ExactSum& other) {
    for (std::size_t i = 0; i < size; ++i) digits_[i] += other.digits_[i];
    digits_ = carried(digits_);
    count_ += other.count_;
    specials_ |= other.specials_;
    return *this;
  }

  /// The nearest double, with ties to even. Infinities and NaN behave as in ordinary addition.
  double value() const {
    constexpr double endless = std::numeric_limits<double>::infinity();
    if (specials_ == both_infinities) return std::numeric_limits<double>::quiet_NaN();
    if (specials_ != 0) return specials_ == plus_infinity ? endless : -endless;
    Digits digits = carried(digits_);
    if (digits.back() >= 0) return rounded(digits);
    for (std::int64_t& digit : digits) digit = -digit;
    return -rounded(carried(digits));
  }

  /// The number of terms.
  std::uint64_t count() const { return count_; }
  /// NaN if there are no terms.
  double mean() const {
    return count_ == 0 ? std::numeric_limits<double>::quiet_NaN()
                       : value() / static_cast<double>(count_);
  }

  /// It lists the digits in their carried form, which depends on the terms alone.
  void fields(auto& field) {
    const Digits own = carried(digits_);
    Digits listed = own;
    field("digits", listed);
    if (listed != own) digits_ = listed;
    field("count", count_);
    field("specials", specials_);
  }

  void loaded() const {
    bool sound = specials_ <= both_infinities;
    for (const std::int64_t digit : digits_) sound &= digit >> 32 == 0 || digit >> 32 == -1;
    if (!sound) detail::fail({"an exact sum has digits out of range"});
  }

 private:
  static constexpr std::size_t size = 68;  // enough for 2^64 of the largest double
  static constexpr std::uint64_t digit_mask = 0xffffffff, terms_between_carries = 1U << 20;
  static constexpr std::uint64_t plus_infinity = 1, minus_infinity = 2, both_infinities = 3;
  using Digits = std::array<std::int64_t, size>;

  /// Every digit in [0, 2^32) but the last, which has the sign.
  TROPISM_NOINLINE TROPISM_DEVICE static Digits carried(Digits digits) {
    for (std::size_t i = 0; i + 1 < size; ++i) {
      digits[i + 1] += digits[i] >> 32;
      digits[i] &= std::int64_t{digit_mask};
    }
    return digits;
  }

  /// Takes the leading 64 bits, and sets the last of them if any bit below is set.
  static double rounded(const Digits& digits) {
    const auto digit = [&](std::size_t i) { return static_cast<std::uint64_t>(digits[i]); };
    std::size_t top = size - 1;
    while (top > 1 && digits[top] == 0) --top;
    std::uint64_t leading = digit(top) << 32 | digit(top - 1);
    int spare = 0;
    if (top > 1) {
      spare = std::countl_zero(leading);
      const std::uint64_t third = digit(top - 2) << spare;
      bool inexact = (third & digit_mask) != 0;
      for (std::size_t i = 0; i + 2 < top; ++i) inexact |= digits[i] != 0;
      leading = leading << spare | third >> 32 | (inexact ? 1U : 0U);
    }
    return std::ldexp(static_cast<double>(leading), 32 * static_cast<int>(top - 1) - spare - 1074);
  }

  Digits digits_ = {};
  std::uint64_t count_ = 0;
  std::uint64_t specials_ = 0;  ///< a NaN counts as both infinities
};

}  // namespace tropism
