#pragma once
// The runs of a sweep, and what each one reports.

#include <algorithm>
#include <tropism/core/world_settings.hpp>
#include <tropism/detail/read_real.hpp>
#include <tropism/geometry/vector.hpp>
#include <tropism/io/datum.hpp>
#include <vector>

namespace tropism {

struct SweepParameter {
  std::string name;
  std::vector<Datum> values;
};

namespace detail {

/// The short decimal that `value` missed by the rounding of numbers as large as `scale`, if any.
inline double nearby_decimal(double value, double scale) {
  const double slack = scale * 5e-16;
  if (std::abs(value) <= slack) return 0;
  for (int digits = 1; digits <= 12; ++digits) {
    char text[32];

    const auto end = std::to_chars(text, std::end(text), value, std::chars_format::general, digits);
    const double decimal =
        read_real({text, static_cast<std::size_t>(end.ptr - text)}).value_or(value);
    if (std::abs(decimal - value) <= slack) return decimal;
  }
  return value;
}

/// Null if there is none.
template <class Items>
auto item_named(Items& items, std::string_view name) -> decltype(items.data()) {
  for (auto& item : items)
    if (item.name == name) return &item;
  return nullptr;
}

inline bool has_name(const std::vector<std::string>& names, const std::string& name) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

/// Returns whether it was new.
inline bool add_name_once(std::vector<std::string>& names, const std::string& name) {
  if (has_name(names, name)) return false;
  names.push_back(name);
  return true;
}

}  // namespace detail

/// `count` values from `first` to `last`, as one would write them: 0.3, not 0.30000000000000004.
inline std::vector<Datum> evenly_spaced(double first, double last, std::size_t count) {
  require_finite("the range of evenly_spaced", last - first);
  require_between("the count of evenly_spaced", static_cast<double>(count), 2, 1e7);
  const double scale = std::fmax(std::abs(first), std::abs(last));
  std::vector<Datum> values = {first};
  for (std::size_t i = 1; i + 1 < count; ++i) {
    const double along = static_cast<double>(i) / static_cast<double>(count - 1);
    values.emplace_back(detail::nearby_decimal(first + (last - first) * along, scale));
  }
  values.emplace_back(last);
  return values;
}

/// Every combination of the parameters' values, with each seed. Rows are numbered with the first
/// parameter changing slowest and the seed fastest.
struct Sweep {
  std::vector<SweepParameter> parameters = {};
  std::size_t seeds = 1;  ///< runs of each combination; all combinations get the same seeds
  std::uint64_t first_seed = 1;
  /// The combinations are only these: the parameters' first values, their second values, and so on.
  bool is_listed = false;
  /// Whatever else the results depend on, in any words. The journal of another version is refused.
  std::string version = {};

  std::size_t row_count() const {
    if (is_listed && !parameters.empty()) return seeds * parameters[0].values.size();
    std::size_t count = seeds;
    for (const SweepParameter& parameter : parameters) count *= parameter.values.size();
    return count;
  }

  std::uint64_t seed_of(std::size_t row) const { return first_seed + row % seeds; }

  /// Which of its values a parameter has in a row.
  std::size_t choice_of(std::size_t row, std::size_t parameter) const {
    row /= seeds;
    if (is_listed) return row;
    for (std::size_t i = parameters.size() - 1; i > parameter; --i)
      row /= parameters[i].values.size();
    return row % parameters[parameter].values.size();
  }

  const Datum& value_of(std::size_t row, std::size_t parameter) const {
    return parameters[parameter].values[choice_of(row, parameter)];
  }

  /// The number of the parameter with this name.
  std::size_t index_of(std::string_view name) const {
    for (std::size_t i = 0; i < parameters.size(); ++i)
      if (parameters[i].name == name) return i;
    detail::fail({"the sweep has no parameter named '", name, "'"});
  }

  void validate() const {
    require_positive("seeds", static_cast<double>(seeds));
    auto rows = static_cast<double>(seeds);
    for (const SweepParameter& parameter : parameters) {
      const std::string& name = parameter.name;
      if (name == "seed" || name == "error" || &parameters[index_of(name)] != &parameter)
        detail::fail({"the sweep's table would have two columns named '", name, "'"});
      if (parameter.values.empty()) detail::fail({"the parameter '", name, "' has no values"});
      if (is_listed && parameter.values.size() != parameters[0].values.size())
        detail::fail({"a listed sweep needs as many values of each parameter, but '",
                      parameters[0].name, "' has ", parameters[0].values.size(), " and '", name,
                      "' has ", parameter.values.size()});
      if (!is_listed || &parameter == parameters.data())
        rows *= static_cast<double>(parameter.values.size());
    }
    require_between("the number of runs in a sweep", rows, 1, 1e9);
  }
};

/// The outcome of one run.
struct SweepRow {
  struct Result {
    std::string name;
    Datum value;
  };

  struct Sample {
    std::uint64_t step;
    Datum value;
  };

  struct TimeSeries {
    std::string name;
    std::vector<Sample> samples = {};  ///< in order of step
  };

  std::size_t index = 0;
  std::vector<Result> results = {};        ///< those reported, even if it then failed
  std::optional<std::string> error = {};   ///< what it threw
  std::vector<TimeSeries> series = {};     ///< those recorded, even if it then failed
  std::vector<std::string> repeated = {};  ///< the series that came from repeated reports

  /// Empty if the run reported no such result.
  Datum operator[](std::string_view name) const {
    const Result* const result = detail::item_named(results, name);
    return result != nullptr ? result->value : Datum();
  }
};

/// What a sweep's model is handed: one row's parameters and seed, and a place for its results.
class Trial {
 public:
  Trial(const Sweep& sweep, SweepRow& row) : sweep_(&sweep), row_(&row) {}

  std::size_t row() const { return row_->index; }
  std::uint64_t seed() const { return sweep_->seed_of(row()); }
  const Datum& operator[](std::string_view name) const {
    return sweep_->value_of(row(), sweep_->index_of(name));
  }

  /// Throws unless the parameter is a number that a Number can stand for.
  template <class Number = double>
  Number number(std::string_view name) const {
    const Datum& datum = (*this)[name];
    if constexpr (std::is_integral_v<Number>) {
      using Limits = std::numeric_limits<Number>;
      const double value = datum.number();
      if (value != std::floor(value) || value < static_cast<double>(Limits::lowest()) ||
          std::abs(value) >= 0x1p53 || value > static_cast<double>((Limits::max)()))
        detail::fail({"the parameter '", name, "' is not a whole number in range: ", datum.text()});
    }
    if (!datum.is_number())
      detail::fail({"the parameter '", name, "' is not a number: ", datum.text()});
    return static_cast<Number>(datum.number());
  }

  std::string text(std::string_view name) const { return (*this)[name].text(); }

  /// `base`, with this run's seed, and one thread, as the sweep keeps the others busy.
  WorldSettings world(WorldSettings base = {}) const {
    base.seed = seed();
    base.threads = 1;
    return base;
  }

  /// Sets this row's cell in the column `name`. If it is reported again, the cell has the last
  /// value, and all of them become the series `name`, numbered from 1.
  void report(const std::string& name, const Datum& value) {
    require_free_column(name, name == "error");
    SweepRow::Result* const cell = detail::item_named(row_->results, name);
    if (cell == nullptr) return row_->results.push_back({name, value});
    if (!detail::has_name(row_->repeated, name)) {
      if (detail::item_named(row_->series, name) != nullptr) refuse_two_series(name);
      row_->series.push_back({name, {{1, cell->value}}});
      row_->repeated.push_back(name);
    }
    std::vector<SweepRow::Sample>& samples = detail::item_named(row_->series, name)->samples;
    samples.push_back({samples.size() + 1, value});
    cell->value = samples.back().value;
  }

  /// Adds to this run's time series `name`, whose steps must increase.
  void record(const std::string& name, std::uint64_t step, const Datum& value) {
    if (detail::has_name(row_->repeated, name)) refuse_two_series(name);
    SweepRow::TimeSeries* const series = detail::item_named(row_->series, name);
    if (series == nullptr) {
      require_free_column(name, false);
      return row_->series.push_back({name, {{step, value}}});
    }
    if (series->samples.back().step >= step)
      detail::fail({"the steps of the series '", name, "' must increase, but ", step, " follows ",
                    series->samples.back().step});
    series->samples.push_back({step, value});
  }

  /// A vector becomes `name_x`, `name_y` and so on.
  template <Vector V>
  void report(const std::string& name, const V& value) {
    const VecOf<V>& plain = value;
    for (int axis = 0; axis < V::RowsAtCompileTime; ++axis)
      report(name + '_' + "xyz"[axis], plain[axis]);
  }

  template <Vector V>
  void record(const std::string& name, std::uint64_t step, const V& value) {
    const VecOf<V>& plain = value;
    for (int axis = 0; axis < V::RowsAtCompileTime; ++axis)
      record(name + '_' + "xyz"[axis], step, plain[axis]);
  }

 private:
  void require_free_column(const std::string& name, bool is_taken) const {
    if (is_taken || name == "seed" || detail::item_named(sweep_->parameters, name) != nullptr)
      detail::fail({"the sweep's table would have two columns named '", name, "'"});
  }

  [[noreturn]] static void refuse_two_series(const std::string& name) {
    detail::fail({"'", name, "' is recorded, so it can be reported only once"});
  }

  const Sweep* sweep_;
  SweepRow* row_;
};

}  // namespace tropism
