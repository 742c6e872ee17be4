#pragma once
// A benchmark file defines declare_benchmarks(). It names measurements, which Google Benchmark
// runs interleaved, and rows, which are worked out from the best run of each.

#include <chrono>
#include <functional>
#include <string>

namespace bench {

void declare_benchmarks();

/// `seconds` does one whole run and returns the time that counts. It throws if a check fails.
void measure(const std::string& name, const std::function<double()>& seconds, int repetitions = 5);

struct Target {
  enum class Kind { none, at_least, at_most } kind = Kind::none;
  double value = 0;
};

inline Target at_least(double value) { return {Target::Kind::at_least, value}; }
inline Target at_most(double value) { return {Target::Kind::at_most, value}; }

/// A row for one measurement divided by another.
void ratio(const std::string& label, const std::string& top, const std::string& bottom,
           Target target = {});
/// A row for one measurement, in milliseconds.
void milliseconds(const std::string& label, const std::string& name, Target target = {});
/// A row for something that is not a time. `value` runs once, before the measurements.
void quantity(const std::string& label, const std::string& unit,
              const std::function<double()>& value, Target target = {});

template <class Work>
double seconds_of(Work&& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// Throws `what` unless `condition` holds.
void check(bool condition, const std::string& what);

}  // namespace bench
