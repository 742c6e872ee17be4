#pragma once
// A sweep across MPI ranks. Rank 0 deals out the rows one at a time, to whichever thread of
// whichever rank is idle, so runs of very different lengths keep all of them busy.

#include <tropism/adapters/detail/mpi_group.hpp>
#include <tropism/adapters/detail/sweep_runners.hpp>
#include <tropism/io/detail/sweep_bytes.hpp>

namespace tropism {

namespace detail {

class MpiSweep {
 public:
  MpiSweep(MPI_Comm comm, const Sweep& sweep, const SweepSettings& settings)
      : group_(comm), sweep_(sweep), settings_(settings), ledger_(sweep, settings) {}

  SweepTable run(const SweepModel& model) {
    require_same_sweep();
    all_or_none([&] {
      sweep_.validate();
      settings_.validate();
    });
    const std::size_t share =
        hardware_threads() / static_cast<std::size_t>(group_.count_on_this_machine());
    const std::size_t threads = settings_.threads != 0 ? settings_.threads : share != 0 ? share : 1;
    SweepRunners runners(sweep_, model, settings_.executor, threads);
    group_.rank() == 0 ? deal(runners) : follow(runners);

    SweepWriter writer;
    all_or_none([&] {
      if (runners.failure()) std::rethrow_exception(runners.failure());
      for (const SweepRow& row : ledger_.take_rows()) writer.put_row(row);
    });
    const std::string bytes = group_.broadcast(std::move(writer.bytes), 0);
    std::vector<SweepRow> rows;
    for (SweepReader reader{bytes}; !reader.bytes.empty();) rows.push_back(reader.take_row());
    return {sweep_, std::move(rows)};
  }

 private:
  enum Tag : int { request_tag, answer_tag, farewell_tag };
  using Pause = std::chrono::microseconds;

  void require_same_sweep() const {
    SweepWriter own;
    own.put_sweep(sweep_);
    const int odd = group_.first_where(group_.broadcast(own.bytes, 0) != own.bytes);
    if (odd != group_.size()) fail({"rank ", odd, " was given another sweep than rank 0"});
  }

  /// If `work` throws on any rank, this throws on all, so that none is left waiting.
  void all_or_none(Callback<void()> work) const {
    std::exception_ptr failure;
    std::string message;
    try {
      work();
    } catch (...) {
      failure = std::current_exception();
      message = current_exception_text();
    }
    const int first = group_.first_where(failure != nullptr);
    if (first == group_.size()) return;
    message = group_.broadcast(std::move(message), first);
    if (failure) std::rethrow_exception(failure);
    fail({"rank ", first, ": ", message});
  }

  std::uint64_t answer(SweepRunners::Request request) {
    if (request) ledger_.enter(std::move(*request));
    return ledger_.is_stopped() || dealt_ == sweep_.row_count() ? SweepRunners::no_more : dealt_++;
  }

  /// It polls, since a blocking receive spins, and would take a core from the runs.
  void deal(SweepRunners& runners) {
    constexpr Pause shortest(10), longest(1000);
    Pause pause = shortest;
    for (int followers = group_.size() - 1; followers > 0 || !runners.have_ended();) {
      if (runners.have_ended()) std::this_thread::sleep_for(pause);
      for (auto& request : runners.take_requests(pause)) runners.answer(answer(std::move(request)));
      pause = pause < longest ? 2 * pause : longest;
      for (int turns = 0; turns < followers && serve_one(followers); ++turns) pause = shortest;
    }
  }

  /// Returns whether a message was waiting.
  bool serve_one(int& followers) {
    int waiting = 0, size = 0;
    MPI_Status status;
    // The first probe may do no more than let the message arrive.
    for (int probes = 0; probes < 2 && waiting == 0; ++probes)
      MpiGroup::check(MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, group_.comm(), &waiting, &status));
    if (waiting == 0) return false;
    MPI_Get_count(&status, MPI_BYTE, &size);
    std::string bytes(static_cast<std::size_t>(size), '\0');
    MpiGroup::check(MPI_Recv(bytes.data(), size, MPI_BYTE, status.MPI_SOURCE, status.MPI_TAG,
                             group_.comm(), MPI_STATUS_IGNORE));
    if (status.MPI_TAG == farewell_tag) {
      --followers;
      return true;
    }
    const std::uint64_t index =
        answer(bytes.empty() ? SweepRunners::Request() : SweepReader{bytes}.take_row());
    MpiGroup::check(
        MPI_Send(&index, 1, MPI_UINT64_T, status.MPI_SOURCE, answer_tag, group_.comm()));
    return true;
  }

  void follow(SweepRunners& runners) const {
    while (!runners.have_ended()) {
      for (const auto& request : runners.take_requests(std::chrono::seconds(1))) {
        const std::string bytes = request ? message_of(*request) : "";
        std::uint64_t index = 0;
        MpiGroup::check(MPI_Sendrecv(bytes.data(), static_cast<int>(bytes.size()), MPI_BYTE, 0,
                                     request_tag, &index, 1, MPI_UINT64_T, 0, answer_tag,
                                     group_.comm(), MPI_STATUS_IGNORE));
        runners.answer(index);
      }
    }
    MpiGroup::check(MPI_Send(nullptr, 0, MPI_BYTE, 0, farewell_tag, group_.comm()));
  }

  static std::string message_of(const SweepRow& row) {
    SweepWriter writer;
    writer.put_row(row);
    if (writer.bytes.size() < std::size_t{1} << 31) return std::move(writer.bytes);
    SweepWriter apology;
    apology.put_row({row.index, {}, "its results are too large to send: 2 GB or more"});
    return std::move(apology.bytes);
  }

  MpiGroup group_;
  const Sweep& sweep_;
  const SweepSettings& settings_;
  SweepLedger ledger_;  // stays empty except on rank 0
  std::uint64_t dealt_ = 0;
};

}  // namespace detail

/// Every rank of `comm` calls it with the same sweep, and gets the table that one process would.
/// `progress` is called on rank 0 alone, for all runs. `threads` is for each rank, and 0 shares a
/// machine among the ranks on it. Only the calling thread uses MPI, so MPI_THREAD_FUNNELED is
/// enough, and `model` must not.
inline SweepTable run_sweep(MPI_Comm comm, const Sweep& sweep, const SweepModel& model,
                            const SweepSettings& settings = {}) {
  return detail::MpiSweep(comm, sweep, settings).run(model);
}

}  // namespace tropism
