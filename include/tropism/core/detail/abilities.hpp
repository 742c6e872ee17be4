#pragma once
// The parts from which the contexts in contexts.hpp are put together. Their public functions are
// public API, under the names Around, Step and Turn.

#include <tropism/core/detail/sight.hpp>
#include <tropism/core/detail/state.hpp>
#include <tropism/core/members.hpp>
#include <tropism/space/detail/nearest.hpp>
#include <tropism/space/neighbours.hpp>

namespace tropism::detail {

template <class Kind>
void names_a_kind(KindTag<Kind>);

template <class Argument>
concept Untagged = !requires(const Argument& argument) {
  names_a_kind(argument);
};

/// The queries that start from a point.
template <class State, class Self>
class Viewpoint {
 public:
  using Point = typename State::Point;
  using Scalar = typename State::Scalar;
  using Area = Box<State::dimension, Scalar>;

  /// `self` is left out of the results, if it is of the kind asked for. With `askers`, the centre
  /// is the position of the first.
  Viewpoint(State& state, typename State::OwnDesk& desk, const Point& centre, Id self,
            std::uint64_t key, const Askers<State::dimension, Scalar>* askers = nullptr)
      : state_(&state), desk_(&desk), centre_(centre), self_(self), key_(key), askers_(askers) {}

  /// The agents whose positions are within `radius`, inclusive.
  template <class Kind>
  TROPISM_INLINE Neighbours<PoolSource<Kind>> within(KindTag<Kind>, double radius) const {
    require_range({centre_, centre_}, radius);
    const auto& index = state_->template index_of<Kind>();
    if (askers_ != nullptr) {
      require_radius(radius);
      return {{source<Kind>().members, {&index, &searcher<Kind>(), askers_, self<Kind>(), radius}},
              desk_->workspace,
              centre_,
              key_};
    }
    Workspace::Lease found(desk_->workspace);
    const auto searched =
        index.within(searcher<Kind>(), Point(centre_), radius, self<Kind>(), found.ids());
    return {source<Kind>(), std::move(found), searched.centre, key_, searched.seam};
  }

  /// As within().any(), but it stops at the first.
  template <class Kind>
  bool any_within(KindTag<Kind>, double radius) const {
    require_radius(radius);
    require_range({centre_, centre_}, radius);
    const auto& index = state_->template index_of<Kind>();
    return index.any_within(index.checked(centre_), static_cast<Scalar>(radius), self<Kind>());
  }

  /// The agents whose bounds (or, without any, positions) meet `area`.
  template <class Kind>
  Neighbours<PoolSource<Kind>> overlapping(KindTag<Kind>, const Area& area) const {
    require_range(area, 0);
    const auto& index = state_->template index_of<Kind>();
    Workspace::Lease found(desk_->workspace);
    index.overlapping(searcher<Kind>(), area, self<Kind>(), found.ids());
    return {source<Kind>(), std::move(found), index.checked(centre_), key_,
            index.grid.wraps ? &index.grid.seam : nullptr};
  }

  /// The `count` nearest at any distance, nearest first. Ties go to the lower key.
  template <class Kind>
  Neighbours<PoolSource<Kind>> nearest(KindTag<Kind>, std::size_t count) const {
    const auto& index = state_->template index_of<Kind>();
    const Point centre = index.checked(centre_);
    Workspace::Lease ids(desk_->workspace);
    NearestSearch(index, searcher<Kind>().nearest, centre, self<Kind>()).find(count, ids.ids());
    Neighbours<PoolSource<Kind>> found(source<Kind>(), std::move(ids), centre, key_,
                                       index.grid.wraps ? &index.grid.seam : nullptr);
    if (State::is_spread && count != 0)  // another rank may have nearer ones than any out of range
      require_range({centre_, centre_}, found.count() < count
                                            ? infinity
                                            : static_cast<double>(length(found[count - 1].offset)));
    return found;
  }

  /// An optional of the one nearest.
  template <class Kind = Self>
  auto nearest(KindTag<Kind> tag = {}) const {
    return nearest(tag, 1).nearest();
  }

  /// An optional RayHit: the first sized agent on a Ray or Segment. Ties go to the lower key.
  /// `shape_of(other)` may give another shape inside its bounds, an optional one, or a bool.
  template <class Kind, class Way, class ShapeOf = AllOpaque>
  auto first_hit(KindTag<Kind> tag, const Way& way, const ShapeOf& shape_of = {}) const {
    static_assert(RayOrSegment<Way, State::dimension>,
                  "first_hit() takes a tp::Ray or a tp::Segment of the world's dimension.");
    return cast(tag, Course<State::dimension>::of(way), shape_of, nullptr);
  }

  /// Whether no agent of the kind is on the shortest way to a point, or to an agent's position.
  /// An agent does not hide itself.
  template <class Kind, class Target, class ShapeOf = AllOpaque>
  bool can_see(KindTag<Kind> tag, const Target& target, const ShapeOf& shape_of = {}) const {
    static_assert(Vector<Target> || Agent<Target>, "can_see() takes a point or an agent.");
    const auto& index = state_->template index_of<Kind>();
    const auto eye = in_double(index.checked(centre_));
    const auto is_clear = [&](const Point& point, const Identity* seen) {
      const auto offset = index.grid.space.offset(eye, in_double(index.checked(point)));
      return !cast(tag, Course<State::dimension>::along(eye, offset), shape_of, seen);
    };
    if constexpr (Vector<Target>) {
      return is_clear(target.template cast<Scalar>(), nullptr);
    } else {
      return is_clear(target.position, &Door::identity(target));
    }
  }

  auto first_hit(const Untagged auto& way, const auto&... shape_of) const {
    return first_hit(kind<Self>, way, shape_of...);
  }
  bool can_see(const Untagged auto& target, const auto&... shape_of) const {
    return can_see(kind<Self>, target, shape_of...);
  }
  auto nearest(std::size_t count) const { return nearest(kind<Self>, count); }
  TROPISM_INLINE auto within(double radius) const { return within(kind<Self>, radius); }
  bool any_within(double radius) const { return any_within(kind<Self>, radius); }
  auto overlapping(const Area& area) const { return overlapping(kind<Self>, area); }

 private:
  template <class Kind, int Dim>
  std::optional<RayHit<const Kind&, Dim, Scalar>> cast(KindTag<Kind>, const Course<Dim>& course,
                                                       const auto& shape_of,
                                                       const Identity* ignored) const {
    static_assert(Sized<Kind>, "Only agents with a bounds() can stop a ray or hide anything.");
    if constexpr (Sized<Kind>) {
      const auto& index = state_->template index_of<Kind>();
      const auto test = [&](Id id, const Course<Dim>& image, const Strike<Dim>& entry) {
        const Kind& other = source<Kind>().other(id);
        if (ignored != nullptr && ignored->key == Door::identity(other).key)
          return std::optional<Strike<Dim>>();
        return strike_given(image, shape_of(other),
                            [&] { return strike_agent(image, other, *state_, entry); });
      };
      const RaySearch<Dim, Scalar> search(index, course, self<Kind>(), test);
      if constexpr (State::is_spread) {  // another rank may have something on any part out of range
        const Point origin = course.origin.template cast<Scalar>();
        const Area start{origin, origin};
        search.distance() == infinity ? require_range(start, infinity)
                                      : require_range(start.including(search.end()), 0);
      }
      return search.result(source<Kind>());
    }
    return {};
  }

  TROPISM_INLINE void require_range([[maybe_unused]] const Area& area,
                                    [[maybe_unused]] double radius) const {
    if constexpr (State::is_spread) state_->require_range(kind<Self>, self_, area, radius);
  }

  template <class Kind>
  Id self() const {
    return std::is_same_v<Kind, Self> ? self_ : no_id;
  }

  template <class Kind>
  auto& searcher() const {
    return desk_->searchers[State::template kind_index<Kind>];
  }

  template <class Kind>
  PoolSource<Kind> source() const {
    return {state_->template pool<Kind>().members.data()};
  }

  State* state_;
  typename State::OwnDesk* desk_;
  Point centre_;
  Id self_;
  std::uint64_t key_;
  const Askers<State::dimension, Scalar>* askers_;
};

/// What every context can read.
template <class State, class Self>
class Reading {
 public:
  explicit Reading(Actor<State>& actor) : actor_(&actor), state_(actor.state) {}

  /// The number of this step, from 0.
  std::uint64_t now() const { return state().now; }
  /// 0 in the member's first step. It counts settled steps too.
  std::uint64_t age() const { return now() - actor_->identity->born(); }
  const Space& space() const { return state().settings.space; }
  const WorldSettings& world_settings() const { return state().settings; }

  template <class Kind = Self>
  const auto& settings(KindTag<Kind> = {}) const {
    return state().template settings_of<Kind>();
  }

  template <class Kind = Self>
  const auto& shared(KindTag<Kind> = {}) const {
    return state().template shared_of<Kind>();
  }

  /// The one member of a kind of dynamics, such as a lattice.
  template <class Kind>
  const Kind& only(KindTag<Kind>) const {
    static_assert(!std::is_same_v<Kind, Self>, "only() is for other kinds; use `this`.");
    return state().template only<Kind>();
  }

 protected:
  friend struct SumDoor;

  Actor<State>& actor() const { return *actor_; }
  State& state() const { return *state_; }
  Pool<Self>& own_pool() const { return state().template pool<Self>(); }
  Self& self() const { return own_pool().members[actor_->id]; }

 private:
  Actor<State>* actor_;
  State* state_;
};

/// Adds the queries. With no kind named they ask for the asker's own, and it is never a result.
template <class State, class Self>
class Looking : public Reading<State, Self> {
  using Point = typename State::Point;
  using Area = Box<State::dimension, typename State::Scalar>;

 public:
  using Reading<State, Self>::Reading;

  /// The same queries from another point: `around.at(tip).any_within(2)`.
  TROPISM_INLINE Viewpoint<State, Self> at(const Point& point) const {
    const Actor<State>& actor = this->actor();
    return {*actor.state, *actor.desk, point, actor.id, actor.identity->key};
  }

  auto at(const OtherThan<Point> auto& point) const { return at(refuse_vector<Point>(point)); }

  TROPISM_INLINE auto within(double radius) const { return here().within(radius); }
  bool any_within(double radius) const { return here().any_within(radius); }
  auto overlapping(const Area& area) const { return overlapping(kind<Self>, area); }

  template <class Kind>
  TROPISM_INLINE auto within(KindTag<Kind> tag, double radius) const {
    return here().within(tag, radius);
  }

  template <class Kind>
  bool any_within(KindTag<Kind> tag, double radius) const {
    return here().any_within(tag, radius);
  }

  auto nearest(std::size_t count) const { return here().nearest(count); }

  template <class Kind = Self>
  auto nearest(KindTag<Kind> tag = {}) const {
    return here().nearest(tag);
  }

  template <class Kind>
  auto nearest(KindTag<Kind> tag, std::size_t count) const {
    return here().nearest(tag, count);
  }

  auto first_hit(const auto&... query) const { return at(Point::Zero()).first_hit(query...); }
  bool can_see(const auto&... query) const { return here().can_see(query...); }

  /// Offsets are from the asker, or from the low corner of `area` if it has no place.
  template <class Kind>
  auto overlapping(KindTag<Kind> tag, const Area& area) const {
    if constexpr (Agent<Self>) {
      return here().overlapping(tag, area);
    } else {
      return at(area.low).overlapping(tag, area);
    }
  }

  /// Every other member of a kind, agents or not, at any distance.
  template <class Kind = Self>
  Members<Kind> all(KindTag<Kind> = {}) const {
    if constexpr (State::is_spread)
      fail({name_of_kind<Self>(), " called all(), which reaches beyond an MpiWorld's range"});
    return Members<Kind>(this->state().template pool<Kind>(),
                         std::is_same_v<Kind, Self> ? this->actor().id : no_id);
  }

  /// Null if the member has gone, or has yet to join.
  template <class Kind>
  const Kind* find(Handle<Kind> handle) const {
    return this->state().find(handle);
  }

  /// Those that the member, or another, has links to. See core/linked.hpp.
  TROPISM_INLINE auto linked() const {
    return this->own_pool().links.linked_to_actor(this->own_pool(), this->actor().id);
  }
  template <class Kind>
  auto linked(Handle<Kind> handle) const {
    return this->state().linked(handle);
  }

 private:
  TROPISM_INLINE Viewpoint<State, Self> here() const {
    static_assert(Agent<Self>, "A dynamic has no position to look from: use at(point).");
    const Actor<State>& actor = this->actor();
    return {*actor.state, *actor.desk,         this->self().position,
            actor.id,     actor.identity->key, actor.askers};
  }
};

/// Adds what a member may do in either contract.
template <class State, class Self, class Base>
class Acting : public Base {
 public:
  using Base::Base;

  /// The member's own stream for this phase, or with Rng::java the shared one.
  TROPISM_INLINE RandomIn<State::dimension>& random() const { return this->actor().random(); }

  /// Leaves a mark, which stays when the member moves or goes.
  template <Shape Drawn>
  void draw(const Drawn& shape, const Style& style = {}) const {
    static_assert(!std::is_same_v<Drawn, Image>,
                  "An Image cannot be left as a mark: draw it in show().");
    emit(shape, style, [this](const Figure& figure) { leave(figure); });
  }

 protected:
  void mark_settled() const { this->actor().identity->flags |= Identity::settled; }

  /// The step in which a sleep until `step` ends.
  std::uint64_t end_of_sleep(std::uint64_t step) const {
    if constexpr (State::is_spread)
      fail({name_of_kind<Self>(), " went to sleep, but an MpiWorld has no timed waking"});
    return step <= this->now() ? this->now() + 1 : (std::min)(step, Alarms::last_step);
  }

  std::uint64_t step_after(double steps) const {
    if (!(steps >= 0))
      fail({name_of_kind<Self>(), " #", this->actor().identity->serial, " at step ", this->now(),
            ": sleep_for takes 0 steps or more, not ", steps});
    constexpr auto most = static_cast<double>(Alarms::last_step);
    return this->now() + static_cast<std::uint64_t>(steps < most ? std::ceil(steps) : most);
  }

  template <class Kind>
  Identity& bear(Kind&& child) const {
    static_assert(State::template kind_index<Kind> < State::kind_count,
                  "Only the kinds that the World lists can be spawned.");
    Actor<State>& actor = this->actor();
    if (actor.desk->births.size() >= actor.state->settings.max_population)
      actor.state->refuse_birth(name_of_kind<Kind>());
    Buffer<Kind>& children = part<Buffer<Kind>>(actor.desk->children);
    const std::uint64_t sequence = sequence_of(actor.phase, actor.births++);
    Identity& identity = Door::identity(children.push(std::forward<Kind>(child)));
    identity = {};
    identity.key = key_of_child(actor.identity->key, actor.phase_seed, sequence);
    actor.desk->births.push({actor.identity->serial, sequence, State::template kind_index<Kind>,
                             static_cast<Id>(children.size() - 1)});
    return identity;
  }

 private:
  TROPISM_NOINLINE void leave(const Figure& figure) const {
    Actor<State>& actor = this->actor();
    if (!is_finite(figure))
      fail({name_of_kind<Self>(), " #", actor.identity->serial, " at step ", actor.state->now,
            ": drew a shape that is not finite"});
    constexpr Id own_kind = State::template kind_index<Self>;
    const Marks::Mark* mark =
        actor.desk->marks.add(figure, {own_kind, actor.identity->key, actor.state->now});
    actor.desk->drawn.push({actor.identity->serial, sequence_of(actor.phase, actor.marks++),
                            own_kind, static_cast<Id>(actor.desk->drawn.size()), mark});
  }
};

}  // namespace tropism::detail
