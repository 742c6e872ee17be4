#pragma once
// The two phases of an in-place kind: its awake members act one at a time, and the tiles follow.

#include <tropism/core/detail/calls.hpp>

namespace tropism::detail {

template <class State, class Kind>
class InTurn {
 public:
  explicit InTurn(State& state) : state_(state), pool_(state.template pool<Kind>()) {}

  void interact() {
    Calls<State, Kind>::open(pool_);
    if constexpr (Interacts<Kind> || Updates<Kind>) {
      pool_.list_turns(state_.ranking);
      if constexpr (order_of<Kind>() == Order::shuffled) shuffle_turns();
      if constexpr (Interacts<Kind>) take_turns<Phase::interact>();
    }
  }

  void update() {
    if constexpr (Updates<Kind>) take_turns<Phase::update>();
  }

 private:
  void shuffle_turns() {
    if (state_.settings.rng == Rng::java) return state_.stream.shuffle(pool_.turns);
    Random(mix(mix(~state_.settings.seed, state_.now), State::template kind_index<Kind>))
        .shuffle(pool_.turns);
  }

  template <Phase phase>
  TROPISM_NOINLINE void take_turns() {
    Actor<State> actor{&state_, state_.desks[0].get(), phase};
    Turn<State, Kind> turn(actor);
    const Calls<State, Kind> calls(pool_);
    Kind* const members = pool_.members.data();
    // Shuffled members mostly branch on their draws. So once one has drawn, each one's stream is
    // seeded a turn early.
    constexpr bool shuffled = order_of<Kind>() == Order::shuffled;
    bool early = false;
    Random coming;
    for (const Id *next = pool_.turns.begin(), *end = pool_.turns.end(); next != end; ++next) {
      const bool seeded = early;
      if constexpr (shuffled) {
        if (early || actor.seeded) {
          early = true;
          actor.own_stream = coming;
          if (end - next > 1) coming = actor.stream_of(Door::identity(members[next[1]]));
        }
        if (end - next > 4) prefetch_ends(members[next[4]]);
      }
      const Id id = *next;
      Kind& member = members[id];
      if (!Door::identity(member).acts()) continue;
      actor.become(id, Door::identity(member));
      actor.seeded = seeded;
      [[maybe_unused]] const auto before = place_of(member);
      if constexpr (phase == Phase::interact) {
        calls.interact(member, id, turn);
      } else {
        calls.update(member, id, turn);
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
