#pragma once

#include <algorithm>
#include <map>
#include <tropism/core/exact_sum.hpp>
#include <tropism/io/chart.hpp>
#include <tropism/io/sweep_grid.hpp>

namespace tropism {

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
        if (!has_result(result.name)) results_.push_back(result.name);
    }
  }

  const Sweep& sweep() const { return sweep_; }
  const std::vector<SweepRow>& rows() const { return rows_; }
  /// In the order in which the rows first report them.
  const std::vector<std::string>& result_names() const { return results_; }

  std::size_t count_failed() const {
    std::size_t failed = 0;
    for (const SweepRow& row : rows_) failed += row.error ? 1U : 0U;
    return failed;
  }

  /// A result against a parameter: its mean over the seeds, in a band from the least to the
  /// greatest, with a line for each combination of the other parameters. Failed runs are left out.
  Chart chart(const std::string& parameter, const std::string& result) const {
    const std::size_t across = sweep_.index_of(parameter);
    if (!has_result(result)) detail::fail({"no run reported a result named '", result, "'"});
    std::map<std::vector<std::size_t>, Line> lines;
    for (const SweepRow& row : rows_) {
      const double x = sweep_.value_of(row.index, across).number();
      if (std::isnan(x))
        detail::fail({"a chart needs numbers for the parameter '", parameter, "'"});
      std::vector<std::size_t> choices;
      for (std::size_t i = 0; i < sweep_.parameters.size(); ++i)
        choices.push_back(i == across ? 0 : sweep_.choice_of(row.index, i));
      Spread& spread = lines[choices][x];
      if (const double y = row[result].number(); !row.error && std::isfinite(y)) spread.add(y);
    }
    Chart chart{.x_label = parameter, .y_label = result};
    for (const auto& [choices, line] : lines) {
      Series& series = chart.series.emplace_back(label(choices, across));
      for (const auto& [x, spread] : line)
        series.add({x, spread.sum.mean(), spread.low, spread.high});
    }
    return chart;
  }

 private:
  struct Spread {
    ExactSum sum;
    double low = infinity, high = -infinity;

    void add(double y) {
      sum += y;
      low = std::fmin(low, y);
      high = std::fmax(high, y);
    }
  };
  using Line = std::map<double, Spread>;

  bool has_result(const std::string& name) const {
    return std::find(results_.begin(), results_.end(), name) != results_.end();
  }

  std::string label(const std::vector<std::size_t>& choices, std::size_t across) const {
    std::string text;
    for (std::size_t i = 0; i < choices.size(); ++i)
      if (const SweepParameter& other = sweep_.parameters[i]; i != across)
        text += detail::join(
            {text.empty() ? "" : ", ", other.name, " ", other.values[choices[i]].text()});
    return text;
  }

  Sweep sweep_;
  std::vector<SweepRow> rows_;
  std::vector<std::string> results_;
};

/// The columns are the parameters, `seed`, the results and `error`.
inline void write_csv(const FilePath& path, const SweepTable& table) {
  const Sweep& sweep = table.sweep();
  detail::OutputFile file(path);
  for (const SweepParameter& each : sweep.parameters)
    file.write({detail::csv_text(each.name), ","});
  file.write("seed,");
  for (const std::string& name : table.result_names()) file.write({detail::csv_text(name), ","});
  file.write("error\n");
  for (const SweepRow& row : table.rows()) {
    for (std::size_t i = 0; i < sweep.parameters.size(); ++i)
      file.write({sweep.value_of(row.index, i).csv(), ","});
    file.write({sweep.seed_of(row.index), ","});
    for (const std::string& name : table.result_names()) file.write({row[name].csv(), ","});
    file.write({Datum(row.error).csv(), "\n"});
  }
  file.commit();
}

}  // namespace tropism
