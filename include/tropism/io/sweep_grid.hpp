#pragma once
// The runs of a sweep, and what each one reports.

#include <tropism/core/world_settings.hpp>
#include <tropism/detail/read_real.hpp>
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

  std::size_t row_count() const {
    std::size_t count = seeds;
    for (const SweepParameter& parameter : parameters) count *= parameter.values.size();
    return count;
  }

  std::uint64_t seed_of(std::size_t row) const { return first_seed + row % seeds; }

  /// Which of its values a parameter has in a row.
  std::size_t choice_of(std::size_t row, std::size_t parameter) const {
    row /= seeds;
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

  std::size_t index = 0;
  std::vector<Result> results = {};       ///< those reported, even if it then failed
  std::optional<std::string> error = {};  ///< what it threw

  /// Empty if the run reported no such result.
  Datum operator[](std::string_view name) const {
    for (const Result& result : results)
      if (result.name == name) return result.value;
    return {};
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

  /// Sets this row's cell in the column `name`.
  void report(const std::string& name, const Datum& value) {
    bool is_taken = name == "seed" || name == "error";
    for (const SweepParameter& parameter : sweep_->parameters) is_taken |= parameter.name == name;
    if (is_taken) detail::fail({"the sweep's table would have two columns named '", name, "'"});
    for (SweepRow::Result& result : row_->results)
      if (result.name == name) return (void)(result.value = value);
    row_->results.push_back({name, value});
  }

 private:
  const Sweep* sweep_;
  SweepRow* row_;
};

}  // namespace tropism
