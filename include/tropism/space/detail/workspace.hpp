#pragma once

#include <span>
#include <tropism/detail/fault.hpp>
#include <tropism/detail/ranking.hpp>
#include <tropism/geometry/vector.hpp>

namespace tropism::detail {

/// One thread's reusable memory for query results, so that a steady step allocates nothing.
class Workspace {
  struct List {
    Buffer<Id> ids;
    List* next_spare;
  };

 public:
  /// A list of ids, which is taken when first used, and goes back to the workspace when it is
  /// dropped.
  class Lease {
   public:
    explicit Lease(Workspace& owner) : owner_(&owner) {}
    Lease(Lease&& other) noexcept
        : owner_(other.owner_), list_(std::exchange(other.list_, nullptr)) {}
    Lease& operator=(Lease&& other) noexcept {
      std::swap(owner_, other.owner_);
      std::swap(list_, other.list_);
      return *this;
    }
    TROPISM_INLINE ~Lease() {
      if (list_ != nullptr) list_->next_spare = std::exchange(owner_->spare_, list_);
    }

    TROPISM_INLINE Buffer<Id>& ids() {
      if (list_ == nullptr) {
        list_ = owner_->spare_ != nullptr ? owner_->spare_ : new_list();
        owner_->spare_ = list_->next_spare;
      }
      return list_->ids;
    }
    Workspace& owner() const { return *owner_; }

   private:
    Workspace* owner_;
    List* list_ = nullptr;
  };

  Ranking<std::uint64_t> ranking;

  Workspace() = default;
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  ~Workspace() {
    while (spare_ != nullptr) delete std::exchange(spare_, spare_->next_spare);
  }

 private:
  TROPISM_COLD static List* new_list() { return new List{{}, nullptr}; }

  List* spare_ = nullptr;
};

/// Orders `ids` by the pair that `rank(id)` returns.
template <class Major, class Rank>
void sort_ids(std::span<Id> ids, Ranking<Major>& ranking, const Rank& rank) {
  if (ids.size() < 2) return;
  ranking.clear();
  for (const Id id : ids) {
    const auto [major, minor] = rank(id);
    ranking.add(major, minor, id);
  }
  Id* next = ids.data();
  for (const auto& item : ranking.sorted()) *next++ = item.id;
}

/// As sort_ids(), but keeps only the first `limit`, and sorts few of the rest.
template <class Rank>
void keep_least_ids(Buffer<Id>& ids, std::size_t limit, Ranking<std::uint64_t>& ranking,
                    const Rank& rank) {
  if (limit == 0) ids.clear();
  std::size_t kept = 0;
  std::uint64_t bound = UINT64_MAX;
  for (std::size_t i = 0; i < ids.size(); ++i) {
    if (bound == UINT64_MAX || rank(ids[i]).first <= bound) ids[kept++] = ids[i];
    if (kept / 2 < 16 || kept / 2 < limit) continue;
    sort_ids({ids.data(), kept}, ranking, rank);
    kept = limit;
    bound = rank(ids[kept - 1]).first;
  }
  sort_ids({ids.data(), kept}, ranking, rank);
  ids.truncate(kept < limit ? kept : limit);
}

/// Keeps the ids for which `keep(id)` is true, in order.
template <class Keep>
void filter_ids(Buffer<Id>& ids, const Keep& keep) {
  std::size_t kept = 0;
  for (const Id id : ids) {
    ids[kept] = id;
    kept += keep(id) ? 1U : 0U;
  }
  ids.truncate(kept);
}

/// Calls a visitor that returns nothing, or false to stop. Returns whether to go on.
TROPISM_CALLS_EITHER_SIDE
template <class Visit, class... Arguments>
TROPISM_INLINE TROPISM_DEVICE bool goes_on(Visit& visit, Arguments&&... arguments) {
  if constexpr (std::is_void_v<decltype(visit(std::forward<Arguments>(arguments)...))>) {
    visit(std::forward<Arguments>(arguments)...);
    return true;
  } else {
    return visit(std::forward<Arguments>(arguments)...);
  }
}

/// A vector that Eigen would refuse to make into a `Point`, at great length.
template <class V, class Point>
concept OtherThan = Vector<V> && !std::is_same_v<VecOf<V>, Point>;

template <class Point, class V>
Point refuse_vector(const V&) {
  static_assert(sizeof(V) == 0,
                "A query takes a vector of the same dimension and scalar as what it searches.");
  return Point::Zero();
}

TROPISM_DEVICE inline void require_radius(double radius) {
  if (!(radius >= 0)) [[unlikely]]
    fail_anywhere("a query's radius must not be negative or NaN, but is ", radius);
}

}  // namespace tropism::detail
