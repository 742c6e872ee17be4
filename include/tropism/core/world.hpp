#pragma once

#include <memory>
#include <span>
#include <tropism/core/detail/any_world.hpp>
#include <tropism/core/detail/cycle.hpp>
#include <tropism/core/detail/inspection.hpp>
#include <tropism/core/detail/visitors.hpp>
#include <tropism/core/snapshot.hpp>
#include <tuple>

namespace tropism {

namespace detail {

struct WorldDoor {
  template <class... Kinds>
  static State<Kinds...>& state(const World<Kinds...>& world) {
    return world.state();
  }

  template <class... Kinds>
  static std::unique_ptr<State<Kinds...>> new_state(const WorldSettings& settings) {
    settings.validate();
    return std::make_unique<State<Kinds...>>(settings, Parallel<State<Kinds...>, Kinds>...);
  }

  template <class... Kinds>
  static World<Kinds...> adopt(std::unique_ptr<State<Kinds...>> state) {
    return World<Kinds...>(std::move(state));
  }
};

}  // namespace detail

/// Holds the members of each of its kinds, and steps them in the order listed. Where a function
/// takes a kind and none is given, it means the first. run(), now(), count_sleeping(),
/// world_settings(), space(), random(), settings() and shared() are in detail/any_world.hpp.
///
/// One thread at a time may use a world, or any number a `const World&`. Worlds share nothing.
/// References to members last until the next step(), add() or restore().
template <class... Kinds>
class World : public detail::worlds::AnyWorld<World<Kinds...>, Kinds...> {
  static_assert(sizeof...(Kinds) > 0, "A World needs at least one kind.");
  static_assert((detail::check_kind<Kinds>() && ...));

  using State = detail::State<Kinds...>;
  using First = std::tuple_element_t<0, std::tuple<Kinds...>>;

 public:
  static constexpr int dimension = State::dimension;
  using Scalar = typename State::Scalar;
  using Vec = tropism::Vec<dimension, Scalar>;

  /// `parts` are values for the kinds' Settings and Shared types, in any order; the rest take their
  /// defaults. Kinds that name the same type share one value.
  template <class... Parts>
  explicit World(const WorldSettings& settings = {}, Parts... parts) {
    state_ = detail::WorldDoor::new_state<Kinds...>(settings);
    state_->set_parts(std::move(parts)...);
    detail::Cycle(*state_).validate();
  }

  /// The member joins at once, and is 0 steps old in the next step.
  template <class Kind>
  Handle<Kind> add(Kind member) {
    between_steps("add()").christen(member);
    return state_->enter(std::move(member));
  }

  /// Everything awake interacts, kind by kind, and then updates; the children join. If a member
  /// throws, the step ends early with the exception, and the world can still be read and stepped.
  void step() {
    visitors_->expect_edits();
    detail::Cycle(*state_).step();
  }

  /// Copies the whole world into `snapshot`. Kinds, Settings and Shared values must be copyable.
  void save(Snapshot& snapshot) const { snapshot.fill(between_steps("save()")); }

  /// Becomes the world that was saved, whichever that was, but keeps its own settings that change
  /// no result, such as `threads`. Handles find what they found then. If copying a member throws,
  /// the world is left empty.
  void restore(const Snapshot& snapshot) {
    const WorldSettings& own = between_steps("restore()").settings;
    const State& saved = snapshot.state<Kinds...>();
    if (saved.population() > own.max_population)
      detail::fail({"the snapshot has more members than max_population, ", own.max_population});
    visitors_->expect_edits();
    if (!detail::decide_alike(saved.settings, own)) {
      detail::take_settings(saved.settings, *state_, detail::Parallel<State, Kinds>...);
      visitors_->forget_searches();
    }
    detail::copy_state(saved, *state_);
  }

  /// A world of its own that goes on as this one would. The same handles serve in both.
  World clone() const {
    World copy(detail::WorldDoor::new_state<Kinds...>(between_steps("clone()").settings));
    detail::copy_state(*state_, *copy.state_);
    return copy;
  }

  /// The living members of all kinds.
  std::size_t count() const { return state_->population(); }

  template <class Kind>
  std::size_t count(KindTag<Kind>) const {
    return state_->template pool<Kind>().living;
  }

  /// The members of all kinds that will act in the next step. At 0, a growth has died out.
  std::size_t count_awake() const { return between_steps("count_awake()").count_awake(); }

  /// The members of a kind in creation order.
  template <class Kind = First>
  Members<Kind> all(KindTag<Kind> = {}) const {
    return Members<Kind>(state_->template pool<Kind>());
  }

  /// The kind's own array, in no reproducible order: the fastest way to draw or upload it. After
  /// a remove() or wake() it moves members, as a step would, though a loop over all() can go on.
  template <class Kind = First>
  std::span<const Kind> storage(KindTag<Kind> = {}) {
    between_steps("storage()").end_edits();
    state_->template pool<Kind>().compact();
    return {state_->template pool<Kind>().members.data(), count(kind<Kind>)};
  }

  /// Queries from a point: `world.at(point).within(5)`.
  auto at(const Vec& point) {
    return detail::Viewpoint<State, First>(between_steps("at()"), *state_->desks[0], point,
                                           detail::no_id, 0);
  }
  auto at(const detail::OtherThan<Vec> auto& point) {
    return at(detail::refuse_vector<Vec>(point));
  }

  /// The same for any number of threads at once. Each must use its results itself. If an edit has
  /// left an agent outside the space, the first query moves it back in, so until then no other
  /// thread may read that agent.
  auto at(const Vec& point) const {
    State& state = between_steps("at()");
    return detail::Viewpoint<State, First>(state, visitors_->admit(state), point, detail::no_id, 0);
  }
  auto at(const detail::OtherThan<Vec> auto& point) const {
    return at(detail::refuse_vector<Vec>(point));
  }

  /// The functions below are those of Turn.
  auto first_hit(const auto&... query) { return at(Vec::Zero()).first_hit(query...); }
  auto first_hit(const auto&... query) const { return at(Vec::Zero()).first_hit(query...); }

  template <class Kind>
  const Kind* find(Handle<Kind> handle) const {
    return state_->find(handle);
  }

  template <class Kind>
  Kind* edit(Handle<Kind> handle) {
    visitors_->expect_edits();
    return between_steps("edit()").edit(handle);
  }
  template <detail::Dynamic Kind>
  Kind& edit(const Kind& member) {
    visitors_->expect_edits();
    return between_steps("edit()").edit(member);
  }

  template <class Kind = First>
  Kind& only(KindTag<Kind> = {}) {
    return state_->template only<Kind>();
  }
  template <class Kind = First>
  const Kind& only(KindTag<Kind> = {}) const {
    return state_->template only<Kind>();
  }

  template <class Kind>
  bool remove(Handle<Kind> handle) {
    return between_steps("remove()").remove(handle);
  }

  template <class Kind>
  void wake(Handle<Kind> handle) {
    between_steps("wake()").wake(handle);
  }
  template <class Kind>
  void wake(KindTag<Kind> tag, const Box<dimension, Scalar>& area) {
    between_steps("wake()").wake(tag, area);
  }
  void wake(const Box<dimension, Scalar>& area) { wake(kind<First>, area); }

  template <class Kind>
  auto linked(Handle<Kind> handle) const {
    return state_->linked(handle);
  }
  template <class Kind>
  bool link(Handle<Kind> from, Handle<Kind> to, const auto&... value) {
    auto& pool = between_steps("link()").template pool<Kind>();
    return pool.links.link(pool, from, to, value...);
  }
  template <class Kind>
  bool unlink(Handle<Kind> from, Handle<Kind> to) {
    auto& pool = between_steps("unlink()").template pool<Kind>();
    return pool.links.unlink(pool, from, to);
  }

  template <class Kind = First>
  std::size_t count_links(KindTag<Kind> = {}) const {
    return state_->template pool<Kind>().links.count();
  }

  template <class Work>
  void parallel_for(std::size_t count, const Work& work) {
    between_steps("parallel_for()").crew.parallel_for(count, state_->host_pace, work);
  }

  std::size_t mark_count() const { return state_->marks.size(); }
  void clear_marks() { between_steps("clear_marks()").marks.clear(); }

  /// Equal for equal runs. It covers the step, the marks, each member's key, age, position and
  /// listed fields, and the Shared values that list their fields.
  std::uint64_t hash() const {
    return detail::finish_hash(*state_, detail::sum_of_hashes(*state_));
  }

  /// These make a world a Scene, for the writers.
  void for_each_figure([[maybe_unused]] Scene::Visitor visit) const {
    if constexpr (!detail::compiling_for_gpu) detail::visit_figures(*state_, visit);
  }
  void for_each_shapeless(Scene::MemberVisitor visit) const {
    (detail::visit_shapeless<Kinds>(*state_, visit), ...);
  }
  std::vector<KindCount> kind_counts() const {
    return {KindCount{count(kind<Kinds>), detail::Agent<Kinds>}...};
  }
  static std::string_view kind_name(std::uint32_t index) {
    return detail::name_among<Kinds...>(index);
  }

 private:
  friend struct detail::WorldDoor;
  friend detail::worlds::AnyWorld<World, Kinds...>;
  explicit World(std::unique_ptr<State> state) : state_(std::move(state)) {}

  State& state() const { return *state_; }

  State& between_steps(const char* function) const {
    if (state_->stepping)
      detail::fail({"World::", function,
                    " cannot be called during a step: use what interact or update is handed"});
    return *state_;
  }

  std::unique_ptr<State> state_;
  std::unique_ptr<detail::Visitors<Kinds...>> visitors_ =
      std::make_unique<detail::Visitors<Kinds...>>();
};

}  // namespace tropism
