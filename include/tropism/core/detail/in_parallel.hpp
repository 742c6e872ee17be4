#pragma once
// The second and third stages of a step: a parallel kind's interact and update. Each is a plain
// loop over the awake members, split among tasks that share nothing.

#include <tropism/core/detail/calls.hpp>

namespace tropism::detail {

template <class State, class Kind>
class InParallel {
  using Finding = typename Calls<State, Kind>::Finding;
  /// An update that can see its own kind would race.
  static constexpr bool is_entangled = reaches_own_kind<Finding, Kind>;
  /// A closure or a class may hide a query's result, which must not wait until the update.
  static constexpr bool may_hold_query =
      !std::is_void_v<Finding> && !std::is_trivially_destructible_v<Finding>;

 public:
  explicit InParallel(State& state) : state_(state), pool_(state.template pool<Kind>()) {}

  void interact() {
    pool_.tracker.expect_queries();
    Calls<State, Kind>::open(pool_);
    const Id* const order = pool_.tracker.sorter.cell_order();
    if constexpr (Networked<Kind>) pool_.links.columns.open(pool_, state_.crew);
    split(pool_.interact_pace, [&](std::size_t task, Id begin, Id end) {
      interact(*state_.desks[task], order, begin, end);
    });
    if constexpr (Networked<Kind>) pool_.links.columns.close();
  }

  void update() {
    if constexpr (Updates<Kind>) {
      const bool in_turn = is_entangled || state_.settings.rng == Rng::java;
      const bool will_sort = pool_.tracker.is_in_use();
      pool_.tracker.invalidate();
      const bool labels = will_sort && !in_turn && pool_.tracker.sorter.open_labels();
      if (in_turn) pool_.list_turns(state_.ranking);
      const auto block = [&](std::size_t task, Id begin, Id end) {
        constexpr Id cached = 64;  // members that are updated, and then labelled for the next sort
        for (Id stop; begin < end; begin = stop) {
          stop = labels && end - begin > cached ? begin + cached : end;
          update(*state_.desks[task], in_turn ? pool_.turns.data() : nullptr, begin, stop);
          if (labels) pool_.tracker.sorter.label(begin, stop);
        }
      };
      TROPISM_TRY { in_turn ? block(0, 0, awake()) : split(pool_.update_pace, block); }
      TROPISM_CATCH_ALL {
        count_departures();
        TROPISM_RETHROW;
      }
      if (labels) pool_.tracker.sorter.close_labels();
      count_departures();
      add_deposits(state_);
      serve_requests();
    }
  }

 private:
  using Desk = typename State::OwnDesk;

  Id awake() const { return pool_.size() - pool_.settled; }

  void split(Pace& pace, Crew::Block block) {
    const std::size_t tasks = state_.crew.tasks_for(awake(), pace);
    state_.open_desks(tasks);
    state_.crew.split(awake(), tasks, pace, block);
  }

  /// Without an `order` of ids, these two go through the awake members as they lie.
  void interact(Desk& desk, const Id* order, Id begin, Id end) const {
    Actor<State> actor{&state_, &desk, Phase::interact};
    const Around<State, Kind> around(actor);
    const Calls<State, Kind> calls(pool_);
    Kind* const members = pool_.members.data();
    Askers<State::dimension, typename State::Scalar> askers;
    if constexpr (Agent<Kind> && !may_hold_query) {
      if (order != nullptr && !pool_.tracker.holds_removed) {  // whose positions may be anything
        askers = {nullptr,
                  order + end,
                  0,
                  {&members->position, sizeof(Kind)},
                  reinterpret_cast<const char*>(members),
                  sizeof(Kind)};
        actor.askers = &askers;
      }
    }
    const std::uint64_t first_ticket =
        std::exchange(desk.tickets, desk.tickets + (end - begin)) - begin;
    for (Id i = begin; i < end; ++i) {
      const Id id = order != nullptr ? order[i] : pool_.settled + i;
      if (!Door::identity(members[id]).acts()) continue;
      if (order != nullptr) askers.next = order + i;
      askers.ticket = first_ticket + i;
      actor.become(id, Door::identity(members[id]));
      calls.interact(members[id], id, around);
    }
  }

  void update(Desk& desk, const Id* order, Id begin, Id end) const {
    Actor<State> actor{&state_, &desk, Phase::update};
    Step<State, Kind> step(actor);
    const Calls<State, Kind> calls(pool_);
    Kind* const members = pool_.members.data();
    for (Id i = begin, settled = pool_.settled, count = awake(); i < end; ++i) {
      const Id id = order != nullptr ? order[i] : settled + i;
      Kind& member = members[id];
      if (count - i > 96) TROPISM_PREFETCH(&members[settled + i + 96]);
      if (!Door::identity(member).acts()) continue;
      actor.become(id, Door::identity(member));
      calls.update(member, id, step);
      if (Door::identity(member).removed == 0) pool_.confine(member, state_.now);
    }
  }

  void count_departures() {
    [[maybe_unused]] const std::size_t before = pool_.living;
    for (const auto& desk : state_.desks) {
      pool_.count_removals(std::exchange(desk->removals, 0));
      if (std::exchange(desk->anyone_settled, false)) pool_.note_settling();
    }
    if constexpr (Networked<Kind>) {
      if (pool_.living != before) pool_.links.drop_removed(pool_);
    }
    for (const auto& desk : state_.desks) {
      for (const Nap& nap : desk->naps) pool_.wake_at(nap.sleeper, nap.until);
      desk->naps.clear();
    }
  }

  void serve_requests() {
    for (const auto& desk : state_.desks)
      if (!desk->requests.entries.empty()) return desk->requests.serve(&state_);
  }

  State& state_;
  Pool<Kind>& pool_;
};

}  // namespace tropism::detail
