#pragma once
// Argument reduction for sine and cosine: angle = quarters * pi/2 + (high + low), with
// |high| <= pi/4 and enough bits in the pair that no finite angle loses accuracy.

#include <cmath>
#include <cstdint>
#include <tropism/detail/compiler.hpp>

namespace tropism::detail {

/// An unevaluated sum with about 106 bits.
struct DoubleDouble {
  double high, low;
};

inline constexpr double half_pi_high = 0x1.921fb54442d18p+0, half_pi_low = 0x1.1a62633145c07p-54;

/// a + b with its rounding error.
TROPISM_DEVICE inline DoubleDouble exact_sum(double a, double b) {
  const double sum = a + b;
  const double b_part = sum - a;
  return {sum, (a - (sum - b_part)) + (b - b_part)};
}

/// a * b with its rounding error, by Dekker's method, if neither overflows or underflows.
TROPISM_DEVICE inline DoubleDouble exact_product(double a, double b) {
  const auto halves = [](double whole) {
    const double shifted = whole * (0x1p27 + 1);
    const double high = shifted - (shifted - whole);
    return DoubleDouble{high, whole - high};
  };
  const DoubleDouble x = halves(a), y = halves(b);
  const double product = a * b;
  return {product, x.high * y.high - product + x.high * y.low + x.low * y.high + x.low * y.low};
}

struct QuarterTurns {
  unsigned quarters;
  DoubleDouble rest;
};

/// For angles below 2^20: pi/2 in 33-bit parts, whose products with the quotient are exact.
TROPISM_DEVICE inline QuarterTurns reduce_moderate(double angle) {
  const double half_up = angle * 0x1.45f306dc9c883p-1 + 0.5;
  const auto quotient = static_cast<int>(half_up);
  const double k = quotient;
  const DoubleDouble first = exact_sum(angle - k * 0x1.921fb544p+0, -k * 0x1.0b4611a6p-34);
  const DoubleDouble second = exact_sum(first.high, -k * 0x1.3198a2ep-69);
  return {static_cast<unsigned>(quotient),
          exact_sum(second.high, (first.low + second.low) - k * 0x1.b839a252049c1p-104)};
}

/// The 32 bits of 2/pi that start `first` places after the binary point; `first` >= -64.
TROPISM_DEVICE inline std::uint64_t bits_of_two_over_pi(int first) {
  static constexpr std::uint32_t words[] = {
      0,          0,          0xa2f9836e, 0x4e441529, 0xfc2757d1, 0xf534ddc0, 0xdb629599,
      0x3c439041, 0xfe5163ab, 0xdebbc561, 0xb7246e3a, 0x424dd2e0, 0x06492eea, 0x09d1921c,
      0xfe1deb1c, 0xb129a73e, 0xe88235f5, 0x2ebb4484, 0xe99c7026, 0xb45f7e41, 0x3991d639,
      0x835339f4, 0x9c845f8b, 0xbdf9283b, 0x1ff897ff, 0xde05980f, 0xef2f118b, 0x5a0a6d1f,
      0x6d367ecf, 0x27cb09b7, 0x4f463f66, 0x9e5fea2d, 0x7527bac7, 0xebe5f17b, 0x3d0739f7,
      0x8a5292ea, 0x6bfb5fb1, 0x1f8d5d08, 0x56033046, 0xfc7b6bab};
  const int word = (first + 64) / 32;
  const std::uint64_t pair = std::uint64_t{words[word]} << 32 | words[word + 1];
  return pair >> (32 - (first + 64) % 32) & 0xffffffff;
}

/// Payne and Hanek's method: angle * 2/pi modulo 4, in 192-bit fixed point.
TROPISM_COLD TROPISM_DEVICE inline QuarterTurns reduce_large(double angle) {
  int exponent = 0;
  const auto mantissa = static_cast<std::uint64_t>(std::ldexp(std::frexp(angle, &exponent), 53));
  std::uint64_t limbs[8] = {};  // base 2^32, least significant first; the top two overflow
  for (int i = 0; i < 6; ++i) {
    const std::uint64_t bits = bits_of_two_over_pi(exponent - 55 + 32 * (5 - i));
    const std::uint64_t low = bits * (mantissa & 0xffffffff);
    limbs[i] += low & 0xffffffff;
    limbs[i + 1] += (low >> 32) + bits * (mantissa >> 32) + (limbs[i] >> 32);
    limbs[i] &= 0xffffffff;
  }
  const auto quarters = static_cast<unsigned>((limbs[5] + (1U << 29)) >> 30);
  const double top = static_cast<double>(limbs[5]) - quarters * 0x1p30;
  DoubleDouble turns{std::ldexp(top, -30), 0};
  for (int i = 4; i >= 0; --i) {
    const double limb = std::ldexp(static_cast<double>(limbs[i]), 32 * i - 190);
    const DoubleDouble sum = exact_sum(turns.high, limb);
    turns = {sum.high, turns.low + sum.low};
  }
  const auto [product, error] = exact_product(turns.high, half_pi_high);
  return {quarters,
          exact_sum(product, error + (turns.high * half_pi_low + turns.low * half_pi_high))};
}

}  // namespace tropism::detail
