#pragma once
// One kind's interact and update phases, under the contract that its interact declares.

#include <tropism/core/contexts.hpp>
#include <tropism/core/detail/interact_checks.hpp>

namespace tropism::detail {

template <class State, class Kind>
concept Parallel = Interacts<Kind> &&
    (compiling_for_gpu ||
     requires(const Kind& member, const Around<State, Kind>& around) { member.interact(around); });

template <class State, class Kind>
class Phases {
  static constexpr bool parallel = Parallel<State, Kind>;
  using Looker = std::conditional_t<parallel, const Around<State, Kind>, Turn<State, Kind>>;
  using Updater = std::conditional_t<parallel, Step<State, Kind>, Turn<State, Kind>>;

  using Finding = FindingOf<Kind, Looker>;
  static constexpr bool finds = !std::is_void_v<Finding>;
  static_assert(check_interact<Kind, Looker, parallel>());

 public:
  explicit Phases(State& state) : state_(state), pool_(state.template pool<Kind>()) {}

  void interact() {
    if constexpr (finds) {
      if (!pool_.findings)
        pool_.findings = {new Findings<Finding>,
                          [](void* own) { delete static_cast<Findings<Finding>*>(own); }};
      findings().reset(awake());
    }
    if constexpr (parallel) {
      interact_in_parallel();
    } else if constexpr (Interacts<Kind> || Updates<Kind>) {
      pool_.list_turns(state_.ranking);
      if constexpr (order_of<Kind>() == Order::shuffled) shuffle_turns();
      if constexpr (Interacts<Kind>) take_turns<Phase::interact>();
    }
  }

  void update() {
    if constexpr (Updates<Kind> && parallel) {
      update_in_parallel();
    } else if constexpr (Updates<Kind>) {
      take_turns<Phase::update>();
    }
  }

 private:
  static bool is_absent(const Identity& identity) {
    return identity.removed != 0 || (State::is_spread && identity.is_ghost());
  }

  Id awake() const { return pool_.size() - pool_.settled; }
  auto& findings() const { return *static_cast<Findings<Finding>*>(pool_.findings.get()); }

  TROPISM_INLINE void call_interact(Kind& member, [[maybe_unused]] Id id, Looker& context) const {
    std::conditional_t<parallel, const Kind, Kind>& asker = member;
    if constexpr (finds) {
      findings().put(id - pool_.settled, Finding(asker.interact(context)));
    } else {
      asker.interact(context);
    }
  }

  TROPISM_INLINE void call_update(Kind& member, [[maybe_unused]] Id id, Updater& context) const {
    if constexpr (finds) {
      static_assert(
          requires(Finding && finding) { member.update(std::move(finding), context); },
          "update must take what interact returns, by value or const reference, and then `auto& "
          "step`.");
      member.update(std::move(findings()[id - pool_.settled]), context);
    } else {
      static_assert(
          requires { member.update(context); },
          "interact returns nothing, so update must take `auto& step` alone.");
      member.update(context);
    }
  }

  void shuffle_turns() {
    if (state_.settings.rng == Rng::java) return state_.stream.shuffle(pool_.turns);
    Random(mix(mix(~state_.settings.seed, state_.now), State::template kind_index<Kind>))
        .shuffle(pool_.turns);
  }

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
        call_interact(pool_.members[id], id, around);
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
        call_update(member, id, step);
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

  template <Phase phase>
  TROPISM_NOINLINE void take_turns() {
    Actor<State> actor{&state_, state_.lanes[0].get(), phase};
    Turn<State, Kind> turn(actor);
    Kind* const members = pool_.members.data();
    // Shuffled members mostly branch on their draws, so each one's stream is seeded a turn early.
    constexpr bool shuffled = order_of<Kind>() == Order::shuffled;
    Random coming;
    if (shuffled && !pool_.turns.empty()) coming = actor.stream_of(pool_.identity(pool_.turns[0]));
    for (const Id *next = pool_.turns.begin(), *end = pool_.turns.end(); next != end; ++next) {
      if constexpr (shuffled) {
        actor.own_stream = coming;
        if (end - next > 1) coming = actor.stream_of(Door::identity(members[next[1]]));
        if (end - next > 4) prefetch_ends(members[next[4]]);
      }
      const Id id = *next;
      Kind& member = members[id];
      if (!Door::identity(member).acts()) continue;
      actor.become(id, Door::identity(member));
      actor.seeded = shuffled;
      [[maybe_unused]] const auto before = place_of(member);
      if constexpr (phase == Phase::interact) {
        call_interact(member, id, turn);
      } else {
        call_update(member, id, turn);
      }
      if constexpr (Agent<Kind>) {
        if (actor.identity->removed == 0 && !same_place(before, place_of(member))) {
          pool_.confine(member, state_.now);
          pool_.tracker.follow(id);
        }
      }
      state_.end_edits();
    }
  }

  TROPISM_INLINE static void prefetch_ends(const Kind& member) {
    TROPISM_PREFETCH(&member);
    TROPISM_PREFETCH(reinterpret_cast<const char*>(&member + 1) - 1);
  }

  TROPISM_INLINE static auto place_of([[maybe_unused]] const Kind& member) {
    if constexpr (Sized<Kind>) {
      return std::pair(member.position, member.bounds());
    } else if constexpr (Agent<Kind>) {
      return member.position;
    } else {
      return Absent{};
    }
  }

  template <class Place>
  TROPISM_INLINE static bool same_place(const Place& a, const Place& b) {
    if constexpr (Vector<Place>) {
      bool same = true;
      for (int axis = 0; axis < Kind::dimension; ++axis) same &= a[axis] == b[axis];
      return same;
    } else {
      return same_place(a.first, b.first) && same_place(a.second.low, b.second.low) &&
             same_place(a.second.high, b.second.high);
    }
  }

  State& state_;
  Pool<Kind>& pool_;
};

}  // namespace tropism::detail
