#pragma once
// A benchmark file defines declare_benchmarks(). It names measurements, which Google Benchmark
// runs interleaved, and rows, which are worked out from the best run of each.

#include <functional>
#include <string>

#include "row.hpp"

namespace bench {

void declare_benchmarks();

/// `seconds` does one whole run and returns the time that counts. It throws if a check fails.
void measure(const std::string& name, const std::function<double()>& seconds, int repetitions = 5);

/// A row for one measurement divided by another.
void ratio(const std::string& label, const std::string& top, const std::string& bottom,
           Target target = {});
/// A row for one measurement, in milliseconds.
void milliseconds(const std::string& label, const std::string& name, Target target = {});
/// A row for something that is not a time. `value` runs once, before the measurements.
void quantity(const std::string& label, const std::string& unit,
              const std::function<double()>& value, Target target = {});

}  // namespace bench
