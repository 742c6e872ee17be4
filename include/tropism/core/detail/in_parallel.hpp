#pragma once
// The interact and update stages of a parallel kind, each a loop over its awake members.

#include <tropism/core/detail/calls.hpp>

namespace tropism::detail {

template <class State, class Kind>
class InParallel {
  using Finding = typename Calls<State, Kind>::Finding;

 public:
  explicit InParallel(State& state) : state_(state), pool_(state.template pool<Kind>()) {}

  void interact() {
    Calls<State, Kind>::open(pool_);
    interact_in_parallel();
  }

  void update() {
    if constexpr (Updates<Kind>) update_in_parallel();
  }

 private:
  static bool is_absent(const Identity& identity) {
    return identity.removed != 0 || (State::is_spread && identity.is_ghost());
  }

  Id awake() const { return pool_.size() - pool_.settled; }

  void split(Pace& pace, Crew::Block block) {
    const std::size_t tasks = state_.crew.tasks_for(awake(), pace);
    state_.open_lanes(tasks);
    state_.crew.split(awake(), tasks, pace, block);
  }

  void interact_in_parallel() {
    const Id* const order = pool_.tracker.cell_order();
    split(pool_.interact_pace, [this, order](std::size_t task, Id begin, Id end) {
      Actor<State> actor{&state_, state_.lanes[task].get(), Phase::interact};
      const Around<State, Kind> around(actor);
      for (Id i = begin; i < end; ++i) {
        const Id id = order != nullptr ? order[i] : pool_.settled + i;
        if (is_absent(pool_.identity(id))) continue;
        actor.become(id, pool_.identity(id));
        Calls<State, Kind>(pool_).interact(pool_.members[id], id, around);
      }
    });
  }

  void update_in_parallel() {
    pool_.tracker.invalidate();
    const bool in_order = reaches_own_kind<Finding, Kind> || state_.settings.rng == Rng::java;
    if (in_order) pool_.list_turns(state_.ranking);
    const auto block = [=, this](std::size_t task, Id begin, Id end) {
      auto& lane = *state_.lanes[task];
      Actor<State> actor{&state_, &lane, Phase::update};
      Step<State, Kind> step(actor);
      for (Id i = begin; i < end; ++i) {
        const Id id = in_order ? pool_.turns[i] : pool_.settled + i;
        Kind& member = pool_.members[id];
        if (end - i > 32) TROPISM_PREFETCH(&pool_.members[pool_.settled + i + 32]);
        if (is_absent(Door::identity(member))) continue;
        actor.become(id, Door::identity(member));
        Calls<State, Kind>(pool_).update(member, id, step);
        if (actor.identity->removed == 0) pool_.confine(member, state_.now);
      }
    };
    try {
      in_order ? block(0, 0, awake()) : split(pool_.update_pace, block);
    } catch (...) {
      count_departures();
      throw;
    }
    count_departures();
    serve_requests();
  }

  void count_departures() {
    for (const auto& lane : state_.lanes) {
      pool_.count_removals(std::exchange(lane->removals, 0));
      if (std::exchange(lane->anyone_settled, false)) pool_.note_settling();
    }
  }

  void serve_requests() {
    state_.ranking.clear();
    for (Id lane = 0; lane < state_.lanes.size(); ++lane) {
      const auto& entries = state_.lanes[lane]->requests.entries;
      for (Id i = 0; i < entries.size(); ++i)
        state_.ranking.add(pool_.identity(entries[i].requester).key, i, i, lane);
    }
    if (state_.ranking.size() == 0) return;
    Actor<State> actor{&state_, state_.lanes[0].get(), Phase::request};
    Turn<State, Kind> turn(actor);
    for (const auto& item : state_.ranking.sorted()) {
      auto& requests = state_.lanes[item.tag]->requests;
      const auto& entry = requests.entries[item.id];
      if (actor.id != entry.requester)
        actor.become(entry.requester, pool_.identity(entry.requester));
      entry.run(&requests.chunks[entry.chunk], &turn);
      pool_.edit(actor.id);
      state_.end_edits();
    }
    for (const auto& lane : state_.lanes) lane->requests.clear();
  }

  State& state_;
  Pool<Kind>& pool_;
};

}  // namespace tropism::detail
