#pragma once
// Timing, and one row of bench/run's table. None of this needs Google Benchmark.

#include <chrono>
#include <cstdio>
#include <stdexcept>
#include <string>

namespace bench {

struct Target {
  enum class Kind { none, at_least, at_most } kind = Kind::none;
  double value = 0;
};

inline Target at_least(double value) { return {Target::Kind::at_least, value}; }
inline Target at_most(double value) { return {Target::Kind::at_most, value}; }

inline std::string text_of(double value, const std::string& unit) {
  char digits[32];
  std::snprintf(digits, sizeof digits, value >= 100 ? "%.0f" : "%.3g", value);
  return digits + unit;
}

inline std::string time_text(double seconds) {
  if (seconds < 1e-6) return text_of(seconds * 1e9, " ns");
  if (seconds < 1e-3) return text_of(seconds * 1e6, " us");
  return seconds < 1 ? text_of(seconds * 1e3, " ms") : text_of(seconds, " s");
}

/// `sides` are the times that `value` was worked out from.
inline void print_row(const std::string& label, const std::string& sides, double value,
                      const std::string& unit, Target target = {}) {
  std::string verdict;
  if (target.kind != Target::Kind::none) {
    const bool floor = target.kind == Target::Kind::at_least;
    const bool met = floor ? value >= target.value : value <= target.value;
    verdict =
        (floor ? "at least " : "at most ") + text_of(target.value, unit) + (met ? "" : ": MISSED");
  }
  std::printf("| %-66s | %-19s | %-9s | %-22s |\n", label.c_str(), sides.c_str(),
              text_of(value, unit).c_str(), verdict.c_str());
}

template <class Work>
double seconds_of(Work&& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// Throws `what` unless `condition` holds.
inline void check(bool condition, const std::string& what) {
  if (!condition) throw std::runtime_error(what);
}

}  // namespace bench
