#pragma once
// Runs a model over a grid of parameters and seeds, into one table.

#include <exception>
#include <functional>
#include <mutex>
#include <tropism/io/sweep_table.hpp>

namespace tropism {

/// Does one run. It is called on several threads at once.
using SweepModel = std::function<void(Trial&)>;

struct SweepProgress {
  std::size_t done, total;
  const SweepRow& row;  ///< the one that has just ended
  bool stop = false;    ///< set it, and no more runs start: the table holds those that had
};

struct SweepSettings {
  std::size_t threads = 0;      ///< 0 means all
  Executor executor = nullptr;  ///< by default, a ThreadPool of that size
  /// Called after each run, one call at a time, on any thread. If it throws, no more runs start,
  /// and the exception reaches the sweep's caller.
  std::function<void(SweepProgress&)> progress = nullptr;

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
      : total_(sweep.row_count()), settings_(settings) {}

  bool is_stopped() const { return stopped_; }

  /// It does not throw: take_rows() does.
  void enter(SweepRow row) {
    try {
      rows_.push_back(std::move(row));
      if (!settings_.progress || failure_) return;
      SweepProgress progress{rows_.size(), total_, rows_.back()};
      settings_.progress(progress);
      stopped_ = stopped_ || progress.stop;
    } catch (...) {
      failure_ = std::current_exception();
      stopped_ = true;
    }
  }

  std::vector<SweepRow> take_rows() {
    if (failure_) std::rethrow_exception(failure_);
    return std::move(rows_);
  }

 private:
  std::size_t total_;
  const SweepSettings& settings_;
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
  std::mutex mutex;
  detail::run_tasks(settings.executor, settings.threads, sweep.row_count(), [&](std::size_t index) {
    std::unique_lock lock(mutex);
    if (ledger.is_stopped()) return;
    lock.unlock();
    SweepRow row = detail::run_row(sweep, index, model);
    lock.lock();
    ledger.enter(std::move(row));
  });
  return {sweep, ledger.take_rows()};
}

}  // namespace tropism
