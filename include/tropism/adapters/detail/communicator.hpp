#pragma once
// The operations that the MPI adapters need. Waiting yields the processor, so there may be more
// ranks than cores. A failure of MPI itself ends the job, since the other ranks would wait for
// ever.

#include <mpi.h>

#include <algorithm>
#include <exception>
#include <span>
#include <thread>
#include <tropism/geometry/callback.hpp>
#include <tropism/io/detail/files/bytes.hpp>
#include <vector>

namespace tropism::detail {

/// Bytes from each rank, end to end.
struct Parcels {
  std::string bytes;
  std::vector<std::size_t> starts;  ///< of each rank's bytes, and then their end

  explicit Parcels(const std::vector<std::uint64_t>& sizes) : starts(1) {
    for (const std::uint64_t size : sizes)
      starts.push_back(starts.back() + static_cast<std::size_t>(size));
    bytes.resize(starts.back());
  }

  std::span<char> place_of(std::size_t rank) {
    return {bytes.data() + starts[rank], starts[rank + 1] - starts[rank]};
  }

  ByteReader from(std::size_t rank) const {
    return ByteReader({bytes.data() + starts[rank], starts[rank + 1] - starts[rank]});
  }
};

/// Call inside a catch block.
inline std::string current_message() {
  try {
    throw;
  } catch (const std::exception& error) {
    return error.what();
  } catch (...) {
    return "an unknown exception";
  }
}

class Communicator {
 public:
  /// Works on a duplicate, so its messages never meet the host's. MPI counts in ints, so bytes go
  /// in blocks of at most `block`.
  explicit Communicator(MPI_Comm given, std::size_t block = std::size_t{1} << 30) : block_(block) {
    int initialised = 0, finalised = 0;
    MPI_Initialized(&initialised);
    MPI_Finalized(&finalised);
    if (initialised == 0 || finalised != 0) fail({"MPI is not running: call MPI_Init first"});
    if (given == MPI_COMM_NULL) fail({"the MPI communicator is null"});
    MPI_Comm_dup(given, &own_);
    MPI_Comm_set_errhandler(own_, MPI_ERRORS_ARE_FATAL);
    MPI_Comm_rank(own_, &rank_);
    MPI_Comm_size(own_, &size_);
  }
  Communicator(const Communicator&) = delete;
  Communicator& operator=(const Communicator&) = delete;
  ~Communicator() {
    int finalised = 0;
    MPI_Finalized(&finalised);
    if (finalised == 0) MPI_Comm_free(&own_);
  }

  MPI_Comm handle() const { return own_; }
  std::size_t rank() const { return static_cast<std::size_t>(rank_); }
  std::size_t size() const { return static_cast<std::size_t>(size_); }

  /// How many ranks share this one's memory.
  std::size_t count_on_this_machine() const {
    MPI_Comm local = MPI_COMM_NULL;
    MPI_Comm_split_type(own_, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &local);
    int count = 1;
    MPI_Comm_size(local, &count);
    MPI_Comm_free(&local);
    return static_cast<std::size_t>(count);
  }

  /// Modulo 2^64.
  std::uint64_t sum(std::uint64_t value) const { return reduced(value, MPI_UINT64_T, MPI_SUM); }
  /// Of values below 2^63: some MPI libraries compare unsigned numbers as signed.
  std::uint64_t most(std::uint64_t value) const { return reduced(value, MPI_INT64_T, MPI_MAX); }
  std::uint64_t least(std::uint64_t value) const { return reduced(value, MPI_INT64_T, MPI_MIN); }

  /// The lowest rank on which `condition` holds, or size().
  std::uint64_t first_where(bool condition) const { return least(condition ? rank() : size()); }

  /// Every rank gets the bytes of rank 0, however many.
  std::string broadcast(std::string_view own) const {
    std::string bytes(rank_ == 0 ? own : "");
    bytes.resize(static_cast<std::size_t>(most(bytes.size())));
    broadcast_from(0, {bytes.data(), bytes.size()});
    return bytes;
  }

  /// Every rank gets every rank's bytes.
  Parcels share(std::string_view bytes) const {
    const std::uint64_t count = bytes.size();
    std::vector<std::uint64_t> sizes(size());
    wait(MPI_Iallgather, &count, 1, MPI_UINT64_T, sizes.data(), 1, MPI_UINT64_T);
    Parcels result(sizes);
    if (result.bytes.size() > block_) {
      std::copy(bytes.begin(), bytes.end(), result.place_of(rank()).begin());
      for (std::size_t from = 0; from < size(); ++from) broadcast_from(from, result.place_of(from));
    } else if (!result.bytes.empty()) {
      const std::vector<int> counts(sizes.begin(), sizes.end());
      const std::vector<int> starts(result.starts.begin(), result.starts.end());
      wait(MPI_Iallgatherv, bytes.data(), static_cast<int>(count), MPI_BYTE, result.bytes.data(),
           counts.data(), starts.data(), MPI_BYTE);
    }
    return result;
  }

  /// Sends each rank its own bytes, and empties `outgoing`.
  Parcels exchange(std::span<ByteWriter> outgoing) const {
    std::vector<std::uint64_t> sent, sizes(size());
    for (const ByteWriter& writer : outgoing) sent.push_back(writer.view().size());
    wait(MPI_Ialltoall, sent.data(), 1, MPI_UINT64_T, sizes.data(), 1, MPI_UINT64_T);
    Parcels result(sizes);
    std::vector<MPI_Request> requests;
    const auto post = [&](auto start, auto bytes, std::size_t other) {
      for (std::size_t at = 0; at < bytes.size(); at += block_)
        start(bytes.data() + at, block_of(bytes.size() - at), MPI_BYTE, static_cast<int>(other),
              exchange_tag, own_, &requests.emplace_back());
    };
    for (std::size_t from = 0; from < size(); ++from) post(MPI_Irecv, result.place_of(from), from);
    for (std::size_t to = 0; to < size(); ++to) post(MPI_Isend, outgoing[to].view(), to);
    for (MPI_Request& request : requests) finish(request);
    for (ByteWriter& writer : outgoing) writer.clear();
    return result;
  }

  /// Returns once `to` has begun to receive. A short block, perhaps empty, ends the message.
  void send(std::size_t to, std::string_view bytes) const {
    for (std::size_t at = 0; at <= bytes.size(); at += block_)
      wait(MPI_Issend, bytes.data() + at, block_of(bytes.size() - at), MPI_BYTE,
           static_cast<int>(to), send_tag);
  }

  void receive(std::size_t from, std::string& bytes) const {
    bytes.clear();
    for (std::size_t at = 0; at == bytes.size(); at += block_) {
      MPI_Status status;
      for (int arrived = 0; arrived == 0; std::this_thread::yield())
        MPI_Iprobe(static_cast<int>(from), send_tag, own_, &arrived, &status);
      int count = 0;
      MPI_Get_count(&status, MPI_BYTE, &count);
      bytes.resize(at + static_cast<std::size_t>(count));
      wait(MPI_Irecv, bytes.data() + at, count, MPI_BYTE, static_cast<int>(from), send_tag);
    }
  }

  /// If `work` throws on any rank, this throws on all: there, that exception; elsewhere, an Error
  /// with the lowest such rank's message.
  void together(Callback<void()> work) const {
    std::exception_ptr failure;
    std::string message;
    try {
      work();
    } catch (...) {
      failure = std::current_exception();
      message = current_message();
    }
    const std::uint64_t first = first_where(failure != nullptr);
    if (first == size()) return;
    const Parcels told = share(first == rank() ? message : "");
    if (failure) std::rethrow_exception(failure);
    throw Error(told.bytes);
  }

 private:
  static constexpr int send_tag = 0, exchange_tag = 1;

  static void finish(MPI_Request& request) {
    for (int done = 0; MPI_Test(&request, &done, MPI_STATUS_IGNORE), done == 0;)
      std::this_thread::yield();
  }

  template <class Start, class... Arguments>
  void wait(Start start, Arguments... arguments) const {
    MPI_Request request;
    start(arguments..., own_, &request);
    finish(request);
  }

  std::uint64_t reduced(std::uint64_t value, MPI_Datatype type, MPI_Op operation) const {
    std::uint64_t result = 0;
    wait(MPI_Iallreduce, &value, &result, 1, type, operation);
    return result;
  }

  int block_of(std::size_t left) const { return static_cast<int>((std::min)(left, block_)); }

  void broadcast_from(std::size_t from, std::span<char> bytes) const {
    for (std::size_t at = 0; at < bytes.size(); at += block_)
      wait(MPI_Ibcast, &bytes[at], block_of(bytes.size() - at), MPI_BYTE, static_cast<int>(from));
  }

  std::size_t block_;
  MPI_Comm own_ = MPI_COMM_NULL;
  int rank_ = 0, size_ = 1;
};

}  // namespace tropism::detail
