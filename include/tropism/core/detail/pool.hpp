#pragma once
// The members of one kind, contiguous: the settled first, then the awake.
//
// Within a step nobody moves in memory. Removing, settling and waking only leave notes, which
// sweep() acts on between steps at a cost that does not depend on how many are settled.

#include <memory>
#include <span>
#include <tropism/core/detail/tracker.hpp>
#include <tropism/core/detail/traits.hpp>

namespace tropism::detail {

/// Stands in for the Tracker of a kind that has no place.
struct Untracked {
  Untracked(const WorldSettings&, const Roster&, bool) {}
  static void note(Id) {}
  static void forget(const Identity&) {}
  static void unsettle(const Identity&) {}
  static void invalidate() {}
  static void end_step() {}
  static void expect_queries() {}
  static const Id* cell_order() { return nullptr; }
  bool holds_removed = false;
};

template <class Kind>
struct TrackerOf {
  using type = Untracked;
};
template <Agent Kind>
struct TrackerOf<Kind> {
  using type = Tracker<Kind::dimension, typename Kind::Scalar, Sized<Kind>>;
};

/// What Neighbours needs to know of a pool.
template <class Kind>
struct PoolSource {
  static constexpr int dimension = Kind::dimension;
  using Scalar = typename Kind::Scalar;
  using Other = const Kind&;

  const Kind* members;

  const typename Kind::Vec& position(Id id) const { return members[id].position; }
  Other other(Id id) const { return members[id]; }
  TROPISM_DEVICE static std::uint64_t key_of(Other other) { return Door::identity(other).key; }
  std::uint64_t serial(Id id) const { return Door::identity(members[id]).serial; }
};

template <class Kind>
class Pool {
 public:
  Buffer<Kind> members;
  Roster roster;
  typename TrackerOf<Kind>::type tracker;
  Id settled = 0;
  std::size_t living = 0;
  /// What interact returned, by awake member. Its type is known only once the world is complete.
  std::unique_ptr<void, void (*)(void*)> findings{nullptr, nullptr};
  Pace interact_pace, update_pace, own_pace;

  Pool(const WorldSettings& settings, bool parallel) : tracker(settings, roster, parallel) {}

  Id size() const { return static_cast<Id>(members.size()); }
  Identity& identity(Id id) const { return Door::identity(members[id]); }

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
    require_sound_bounds(member, step);
  }

  /// A slot for a member that admit() will get later.
  Handle<Kind> reserve() {
    const Roster::Slot* const before = roster.slots.data();
    const Id slot = roster.reserve();
    if (roster.slots.data() != before) refresh_view();
    return {slot, roster.slots[slot].generation};
  }

  /// Appends a confined member, whose identity is complete but perhaps for its slot. Follow a
  /// series of these by announce().
  Identity& admit(Kind&& member) {
    Identity& id = Door::identity(members.push(std::move(member)));
    id.flags |= Identity::resident;
    if (id.slot == no_id) id.slot = roster.reserve();
    id.generation = roster.slots[id.slot].generation;
    roster.enrol(id.slot, size() - 1);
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
    if (std::exchange(identity(id).removed, std::uint8_t{1}) != 0) return false;
    count_removals(1);
    tracker.forget(identity(id));
    if (id < settled) leaving_.push(identity(id).slot);
    return true;
  }

  /// For members that marked themselves in a parallel update.
  void count_removals(std::size_t count) {
    living -= count;
    if (count != 0) tracker.holds_removed = needs_sweep_ = true;
  }

  void note_settling() { needs_sweep_ = anyone_settling_ = true; }

  void wake(Id id) {
    if (identity(id).is_ghost()) return;
    leaving_.push(identity(id).slot);
    needs_sweep_ = true;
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
        require_finite_position(members[id], step);
        require_sound_bounds(members[id], step);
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
  TROPISM_NOINLINE void sweep() {
    if (!std::exchange(needs_sweep_, false)) return;
    tracker.invalidate();
    release_sleepers();
    const Id first = settled;
    if (std::exchange(anyone_settling_, false)) gather_sleepers();
    drop_removed();
    roster.tidy();
    refresh_view();
    for (Id id = first; id < settled; ++id) tracker.note(id);
  }

  /// Takes out living members that go to another process, or were copies from one. Unlike a
  /// sweep, it costs nothing for the awake members that stay, and does not keep their order.
  void evict(std::span<const Id> slots) {
    tracker.invalidate();
    in_creation_order_ = false;
    for (const Id slot : slots) {
      const Id id = roster.slots[slot].id;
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

  /// Sorts a parallel kind, and now and then moves the agents into cell order too, so that
  /// neighbours share cache lines.
  void prepare([[maybe_unused]] Crew& crew) {
    if constexpr (Agent<Kind>) {
      tracker.prepare(crew, [&](const Id* order) { return arrange(crew, order); });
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
  static auto bounds_of(const void* member) {
    return Box<Kind::dimension, typename Kind::Scalar>(static_cast<const Kind*>(member)->bounds());
  }

  [[noreturn]] TROPISM_COLD static void refuse(const Kind& member, std::uint64_t step,
                                               const std::string& fault) {
    fail({name_of_kind<Kind>(), " #", Door::identity(member).serial, " at step ", step, ": ",
          fault});
  }

  static void require_finite_position(const Kind& member, std::uint64_t step) {
    if (!is_finite(member.position))
      refuse(member, step, join({"position is not finite: ", text_of(member.position)}));
  }

  TROPISM_INLINE static void require_sound_bounds([[maybe_unused]] const Kind& member,
                                                  [[maybe_unused]] std::uint64_t step) {
    if constexpr (Sized<Kind>) {
      if (!is_sound(bounds_of(&member))) [[unlikely]]
        refuse(member, step,
               join({"bounds must be finite, with low <= high, but are ",
                     text_of(bounds_of(&member).low), " to ", text_of(bounds_of(&member).high)}));
    }
  }

  TROPISM_NOINLINE void confine_outsider(Kind& member, std::uint64_t step) const {
    require_finite_position(member, step);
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

  void refresh_view() {
    if constexpr (Agent<Kind>) {
      typename decltype(tracker)::View view{{}, {}, {}, settled, size()};
      if (size() != 0) {
        view.agents = {reinterpret_cast<const char*>(members.data()), sizeof(Kind)};
        view.identities = {&identity(0), sizeof(Kind)};
        view.points = {&members[0].position, sizeof(Kind)};
      }
      if constexpr (Sized<Kind>) view.bounds = bounds_of;
      tracker.look_at(view, sizeof(Kind));
    }
  }

  void move_to(Id id, Kind& member) {
    if (&member != &members[id]) {
      members[id].~Kind();
      ::new (&members[id]) Kind(std::move(member));
    }
    roster.slots[identity(id).slot].id = id;
  }

  /// Moves the woken and the removed out of the settled range. Waking outranks settling.
  void release_sleepers() {
    for (const Id slot : leaving_) {
      const Id id = roster.slots[slot].id;
      identity(id).flags &= static_cast<std::uint8_t>(~Identity::settled);
      if (id >= settled) continue;
      tracker.unsettle(identity(id));
      in_creation_order_ = false;
      Kind member = std::move(members[id]);
      if (id != --settled) move_to(id, members[settled]);
      move_to(settled, member);
    }
    leaving_.clear();
  }

  /// Moves the newly settled to the front of the awake range, and keeps the others in order.
  void gather_sleepers() {
    for (Id id = settled; id < size(); ++id) {
      if (identity(id).removed == 0 && !identity(id).acts()) {
        move_to(settled++, members[id]);
      } else {
        spare_.push(std::move(members[id]));
      }
    }
    for (Id i = 0; i < spare_.size(); ++i) move_to(settled + i, spare_[i]);
    spare_.clear();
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
      if (next != kept) {
        kept->~Kind();
        ::new (kept) Kind(std::move(*next));
      }
      kept += 1 - removed;
      id += 1 - removed;
    }
    roster.count_struck(size() - id);
    members.truncate(id);
  }

  bool arrange(Crew& crew, const Id* order) {
    constexpr std::size_t cached_bytes = 256 << 10;
    constexpr int steps_between = 8;
    const Id count = size() - settled;
    if (count * sizeof(Kind) < cached_bytes || sorts_until_arranging_-- > 0) return false;
    sorts_until_arranging_ = steps_between - 1;
    in_creation_order_ = false;
    spare_.resize_raw(count);
    Pace pace{10};
    crew.split(count, crew.tasks_for(count, pace), pace, [&](std::size_t, Id begin, Id end) {
      for (Id i = begin; i < end; ++i) {
        if (end - i > 32) TROPISM_PREFETCH(&members[order[i + 32]]);
        const Kind* placed = ::new (&spare_[i]) Kind(std::move(members[order[i]]));
        roster.slots[Door::identity(*placed).slot].id = settled + i;
      }
    });
    if (settled == 0) {
      members.swap(spare_);
    } else {
      for (Id i = 0; i < count; ++i) move_to(settled + i, spare_[i]);
    }
    spare_.clear();
    refresh_view();
    return true;
  }

  Buffer<Kind> spare_;
  Buffer<Id> leaving_;  ///< slots to wake, and slots of settled members that were removed
  Buffer<Id> edited_;
  std::size_t edits_shown_ = 0;
  bool needs_sweep_ = false, anyone_settling_ = false;
  bool in_creation_order_ = true;  ///< of the awake members
  int sorts_until_arranging_ = 0;
};

}  // namespace tropism::detail
