#pragma once
// The first stage of a step: the awake agents of a parallel kind go into cell order, so that
// neighbours share cache lines and every later stage streams through memory.

#include <tropism/core/detail/pool.hpp>

namespace tropism::detail {

template <class Kind>
class SortStage {
 public:
  SortStage(Pool<Kind>& pool, Crew& crew)
      : pool_(pool), crew_(crew), awake_(pool.size() - pool.settled) {}

  TROPISM_NOINLINE void run(std::uint64_t step) {
    if (!pool_.tracker.is_worth_sorting()) return;
    const Team team = crew_.team_for(awake_, Pace{10});
    if (is_worth_moving(step)) {
      if constexpr (moves_safely<Kind>) sort_and_move(team);
    } else {
      pool_.tracker.sorter.sort(team, nullptr, pool_.tracker.holds_removed);
    }
    pool_.tracker.finish_sort(team);
  }

 private:
  /// Otherwise only their ids are sorted. A few agents stay in the cache in any order, and large
  /// ones cost more to move than to fetch, until they have drifted for some steps.
  bool is_worth_moving(std::uint64_t step) const {
    constexpr std::size_t cached_bytes = 256 << 10;
    constexpr std::size_t steps_apart = sizeof(Kind) < 2048 ? sizeof(Kind) / 256 + 1 : 8;
    return moves_safely<Kind> && awake_ * sizeof(Kind) >= cached_bytes && step % steps_apart == 0;
  }

  void sort_and_move(const Team& team) {
    pool_.spare.reserve(awake_);
    keeps_roster_ = pool_.roster.is_in_demand();
    bool has_moved = false;
    const auto move = [&](Id begin, std::span<const Id> ids) {
      if (begin == 0) has_moved = true;
      move_to_spare(begin, ids);
    };
    const Mover mover = move;
    TROPISM_TRY { pool_.tracker.sorter.sort(team, &mover, pool_.tracker.holds_removed); }
    TROPISM_CATCH_ALL {
      if (has_moved) take_from_spare({1, run_in_turn});
      TROPISM_RETHROW;
    }
    take_from_spare(team);
  }

  void move_to_spare(Id begin, std::span<const Id> ids) const {
    Kind* const members = pool_.members.data();
    Kind* const first = pool_.spare.data() + begin;
    Kind* place = first;
    for (const Id id : ids) {
      if (keeps_roster_) TROPISM_PREFETCH(&pool_.roster.slots[Door::identity(members[id]).slot]);
      TROPISM_PREFETCH(reinterpret_cast<const char*>(place) + 4096);
      ::new (place++) Kind(std::move(members[id]));
      members[id].~Kind();
    }
    for (Id i = 0; keeps_roster_ && i < ids.size(); ++i)
      pool_.roster.slots[Door::identity(first[i]).slot].id = pool_.settled + begin + i;
  }

  void take_from_spare(const Team& team) {
    if (pool_.settled == 0) {
      pool_.spare.resize_within_capacity(awake_);
      pool_.members.swap(pool_.spare);
      pool_.spare.resize_within_capacity(0);
    } else {
      team.run(team.tasks, [&](std::size_t task) {
        const Id end = part_begin(awake_, task + 1, team.tasks);
        for (Id i = part_begin(awake_, task, team.tasks); i < end; ++i) {
          ::new (&pool_.members[pool_.settled + i]) Kind(std::move(pool_.spare[i]));
          pool_.spare[i].~Kind();
        }
      });
    }
    if (!keeps_roster_) pool_.roster.fall_behind(pool_.members);
    pool_.note_reordering();
  }

  Pool<Kind>& pool_;
  Crew& crew_;
  Id awake_;
  bool keeps_roster_ = true;
};

}  // namespace tropism::detail
