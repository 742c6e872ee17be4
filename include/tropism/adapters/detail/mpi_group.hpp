#pragma once

#include <mpi.h>

#include <cstdint>
#include <string>
#include <tropism/geometry/detail/text.hpp>

namespace tropism::detail {

/// A private copy of a communicator, so that our messages never meet the caller's. Errors throw.
class MpiGroup {
 public:
  explicit MpiGroup(MPI_Comm original) {
    int started = 0, ended = 0;
    MPI_Initialized(&started);
    MPI_Finalized(&ended);
    if (started == 0 || ended != 0) fail({"MPI is not running: call MPI_Init_thread first"});
    if (original == MPI_COMM_NULL) fail({"the MPI communicator is null"});
    check(MPI_Comm_dup(original, &comm_));
    MPI_Comm_set_errhandler(comm_, MPI_ERRORS_RETURN);
    MPI_Comm_rank(comm_, &rank_);
    MPI_Comm_size(comm_, &size_);
  }
  MpiGroup(const MpiGroup&) = delete;
  MpiGroup& operator=(const MpiGroup&) = delete;
  ~MpiGroup() { MPI_Comm_free(&comm_); }

  MPI_Comm comm() const { return comm_; }
  int rank() const { return rank_; }
  int size() const { return size_; }

  static void check(int code) {
    if (code == MPI_SUCCESS) return;
    char text[MPI_MAX_ERROR_STRING] = {};
    int length = 0;
    MPI_Error_string(code, text, &length);
    fail({"MPI failed: ", std::string_view(text, static_cast<std::size_t>(length))});
  }

  /// How many ranks share this one's memory. It is collective, like the functions below.
  int count_on_this_machine() const {
    MPI_Comm local = MPI_COMM_NULL;
    check(MPI_Comm_split_type(comm_, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &local));
    int count = 1;
    MPI_Comm_size(local, &count);
    MPI_Comm_free(&local);
    return count;
  }

  /// The lowest rank on which `condition` holds, or size().
  int first_where(bool condition) const {
    const int own = condition ? rank_ : size_;
    int first = 0;
    check(MPI_Allreduce(&own, &first, 1, MPI_INT, MPI_MIN, comm_));
    return first;
  }

  /// The bytes that the rank `from` passed, however many.
  std::string broadcast(std::string bytes, int from) const {
    constexpr std::size_t most = std::size_t{1} << 30;
    std::uint64_t size = bytes.size();
    check(MPI_Bcast(&size, 1, MPI_UINT64_T, from, comm_));
    bytes.resize(static_cast<std::size_t>(size));
    for (std::size_t at = 0; at < bytes.size(); at += most) {
      const std::size_t part = bytes.size() - at < most ? bytes.size() - at : most;
      check(MPI_Bcast(&bytes[at], static_cast<int>(part), MPI_BYTE, from, comm_));
    }
    return bytes;
  }

 private:
  MPI_Comm comm_ = MPI_COMM_NULL;
  int rank_ = 0, size_ = 1;
};

}  // namespace tropism::detail
