#pragma once
// Streams chosen values to CSV while a world runs, in constant memory.

#include <functional>
#include <tropism/core/sums.hpp>
#include <tropism/detail/read_real.hpp>
#include <tropism/io/chart.hpp>
#include <tropism/io/datum.hpp>
#include <tropism/io/detail/data/recording.hpp>

namespace tropism {

struct RecorderSettings {
  std::uint64_t every = 1;  ///< it records the steps that are multiples of this
  /// For a run that goes on from a checkpoint: keep the file's rows of earlier steps, and replace
  /// the others. Otherwise the first record replaces the file.
  bool resume = false;

  void validate() const { require_positive("every", static_cast<double>(every)); }
};

namespace detail {

/// The columns that a recorder reads from a Source, and the file that they go to.
template <class Source>
class RecordedColumns {
 public:
  RecordedColumns(const FilePath& path, const RecorderSettings& settings,
                  std::vector<std::string> leading)
      : file(path), settings_(settings), names_(std::move(leading)) {
    settings.validate();
  }

  template <class Read>
  void add(const std::string& name, const Read& read) {
    static_assert(std::is_invocable_v<const Read&, Source&>,
                  "A column must be a data member or a function of the world or agent recorded.");
    using Result = std::remove_cvref_t<std::invoke_result_t<const Read&, Source&>>;
    if constexpr (Vector<Result>) {
      for (int axis = 0; axis < Result::RowsAtCompileTime; ++axis)
        add_one(name + '_' + "xyz"[axis], [read, axis](Source& source) {
          return Datum(VecOf<Result>(std::invoke(read, source))[axis]);
        });
    } else {
      static_assert(std::is_constructible_v<Datum, Result>,
                    "A column must give a number, enum, text, vector or optional number or text.");
      add_one(name, [read](Source& source) { return Datum(std::invoke(read, source)); });
    }
  }

  /// Whether `step` should be recorded now. The first time, it opens the file.
  bool is_due(std::uint64_t step, bool is_forced, Recording::RowSink keep) {
    if (!first_step_) first_step_ = step;
    if ((step % settings_.every != 0 && !is_forced) || step == last_step_) return false;
    if (!last_step_) {
      std::string header;
      for (const std::string& name : names_) header += (header.empty() ? "" : ",") + csv_text(name);
      // An old row between the two steps is from the run that is being replaced.
      const std::uint64_t cut = step > *first_step_ ? *first_step_ + 1 : step;
      settings_.resume ? file.resume(header, cut, keep) : file.start(header);
    }
    last_step_ = step;
    return true;
  }

  /// Those of the columns that were added.
  std::span<const std::string> names() const { return std::span(names_).last(readers.size()); }

  Recording file;
  std::vector<std::function<Datum(Source&)>> readers;

 private:
  void add_one(const std::string& name, std::function<Datum(Source&)> read) {
    if (last_step_) fail({"the column '", name, "' comes too late: recording has begun"});
    for (const std::string& taken : names_)
      if (taken == name) fail({"the recorder already has a column named '", name, "'"});
    names_.push_back(name);
    readers.push_back(std::move(read));
  }

  RecorderSettings settings_;
  std::vector<std::string> names_;
  std::optional<std::uint64_t> first_step_, last_step_;  ///< offered, and recorded
};

}  // namespace detail

/// A row for each recorded step: `step`, and then values of the whole model. It must not outlive
/// its world. With an empty path it writes no file, and only keeps the series for a chart.
template <class AnyWorld>
class Recorder {
 public:
  explicit Recorder(AnyWorld& world, const FilePath& path = "",
                    const RecorderSettings& settings = {})
      : world_(&world), columns_(path, settings, {"step"}) {}

  /// `read(world)` gives a number, text, or a vector, which becomes `name_x`, `name_y`...
  template <class Read>
  Recorder& add(const std::string& name, const Read& read) {
    columns_.add(name, read);
    while (series_.size() < columns_.names().size())
      series_.emplace_back(columns_.names()[series_.size()]);
    return *this;
  }

  template <class Kind>
  Recorder& add_count(const std::string& name, KindTag<Kind>) {
    return add(name, [](AnyWorld& world) { return world.count(kind<Kind>); });
  }

  /// The mean of `term` over a kind; while the kind has no members, empty, or NaN for a vector.
  template <class Kind, class Term>
  Recorder& add_mean(const std::string& name, KindTag<Kind>, const Term& term) {
    return add(name, [term](AnyWorld& world) {
      const auto sum = sum_of(world, kind<Kind>, term);
      if constexpr (Vector<decltype(sum.mean())>) {
        return sum.mean();
      } else {
        return sum.count() != 0 ? Datum(sum.mean()) : Datum();
      }
    });
  }

  /// Records the world as it is, if its step is due and has not been recorded.
  void record() { add_row(false); }
  /// As record(), but due or not: for the end of a run.
  void keep() { add_row(true); }

  /// Records the present step, and then runs the world, recording.
  void run(std::uint64_t steps) {
    record();
    world_->run(steps, [this](const auto&) { record(); });
  }

  /// The named columns against the step; by default, all that have held a number.
  Chart chart(const std::vector<std::string>& names = {}) const {
    Chart result{.x_label = "step"};
    for (const std::string& name : names) result.series.push_back(series_named(name));
    for (const Series& series : series_)
      if (names.empty() && holds_a_number(series)) result.series.push_back(series);
    return result;
  }

 private:
  void add_row(bool is_forced) {
    const std::uint64_t step = world_->now();
    if (!columns_.is_due(step, is_forced, [this](const auto& cells) { recall(cells); })) return;
    std::vector<Datum> values;
    for (const auto& read : columns_.readers) values.push_back(read(*world_));
    std::string row = detail::join({step});
    for (std::size_t i = 0; i < values.size(); ++i) {
      (row += ',') += values[i].csv();
      series_[i].add(static_cast<double>(step), values[i].number());
    }
    columns_.file.write(row += '\n');
  }

  const Series& series_named(const std::string& name) const {
    for (const Series& series : series_)
      if (series.name == name) return series;
    detail::fail({"the recorder has no column named '", name, "'"});
  }

  static bool holds_a_number(const Series& series) {
    for (const Series::Point& point : series.points())
      if (std::isfinite(point.y)) return true;
    return false;
  }

  /// Takes a row of a resumed file back into the series.
  void recall(const std::vector<std::string>& cells) {
    const auto number = [&](std::size_t column) {
      const auto value = column < cells.size() ? detail::read_real(cells[column]) : std::nullopt;
      return value.value_or(Datum().number());
    };
    for (std::size_t i = 0; i < series_.size(); ++i) series_[i].add(number(0), number(i + 1));
  }

  AnyWorld* world_;
  detail::RecordedColumns<AnyWorld> columns_;
  std::vector<Series> series_;
};

/// A row for each member of a kind, in creation order, at each recorded step: `step`, `serial`, and
/// then its own values. It must not outlive its world.
template <class AnyWorld, class Kind>
class AgentRecorder {
 public:
  AgentRecorder(AnyWorld& world, KindTag<Kind>, const FilePath& path,
                const RecorderSettings& settings = {})
      : world_(&world), columns_(path, settings, {"step", "serial"}) {}

  /// `read` is a data member, such as `&Sheep::energy`, or a function of a member.
  template <class Read>
  AgentRecorder& add(const std::string& name, const Read& read) {
    columns_.add(name, read);
    return *this;
  }

  /// These three are as Recorder's.
  void record() { add_rows(false); }
  void keep() { add_rows(true); }

  void run(std::uint64_t steps) {
    record();
    world_->run(steps, [this](const auto&) { record(); });
  }

 private:
  void add_rows(bool is_forced) {
    if (!columns_.is_due(world_->now(), is_forced, [](const auto&) {})) return;
    const std::string step = detail::join({world_->now(), ","});
    std::string rows;
    for (const Kind& member : world_->all(kind<Kind>)) {
      (rows += step) += detail::Piece(member.serial()).view();
      for (const auto& read : columns_.readers) (rows += ',') += read(member).csv();
      rows += '\n';
      if (rows.size() < 1U << 16) continue;
      columns_.file.write(rows);
      rows.clear();
    }
    columns_.file.write(rows);
  }

  AnyWorld* world_;
  detail::RecordedColumns<const Kind> columns_;
};

}  // namespace tropism
