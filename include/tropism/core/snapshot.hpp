#pragma once
// A world at one moment, kept in memory. See docs/game-loops.md.

#include <memory>
#include <tropism/core/detail/state_copy.hpp>
#include <tropism/core/members.hpp>

namespace tropism {

template <class... Kinds>
class World;

namespace detail {

/// Its address stands for the type. It is not const, so that no linker merges two.
template <class Type>
inline char stand_in = 0;

/// A State, without its type.
struct SavedState {
  const char* type = nullptr;  ///< null until the copy is whole
  virtual ~SavedState() = default;
  virtual const WorldSettings& settings() const = 0;
  virtual std::uint64_t now() const = 0;
  /// Null if the kind is not listed.
  virtual const void* pool_of(const char* kind) const = 0;
};

template <class... Kinds>
struct SavedStateOf final : SavedState {
  State<Kinds...> state;

  /// It is never stepped, so it needs no threads, and its kinds' contracts do not matter.
  explicit SavedStateOf(const WorldSettings& model)
      : state(deciding_as(model, {.threads = 1}), sizeof(Kinds) == 0 ...) {}

  const WorldSettings& settings() const override { return state.settings; }
  std::uint64_t now() const override { return state.now; }
  const void* pool_of(const char* kind) const override {
    const void* found = nullptr;
    ((found = kind == &stand_in<Kinds> ? &state.template pool<Kinds>() : found), ...);
    return found;
  }
};

}  // namespace detail

/// What World::save() fills and World::restore() reads. Saving into it again reuses its memory. It
/// needs nothing of the world that it came from, and any number of threads may read it at once.
class Snapshot {
 public:
  /// Whether nothing has been saved in it, or the last save threw.
  bool empty() const { return saved_ == nullptr || saved_->type == nullptr; }

  /// The world's now() when it was saved.
  std::uint64_t now() const { return whole("Snapshot::now()").now(); }

  /// The member as it was, or null if it was not there. An empty snapshot has nobody.
  template <class Kind>
  const Kind* find(Handle<Kind> handle) const {
    if (empty()) return nullptr;
    const detail::Pool<Kind>& own = pool<Kind>("Snapshot::find()");
    const detail::Id id = own.find(handle);
    return id == detail::no_id ? nullptr : &own.members[id];
  }

  /// The members of a kind as they were, in creation order.
  template <class Kind>
  Members<Kind> all(KindTag<Kind>) const {
    return Members<Kind>(pool<Kind>("Snapshot::all()"));
  }

  /// The place that is `share` of the way from where `agent` was to where it is, by the shortest
  /// way, and inside the space. An agent that was not there stays where it is.
  template <detail::Agent Kind>
  typename Kind::Vec interpolate(const Kind& agent, double share) const {
    using Point = typename Kind::Vec;
    require_finite("share", share);
    const Kind* const before = find(agent.handle());
    if (before == nullptr || before->key() != agent.key()) return agent.position;
    const Space& space = saved_->settings().space;
    const Point from = space.confined(before->position);
    Point to = space.confined(agent.position);
    if (share == 1) return to;
    return space.confined(
        Point(from + space.offset(from, to) * static_cast<typename Kind::Scalar>(share)));
  }

 private:
  template <class... Kinds>
  friend class World;

  template <class... Kinds>
  void fill(const detail::State<Kinds...>& state) {
    using Saved = detail::SavedStateOf<Kinds...>;
    if (empty() || saved_->type != &detail::stand_in<Saved> ||
        !detail::decide_alike(saved_->settings(), state.settings))
      saved_ = std::make_unique<Saved>(state.settings);
    saved_->type = nullptr;
    detail::copy_state(state, static_cast<Saved&>(*saved_).state);
    saved_->type = &detail::stand_in<Saved>;
  }

  template <class... Kinds>
  const detail::State<Kinds...>& state() const {
    using Saved = detail::SavedStateOf<Kinds...>;
    if (whole("World::restore()").type != &detail::stand_in<Saved>)
      detail::fail({"World::restore() was given a snapshot of a world with other kinds"});
    return static_cast<const Saved&>(*saved_).state;
  }

  const detail::SavedState& whole(const char* function) const {
    if (empty())
      detail::fail({function, " needs a snapshot that has been saved, not an empty one"});
    return *saved_;
  }

  template <class Kind>
  const detail::Pool<Kind>& pool(const char* function) const {
    const void* const found = whole(function).pool_of(&detail::stand_in<Kind>);
    if (found == nullptr)
      detail::fail({function, ": the saved world does not list ", detail::name_of_kind<Kind>()});
    return *static_cast<const detail::Pool<Kind>*>(found);
  }

  std::unique_ptr<detail::SavedState> saved_;
};

}  // namespace tropism
