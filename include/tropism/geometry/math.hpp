#pragma once
// Elementary functions with the same bits on every platform, which libm's do not have. Each is
// within 2 ulp. Angles are in radians.

#include <cmath>
#include <cstddef>
#include <limits>
#include <tropism/detail/strict_arithmetic.hpp>
#include <tropism/geometry/detail/quarter_turns.hpp>

namespace tropism {

inline constexpr double pi = 0x1.921fb54442d18p+1;
inline constexpr double infinity = std::numeric_limits<double>::infinity();

constexpr double radians(double degrees) { return degrees * pi / 180; }

namespace detail {

/// The first is short, so that its product with any exponent is exact.
inline constexpr double log_two_high = 0x1.62e42fefp-1, log_two_low = 0x1.473de6af278edp-34;

/// Horner's rule, lowest power first.
template <std::size_t Count>
TROPISM_DEVICE double polynomial(double x, const double (&coefficients)[Count]) {
  double sum = coefficients[Count - 1];
  for (std::size_t i = Count - 1; i-- > 0;) sum = sum * x + coefficients[i];
  return sum;
}

/// The arctangent of a ratio in [0, 1], from the sixteenth below it and a series for the rest.
TROPISM_DEVICE inline DoubleDouble arctangent_of_ratio(double ratio) {
  static constexpr DoubleDouble sixteenths[] = {{0, 0},
                                                {0x1.ff55bb72cfdeap-5, -0x1.c934d86d23f1dp-60},
                                                {0x1.fd5ba9aac2f6ep-4, -0x1.cd37686760c17p-59},
                                                {0x1.7b97b4bce5b02p-3, 0x1.347b0b4f881cap-58},
                                                {0x1.f5b75f92c80ddp-3, 0x1.8ab6e3cf7afbdp-57},
                                                {0x1.362773707ebccp-2, -0x1.963a544b672d8p-57},
                                                {0x1.6f61941e4def1p-2, -0x1.c63aae6f6e918p-56},
                                                {0x1.a64eec3cc23fdp-2, -0x1.24dec1b50b7ffp-56},
                                                {0x1.dac670561bb4fp-2, 0x1.a2b7f222f65e2p-56},
                                                {0x1.0657e94db30d0p-1, -0x1.d5b495f6349e6p-56},
                                                {0x1.1e00babdefeb4p-1, -0x1.928df287a668fp-58},
                                                {0x1.345f01cce37bbp-1, 0x1.1021137c71102p-55},
                                                {0x1.4978fa3269ee1p-1, 0x1.2419a87f2a458p-56},
                                                {0x1.5d58987169b18p-1, 0x1.0028e4bc5e7cap-57},
                                                {0x1.700a7c5784634p-1, -0x1.8c34d25aadef6p-56},
                                                {0x1.819d0b7158a4dp-1, -0x1.bf76229d3b917p-56},
                                                {0x1.921fb54442d18p-1, 0x1.1a62633145c07p-55}};
  static constexpr double series[] = {-1. / 3,  1. / 5,  -1. / 7, 1. / 9,
                                      -1. / 11, 1. / 13, -1. / 15};
  const auto index = static_cast<int>(ratio * 16);
  const double anchor = index / 16.0;
  const double u = (ratio - anchor) / (1 + ratio * anchor);
  const DoubleDouble sum = exact_sum(sixteenths[index].high, u);
  return {sum.high, sum.low + (sixteenths[index].low + u * (u * u) * polynomial(u * u, series))};
}

}  // namespace detail

struct SineCosine {
  double sine, cosine;
};

TROPISM_DEVICE inline SineCosine sine_cosine(double angle) {
  static constexpr double odd[] = {
      -1. / 6,        1. / 120,        -1. / 5040,          1. / 362880,
      -1. / 39916800, 1. / 6227020800, -1. / 1307674368000, 1. / 355687428096000};
  static constexpr double even[] = {
      1. / 24,        -1. / 720,         1. / 40320,         -1. / 3628800,
      1. / 479001600, -1. / 87178291200, 1. / 20922789888000};
  if (!std::isfinite(angle)) return {angle * 0, angle * 0};
  const double size = std::abs(angle);
  const auto [quarters, rest] =
      size < 0x1p20 ? detail::reduce_moderate(size) : detail::reduce_large(size);
  const double x = rest.high;
  const double x2 = x * x;
  const double s = x + (x * x2 * detail::polynomial(x2, odd) + rest.low * (1 - x2 / 2));
  const double c = 1 - (x2 / 2 - (x2 * x2 * detail::polynomial(x2, even) - x * rest.low));
  const double circle[] = {s, c, -s, -c};
  return {circle[quarters % 4] * std::copysign(1.0, angle), circle[(quarters + 1) % 4]};
}

TROPISM_DEVICE inline double sine(double angle) { return sine_cosine(angle).sine; }
TROPISM_DEVICE inline double cosine(double angle) { return sine_cosine(angle).cosine; }

/// As std::atan2: the angle of (x, y), in [-pi, pi].
TROPISM_DEVICE inline double arctangent(double y, double x) {
  if (std::isnan(x) || std::isnan(y)) return x + y;
  const bool steep = std::abs(y) > std::abs(x);
  const double lesser = std::abs(steep ? x : y);
  const double greater = std::abs(steep ? y : x);
  const double ratio = lesser == 0 ? 0 : lesser == greater ? 1 : lesser / greater;
  const detail::DoubleDouble part = detail::arctangent_of_ratio(ratio);
  const double quarters = steep ? 1 : std::signbit(x) ? 2 : 0;
  const double sign = steep == std::signbit(x) ? 1 : -1;
  const auto sum = detail::exact_sum(quarters * detail::half_pi_high, sign * part.high);
  return std::copysign(sum.high + (sum.low + (quarters * detail::half_pi_low + sign * part.low)),
                       y);
}

/// e to the power `x`.
TROPISM_DEVICE inline double exponential(double x) {
  static constexpr double series[] = {1. / 2,       1. / 6,        1. / 24,        1. / 120,
                                      1. / 720,     1. / 5040,     1. / 40320,     1. / 362880,
                                      1. / 3628800, 1. / 39916800, 1. / 479001600, 1. / 6227020800};
  if (!(std::abs(x) < 750)) return x < 0 ? 0 : x + infinity;
  const double twos = std::floor(x * 0x1.71547652b82fep+0 + 0.5);
  const double rest = (x - twos * detail::log_two_high) - twos * detail::log_two_low;
  return std::ldexp(1 + (rest + rest * rest * detail::polynomial(rest, series)),
                    static_cast<int>(twos));
}

/// The natural logarithm.
TROPISM_DEVICE inline double logarithm(double x) {
  static constexpr double series[] = {2. / 3,  2. / 5,  2. / 7,  2. / 9,  2. / 11, 2. / 13,
                                      2. / 15, 2. / 17, 2. / 19, 2. / 21, 2. / 23};
  if (x == 0) return -infinity;
  if (!(x > 0 && x < infinity)) return x < 0 ? std::numeric_limits<double>::quiet_NaN() : x;
  int exponent = 0;
  double mantissa = std::frexp(x, &exponent);
  if (mantissa < 0.7071) {
    mantissa *= 2;
    --exponent;
  }
  // log(1 + f) = 2 artanh(s), and 2s = f - sf keeps the leading term exact.
  const double f = mantissa - 1;
  const double s = f / (2 + f);
  const double correction = s * (f - s * s * detail::polynomial(s * s, series));
  const auto sum = detail::exact_sum(exponent * detail::log_two_high, f);
  return sum.high + (sum.low + (exponent * detail::log_two_low - correction));
}

}  // namespace tropism
