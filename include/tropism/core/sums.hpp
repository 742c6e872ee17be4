#pragma once
// Sums over a kind, on the world's threads, with the same bits on any number of them.

#include <functional>
#include <mutex>
#include <tropism/core/exact_vector_sum.hpp>
#include <tropism/core/world.hpp>

namespace tropism {

namespace detail {

template <class Term, class Kind>
struct SumOfTerms {
  using Type = ExactSum;
};

template <class Term, class Kind>
requires Vector<std::remove_cvref_t<std::invoke_result_t<const Term&, const Kind&>>>
struct SumOfTerms<Term, Kind> {
  using Type = ExactVectorSum<
      std::remove_cvref_t<std::invoke_result_t<const Term&, const Kind&>>::RowsAtCompileTime>;
};

/// What sum_of() gives.
template <class Term, class Kind>
using SumFor = typename SumOfTerms<Term, Kind>::Type;

inline std::span<ExactSum> axes_of(ExactSum& sum) { return {&sum, 1}; }

template <int Dim>
std::span<ExactSum> axes_of(ExactVectorSum<Dim>& sum) {
  return sum.axes;
}

}  // namespace detail

/// The sum of `term(member)`, or of a data member, over a kind: an ExactSum of numbers, or an
/// ExactVectorSum of vectors. `term` is called on several threads at once. Call it between steps:
/// like World::storage(), it may move members.
template <class... Kinds, class Kind, class Term>
detail::SumFor<Term, Kind> sum_of(World<Kinds...>& world, KindTag<Kind> tag, const Term& term) {
  using Sum = detail::SumFor<Term, Kind>;
  constexpr bool is_of_numbers = std::is_same_v<Sum, ExactSum>;
  static_assert(
      !is_of_numbers || std::is_invocable_r_v<double, const Term&, const Kind&>,
      "The term of a sum must be a data member or a function that gives a number or a vector.");
  const std::span<const Kind> members = world.storage(tag);
  Sum total;
  std::mutex mutex;
  world.parallel_for(members.size(), [&](std::size_t begin, std::size_t end) {
    Sum own;
    for (std::size_t i = begin; i < end; ++i) {
      if constexpr (is_of_numbers) {
        own += static_cast<double>(std::invoke(term, members[i]));
      } else {
        own += std::invoke(term, members[i]);
      }
    }
    const std::lock_guard lock(mutex);
    total += own;
  });
  return total;
}

}  // namespace tropism
