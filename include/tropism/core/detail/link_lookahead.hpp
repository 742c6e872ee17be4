#pragma once
// A step over a large network waits for memory. So while one member goes through its links, what
// the next members will read is fetched. These are only hints, and never reach a result.

#include <algorithm>
#include <tropism/core/detail/pool.hpp>

namespace tropism::detail {

/// `column` is that of the field being read, or null if the members themselves are.
template <class Kind>
class LinkLookahead {
 public:
  /// It does nothing.
  LinkLookahead() = default;

  /// Members act in the order of their ids, and rows are stored in the order of their slots.
  TROPISM_INLINE LinkLookahead(const Pool<Kind>& pool, Id actor) {
    const std::size_t bytes = pool.size() * sizeof(Kind);
    if (bytes < (256 << 10) || pool.size() - actor <= farthest) return;
    follows_rows_ = pool.identity(actor + 1).slot - pool.identity(actor).slot < 8;
    if (!follows_rows_ && bytes >= (8 << 20)) actor_ = actor;
  }

  /// For when the next rows lie after this one. A slot there may be stale, and have no id.
  template <class Field>
  TROPISM_INLINE void at_link(const Pool<Kind>& pool, const Id* place, const Field* column) const {
    if (!follows_rows_) return;
    constexpr std::size_t lead = decltype(pool.links.rows)::overhang;
    Id id = place[lead];
    if (column != nullptr) {
      TROPISM_PREFETCH(column + id);
      return;
    }
    if (!pool.slots_are_ids()) {
      TROPISM_PREFETCH(&pool.roster.slots[id]);
      id = (std::min)(pool.roster.id_of(place[lead / 2]), pool.size() - 1);
    }
    fetch_member(pool, id);
  }

  /// For when they lie anywhere, as after a sort or a sleep.
  template <class Field>
  TROPISM_INLINE void at_start(const Pool<Kind>& pool, std::size_t row, const Field* column) const {
    if (actor_ != no_id) fetch_rows(pool, actor_, row % sides(), column);
  }

 private:
  static constexpr Id farthest = 16;

  static constexpr std::size_t sides() { return Kind::Links::is_directed ? 2 : 1; }

  /// Its own data begins after its identity.
  TROPISM_INLINE static void fetch_member(const Pool<Kind>& pool, Id id) {
    TROPISM_PREFETCH(&pool.identity(id) + 1);
  }

  /// Each stage reads what the one above it fetched a few members ago.
  template <class Field>
  TROPISM_NOINLINE static void fetch_rows(const Pool<Kind>& pool, Id actor, std::size_t side,
                                          const Field* column) {
    const auto& rows = pool.links.rows;
    const auto row = [&](Id lead) { return rows.row_of(pool.identity(actor + lead).slot, side); };
    rows.prefetch_block(row(farthest));
    const std::span<const Id> coming = rows.first_run(row(10));
    TROPISM_PREFETCH(coming.data());
    TROPISM_PREFETCH(coming.data() + coming.size());
    if (column != nullptr) {
      for (const Id slot : rows.first_run(row(5))) TROPISM_PREFETCH(column + slot);
      return;
    }
    for (const Id slot : rows.first_run(row(5))) TROPISM_PREFETCH(&pool.roster.slots[slot]);
    for (const Id slot : rows.first_run(row(2))) fetch_member(pool, pool.roster.id_of(slot));
  }

  Id actor_ = no_id;
  bool follows_rows_ = false;
};

}  // namespace tropism::detail
