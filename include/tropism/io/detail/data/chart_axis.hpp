#pragma once

#include <charconv>
#include <cmath>
#include <string>
#include <tropism/geometry/math.hpp>
#include <vector>

namespace tropism::detail {

/// The range of one axis of a chart, with ticks at multiples of 1, 2 or 5 times a power of ten.
class ChartAxis {
 public:
  struct Tick {
    double value;
    std::string label;
  };

  /// Whether a chart can show it. The margin below the largest double keeps a range finite.
  static bool can_show(double value) { return std::abs(value) <= 1e300; }

  void include(double value) {
    if (!can_show(value)) return;
    low_ = std::fmin(low_, value);
    high_ = std::fmax(high_, value);
  }

  /// Chooses about `wanted` ticks. With `widen`, the range grows to end on two of them.
  void finish(double wanted, bool widen) {
    if (low_ > high_) low_ = high_ = 0;
    const double size = std::fmax(std::abs(low_), std::abs(high_));
    if (size < 1e-290) {
      high_ = 1;
    } else if (high_ - low_ < size * 1e-11) {
      low_ -= size / 10;
      high_ += size / 10;
    }
    const double step = round_step((high_ - low_) / wanted);
    constexpr double slack = 1e-6;  // of a step, so that rounding neither adds nor drops a tick
    const double first = widen ? std::floor(low_ / step + slack) : std::ceil(low_ / step - slack);
    const double last = widen ? std::ceil(high_ / step - slack) : std::floor(high_ / step + slack);
    for (int i = 0; i <= last - first; ++i)
      ticks_.push_back({(first + i) * step, label((first + i) * step)});
    if (!widen) return;
    low_ = first * step;
    high_ = last * step;
  }

  const std::vector<Tick>& ticks() const { return ticks_; }
  /// 0 at the low end, and 1 at the high.
  double along(double value) const { return (value - low_) / (high_ - low_); }

 private:
  static double round_step(double rough) {
    double power = 1;
    while (power > rough) power /= 10;
    while (power * 10 <= rough) power *= 10;
    const double lead = rough / power;
    return power * (lead < 1.5 ? 1 : lead < 3.2 ? 2 : lead < 7 ? 5 : 10);
  }

  static std::string label(double value) {
    char text[32];
    const auto print = [&](double number, auto... format) {
      return std::string(text, std::to_chars(text, text + sizeof text, number, format...).ptr);
    };
    if (std::abs(value) < 1e8) return print(value + 0.0, std::chars_format::general, 13);
    std::string digits = print(value, std::chars_format::scientific, 12);
    const std::size_t exponent = digits.find('e');
    const std::size_t last = digits.find_last_not_of("0.", exponent - 1);
    return digits.erase(last + 1, exponent - last - 1);
  }

  double low_ = infinity, high_ = -infinity;
  std::vector<Tick> ticks_;
};

}  // namespace tropism::detail
