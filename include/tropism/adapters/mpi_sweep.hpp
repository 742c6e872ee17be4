#pragma once
// A sweep across MPI ranks. Rank 0 deals out the rows one at a time, to whichever thread of
// whichever rank is idle, so runs of very different lengths keep all of them busy.

#include <tropism/adapters/detail/communicator.hpp>
#include <tropism/adapters/detail/sweep_runners.hpp>
#include <tropism/io/detail/data/sweep_bytes.hpp>

namespace tropism {

namespace detail {

class MpiSweep {
 public:
  MpiSweep(MPI_Comm comm, const Sweep& sweep, const SweepSettings& settings)
      : ranks_(comm), sweep_(sweep), settings_(settings), ledger_(sweep, settings) {}

  SweepTable run(const SweepModel& model) {
    require_same_sweep();
    ranks_.together([&] {
      sweep_.validate();
      settings_.validate();
    });
    ranks_.together([&] {
      if (ranks_.rank() == 0) ledger_.resume();
    });
    const std::size_t share = hardware_threads() / ranks_.count_on_this_machine();
    const std::size_t threads = settings_.threads != 0 ? settings_.threads : share != 0 ? share : 1;
    SweepRunners runners(sweep_, model, settings_.executor, threads);
    ranks_.rank() == 0 ? deal(runners) : follow(runners);

    ByteWriter writer;
    ranks_.together([&] {
      if (runners.failure()) std::rethrow_exception(runners.failure());
      for (const SweepRow& row : ledger_.take_rows()) write_row(writer, row);
    });
    const std::string bytes = ranks_.broadcast(writer.view());
    std::vector<SweepRow> rows;
    for (ByteReader reader(bytes); reader.remaining() > 0;) rows.push_back(read_row(reader));
    return {sweep_, std::move(rows)};
  }

 private:
  enum Tag : int { request_tag, answer_tag, farewell_tag };
  using Pause = std::chrono::microseconds;

  void require_same_sweep() const {
    ByteWriter own;
    write_sweep(own, sweep_);
    const std::uint64_t odd = ranks_.first_where(ranks_.broadcast(own.view()) != own.view());
    if (odd != ranks_.size()) fail({"rank ", odd, " was given another sweep than rank 0"});
  }

  std::uint64_t answer(SweepRunners::Request request) {
    if (request) ledger_.enter(std::move(*request));
    while (dealt_ < sweep_.row_count() && ledger_.is_resumed(static_cast<std::size_t>(dealt_)))
      ++dealt_;
    return ledger_.is_stopped() || dealt_ == sweep_.row_count() ? SweepRunners::no_more : dealt_++;
  }

  /// It polls, since a blocking receive spins, and would take a core from the runs.
  void deal(SweepRunners& runners) {
    constexpr Pause shortest(10), longest(1000);
    Pause pause = shortest;
    for (std::size_t followers = ranks_.size() - 1; followers > 0 || !runners.have_ended();) {
      if (runners.have_ended()) std::this_thread::sleep_for(pause);
      for (auto& request : runners.take_requests(pause)) runners.answer(answer(std::move(request)));
      pause = pause < longest ? 2 * pause : longest;
      for (std::size_t turns = 0; turns < followers && serve_one(followers); ++turns)
        pause = shortest;
    }
  }

  /// Returns whether a message was waiting.
  bool serve_one(std::size_t& followers) {
    int waiting = 0, size = 0;
    MPI_Status status;
    // The first probe may do no more than let the message arrive.
    for (int probes = 0; probes < 2 && waiting == 0; ++probes)
      MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, ranks_.handle(), &waiting, &status);
    if (waiting == 0) return false;
    MPI_Get_count(&status, MPI_BYTE, &size);
    std::string bytes(static_cast<std::size_t>(size), '\0');
    MPI_Recv(bytes.data(), size, MPI_BYTE, status.MPI_SOURCE, status.MPI_TAG, ranks_.handle(),
             MPI_STATUS_IGNORE);
    if (status.MPI_TAG == farewell_tag) {
      --followers;
      return true;
    }
    ByteReader reader(bytes);
    const std::uint64_t index = answer(bytes.empty() ? SweepRunners::Request() : read_row(reader));
    MPI_Send(&index, 1, MPI_UINT64_T, status.MPI_SOURCE, answer_tag, ranks_.handle());
    return true;
  }

  void follow(SweepRunners& runners) const {
    while (!runners.have_ended()) {
      for (const auto& request : runners.take_requests(std::chrono::seconds(1))) {
        const std::string bytes = request ? message_of(*request) : "";
        std::uint64_t index = 0;
        MPI_Sendrecv(bytes.data(), static_cast<int>(bytes.size()), MPI_BYTE, 0, request_tag, &index,
                     1, MPI_UINT64_T, 0, answer_tag, ranks_.handle(), MPI_STATUS_IGNORE);
        runners.answer(index);
      }
    }
    MPI_Send(nullptr, 0, MPI_BYTE, 0, farewell_tag, ranks_.handle());
  }

  static std::string message_of(const SweepRow& row) {
    ByteWriter writer;
    write_row(writer, row);
    if (writer.view().size() < std::size_t{1} << 31) return std::string(writer.view());
    writer.clear();
    write_row(writer, {row.index, {}, "its results are too large to send: 2 GB or more"});
    return std::string(writer.view());
  }

  Communicator ranks_;
  const Sweep& sweep_;
  const SweepSettings& settings_;
  SweepLedger ledger_;  // stays empty except on rank 0
  std::uint64_t dealt_ = 0;
};

}  // namespace detail

/// Every rank of `comm` calls it with the same sweep, and gets the table that one process would.
/// Rank 0 alone keeps the journal and calls `progress` and `note`, for all runs. `threads` is for
/// each rank, and 0 shares a machine among the ranks on it. Only the calling thread uses MPI, so
/// MPI_THREAD_FUNNELED is enough, and `model` must not.
inline SweepTable run_sweep(MPI_Comm comm, const Sweep& sweep, const SweepModel& model,
                            const SweepSettings& settings = {}) {
  return detail::MpiSweep(comm, sweep, settings).run(model);
}

}  // namespace tropism
