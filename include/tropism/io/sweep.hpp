#pragma once
// Runs a model over combinations of parameters and seeds, into one table.

#include <exception>
#include <functional>
#include <mutex>
#include <tropism/io/detail/data/sweep_journal.hpp>
#include <tropism/io/sweep_designs.hpp>
#include <tropism/io/sweep_table.hpp>

namespace tropism {

/// Does one run. It is called on several threads at once.
using SweepModel = std::function<void(Trial&)>;

struct SweepProgress {
  std::size_t done, total;  ///< both count the runs that a journal already had
  const SweepRow& row;      ///< the one that has just ended
  bool stop = false;        ///< set it, and no more runs start: the table holds those that had
};

struct SweepSettings {
  std::size_t threads = 0;      ///< 0 means all
  Executor executor = nullptr;  ///< by default, a ThreadPool of that size
  /// Called after each run, one call at a time, on any thread. If it throws, no more runs start,
  /// and the exception reaches the sweep's caller.
  std::function<void(SweepProgress&)> progress = nullptr;
  /// A CSV file that takes each run as it ends. The runs that it already has are not run again.
  FilePath journal = "";
  /// Is told of failed runs, of a result that a run reported twice, and of what the journal lost.
  /// Without it, a journal that has been altered is an error.
  std::function<void(const std::string&)> note = nullptr;

  void validate() const { require_between("threads", static_cast<double>(threads), 0, 4096); }
};

namespace detail {

/// Call it in a catch block.
inline std::string current_exception_text() {
  try {
    throw;
  } catch (const std::exception& error) {
    return error.what()[0] != '\0' ? error.what() : "an exception with no message";
  } catch (...) {
    return "an exception of an unknown type";
  }
}

inline SweepRow run_row(const Sweep& sweep, std::size_t index, const SweepModel& model) {
  SweepRow row{index};
  try {
    Trial trial(sweep, row);
    model(trial);
  } catch (...) {
    row.error = current_exception_text();
  }
  return row;
}

/// Collects the rows as they end, and reports them. It is for one thread at a time.
class SweepLedger {
 public:
  SweepLedger(const Sweep& sweep, const SweepSettings& settings)
      : sweep_(sweep), settings_(settings) {}

  /// Takes the runs that the journal has, if there is one.
  void resume() {
    if (settings_.journal.string().empty()) return;
    journal_.emplace(settings_.journal, sweep_);
    rows_ = journal_->resume(settings_.note);
    is_resumed_.resize(sweep_.row_count());
    for (const SweepRow& row : rows_) {
      is_resumed_[row.index] = true;
      note_repeats(row);
    }
  }

  bool is_stopped() const { return stopped_; }
  bool is_resumed(std::size_t index) const { return journal_ && is_resumed_[index]; }

  /// It does not throw: take_rows() does.
  void enter(SweepRow row) {
    try {
      rows_.push_back(std::move(row));
      if (journal_) journal_->add(rows_.back());
      if (failure_) return;
      note_repeats(rows_.back());
      if (!settings_.progress) return;
      SweepProgress progress{rows_.size(), sweep_.row_count(), rows_.back()};
      settings_.progress(progress);
      stopped_ = stopped_ || progress.stop;
    } catch (...) {
      if (!failure_) failure_ = std::current_exception();
      stopped_ = true;
    }
  }

  std::vector<SweepRow> take_rows() {
    if (failure_) std::rethrow_exception(failure_);
    if (const std::string failures = failures_among(rows_); settings_.note && !failures.empty())
      settings_.note(failures);
    return std::move(rows_);
  }

 private:
  void note_repeats(const SweepRow& row) {
    for (const std::string& name : row.repeated)
      if (settings_.note && add_name_once(noted_, name))
        settings_.note(
            join({"a run reported '", name,
                  "' more than once: its cell has the last value, and its series has all"}));
  }

  const Sweep& sweep_;
  const SweepSettings& settings_;
  std::optional<SweepJournal> journal_;
  std::vector<bool> is_resumed_;
  std::vector<std::string> noted_;
  std::vector<SweepRow> rows_;
  std::exception_ptr failure_;
  bool stopped_ = false;
};

inline void run_tasks(const Executor& executor, std::size_t threads, std::size_t count, Task task) {
  if (executor) return executor(count, task);
  ThreadPool pool(threads);
  pool(count, task);
}

}  // namespace detail

/// The table is the same on any threads or executor. What a run throws becomes its row's error, and
/// the others go on.
inline SweepTable run_sweep(const Sweep& sweep, const SweepModel& model,
                            const SweepSettings& settings = {}) {
  sweep.validate();
  settings.validate();
  detail::SweepLedger ledger(sweep, settings);
  ledger.resume();
  std::mutex mutex;
  detail::run_tasks(settings.executor, settings.threads, sweep.row_count(), [&](std::size_t index) {
    std::unique_lock lock(mutex);
    if (ledger.is_stopped() || ledger.is_resumed(index)) return;
    lock.unlock();
    SweepRow row = detail::run_row(sweep, index, model);
    lock.lock();
    ledger.enter(std::move(row));
  });
  return {sweep, ledger.take_rows()};
}

}  // namespace tropism
