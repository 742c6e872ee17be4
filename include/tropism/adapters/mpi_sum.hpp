#pragma once

#include <tropism/adapters/detail/mpi_group.hpp>
#include <tropism/core/exact_sum.hpp>
#include <vector>

namespace tropism {

/// Every rank of `comm` calls it with its own share, and gets the sum of all: the same bits as if
/// one process had added every term.
inline ExactSum sum_of(MPI_Comm comm, const ExactSum& share) {
  const detail::MpiGroup group(comm);
  std::vector<ExactSum> shares(static_cast<std::size_t>(group.size()));
  detail::MpiGroup::check(MPI_Allgather(&share, sizeof share, MPI_BYTE, shares.data(), sizeof share,
                                        MPI_BYTE, group.comm()));
  ExactSum total;
  for (const ExactSum& each : shares) total += each;
  return total;
}

}  // namespace tropism
