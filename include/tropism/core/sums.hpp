#pragma once
// Sums over a kind, on the world's threads, with the same bits on any number of them.

#include <functional>
#include <mutex>
#include <tropism/core/exact_sum.hpp>
#include <tropism/core/world.hpp>

namespace tropism {

/// The sum of `term(member)`, or of a data member, over a kind. `term` is called on several threads
/// at once. Call it between steps: like World::storage(), it may move members.
template <class... Kinds, class Kind, class Term>
ExactSum sum_of(World<Kinds...>& world, KindTag<Kind> tag, const Term& term) {
  static_assert(std::is_invocable_r_v<double, const Term&, const Kind&>,
                "The term of a sum must be a data member or a function that gives a number.");
  const std::span<const Kind> members = world.storage(tag);
  ExactSum total;
  std::mutex mutex;
  world.parallel_for(members.size(), [&](std::size_t begin, std::size_t end) {
    ExactSum own;
    for (std::size_t i = begin; i < end; ++i)
      own += static_cast<double>(std::invoke(term, members[i]));
    const std::lock_guard lock(mutex);
    total += own;
  });
  return total;
}

}  // namespace tropism
