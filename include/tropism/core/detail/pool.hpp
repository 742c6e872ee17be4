#pragma once
// The members of one kind, contiguous: the settled first, then the awake.
//
// Within a step nobody moves in memory. Removing, settling and waking only leave notes, which
// sweep() acts on between steps at a cost that does not depend on how many are settled.

#include <span>
#include <tropism/core/detail/alarms.hpp>
#include <tropism/core/detail/finding_store.hpp>
#include <tropism/core/detail/no_links.hpp>
#include <tropism/core/detail/pool_parts.hpp>
#include <tropism/core/detail/relocation.hpp>

namespace tropism::detail {

template <class Kind>
class Pool {
 public:
  Buffer<Kind> members;
  Roster roster;
  typename TrackerOf<Kind>::type tracker;
  Alarms alarms;
  typename LinksOf<Kind>::type links;
  Id settled = 0;
  std::size_t living = 0;
  /// Empty between uses: members pass through it as they move, and `findings` borrow its memory.
  Buffer<Kind> spare;
  FindingStore findings;
  Pace interact_pace, update_pace, own_pace;

  TROPISM_NOINLINE Pool(const WorldSettings& settings, bool parallel)
      : tracker(settings, roster, parallel) {}

  Id size() const { return static_cast<Id>(members.size()); }
  Identity& identity(Id id) const { return Door::identity(members[id]); }
  const Kind& in_slot(Id slot) const { return members[slots_are_ids_ ? slot : roster.id_of(slot)]; }
  bool slots_are_ids() const { return slots_are_ids_; }

  /// Between steps: how many will act in the next.
  std::size_t count_awake() const {
    std::size_t asleep = settled - sleepers_leaving_;
    for (Id id = settled; anyone_settling_ && id < size(); ++id)  // only after a failed sweep
      asleep += is_settling(id) && (identity(id).flags & Identity::leaving) == 0 ? 1U : 0U;
    return living - asleep;
  }

  /// The id of a living member, or no_id.
  Id find(Handle<Kind> handle) const {
    const Id id = roster.find(handle.index, handle.generation);
    return id < size() && identity(id).removed == 0 ? id : no_id;
  }

  /// Wraps or stops the member at the edges of space. Throws if its place is not finite.
  TROPISM_INLINE void confine([[maybe_unused]] Kind& member,
                              [[maybe_unused]] std::uint64_t step) const {
    if constexpr (Agent<Kind>) {
      if (!tracker.grid().holds(member.position)) [[unlikely]]
        confine_outsider(member, step);
    }
    Place::require_sound_bounds(member, step);
  }

  /// A slot for a member that admit() will get later.
  Handle<Kind> reserve() {
    roster.first_generation |= 1;  // this slot was not the host's doing
    const Roster::Slot* const before = roster.slots.data();
    const Id slot = roster.reserve();
    if (roster.slots.data() != before) refresh_view();
    return {slot, roster.slots[slot].generation};
  }

  /// Appends a confined member, whose identity is complete but perhaps for its slot. Follow a
  /// series of these by announce().
  Identity& admit(Kind&& member) {
    if constexpr (!moves_safely<Kind>) {
      if (members.size() == members.capacity()) grow_warily();
    }
    Identity& id = Door::identity(members.push(std::move(member)));
    id.flags |= Identity::resident;
    TROPISM_TRY {
      if (id.slot == no_id) id.slot = roster.reserve();
      id.generation = roster.slots[id.slot].generation;
      slots_are_ids_ &= id.slot == size() - 1;
      roster.enrol(id.slot, size() - 1);
    }
    TROPISM_CATCH_ALL {
      members.truncate(size() - 1);
      refresh_view();
      TROPISM_RETHROW;
    }
    ++living;
    return id;
  }

  /// Tells the index of the members from `first` on.
  TROPISM_NOINLINE void announce(Id first) {
    refresh_view();
    for (Id id = first; id < size(); ++id) tracker.note(id);
  }

  /// Returns whether the member was still there.
  bool remove(Id id) {
    if (identity(id).removed != 0) return false;
    if (id < settled) note_leaving(id);
    identity(id).removed = 1;
    alarms.cancel(identity(id).slot);
    links.drop(identity(id).slot);
    count_removals(1);
    tracker.forget(identity(id));
    return true;
  }

  /// For members that marked themselves in a parallel update.
  void count_removals(std::size_t count) {
    living -= count;
    if (count != 0) tracker.holds_removed = needs_sweep_ = true;
  }

  void note_settling() { needs_sweep_ = anyone_settling_ = true; }

  void wake(Id id) { note_leaving(id); }

  /// For a member that is settling. Waking and removal outrank it.
  void wake_at(Id id, std::uint64_t step) {
    if (identity(id).removed == 0 && (identity(id).flags & Identity::leaving) == 0)
      alarms.set(identity(id).slot, step);
  }

  TROPISM_NOINLINE void wake_those_due(std::uint64_t step) {
    const auto ringing = alarms.ring(step);
    for (const auto& alarm : ringing) TROPISM_PREFETCH(&identity(roster.id_of(alarm.slot)));
    for (const auto& alarm : ringing) wake(roster.id_of(alarm.slot));
  }

  /// Notes that the member may be changed until the next end_edits().
  Kind& edit(Id id) {
    if constexpr (Agent<Kind>) {
      if (edited_.size() == edits_shown_ || edited_.back() != id) edited_.push(id);
    }
    return members[id];
  }

  /// Throws if end_edits() would, but changes nothing.
  void check_edits([[maybe_unused]] std::uint64_t step) const {
    if constexpr (Agent<Kind>) {
      for (const Id id : edited_) {
        if (identity(id).removed != 0) continue;
        Place::require_finite_position(members[id], step);
        Place::require_sound_bounds(members[id], step);
      }
    }
  }

  /// By slot: whether the next sweep() will wake the member.
  TROPISM_COLD Buffer<bool> waking_slots() const {
    Buffer<bool> waking;
    waking.assign(roster.slots.size(), false);
    for (const Id slot : leaving_) waking[slot] = true;
    return waking;
  }

  /// After a failed step, has every position looked at again.
  TROPISM_COLD void edit_all() {
    for (Id id = 0; id < size(); ++id) edit(id);
  }

  void drop_edits() {
    edited_.clear();
    edits_shown_ = 0;
  }

  /// Lets the next query see the edits since the last one. They are looked at again at the end.
  TROPISM_INLINE void show_edits(std::uint64_t step) {
    if (edits_shown_ != edited_.size()) [[unlikely]]
      apply_edits(step);
  }

  TROPISM_INLINE void end_edits(std::uint64_t step) {
    if (!Agent<Kind> || edited_.empty()) return;
    edits_shown_ = 0;
    apply_edits(step);
    drop_edits();
  }

  /// Between steps: drops the removed, and moves the others to their side of `settled`.
  void sweep() {
    compact();
    roster.tidy();
  }

  /// A sweep that leaves the roster's order, and so any Members, as it is. If it throws, what is
  /// left to do is still noted.
  TROPISM_NOINLINE void compact() {
    if (!needs_sweep_ && !failed_move_) return;
    slots_are_ids_ = false;
    tracker.invalidate();
    release_sleepers();
    const Id first = settled;
    if (anyone_settling_) gather_sleepers();
    drop_removed();
    needs_sweep_ = anyone_settling_ = false;
    refresh_view();
    for (Id id = first; id < settled; ++id) tracker.note(id);
    if (failed_move_) std::rethrow_exception(std::exchange(failed_move_, nullptr));
  }

  /// Takes out living members at once. Unlike a
  /// sweep, it costs nothing for the awake members that stay, and does not keep their order.
  void evict(std::span<const Id> slots) {
    tracker.invalidate();
    in_creation_order_ = slots_are_ids_ = false;
    for (const Id slot : slots) {
      const Id id = roster.id_of(slot);
      if (id < settled) {
        remove(id);
        continue;
      }
      tracker.forget(identity(id));
      move_to(id, members.back());
      members.truncate(size() - 1);
      roster.renumber(slot, 0, 1);
      roster.count_struck(1);
      --living;
    }
    roster.tidy();
    refresh_view();
  }

  /// For when the awake members have been put in another order.
  void note_reordering() {
    in_creation_order_ = slots_are_ids_ = false;
    refresh_view();
  }

  /// Call whenever `members` or the roster's slots have moved in memory or changed size.
  void refresh_view() {
    if constexpr (Agent<Kind>) {
      typename decltype(tracker)::View view{{}, {}, {}, size(), settled};
      if (size() != 0) {
        view.agents = {reinterpret_cast<const char*>(members.data()), sizeof(Kind)};
        view.identities = {&identity(0), sizeof(Kind)};
        view.points = {&members[0].position, sizeof(Kind)};
      }
      if constexpr (Sized<Kind>) view.bounds = &Place::bounds_of;
      tracker.look_at(view, sizeof(Kind), slots_are_ids_);
    }
  }

  /// The awake members in creation order.
  TROPISM_NOINLINE void list_turns(Ranking<std::uint64_t>& ranking) {
    turns.resize_raw(size() - settled);
    Id* const first = turns.data();
    for (Id id = settled, i = 0, end = size(); id < end; ++id) first[i++] = id;
    if (in_creation_order_) return;
    in_creation_order_ = true;
    for (Id id = settled + 1; id < size(); ++id)
      in_creation_order_ &= identity(id - 1).serial < identity(id).serial;
    if (!in_creation_order_)
      sort_ids(turns, ranking,
               [&](Id id) { return std::pair(identity(id).serial, std::uint64_t{0}); });
  }

  Buffer<Id> turns;

 private:
  friend struct PoolCopier;
  using Place = PlaceOf<Kind>;

  TROPISM_NOINLINE void confine_outsider(Kind& member, std::uint64_t step) const {
    Place::require_finite_position(member, step);
    member.position = tracker.grid().space.confined(member.position);
  }

  TROPISM_NOINLINE void apply_edits(std::uint64_t step) {
    for (; edits_shown_ < edited_.size(); ++edits_shown_) {
      const Id id = edited_[edits_shown_];
      if (identity(id).removed != 0) continue;
      confine(members[id], step);
      tracker.note(id);
    }
  }

  bool is_settling(Id id) const {
    return identity(id).removed == 0 && (identity(id).flags & Identity::settled) != 0;
  }

  void note_leaving(Id id) {
    if ((identity(id).flags & Identity::leaving) != 0) return;
    leaving_.push(identity(id).slot);
    identity(id).flags |= Identity::leaving;
    alarms.cancel(identity(id).slot);
    sleepers_leaving_ += id < settled ? 1 : 0;
    needs_sweep_ = true;
  }

  TROPISM_INLINE void replace(Kind& old, Kind& member) {
    if constexpr (moves_safely<Kind>) {
      old.~Kind();
      ::new (&old) Kind(std::move(member));
    } else if (!replace_warily(old, member, failed_move_)) {
      abandon(&old);
    }
  }

  void move_to(Id id, Kind& member) {
    if (&member != &members[id]) replace(members[id], member);
    roster.slots[identity(id).slot].id = id;
  }

  /// Moves a member to the end of `spare`, which has room. If that throws, all go back.
  void stash(Kind& member) {
    const Identity own = Door::identity(member);
    TROPISM_TRY {
      Identity& stashed = Door::identity(spare.push(std::move(member)));
      stash_copies_ = (stashed.flags & Identity::resident) == 0;
      stashed = own;
    }
    TROPISM_CATCH_ALL {
      for (Id i = 0; !stash_copies_ && i < spare.size(); ++i)
        replace(members[roster.slots[Door::identity(spare[i]).slot].id], spare[i]);
      spare.clear();
      failed_move_ = nullptr;
      tracker.invalidate();
      refresh_view();
      TROPISM_RETHROW;
    }
  }

  TROPISM_NOINLINE void grow_warily() {
    spare.reserve(2 * members.size() + 1);
    for (Kind& member : members) stash(member);
    members.swap(spare);
    spare.clear();
    refresh_view();
  }

  /// An array with a hole in it cannot be kept.
  [[noreturn]] TROPISM_COLD void abandon(const Kind* hole) {
    for (Kind& member : members)
      if (&member != hole) member.~Kind();
    members.resize_within_capacity(0);
    spare.clear();
    for (const Id slot : roster.order)
      if (roster.slots[slot].id != Roster::vacant) roster.renumber(slot, 0, 1);
    roster.count_struck(roster.order.size());
    living = settled = sleepers_leaving_ = 0;
    leaving_.clear();
    alarms = {};
    links = {};
    drop_edits();
    tracker.start_over();
    refresh_view();
    failed_move_ = nullptr;
    fail({"every ", name_of_kind<Kind>(), " was lost, as moving one threw twice: give the kind a ",
          "move constructor or a move assignment that is noexcept"});
  }

  /// Moves the woken and the removed out of the settled range. Waking outranks settling.
  void release_sleepers() {
    for (const Id slot : leaving_) {
      const Id id = roster.id_of(slot);
      constexpr auto awake = static_cast<std::uint8_t>(~(Identity::settled | Identity::leaving));
      if (id >= settled) {
        identity(id).flags &= awake;
        continue;
      }
      spare.reserve(1);
      stash(members[id]);
      Door::identity(spare[0]).flags &= awake;
      tracker.unsettle(Door::identity(spare[0]));
      in_creation_order_ = false;
      --sleepers_leaving_;
      if (id != --settled) move_to(id, members[settled]);
      move_to(settled, spare[0]);
      spare.clear();
    }
    leaving_.clear();
  }

  /// Moves the newly settled to the front of the awake range, and keeps the others in order.
  void gather_sleepers() {
    spare.reserve(size() - settled);
    for (Id id = settled; !moves_safely<Kind> && id < size(); ++id)
      if (!is_settling(id)) stash(members[id]);
    for (Id id = settled; id < size(); ++id) {
      if (is_settling(id)) {
        move_to(settled++, members[id]);
      } else if constexpr (moves_safely<Kind>) {
        spare.push(std::move(members[id]));
      }
    }
    for (Id i = 0; i < spare.size(); ++i) move_to(settled + i, spare[i]);
    spare.clear();
  }

  /// Deaths are random, so nothing here branches on them.
  void drop_removed() {
    if (!std::exchange(tracker.holds_removed, false)) return;
    Kind* kept = members.begin() + settled;
    Kind* const end = members.end();
    while (kept != end && Door::identity(*kept).removed == 0) ++kept;
    auto id = static_cast<Id>(kept - members.begin());
    for (Kind* next = kept; next != end; ++next) {
      const Id removed = Door::identity(*next).removed;
      roster.renumber(Door::identity(*next).slot, id, removed);
      if (next != kept) replace(*kept, *next);
      kept += 1 - removed;
      id += 1 - removed;
    }
    roster.count_struck(size() - id);
    members.truncate(id);
  }

  Buffer<Id> leaving_;       ///< slots to wake, and slots of settled members that were removed
  Id sleepers_leaving_ = 0;  ///< those of `leaving_` that are below `settled`
  std::exception_ptr failed_move_;  ///< succeeded when tried again, and has yet to be reported
  bool stash_copies_ = false;       ///< the kind has no move, so stash() leaves the originals whole
  Buffer<Id> edited_;
  std::size_t edits_shown_ = 0;
  bool needs_sweep_ = false, anyone_settling_ = false;
  bool slots_are_ids_ = true;      ///< until a member first moves
  bool in_creation_order_ = true;  ///< of the awake members
};

}  // namespace tropism::detail
