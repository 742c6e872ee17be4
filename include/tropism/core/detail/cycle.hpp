#pragma once
// One step of a world: both phases of every kind, and then the births, departures and marks.

#include <tropism/core/detail/phases.hpp>

namespace tropism::detail {

template <class... Kinds>
class Cycle {
  using Own = State<Kinds...>;

 public:
  explicit Cycle(Own& state) : state_(state) {}

  void validate() { (validate_if_able(part<typename SettingsOf<Kinds>::type>(state_.parts)), ...); }

  /// Brings the pools up to date with what the host has done since the last step.
  void tidy() {
    state_.end_edits();
    (state_.template pool<Kinds>().sweep(), ...);
  }

  /// A step that throws still ends, with whatever was done before the exception.
  TROPISM_NOINLINE void step() {
    if (state_.stepping) fail({"step() was called from inside a step"});
    validate();
    tidy();
    state_.stepping = true;
    try {
      (state_.template pool<Kinds>().prepare(state_.crew), ...);
      (interact<Kinds>(), ...);
      (Phases<Own, Kinds>(state_).update(), ...);
    } catch (...) {
      failure_ = std::current_exception();
    }
    finish();
    if (!failure_) return;
    (state_.template pool<Kinds>().edit_all(), ...);
    std::rethrow_exception(failure_);
  }

 private:
  template <class Kind>
  void interact() {
    if constexpr (Parallel<Own, Kind>) state_.template pool<Kind>().tracker.expect_queries();
    Phases<Own, Kind>(state_).interact();
  }

  void finish() {
    (state_.template pool<Kinds>().drop_edits(), ...);
    (state_.template pool<Kinds>().sweep(), ...);
    keep_marks();
    admit_children();
    for (const auto& lane : state_.lanes) {
      lane->marks.clear();
      lane->drawn.clear();
      lane->births.clear();
      lane->requests.clear();
      (part<Buffer<Kinds>>(lane->children).clear(), ...);
    }
    (state_.template pool<Kinds>().tracker.end_step(), ...);
    ++state_.now;
    state_.stepping = false;
  }

  /// All lanes' deeds of one sort, in the order of their actors' creation.
  TROPISM_NOINLINE const auto& in_order(Buffer<Deed> Own::OwnLane::*deeds) {
    state_.ranking.clear();
    for (Id lane = 0; lane < state_.lanes.size(); ++lane) {
      const Buffer<Deed>& own = *state_.lanes[lane].*deeds;
      for (Id i = 0; i < own.size(); ++i)
        state_.ranking.add(own[i].actor, own[i].sequence, i, lane);
    }
    return state_.ranking.sorted();
  }

  void keep_marks() {
    for (const auto& item : in_order(&Own::OwnLane::drawn)) {
      const Deed& deed = state_.lanes[item.tag]->drawn[item.id];
      state_.marks.add(*deed.mark);
      state_.has_drawn[deed.kind] = true;
    }
  }

  void admit_children() {
    const Id firsts[] = {state_.template pool<Kinds>().size()...};
    for (const auto& item : in_order(&Own::OwnLane::births)) {
      auto& lane = *state_.lanes[item.tag];
      const Deed& deed = lane.births[item.id];
      ((deed.kind == Own::template kind_index<Kinds>
            ? admit(part<Buffer<Kinds>>(lane.children)[deed.index])
            : void()),
       ...);
    }
    (state_.template pool<Kinds>().announce(firsts[Own::template kind_index<Kinds>]), ...);
  }

  /// A child that cannot join is dropped, and the step throws once the others have.
  template <class Kind>
  void admit(Kind& child) {
    Pool<Kind>& pool = state_.template pool<Kind>();
    Identity& identity = Door::identity(child);
    if (identity.slot != no_id &&
        pool.roster.find(identity.slot, identity.generation) != Roster::unborn)
      return;
    try {
      if (state_.population() >= state_.settings.max_population) {
        if (failure_) return cancel(pool, identity);
        state_.refuse_birth(name_of_kind<Kind>());
      }
      identity.serial = state_.next_serial++;
      identity.set_born(state_.now + 1);
      identity.flags = Identity::spawned;
      pool.confine(child, state_.now);
      pool.admit(std::move(child));
    } catch (...) {
      if (!failure_) failure_ = std::current_exception();
      cancel(pool, identity);
    }
  }

  template <class Kind>
  static void cancel(Pool<Kind>& pool, const Identity& identity) {
    if (identity.slot != no_id) pool.roster.cancel(identity.slot);
  }

  Own& state_;
  std::exception_ptr failure_;
};

}  // namespace tropism::detail
