#include <tropism/io/sweep.hpp>
#include <tropism/io/sweep_designs.hpp>

#include "use.hpp"

namespace api {

inline void sweeps_have_designs() {
  tp::Sweep sweep = tp::listed_sweep({"a", "b"}, {{1, "one"}, {2.5, "two"}});
  const tp::SweepRange range{.name = "a", .low = 1, .high = 9, .is_whole = true};
  are<tp::Sweep>(tp::latin_hypercube({range, {"b", 0, 1}}, 10),
                 tp::latin_hypercube({range}, 10, 7));
  sweep.is_listed = true;
  sweep.version = "second";
}

inline void trials_record(tp::Trial& trial) {
  trial.record("count", 3, 10);
  trial.record("drift", 3, tp::Vec2(1, 2));
  trial.report("drift", tp::Vec3f(1, 2, 3));
}

inline void sweeps_resume() {
  const tp::SweepSettings settings{.journal = "journal.csv", .note = [](const std::string&) {}};
  const tp::SweepTable table = tp::run_sweep({}, trials_record, settings);
  are<std::vector<std::string>>(table.series_names());
  are<tp::Chart>(table.series_chart("count"));
  const tp::SeriesChartSettings quartiles{.holds_values = false, .band = 0.5};
  quartiles.validate();
  are<tp::Chart>(table.series_chart("count", quartiles));
  tp::write_series_csv("series.csv", table);
}

inline void rows_have_series(const tp::SweepRow& row) {
  are<std::vector<std::string>>(row.repeated);
  for (const tp::SweepRow::TimeSeries& series : row.series) {
    are<std::string>(series.name);
    for (const tp::SweepRow::Sample& sample : series.samples) {
      are<std::uint64_t>(sample.step);
      are<tp::Datum>(sample.value);
    }
  }
}

inline void series_scatter(tp::Series& series) { series.is_scatter = true; }

}  // namespace api
