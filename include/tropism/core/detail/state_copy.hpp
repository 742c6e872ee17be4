#pragma once
// Making one world's state the same as another's, in the memory that it already has.
//
// Members keep their ids and slots, so handles carry over. The index is not copied: it is built
// again at the next query, and no result depends on how it was built. The source is only read, so
// other threads may be reading it too.

#include <tropism/core/detail/state.hpp>

namespace tropism::detail {

struct PoolCopier {
  template <class Kind>
  TROPISM_NOINLINE static void copy(const Pool<Kind>& from, Pool<Kind>& to) {
    to.tracker.start_over();
    copy_members(from.members, to.members);
    to.roster.copy_from(from.roster, to.members);
    to.alarms.copy_from(from.alarms);
    to.links = from.links;
    to.leaving_.copy_from(from.leaving_);
    to.edited_.copy_from(from.edited_);
    to.edits_shown_ = 0;
    to.settled = from.settled;
    to.living = from.living;
    to.sleepers_leaving_ = from.sleepers_leaving_;
    to.failed_move_ = nullptr;
    to.needs_sweep_ = from.needs_sweep_;
    to.anyone_settling_ = from.anyone_settling_;
    to.slots_are_ids_ = from.slots_are_ids_;
    to.in_creation_order_ = from.in_creation_order_;
    to.tracker.holds_removed = from.tracker.holds_removed;
    to.refresh_view();
  }

  template <class Kind>
  TROPISM_COLD static void clear(Pool<Kind>& pool) {
    copy(Pool<Kind>({}, false), pool);
  }

 private:
  /// Members that own memory are assigned to, so that they reuse it. Neither a copy nor an
  /// assignment keeps the whole identity.
  template <class Kind>
  static void copy_members(const Buffer<Kind>& from, Buffer<Kind>& to) {
    const std::size_t count = from.size();
    if constexpr (std::is_trivially_destructible_v<Kind>) {
      to.clear();
      to.resize_raw(count);
      Kind* place = to.data();
      for (const Kind& member : from)
        Door::identity(*::new (place++) Kind(member)) = Door::identity(member);
    } else {
      to.truncate(std::is_copy_assignable_v<Kind> ? (std::min)(count, to.size()) : 0);
      to.reserve(count);
      for (std::size_t i = 0; i < count; ++i) {
        if (i == to.size()) {
          to.push(std::as_const(from[i]));
        } else if constexpr (std::is_copy_assignable_v<Kind>) {
          to[i] = std::as_const(from[i]);
        }
        Door::identity(to[i]) = Door::identity(from[i]);
      }
    }
  }
};

/// Whether they agree on all that decides a result.
inline bool decide_alike(const WorldSettings& a, const WorldSettings& b) {
  bool same = a.cell_size == b.cell_size && a.seed == b.seed && a.rng == b.rng;
  for (int axis = 0; axis < 3; ++axis) {
    const Axis &one = a.space[axis], &other = b.space[axis];
    same &= one.edge == other.edge && one.low == other.low && one.high == other.high;
  }
  return same;
}

/// `settings`, with those of `model` that decide a result.
inline WorldSettings deciding_as(const WorldSettings& model, WorldSettings settings) {
  settings.cell_size = model.cell_size;
  settings.space = model.space;
  settings.seed = model.seed;
  settings.rng = model.rng;
  return settings;
}

/// Gives `state` those of `model`'s settings that decide a result, and remakes what follows from
/// them in place, as the host may hold references into it. Follow it by copy_state().
template <class... Kinds, class... Parallel>
TROPISM_COLD void take_settings(const WorldSettings& model, State<Kinds...>& state,
                                Parallel... parallel) {
  state.settings = deciding_as(model, state.settings);
  remake(state.stream, model.seed, model.rng);
  (remake(state.template pool<Kinds>().tracker, state.settings, state.template pool<Kinds>().roster,
          parallel),
   ...);
  for (const auto& desk : state.desks) desk->forget_searches();
}

/// Their settings must decide alike. If it throws, `to` is left with no members or marks.
template <class... Kinds>
void copy_state(const State<Kinds...>& from, State<Kinds...>& to) {
  constexpr bool can_copy =
      (std::is_copy_constructible_v<Kinds> && ...) && std::is_copy_assignable_v<decltype(to.parts)>;
  static_assert(can_copy,
                "For save(), restore() and clone(), each kind must be copyable, and so must its "
                "Settings and its Shared.");
  if constexpr (can_copy) {
    TROPISM_TRY {
      to.parts = from.parts;
      (PoolCopier::copy(from.template pool<Kinds>(), to.template pool<Kinds>()), ...);
      to.marks.copy_from(from.marks);
    }
    TROPISM_CATCH_ALL {
      (PoolCopier::clear(to.template pool<Kinds>()), ...);
      to.marks.clear();
      TROPISM_RETHROW;
    }
    to.stream = from.stream;
    to.now = from.now;
    to.next_serial = from.next_serial;
    to.added = from.added;
    for (std::size_t i = 0; i < sizeof...(Kinds); ++i) to.has_drawn[i] = from.has_drawn[i];
  }
}

}  // namespace tropism::detail
