#include "table.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <iostream>
#include <map>
#include <optional>
#include <stdexcept>
#include <vector>

namespace bench {
namespace {

struct Row {
  std::string label, top, bottom, unit;
  std::function<double()> compute;
  Target target;
  std::optional<double> value = {};
};

std::vector<Row> rows;
std::map<std::string, double> best;

void print(Row& row) {
  std::string sides;
  if (!row.top.empty()) {
    if (!best.contains(row.top) || !(row.bottom.empty() || best.contains(row.bottom))) return;
    row.value = row.bottom.empty() ? best[row.top] * 1e3 : best[row.top] / best[row.bottom];
    if (!row.bottom.empty()) sides = time_text(best[row.top]) + " / " + time_text(best[row.bottom]);
  }
  if (row.value) print_row(row.label, sides, *row.value, row.unit, row.target);
}

}  // namespace

void measure(const std::string& name, const std::function<double()>& seconds, int repetitions) {
  const auto body = [name, seconds](benchmark::State& state) {
    while (state.KeepRunning()) {
      const double time = seconds();
      state.SetIterationTime(time);
      best[name] = best.contains(name) ? std::min(best[name], time) : time;
    }
  };
  benchmark::RegisterBenchmark(name.c_str(), body)
      ->UseManualTime()
      ->Iterations(1)
      ->Repetitions(repetitions)
      ->Unit(benchmark::kMillisecond)
      ->DisplayAggregatesOnly();
}

void ratio(const std::string& label, const std::string& top, const std::string& bottom,
           Target target) {
  rows.push_back({label, top, bottom, "x", {}, target});
}

void milliseconds(const std::string& label, const std::string& name, Target target) {
  rows.push_back({label, name, "", " ms", {}, target});
}

void quantity(const std::string& label, const std::string& unit,
              const std::function<double()>& value, Target target) {
  rows.push_back({label, "", "", unit, value, target});
}

}  // namespace bench

/// Google Benchmark's report goes to standard error, and the table's rows to standard output.
int main(int argc, char** argv) try {
  std::string interleave = "--benchmark_enable_random_interleaving=true";
  std::vector<char*> arguments(argv, argv + argc);
  arguments.insert(arguments.begin() + 1, interleave.data());
  int count = argc + 1;
  benchmark::Initialize(&count, arguments.data());
  if (benchmark::ReportUnrecognizedArguments(count, arguments.data())) return 2;

  bench::declare_benchmarks();
  for (bench::Row& row : bench::rows)
    if (row.compute && argc == 1) row.value = row.compute();
  benchmark::ConsoleReporter reporter(benchmark::ConsoleReporter::OO_None);
  reporter.SetOutputStream(&std::cerr);
  benchmark::RunSpecifiedBenchmarks(&reporter);
  for (bench::Row& row : bench::rows) bench::print(row);
  return 0;
} catch (const std::exception& error) {
  std::cerr << "benchmark failed: " << error.what() << '\n';
  return 1;
}
