#pragma once
// One step of a world: both phases of every kind, and then the births, departures and marks.

#include <tropism/core/detail/in_parallel.hpp>
#include <tropism/core/detail/in_turn.hpp>

namespace tropism::detail {

template <class State, class Kind>
using Phases =
    std::conditional_t<Parallel<State, Kind>, InParallel<State, Kind>, InTurn<State, Kind>>;

template <class Own, class... Kinds>
class Cycle {
  static constexpr Id kind_count = sizeof...(Kinds);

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
    check();
    begin();
    attempt([this] {
      interact();
      (update<Kinds>(), ...);
    });
    end();
  }

  /// The parts of step(), for a world that has more to do between them.
  void check() {
    if (state_.stepping) fail({"step() was called from inside a step"});
    validate();
    tidy();
  }

  void begin() { state_.stepping = true; }

  /// Does nothing after a failure, and keeps an exception for end().
  void attempt(const auto& work) {
    if (!failure_) guard(work);
  }

  void interact() {
    (state_.template pool<Kinds>().prepare(state_.crew), ...);
    (interact<Kinds>(), ...);
  }

  template <class Kind>
  void update() {
    if constexpr (!compiling_for_gpu) Phases<Own, Kind>(state_).update();
  }

  void end() {
    finish();
    if (!failure_) return;
    (state_.template pool<Kinds>().tracker.start_over(), ...);
    for (const auto& lane : state_.lanes)
      for (auto& searcher : lane->searchers) searcher = {};
    (state_.template pool<Kinds>().edit_all(), ...);
    std::rethrow_exception(failure_);
  }

 private:
  template <class Kind>
  void interact() {
    if constexpr (Parallel<Own, Kind>) state_.template pool<Kind>().tracker.expect_queries();
    if constexpr (!compiling_for_gpu) Phases<Own, Kind>(state_).interact();
  }

  /// Keeps the step's first exception for end().
  void guard(const auto& work) {
    try {
      work();
    } catch (...) {
      if (!failure_) failure_ = std::current_exception();
    }
  }

  template <class Kind>
  void sweep() {
    state_.template pool<Kind>().drop_edits();
    guard([this] { state_.template pool<Kind>().sweep(); });
  }

  template <class Kind>
  void announce(Id first) {
    guard([this, first] { state_.template pool<Kind>().announce(first); });
  }

  void finish() {
    (sweep<Kinds>(), ...);
    guard([this] { keep_marks(); });
    guard([this] { admit_children(); });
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

  /// All lanes' deeds of one sort, in the order of their actors' creation. An item's id is its
  /// deed's index, and its tag is the lane times the number of kinds, plus the kind.
  TROPISM_NOINLINE const auto& in_order(Buffer<Deed> Own::OwnLane::*deeds) {
    state_.ranking.clear();
    for (Id lane = 0; lane < state_.lanes.size(); ++lane)
      for (const Deed& deed : *state_.lanes[lane].*deeds)
        state_.ranking.add(deed.actor, deed.sequence, deed.index, lane * kind_count + deed.kind);
    return state_.ranking.sorted();
  }

  void keep_marks() {
    for (const auto& item : in_order(&Own::OwnLane::drawn)) {
      state_.marks.add(*state_.lanes[item.tag / kind_count]->drawn[item.id].mark);
      state_.has_drawn[item.tag % kind_count] = true;
    }
  }

  void admit_children() {
    const Id firsts[] = {state_.template pool<Kinds>().size()...};
    for (const auto& item : in_order(&Own::OwnLane::births)) {
      auto& children = state_.lanes[item.tag / kind_count]->children;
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
    try {
      if (state_.population() >= state_.settings.max_population) {
        if (failure_) return cancel(pool, identity);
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

template <template <class...> class AnyState, class... Kinds>
Cycle(AnyState<Kinds...>&) -> Cycle<AnyState<Kinds...>, Kinds...>;

}  // namespace tropism::detail
