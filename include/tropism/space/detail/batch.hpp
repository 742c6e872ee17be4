#pragma once
// Answering a question for the next few askers before they have asked it.
//
// In a parallel interact nothing changes, askers come in cell order, and they mostly ask alike. So
// the first one's question is answered for a batch of them, in loops that the processor can
// overlap. An asker takes an answer only if its own question is the same, so a wrong guess costs
// only time.

#include <tropism/detail/buffer.hpp>
#include <tropism/geometry/vector.hpp>

namespace tropism::detail {

inline constexpr Id batch_size = 64;

/// The agents that one task has yet to call, from the one that is asking.
template <int Dim, class Scalar>
struct Askers {
  const Id *next = nullptr, *end = nullptr;
  std::uint64_t ticket = 0;  ///< counts up along them, and never repeats at one desk
  Strided<Vec<Dim, Scalar>> points = {};
  const char* agents = nullptr;
  std::size_t agent_size = 0;

  /// The most that a batch could hold.
  Id count() const { return end - next < batch_size ? static_cast<Id>(end - next) : batch_size; }
};

/// A radius query from the position of the first of `askers`.
template <int Dim, class Scalar>
struct AskedOf {
  const Askers<Dim, Scalar>& askers;
  bool are_among;  ///< the askers are of the kind that they ask for
  double radius;
};

/// Where an asker's neighbours are in a batch's list.
struct Listing {
  Id begin, end;
  bool near_seam;
};

/// Whose answers to which question are held.
class Batch {
 public:
  /// The asker's place in the batch, or no_id.
  TROPISM_INLINE Id find(std::uint64_t ticket, const void* question, double radius) const {
    return ticket - first_ < size_ && question == question_ && radius == radius_
               ? static_cast<Id>(ticket - first_)
               : no_id;
  }

  TROPISM_INLINE void count_use() { ++uses_; }

  /// Whether to answer ahead. After a batch that was mostly wasted, it rests for a while.
  bool may_start(std::uint64_t ticket) {
    constexpr std::uint64_t rest = 16 * batch_size;
    if (2 * uses_ < size_) resume_ = first_ + rest;
    size_ = uses_ = 0;
    return ticket >= resume_;
  }

  /// Returns whether it holds any.
  bool start(std::uint64_t ticket, const void* question, double radius, Id size) {
    first_ = ticket;
    question_ = question;
    radius_ = radius;
    size_ = size;
    if (size == 0) resume_ = ticket + batch_size;
    return size != 0;
  }

 private:
  std::uint64_t first_ = 0, resume_ = 0;
  const void* question_ = nullptr;
  double radius_ = 0;
  Id size_ = 0, uses_ = 0;
};

}  // namespace tropism::detail
