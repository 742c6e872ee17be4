#pragma once

#include <cstring>
#include <tropism/adapters/detail/communicator.hpp>
#include <tropism/core/exact_vector_sum.hpp>

namespace tropism {

/// Every rank of `comm` calls it with its own share, and gets the sum of all: the same bits as if
/// one process had added every term.
inline ExactSum sum_of(MPI_Comm comm, const ExactSum& share) {
  const detail::Communicator ranks(comm);
  const detail::Parcels shares = ranks.share({reinterpret_cast<const char*>(&share), sizeof share});
  ExactSum total, each;
  for (std::size_t start = 0; start < shares.bytes.size(); start += sizeof each) {
    std::memcpy(static_cast<void*>(&each), shares.bytes.data() + start, sizeof each);
    total += each;
  }
  return total;
}

template <int Dim>
ExactVectorSum<Dim> sum_of(MPI_Comm comm, const ExactVectorSum<Dim>& share) {
  ExactVectorSum<Dim> total = share;
  for (ExactSum& axis : total.axes) axis = sum_of(comm, axis);
  return total;
}

}  // namespace tropism
