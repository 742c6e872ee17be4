#pragma once
// What interact and update are handed. Each offers just what its contract allows, so a parallel
// kind cannot race through it. Take them as `auto&` or `const auto&`. Their shared functions are
// declared in detail/abilities.hpp and listed in docs/agents.md.

#include <tropism/core/detail/findings.hpp>
#include <tropism/core/detail/refusals.hpp>

namespace tropism {

/// For a const interact: read anything, change nothing.
template <class State, class Self>
class Around : public detail::OnlyLooking<State, Self> {
 public:
  using detail::OnlyLooking<State, Self>::OnlyLooking;
};

/// For both phases of an in-place kind, and for requests: read and change anything, at once.
template <class State, class Self>
class Turn : public detail::Acting<State, Self, detail::Looking<State, Self>> {
  using Base = detail::Acting<State, Self, detail::Looking<State, Self>>;
  using Area = Box<State::dimension, typename State::Scalar>;

 public:
  using Base::Base;

  template <class Kind = Self>
  auto& shared(KindTag<Kind> = {}) const {
    return this->state().template shared_of<Kind>();
  }

  template <class Kind>
  Kind& only(KindTag<Kind>) const {
    return this->state().template only<Kind>();
  }

  /// Write access to a member that a query found. If it is moved, the next query sees that. To
  /// move it again between later queries of the same turn, call edit() again.
  template <detail::Dynamic Kind>
  Kind& edit(const Kind& member) const {
    return this->state().edit(member);
  }

  /// Null if the member has gone, or has yet to join.
  template <class Kind>
  Kind* edit(Handle<Kind> handle) const {
    return this->state().edit(handle);
  }

  /// The child joins after this step. Its handle can be stored now, and finds it from then on.
  template <class Kind>
  Handle<Kind> spawn(Kind child) const {
    detail::Identity& identity = this->bear(std::move(child));
    const Handle<Kind> handle = this->state().template pool<Kind>().reserve();
    identity.slot = handle.index;
    identity.generation = handle.generation;
    return handle;
  }

  /// Leaves queries at once. The call returns, so a dying member can still spawn and draw.
  void remove() const { this->own_pool().remove(this->actor().id); }

  /// Returns whether the member was still there: of several claims on it, the first wins.
  template <class Kind>
  bool remove(Handle<Kind> handle) const {
    return this->state().remove(handle);
  }

  /// Stays visible to queries, but is not called again until it is woken. It ends any sleep.
  void settle() const {
    this->mark_settled();
    this->own_pool().note_settling();
    this->own_pool().alarms.cancel(this->actor().identity->slot);
  }

  /// Settles, and next acts in that step, unless it is woken sooner. A step that is not in the
  /// future means the next.
  void sleep_until(std::uint64_t step) const {
    const std::uint64_t end = this->end_of_sleep(step);
    settle();
    this->own_pool().wake_at(this->actor().id, end);
  }
  /// Until `steps` after this one, rounded up.
  void sleep_for(double steps) const { sleep_until(this->step_after(steps)); }

  /// Adds to a field, at once.
  void deposit(auto& field, const auto& place, const auto& amount) const {
    detail::deposit_now(this->state(), field, place, amount);
  }

  /// The member acts in the next step, even if it settles later in this one.
  template <class Kind>
  void wake(Handle<Kind> handle) const {
    this->state().wake(handle);
  }

  /// Wakes the agents that overlap `area`, the caller included.
  template <class Kind>
  void wake(KindTag<Kind> tag, const Area& area) const {
    this->state().wake(tag, area);
  }
  void wake(const Area& area) const { wake(kind<Self>, area); }

  /// Returns whether the link is new: one that is not gets the value, and with an end that has gone
  /// none is made. One to a child is made when the child joins.
  template <class Kind>
  bool link(Handle<Kind> from, Handle<Kind> to, const auto&... value) const {
    auto& pool = this->state().template pool<Kind>();
    return pool.links.link(pool, from, to, value...);
  }
  template <class... Value>
  requires(!detail::is_handle<Value> && ...) bool link(Handle<Self> to,
                                                       const Value&... value) const {
    return link(this->self().handle(), to, value...);
  }

  /// Returns whether the link was there.
  template <class Kind>
  bool unlink(Handle<Kind> from, Handle<Kind> to) const {
    auto& pool = this->state().template pool<Kind>();
    return pool.links.unlink(pool, from, to);
  }
  bool unlink(Handle<Self> to) const { return unlink(this->self().handle(), to); }

  /// Runs `action(turn)` now, so that code can be written for either contract.
  template <class Action>
  void request(Action action) const {
    Turn turn = *this;
    action(turn);
  }

  /// Calls `work(begin, end)` on parts of [0, count), on the world's threads. The split varies, so
  /// the result must not depend on it. `work` must not use this Turn.
  template <class Work>
  void parallel_for(std::size_t count, const Work& work) const {
    this->state().crew.parallel_for(count, this->own_pool().own_pace, work);
  }
};

/// For the update of a parallel kind: change yourself, and request the rest.
template <class State, class Self>
class Step : public detail::Acting<State, Self, detail::NotLooking<State, Self>> {
  using Base = detail::Acting<State, Self, detail::NotLooking<State, Self>>;
  using Area = Box<State::dimension, typename State::Scalar>;

 public:
  using Base::Base;

  /// The child joins after this step. For its handle, spawn it in a request.
  template <class Kind>
  void spawn(Kind child) const {
    this->bear(std::move(child));
  }

  /// The call returns, so a dying member can still spawn and draw.
  void remove() const {
    this->actor().desk->removals +=
        std::exchange(this->actor().identity->removed, std::uint8_t{1}) == 0 ? 1U : 0U;
  }

  /// Stays visible to queries, but is not called again until it is woken. It ends any sleep.
  void settle() const {
    auto& desk = *this->actor().desk;
    if (!desk.naps.empty() && desk.naps.back().sleeper == this->actor().id) desk.naps.pop();
    this->mark_settled();
    desk.anyone_settled = true;
  }

  /// As for a Turn.
  void sleep_until(std::uint64_t step) const {
    const std::uint64_t end = this->end_of_sleep(step);
    settle();
    this->actor().desk->naps.push({this->actor().id, end});
  }
  void sleep_for(double steps) const { sleep_until(this->step_after(steps)); }

  /// Adds to a field of the world's, once the whole kind has updated.
  void deposit(const auto& field, const auto& place, const auto& amount) const {
    detail::deposit_later<Self>(this->state(), this->actor().desk->deposits, field, place, amount);
  }

  /// Runs `action(turn)` with a Turn's full rights once the whole kind has updated, in the order
  /// of the requesters' keys. Capture values or `this`, never a reference to a local:
  ///
  ///     step.request([this, prey](auto& turn) { if (turn.remove(prey)) energy += 5; });
  template <class Action>
  void request(Action action) const {
    if constexpr (State::is_spread) {
      detail::fail({detail::name_of_kind<Self>(),
                    " called request(), which could change anything, so an MpiWorld refuses it"});
    } else {
      enqueue(std::move(action));
    }
  }

  /// Turn's functions of the same names, as requests.
  template <class Kind>
  void remove(Handle<Kind> handle) const {
    enqueue([handle](auto& turn) { turn.remove(handle); });
  }

  template <class Kind>
  void wake(Handle<Kind> handle) const {
    enqueue([handle](auto& turn) { turn.wake(handle); });
  }

  template <class Kind>
  void wake(KindTag<Kind>, const Area& area) const {
    enqueue([area](auto& turn) { turn.wake(kind<Kind>, area); });
  }
  void wake(const Area& area) const { wake(kind<Self>, area); }

  template <class... Given>
  void link(const Given&... ends_and_value) const {
    enqueue([... kept = typename detail::Stored<Given>::type(ends_and_value)](auto& turn) {
      turn.link(kept...);
    });
  }
  void unlink(const auto&... ends) const {
    enqueue([ends...](auto& turn) { turn.unlink(ends...); });
  }

 private:
  template <class Action>
  void enqueue(Action action) const {
    auto& requests = this->actor().desk->requests;
    using Chunk = detail::Requests::Chunk;
    static_assert(
        std::is_trivially_destructible_v<Action> && alignof(Action) <= alignof(Chunk),
        "A request may capture only plain values, such as numbers, vectors, handles and `this`.");
    const std::size_t chunk = requests.chunks.size();
    requests.chunks.resize_raw(chunk + (sizeof(Action) + sizeof(Chunk) - 1) / sizeof(Chunk));
    ::new (&requests.chunks[chunk]) Action(std::move(action));
    requests.entries.push(
        {this->actor().id, static_cast<detail::Id>(chunk), [](void* closure, void* turn) {
           (*static_cast<Action*>(closure))(*static_cast<Turn<State, Self>*>(turn));
         }});
    requests.serve = &serve;
  }

  /// Runs every task's requests, in the order of their authors' keys.
  static void serve(void* any_state) {
    State& state = *static_cast<State*>(any_state);
    detail::Pool<Self>& pool = state.template pool<Self>();
    state.ranking.clear();
    for (detail::Id desk = 0; desk < state.desks.size(); ++desk) {
      const auto& entries = state.desks[desk]->requests.entries;
      for (detail::Id i = 0; i < entries.size(); ++i)
        state.ranking.add(pool.identity(entries[i].requester).key, i, i, desk);
    }
    detail::Actor<State> actor{&state, state.desks[0].get(), detail::Phase::request};
    Turn<State, Self> turn(actor);
    for (const auto& item : state.ranking.sorted()) {
      auto& requests = state.desks[item.tag]->requests;
      const auto& entry = requests.entries[item.id];
      if (actor.id != entry.requester)
        actor.become(entry.requester, pool.identity(entry.requester));
      entry.run(&requests.chunks[entry.chunk], &turn);
      pool.edit(actor.id);
      state.end_edits();
    }
    for (const auto& desk : state.desks) desk->requests.clear();
  }
};

/// For show(): draw the member's current shape, or several.
template <class State, class Self>
class Canvas {
 public:
  Canvas(State& state, detail::FigureSink sink) : state_(&state), sink_(sink) {}

  template <Shape Drawn>
  void draw(const Drawn& shape, const Style& style = {}) const {
    detail::emit(shape, style, sink_);
  }

  std::uint64_t now() const { return state_->now; }
  const Space& space() const { return state_->settings.space; }

  template <class Kind = Self>
  const auto& settings(KindTag<Kind> = {}) const {
    return state_->template settings_of<Kind>();
  }

  template <class Kind = Self>
  const auto& shared(KindTag<Kind> = {}) const {
    return state_->template shared_of<Kind>();
  }

  template <class Kind>
  const Kind* find(Handle<Kind> handle) const {
    return state_->find(handle);
  }

  template <class Kind>
  auto linked(Handle<Kind> handle) const {
    return state_->linked(handle);
  }

 private:
  State* state_;
  detail::FigureSink sink_;
};

}  // namespace tropism
