#pragma once
// The operations that the MPI adapters need. Waiting yields the processor, so there may be more
// ranks than cores. A failure of MPI itself ends the job, since the other ranks would wait for
// ever.

#include <mpi.h>

#include <climits>
#include <exception>
#include <span>
#include <thread>
#include <tropism/geometry/callback.hpp>
#include <tropism/io/detail/bytes.hpp>
#include <vector>

namespace tropism::detail {

/// Bytes from each rank, end to end.
struct Parcels {
  std::string bytes;
  std::vector<int> sizes, starts;

  ByteReader from(std::size_t rank) const {
    return ByteReader({bytes.data() + starts[rank], static_cast<std::size_t>(sizes[rank])});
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
  /// Works on a duplicate, so its messages never meet the host's.
  explicit Communicator(MPI_Comm given) {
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
    constexpr std::size_t block = std::size_t{1} << 30;
    std::string bytes(rank_ == 0 ? own : "");
    bytes.resize(static_cast<std::size_t>(most(bytes.size())));
    for (std::size_t at = 0; at < bytes.size(); at += block)
      wait(MPI_Ibcast, &bytes[at], count_of(bytes.size() - at < block ? bytes.size() - at : block),
           MPI_BYTE, 0);
    return bytes;
  }

  /// Every rank gets every rank's bytes.
  Parcels share(std::string_view bytes) const {
    Parcels result{{}, std::vector<int>(size()), {}};
    const int count = count_of(bytes.size());
    wait(MPI_Iallgather, &count, 1, MPI_INT, result.sizes.data(), 1, MPI_INT);
    if (lay_out(result) != 0)
      wait(MPI_Iallgatherv, bytes.data(), count, MPI_BYTE, result.bytes.data(), result.sizes.data(),
           result.starts.data(), MPI_BYTE);
    return result;
  }

  /// Sends each rank its own bytes, and empties `outgoing`.
  Parcels exchange(std::span<ByteWriter> outgoing) const {
    Parcels sent;
    for (ByteWriter& writer : outgoing) {
      sent.starts.push_back(count_of(sent.bytes.size()));
      sent.sizes.push_back(count_of(writer.view().size()));
      sent.bytes += writer.view();
      writer.clear();
    }
    Parcels result{{}, std::vector<int>(size()), {}};
    wait(MPI_Ialltoall, sent.sizes.data(), 1, MPI_INT, result.sizes.data(), 1, MPI_INT);
    lay_out(result);
    wait(MPI_Ialltoallv, sent.bytes.data(), sent.sizes.data(), sent.starts.data(), MPI_BYTE,
         result.bytes.data(), result.sizes.data(), result.starts.data(), MPI_BYTE);
    return result;
  }

  /// Returns once `to` has begun to receive.
  void send(std::size_t to, std::string_view bytes) const {
    wait(MPI_Issend, bytes.data(), count_of(bytes.size()), MPI_BYTE, static_cast<int>(to), 0);
  }

  void receive(std::size_t from, std::string& bytes) const {
    MPI_Status status;
    for (int arrived = 0; arrived == 0; std::this_thread::yield())
      MPI_Iprobe(static_cast<int>(from), 0, own_, &arrived, &status);
    int count = 0;
    MPI_Get_count(&status, MPI_BYTE, &count);
    bytes.resize(static_cast<std::size_t>(count));
    wait(MPI_Irecv, bytes.data(), count, MPI_BYTE, static_cast<int>(from), 0);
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
  template <class Start, class... Arguments>
  void wait(Start start, Arguments... arguments) const {
    MPI_Request request;
    start(arguments..., own_, &request);
    for (int done = 0; MPI_Test(&request, &done, MPI_STATUS_IGNORE), done == 0;)
      std::this_thread::yield();
  }

  std::uint64_t reduced(std::uint64_t value, MPI_Datatype type, MPI_Op operation) const {
    std::uint64_t result = 0;
    wait(MPI_Iallreduce, &value, &result, 1, type, operation);
    return result;
  }

  /// The other ranks are already waiting, so this cannot be an exception.
  int count_of(std::size_t bytes) const {
    if (bytes > INT_MAX) MPI_Comm_call_errhandler(own_, MPI_ERR_COUNT);
    return static_cast<int>(bytes);
  }

  std::size_t lay_out(Parcels& parcels) const {
    std::size_t total = 0;
    for (const int size : parcels.sizes) {
      parcels.starts.push_back(count_of(total));
      total += static_cast<std::size_t>(size);
    }
    parcels.bytes.resize(total);
    return total;
  }

  MPI_Comm own_ = MPI_COMM_NULL;
  int rank_ = 0, size_ = 1;
};

}  // namespace tropism::detail
