#pragma once
// Everything in a world. World and the contexts are views of it with different rights.

#include <tropism/core/detail/deposits.hpp>
#include <tropism/core/detail/lineage.hpp>
#include <tropism/core/detail/marks.hpp>
#include <tropism/core/detail/pool.hpp>

namespace tropism::detail {

/// Something that a member did, with what puts it in order at the end of the step.
struct Deed {
  std::uint64_t actor;     ///< the member's serial
  std::uint64_t sequence;  ///< the phase, then the deed's place among the member's own
  Id kind;
  Id index;  ///< among the desk's children of that kind, or among its drawn
  const Marks::Mark* mark = nullptr;
};

/// Closures to run after a parallel update, stored end to end.
struct Requests {
  struct alignas(32) Chunk {
    char bytes[32];
  };
  struct Entry {
    Id requester, chunk;
    void (*run)(void* closure, void* turn);
  };

  Buffer<Chunk> chunks;
  Buffer<Entry> entries;
  /// Set with the first entry, so that only a kind which makes requests compiles it.
  void (*serve)(void* state) = nullptr;

  void clear() {
    chunks.clear();
    entries.clear();
  }
};

/// That a member of the kind which is updating has gone to sleep.
struct Nap {
  Id sleeper;
  std::uint64_t until;
};

/// Makes a new object at the same address. Its constructor must not throw.
template <class T, class... Arguments>
void remake(T& object, const Arguments&... arguments) noexcept {
  object.~T();
  ::new (&object) T(arguments...);
}

/// What one task writes to, so that threads share nothing.
template <class... Kinds>
struct alignas(64) Desk {
  Workspace workspace;
  Searcher<Geometry<Kinds...>::dimension, typename Geometry<Kinds...>::Scalar>
      searchers[sizeof...(Kinds)];
  OneOfEach<Buffer<Kinds>...> children;
  Marks marks;
  Buffer<Deed> births, drawn;
  Requests requests;
  Buffer<Nap> naps;
  Deposits deposits;
  std::uint64_t tickets = batch_size;  ///< given out to Askers
  std::size_t removals = 0;
  bool anyone_settled = false;

  /// For when the indexes are made anew, as searchers remember parts of them.
  void forget_searches() {
    for (auto& searcher : searchers) remake(searcher);
  }
};

template <class Kind>
struct PoolPart {
  Pool<Kind> pool;
};

template <class... Kinds>
struct State : PoolPart<Kinds>... {
  static constexpr int dimension = Geometry<Kinds...>::dimension;
  static constexpr std::size_t kind_count = sizeof...(Kinds);
  using Scalar = typename Geometry<Kinds...>::Scalar;
  using Point = Vec<dimension, Scalar>;
  static_assert((lives_in<Kinds, Point>() && ...),
                "All agents in a World must have the same dimension and scalar.");
  using OwnDesk = Desk<Kinds...>;
  /// Whether this is one process's part of a world. Such a state has a type derived from this.
  static constexpr bool is_spread = false;

  template <class Kind>
  static constexpr Id kind_index = index_among<Kind, Kinds...>();

  WorldSettings settings;
  OneOfEach<typename SettingsOf<Kinds>::type..., typename SharedOf<Kinds>::type...> parts;
  Crew crew;
  Pace host_pace;
  Buffer<std::unique_ptr<OwnDesk>> desks;  ///< serial work and the host use the first
  Ranking<std::uint64_t> ranking;
  Marks marks;
  RandomIn<dimension> stream;  ///< the host's; with Rng::java, everybody's
  std::uint64_t now = 0, next_serial = 0, added = 0;
  bool stepping = false;
  bool has_drawn[kind_count] = {};

  template <class... Parallel>
  explicit State(const WorldSettings& given, Parallel... parallel)
      : PoolPart<Kinds>{{given, parallel}}...,
        settings(given),
        crew(given),
        stream(given.seed, given.rng) {
    open_desks(1);
  }

  template <class Kind>
  Pool<Kind>& pool() {
    static_assert(is_among<Kind, Kinds...>, "This kind is not one of those that the World lists.");
    return PoolPart<Kind>::pool;
  }

  template <class Kind>
  const Pool<Kind>& pool() const {
    return const_cast<State&>(*this).template pool<Kind>();
  }

  template <class Kind>
  auto& settings_of() {
    static_assert(
        requires { typename Kind::Settings; }, "This kind declares no Settings type.");
    return part<typename Kind::Settings>(parts);
  }

  template <class Kind>
  auto& shared_of() {
    static_assert(
        requires { typename Kind::Shared; }, "This kind declares no Shared type.");
    return part<typename Kind::Shared>(parts);
  }

  template <class... Parts>
  void set_parts(Parts... given) {
    static_assert(
        (is_among<Parts, typename SettingsOf<Kinds>::type..., typename SharedOf<Kinds>::type...> &&
         ...),
        "After its WorldSettings, a World takes only values of its kinds' Settings and "
        "Shared types.");
    ((part<Parts>(parts) = std::move(given)), ...);
  }

  /// Gives a member that the host adds its identity, and confines it.
  template <class Kind>
  void christen(Kind& member) {
    if (population() >= settings.max_population) refuse_birth(name_of_kind<Kind>());
    Identity& identity = Door::identity(member);
    identity = {mix(mix(settings.seed), added), next_serial};
    identity.set_born(now);
    pool<Kind>().confine(member, now);
    ++added;
    ++next_serial;
  }

  template <class Kind>
  Handle<Kind> enter(Kind&& member) {
    Pool<Kind>& own = pool<Kind>();
    own.admit(std::forward<Kind>(member));
    own.announce(own.size() - 1);
    return {own.identity(own.size() - 1).slot, own.identity(own.size() - 1).generation};
  }

  std::uint64_t take_serial() { return next_serial++; }

  TROPISM_NOINLINE void open_desks(std::size_t count) {
    while (desks.size() < count) desks.push(std::make_unique<OwnDesk>());
  }

  std::size_t population() const { return (pool<Kinds>().living + ...); }
  std::size_t count_awake() const { return (pool<Kinds>().count_awake() + ...); }
  std::size_t count_sleeping() const { return (pool<Kinds>().alarms.count() + ...); }

  template <class Kind>
  const Kind* find(Handle<Kind> handle) const {
    const Id id = pool<Kind>().find(handle);
    return id == no_id ? nullptr : &pool<Kind>().members[id];
  }

  template <class Kind>
  auto linked(Handle<Kind> handle) const {
    const Pool<Kind>& own = pool<Kind>();
    return own.links.linked(own, own.find(handle) == no_id ? no_id : handle.index);
  }

  /// 0 for a stale handle.
  template <class Kind>
  std::uint64_t key_of(Handle<Kind> handle) const {
    const Kind* member = find(handle);
    return member == nullptr ? 0 : Door::identity(*member).key;
  }

  template <class Kind>
  Kind* edit(Handle<Kind> handle) {
    const Id id = pool<Kind>().find(handle);
    return id == no_id ? nullptr : &pool<Kind>().edit(id);
  }

  /// Any reference to a living member, or a copy of it, leads back to it.
  template <class Kind>
  Kind& edit(const Kind& member) {
    const Identity& identity = Door::identity(member);
    const Id id = pool<Kind>().roster.find(identity.slot, identity.generation);
    if (id >= pool<Kind>().size())
      fail({"edit() was given a ", name_of_kind<Kind>(), " that is not in the world"});
    return pool<Kind>().edit(id);
  }

  /// Returns whether the member was there. One that has yet to join never will.
  template <class Kind>
  bool remove(Handle<Kind> handle) {
    Pool<Kind>& own = pool<Kind>();
    const Id id = own.roster.find(handle.index, handle.generation);
    if (id == Roster::unborn) own.roster.cancel(handle.index);
    return id == Roster::unborn || (id != Roster::vacant && own.remove(id));
  }

  template <class Kind>
  void wake(Handle<Kind> handle) {
    if (const Id id = pool<Kind>().find(handle); id != no_id) pool<Kind>().wake(id);
  }

  template <class Kind>
  void wake(KindTag<Kind>, const Box<dimension, Scalar>& area) {
    Buffer<Id>& found = desks[0]->searchers[kind_index<Kind>].scratch;
    index_of<Kind>().overlapping(desks[0]->searchers[kind_index<Kind>], area, no_id, found);
    for (const Id id : found)
      if ((pool<Kind>().identity(id).flags & Identity::passive) == 0) pool<Kind>().wake(id);
  }

  /// The kind's one living member.
  template <class Kind>
  Kind& only() {
    static_assert(!Agent<Kind>, "only() is for dynamics; keep a Handle to reach one agent.");
    Pool<Kind>& own = pool<Kind>();
    if (own.living != 1)
      fail({"only() needs exactly one ", name_of_kind<Kind>(), ", but there are ", own.living});
    Id id = 0;
    while (own.identity(id).removed != 0) ++id;
    return own.members[id];
  }

  template <class Kind>
  TROPISM_INLINE const auto& index_of() {
    static_assert(Agent<Kind>, "Only agents have a place; use all() to reach dynamics.");
    pool<Kind>().show_edits(now);
    return pool<Kind>().tracker.index();
  }

  TROPISM_INLINE void end_edits() { (pool<Kinds>().end_edits(now), ...); }

  [[noreturn]] TROPISM_COLD void refuse_birth(std::string_view kind) const {
    fail({"a new ", kind, " at step ", now, " would take the population past max_population, ",
          settings.max_population});
  }
};

/// Who is acting, and where its deeds go.
template <class State>
struct Actor {
  State* state;
  typename State::OwnDesk* desk;
  Phase phase = Phase::interact;
  Id id = no_id;
  Identity* identity = nullptr;
  const Askers<State::dimension, typename State::Scalar>* askers = nullptr;  ///< if they are sorted
  std::uint32_t births = 0, marks = 0;
  std::uint64_t phase_seed = seed_of_phase(state->settings.seed, state->now, phase);
  bool shares_stream = state->settings.rng == Rng::java;
  bool seeded = false;
  RandomIn<State::dimension> own_stream = Random();

  TROPISM_INLINE void become(Id member, Identity& its_identity) {
    id = member;
    identity = &its_identity;
    births = marks = 0;
    seeded = false;
  }

  TROPISM_INLINE Random stream_of(const Identity& member) const {
    return own_stream_of(member.key, phase_seed);
  }

  TROPISM_INLINE RandomIn<State::dimension>& random() {
    if (shares_stream) [[unlikely]]
      return state->stream;
    if (!std::exchange(seeded, true)) own_stream = stream_of(*identity);
    return own_stream;
  }
};

}  // namespace tropism::detail
