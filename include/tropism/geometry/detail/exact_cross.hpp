#pragma once
// The 2D cross product (b - a) x (d - c) without rounding, for any finite doubles.
//
// Multiplied out, it is a sum of eight products of doubles. Each is an integer times a power of
// two, so a fixed-point accumulator as wide as the whole exponent range holds the sum exactly.
// Floating-point expansions would be shorter, but fail where a product underflows or overflows.

#include <bit>
#include <cmath>
#include <cstdint>
#include <tropism/geometry/vector.hpp>

namespace tropism::detail {

/// value * 2^exponent. The sign is exact; the size is good to a few ulp.
struct Scaled {
  double value = 0;
  int exponent = 0;

  int sign() const { return int{value > 0} - int{value < 0}; }
};

inline double ratio(Scaled top, Scaled bottom) {
  return std::ldexp(top.value / bottom.value, top.exponent - bottom.exponent);
}

class ProductSum {
 public:
  void add(double x, double y) {
    if (x == 0 || y == 0) return;
    const Parts a = split(x);
    const Parts b = split(y);
    const std::int64_t sign = (x < 0) == (y < 0) ? 1 : -1;
    const int bit = a.bit + b.bit;
    add_bits(sign, a.low * b.low, bit);
    add_bits(sign, a.low * b.high + a.high * b.low, bit + 32);
    add_bits(sign, a.high * b.high, bit + 64);
  }

  Scaled total() {
    // Balanced digits, in [-2^31, 2^31): the top non-zero digit then has the sign of the sum.
    int top = -1;
    for (int i = first_; i <= last_; ++i) {
      const std::int64_t carry = (digits_[i] + (std::int64_t{1} << 31)) >> 32;
      digits_[i] -= carry * (std::int64_t{1} << 32);
      digits_[i + 1] += carry;
      if (digits_[i] != 0) top = i;
    }
    if (top < 0) return {};
    double value = 0;
    for (int i = top < 3 ? 0 : top - 3; i <= top; ++i)
      value = value * 0x1p-32 + static_cast<double>(digits_[i]);
    return {value, 32 * top - 2 * 1075};
  }

 private:
  /// |x| = (high * 2^32 + low) * 2^(bit - 1075)
  struct Parts {
    std::uint64_t low, high;
    int bit;
  };

  static Parts split(double x) {
    const auto bits = std::bit_cast<std::uint64_t>(x);
    const auto biased = static_cast<int>(bits >> 52 & 0x7ff);
    const std::uint64_t leading_one = biased != 0 ? 1 << 20 : 0;
    return {bits & 0xffffffff, (bits >> 32 & 0xfffff) | leading_one, biased != 0 ? biased : 1};
  }

  void add_bits(std::int64_t sign, std::uint64_t bits, int bit) {
    const int digit = bit / 32;
    const std::uint64_t low = (bits & 0xffffffff) << bit % 32;
    const std::uint64_t high = (bits >> 32) << bit % 32;
    digits_[digit] += sign * static_cast<std::int64_t>(low & 0xffffffff);
    digits_[digit + 1] += sign * static_cast<std::int64_t>((low >> 32) + (high & 0xffffffff));
    digits_[digit + 2] += sign * static_cast<std::int64_t>(high >> 32);
    first_ = digit < first_ ? digit : first_;
    last_ = digit + 3 > last_ ? digit + 3 : last_;
  }

  std::int64_t digits_[136] = {};
  int first_ = 136, last_ = -1;
};

TROPISM_NOINLINE inline Scaled exact_cross(const Vec2& a, const Vec2& b, const Vec2& c,
                                           const Vec2& d) {
  ProductSum sum;
  const auto add_cross = [&sum](const Vec2& u, const Vec2& v) {
    sum.add(u[0], v[1]);
    sum.add(-u[1], v[0]);
  };
  add_cross(b, d);
  add_cross(c, b);
  add_cross(d, a);
  add_cross(a, c);
  return sum.total();
}

/// As ==, which is slow to compile.
inline bool coincide(const Vec2& a, const Vec2& b) { return a[0] == b[0] && a[1] == b[1]; }

/// 1 if `p` is left of the line from a to b, -1 if right, 0 if on it.
inline int side(const Vec2& a, const Vec2& b, const Vec2& p) {
  const double left = (b[0] - a[0]) * (p[1] - a[1]);
  const double right = (b[1] - a[1]) * (p[0] - a[0]);
  // Each product carries three roundings and their difference one; the constant covers underflow.
  const double doubt = 0x1p-50 * (std::abs(left) + std::abs(right)) + 0x1p-1000;
  if (left - right > doubt) return 1;
  if (right - left > doubt) return -1;
  if (coincide(p, a) || coincide(p, b)) return 0;
  return exact_cross(a, b, a, p).sign();
}

}  // namespace tropism::detail
