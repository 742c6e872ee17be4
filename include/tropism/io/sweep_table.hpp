#pragma once

#include <algorithm>
#include <map>
#include <tropism/core/exact_sum.hpp>
#include <tropism/geometry/callback.hpp>
#include <tropism/io/chart.hpp>
#include <tropism/io/sweep_grid.hpp>

namespace tropism {

struct SeriesChartSettings {
  /// At a step that it did not record, as after its end, a run counts with its latest value.
  /// Otherwise it is left out there.
  bool holds_values = true;
  double band = 1;  ///< the middle share of the runs that it covers: 0.5 is between the quartiles

  void validate() const { require_between("band", band, 0, 1); }
};

namespace detail {

/// Empty if no run failed.
inline std::string failures_among(const std::vector<SweepRow>& rows) {
  std::size_t count = 0, first = SIZE_MAX;
  std::string_view error;
  for (const SweepRow& row : rows) {
    if (!row.error) continue;
    ++count;
    if (row.index < first) first = row.index, error = *row.error;
  }
  if (count == 0) return {};
  return join({count, " of ", rows.size(), " runs failed, the first with: ", error});
}

}  // namespace detail

/// A sweep's rows, in order.
class SweepTable {
 public:
  /// `rows` may come in any order, and may be only some of the sweep's.
  SweepTable(Sweep sweep, std::vector<SweepRow> rows)
      : sweep_(std::move(sweep)), rows_(std::move(rows)) {
    sweep_.validate();
    std::sort(rows_.begin(), rows_.end(),
              [](const SweepRow& a, const SweepRow& b) { return a.index < b.index; });
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      const std::size_t index = rows_[i].index;
      if (index >= sweep_.row_count())
        detail::fail({"a sweep of ", sweep_.row_count(), " runs has no row ", index});
      if (i > 0 && rows_[i - 1].index == index) detail::fail({"row ", index, " is given twice"});
      for (const SweepRow::Result& result : rows_[i].results)
        detail::add_name_once(results_, result.name);
      for (const SweepRow::TimeSeries& series : rows_[i].series)
        detail::add_name_once(series_, series.name);
      for (const std::string& name : rows_[i].repeated) detail::add_name_once(repeated_, name);
    }
  }

  const Sweep& sweep() const { return sweep_; }
  const std::vector<SweepRow>& rows() const { return rows_; }
  /// In the order in which the rows first report them.
  const std::vector<std::string>& result_names() const { return results_; }
  const std::vector<std::string>& series_names() const { return series_; }

  std::size_t count_failed() const {
    std::size_t failed = 0;
    for (const SweepRow& row : rows_) failed += row.error ? 1U : 0U;
    return failed;
  }

  /// A result against a parameter: its mean over the seeds, in a band from the least to the
  /// greatest, with a line for each combination of the other parameters. Failed runs are left out.
  /// A listed sweep has a dot and a bar for each combination instead, coloured by any text in it.
  Chart chart(const std::string& parameter, const std::string& result) const {
    const std::size_t across = sweep_.index_of(parameter);
    if (!detail::has_name(results_, result))
      detail::fail({"no run reported a result named '", result, "'", failures()});
    Chart chart{.x_label = parameter, .y_label = result};
    chart.series = sweep_.is_listed ? dots(across, result) : lines(across, result);
    return chart;
  }

  /// A time series against the step: the mean and spread of the runs, with a line for each
  /// combination. Failed runs are left out. A listed sweep of more than eight combinations, such as
  /// a Latin hypercube, has one line for them all.
  Chart series_chart(const std::string& name, const SeriesChartSettings& settings = {}) const {
    settings.validate();
    if (!detail::has_name(series_, name))
      detail::fail({"no run recorded a series named '", name, "'",
                    detail::has_name(results_, name)
                        ? ": report() keeps one value of a run, and record() a series"
                        : failures()});
    const std::size_t combinations = sweep_.row_count() / sweep_.seeds;
    const bool is_pooled = sweep_.is_listed && combinations > 8;
    Chart chart{.x_label = detail::has_name(repeated_, name) ? "report" : "step", .y_label = name};
    for_each_group(
        is_pooled ? sweep_.row_count() : sweep_.seeds, [&](std::span<const SweepRow> runs) {
          const auto varies = [&](std::size_t i) { return sweep_.parameters[i].values.size() > 1; };
          Series& line = chart.series.emplace_back(
              is_pooled ? detail::join({"all ", combinations, " combinations, pooled"})
                        : label(runs[0].index, varies));
          add_steps(line, runs, name, settings);
        });
    return chart;
  }

 private:
  struct Spread {
    ExactSum sum;
    double low = infinity, high = -infinity;

    void add(double y) {
      if (!std::isfinite(y)) return;
      sum += y;
      low = std::fmin(low, y);
      high = std::fmax(high, y);
    }
  };
  struct Reading {
    double x, y;
  };
  using Line = std::vector<Reading>;

  /// To end a message with.
  std::string failures() const {
    return count_failed() == 0 ? "" : "; " + detail::failures_among(rows_);
  }

  /// Between the two nearest ranks, as R and NumPy have it.
  static double quantile(const std::vector<double>& sorted, double share) {
    if (sorted.empty()) return infinity;
    const double rank = share * static_cast<double>(sorted.size() - 1),
                 part = rank - std::floor(rank);
    const auto below = static_cast<std::size_t>(rank);
    return part == 0 ? sorted[below] : (1 - part) * sorted[below] + part * sorted[below + 1];
  }

  /// A point for each step that any of the sound runs recorded.
  static void add_steps(Series& line, std::span<const SweepRow> runs, const std::string& name,
                        const SeriesChartSettings& settings) {
    std::map<std::uint64_t, std::vector<std::pair<std::size_t, double>>> steps;
    for (std::size_t run = 0; run < runs.size(); ++run)
      if (const auto* own = detail::item_named(runs[run].series, name);
          own != nullptr && !runs[run].error)
        for (const auto& [step, value] : own->samples)
          steps[step].emplace_back(run, value.number());
    std::vector<double> latest(runs.size(), infinity), values;
    for (const auto& [step, readings] : steps) {
      if (!settings.holds_values) latest.assign(runs.size(), infinity);
      for (const auto& [run, value] : readings) latest[run] = value;
      ExactSum sum;
      values.clear();
      for (const double value : latest)
        if (std::isfinite(value)) sum += values.emplace_back(value);
      std::sort(values.begin(), values.end());
      line.add({static_cast<double>(step), sum.mean(), quantile(values, (1 - settings.band) / 2),
                quantile(values, (1 + settings.band) / 2)});
    }
  }

  /// A point for each x. One with no finite y leaves a gap.
  static Series series_of(Line line, const std::string& name) {
    std::stable_sort(line.begin(), line.end(), [](Reading a, Reading b) { return a.x < b.x; });
    Series series(name);
    for (auto next = line.begin(); next != line.end();) {
      const double x = next->x;
      Spread spread;
      for (; next != line.end() && next->x == x; ++next) spread.add(next->y);
      series.add({x, spread.sum.mean(), spread.low, spread.high});
    }
    return series;
  }

  /// Calls `visit(rows)` with what the table has of each `size` rows of the sweep.
  void for_each_group(std::size_t size, Callback<void(std::span<const SweepRow>)> visit) const {
    for (std::size_t begin = 0, end = 0; begin < rows_.size(); begin = end) {
      while (end < rows_.size() && rows_[end].index / size == rows_[begin].index / size) ++end;
      visit(std::span(rows_).subspan(begin, end - begin));
    }
  }

  double number_of(std::size_t row, std::size_t parameter) const {
    const double x = sweep_.value_of(row, parameter).number();
    if (std::isnan(x))
      detail::fail(
          {"a chart needs numbers for the parameter '", sweep_.parameters[parameter].name, "'"});
    return x;
  }

  std::vector<Series> lines(std::size_t across, const std::string& result) const {
    struct Curve {
      std::size_t some_row = 0;
      Line line;
    };
    std::map<std::vector<std::size_t>, Curve> curves;
    for (const SweepRow& row : rows_) {
      std::vector<std::size_t> choices;
      for (std::size_t i = 0; i < sweep_.parameters.size(); ++i)
        choices.push_back(i == across ? 0 : sweep_.choice_of(row.index, i));
      Curve& curve = curves[choices];
      curve.some_row = row.index;
      curve.line.push_back(
          {number_of(row.index, across), row.error ? infinity : row[result].number()});
    }
    std::vector<Series> all;
    all.reserve(curves.size());
    for (const auto& [choices, curve] : curves)
      all.push_back(
          series_of(curve.line, label(curve.some_row, [&](std::size_t i) { return i != across; })));
    return all;
  }

  std::vector<Series> dots(std::size_t across, const std::string& result) const {
    std::vector<Series> all;
    for_each_group(sweep_.seeds, [&](std::span<const SweepRow> runs) {
      const std::size_t first = runs[0].index;
      const std::string name =
          label(first, [&](std::size_t i) { return sweep_.value_of(first, i).is_text(); });
      Series* series = detail::item_named(all, name);
      if (series == nullptr) series = &all.emplace_back(name);
      series->is_scatter = true;
      Spread spread;
      for (const SweepRow& row : runs)
        if (!row.error) spread.add(row[result].number());
      series->add({number_of(first, across), spread.sum.mean(), spread.low, spread.high});
    });
    return all;
  }

  /// A row's values of the parameters for which `is_named` holds.
  std::string label(std::size_t row, Callback<bool(std::size_t)> is_named) const {
    std::string text;
    for (std::size_t i = 0; i < sweep_.parameters.size(); ++i)
      if (is_named(i))
        text += detail::join({text.empty() ? "" : ", ", sweep_.parameters[i].name, " ",
                              sweep_.value_of(row, i).text()});
    return text;
  }

  Sweep sweep_;
  std::vector<SweepRow> rows_;
  std::vector<std::string> results_, series_, repeated_;
};

namespace detail {

/// The first cells of the header, and of a row, with a comma after each.
inline std::string sweep_headings(const Sweep& sweep) {
  std::string cells;
  for (const SweepParameter& each : sweep.parameters) cells += csv_text(each.name) + ',';
  return cells + "seed,";
}

inline std::string sweep_cells(const Sweep& sweep, std::size_t row) {
  std::string cells;
  for (std::size_t i = 0; i < sweep.parameters.size(); ++i)
    cells += sweep.value_of(row, i).csv() + ',';
  return join({cells, sweep.seed_of(row), ","});
}

}  // namespace detail

/// The columns are the parameters, `seed`, the results and `error`.
inline void write_csv(const FilePath& path, const SweepTable& table) {
  detail::OutputFile file(path);
  file.write(detail::sweep_headings(table.sweep()));
  for (const std::string& name : table.result_names()) file.write({detail::csv_text(name), ","});
  file.write("error\n");
  for (const SweepRow& row : table.rows()) {
    file.write(detail::sweep_cells(table.sweep(), row.index));
    for (const std::string& name : table.result_names()) file.write({row[name].csv(), ","});
    file.write({Datum(row.error).csv(), "\n"});
  }
  file.commit();
}

/// A row for each step that a run recorded. The columns are the parameters, `seed`, `step` and the
/// series. If the name `step` is taken, that column is `step_`.
inline void write_series_csv(const FilePath& path, const SweepTable& table) {
  const std::vector<std::string>& names = table.series_names();
  detail::OutputFile file(path);
  std::string heading = "step";
  while (detail::has_name(names, heading) ||
         detail::item_named(table.sweep().parameters, heading) != nullptr)
    heading += '_';
  file.write({detail::sweep_headings(table.sweep()), heading});
  for (const std::string& name : names) file.write({",", detail::csv_text(name)});
  file.write("\n");
  for (const SweepRow& row : table.rows()) {
    std::map<std::uint64_t, std::vector<std::string>> steps;
    for (std::size_t column = 0; column < names.size(); ++column)
      if (const auto* series = detail::item_named(row.series, names[column]))
        for (const auto& [step, value] : series->samples)
          steps.try_emplace(step, names.size()).first->second[column] = value.csv();
    const std::string run = detail::sweep_cells(table.sweep(), row.index);
    for (const auto& [step, cells] : steps) {
      file.write({run, step});
      for (const std::string& cell : cells) file.write({",", cell});
      file.write("\n");
    }
  }
  file.commit();
}

}  // namespace tropism
