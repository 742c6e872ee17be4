#pragma once
// The last stage of a step: departures, marks and births take effect, in an order that does not
// show how the work was split. It runs to the end whatever has failed.

#include <tropism/core/detail/state.hpp>

namespace tropism::detail {

/// Keeps a step's first exception until the step has ended.
struct Failure {
  std::exception_ptr first;

  /// In a handler.
  TROPISM_COLD void note() {
    if (!first) first = std::current_exception();
  }

  void guard(const auto& work) {
    TROPISM_TRY { work(); }
    TROPISM_CATCH_ALL { note(); }
  }
};

template <class Own, class... Kinds>
class CommitStage {
  static constexpr Id kind_count = sizeof...(Kinds);

 public:
  CommitStage(Own& state, Failure& failure) : state_(state), failure_(failure) {}

  void run() {
    (sweep<Kinds>(), ...);
    failure_.guard([this] { keep_marks(); });
    failure_.guard([this] { admit_children(); });
    (commit_links(state_.template pool<Kinds>()), ...);
    for (const auto& desk : state_.desks) {
      desk->marks.clear();
      desk->drawn.clear();
      desk->births.clear();
      desk->requests.clear();
      desk->naps.clear();
      desk->deposits.clear();
      (part<Buffer<Kinds>>(desk->children).clear(), ...);
    }
    (state_.template pool<Kinds>().tracker.end_step(), ...);
    ++state_.now;
    state_.stepping = false;
  }

 private:
  template <class Kind>
  void sweep() {
    Pool<Kind>& pool = state_.template pool<Kind>();
    pool.findings.close();
    pool.drop_edits();
    if (pool.alarms.is_in_use()) failure_.guard([&] { pool.wake_those_due(state_.now + 1); });
    failure_.guard([&] { pool.sweep(); });
  }

  template <class Kind>
  void commit_links([[maybe_unused]] Pool<Kind>& pool) {
    if constexpr (Networked<Kind>) failure_.guard([&] { pool.links.commit(pool); });
  }

  template <class Kind>
  void announce(Id first) {
    failure_.guard([this, first] { state_.template pool<Kind>().announce(first); });
  }

  /// All desks' deeds of one sort, in the order of their actors' creation. An item's id is its
  /// deed's index, and its tag is the desk times the number of kinds, plus the kind.
  TROPISM_NOINLINE const auto& in_order(Buffer<Deed> Own::OwnDesk::*deeds) {
    state_.ranking.clear();
    for (Id desk = 0; desk < state_.desks.size(); ++desk)
      for (const Deed& deed : *state_.desks[desk].*deeds)
        state_.ranking.add(deed.actor, deed.sequence, deed.index, desk * kind_count + deed.kind);
    return state_.ranking.sorted();
  }

  void keep_marks() {
    for (const auto& item : in_order(&Own::OwnDesk::drawn)) {
      state_.marks.add(*state_.desks[item.tag / kind_count]->drawn[item.id].mark);
      state_.has_drawn[item.tag % kind_count] = true;
    }
  }

  void admit_children() {
    const Id firsts[] = {state_.template pool<Kinds>().size()...};
    for (const auto& item : in_order(&Own::OwnDesk::births)) {
      auto& children = state_.desks[item.tag / kind_count]->children;
      ((item.tag % kind_count == Own::template kind_index<Kinds>
            ? admit(part<Buffer<Kinds>>(children)[item.id])
            : void()),
       ...);
    }
    (announce<Kinds>(firsts[Own::template kind_index<Kinds>]), ...);
  }

  /// A child that cannot join is dropped, and the step throws once the others have.
  template <class Kind>
  void admit(Kind& child) {
    Pool<Kind>& pool = state_.template pool<Kind>();
    Identity& identity = Door::identity(child);
    if (identity.slot != no_id &&
        pool.roster.find(identity.slot, identity.generation) != Roster::unborn)
      return;
    TROPISM_TRY {
      if (state_.population() >= state_.settings.max_population) {
        if (failure_.first) return cancel(pool, identity);
        state_.refuse_birth(name_of_kind<Kind>());
      }
      const std::uint64_t serial = state_.take_serial();
      if constexpr (Agent<Kind>) identity.serial = serial;  // for confine()'s errors
      pool.confine(child, state_.now);
      // It is stamped after the copy, which would stall on bytes that were just written.
      Identity& joined = pool.admit(std::move(child));
      joined.serial = serial;
      joined.set_born(state_.now + 1);
      joined.flags = Identity::spawned | Identity::resident;
    }
    TROPISM_CATCH_ALL {
      failure_.note();
      cancel(pool, identity);
    }
  }

  template <class Kind>
  static void cancel(Pool<Kind>& pool, const Identity& identity) {
    if (identity.slot != no_id) pool.roster.cancel(identity.slot);
  }

  Own& state_;
  Failure& failure_;
};

}  // namespace tropism::detail
