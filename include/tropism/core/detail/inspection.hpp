#pragma once
// Reading a whole world: its figures and its hash.

#include <tropism/core/contexts.hpp>
#include <tropism/core/detail/member_digest.hpp>

namespace tropism::detail {

/// Calls `use(origin)`, unless the member is a child that has yet to act.
template <class State, class Kind, class Use>
void with_origin(State& state, const Kind& member, const Use& use) {
  const Identity& identity = Door::identity(member);
  const bool has_acted = identity.born() < state.now;
  if (!has_acted && (identity.flags & Identity::spawned) != 0) return;
  const auto list = [&]([[maybe_unused]] FieldSink sink) {
    std::string name;
    if constexpr (ListsFields<Kind>) flatten(state, name, member, sink);
  };
  const auto fold = [&] {
    Digest<State> fields{state};
    if constexpr (ListsFields<Kind>) fields.add(member);
    return fields.bits;
  };
  const Callback<std::uint64_t()> digest = fold;
  const Callback<void(FieldSink)> values = list;
  use(FigureOrigin{State::template kind_index<Kind>, identity.key, identity.born(), false,
                   has_acted, ListsFields<Kind> ? &values : nullptr, &digest});
}

template <class State, class Kind>
void show_member(State& state, const Kind& member, Scene::Visitor visit) {
  with_origin(state, member, [&](const FigureOrigin& origin) {
    const auto sink = [&](const Figure& figure) {
      if (!is_finite(figure))
        fail({name_of_kind<Kind>(), " #", Door::identity(member).serial, " at step ", state.now,
              ": shows a shape that is not finite"});
      visit(figure, origin);
    };
    Canvas<State, Kind> canvas(state, sink);
    if constexpr (Shows<Kind>) {
      static_assert(
          requires { member.show(canvas); }, "show must be const and take `auto& canvas`.");
      member.show(canvas);
    } else if constexpr (Sized<Kind>) {
      canvas.draw(member.bounds());
    } else if constexpr (Agent<Kind>) {
      canvas.draw(member.position);
    }
  });
}

template <class Kind, class State>
void visit_shapeless([[maybe_unused]] State& state, [[maybe_unused]] Scene::MemberVisitor visit) {
  if constexpr (!Agent<Kind> && !Shows<Kind> && ListsFields<Kind>)
    for (const Kind& member : Members<Kind>(state.template pool<Kind>()))
      with_origin(state, member, visit);
}

/// An agent with no show() is drawn as its place, unless its kind leaves marks.
template <class Kind, class State>
bool is_shown(const State& state) {
  return Shows<Kind> || (Agent<Kind> && !state.has_drawn[State::template kind_index<Kind>]);
}

/// Goes through the members of one kind that have a shape.
template <class Kind>
struct ShowCursor {
  typename Members<Kind>::iterator next, end;

  template <class State>
  explicit ShowCursor(const State& state) {
    const Members<Kind> members(state.template pool<Kind>());
    end = members.end();
    next = is_shown<Kind>(state) ? members.begin() : end;
  }

  std::uint64_t serial() const {
    return next == end ? ~std::uint64_t{0} : Door::identity(*next).serial;
  }
};

template <class... Kinds>
void visit_figures(State<Kinds...>& state, Scene::Visitor visit) {
  state.marks.for_each(visit);
  const auto merge = [&](ShowCursor<Kinds>... cursors) {
    for (;;) {
      std::uint64_t first = ~std::uint64_t{0};
      ((first = cursors.serial() < first ? cursors.serial() : first), ...);
      if (first == ~std::uint64_t{0}) return;
      ((cursors.serial() == first ? show_member(state, *cursors.next++, visit) : void()), ...);
    }
  };
  merge(ShowCursor<Kinds>(state)...);
}

/// Members' and marks' hashes are added, so that their order and storage do not matter.
template <class Kind, class State>
std::uint64_t hash_of_kind(State& state) {
  std::uint64_t sum = 0;
  for (const Kind& member : state.template pool<Kind>().members) {
    const Identity& identity = Door::identity(member);
    if (identity.removed != 0) continue;
    Digest<State> digest{state, State::template kind_index<Kind>};
    digest.add(identity.key);
    digest.add(state.now - identity.born());
    add_state(digest, member, state.template pool<Kind>());
    if (const std::uint64_t due = state.template pool<Kind>().alarms.due(identity.slot); due != 0)
      digest.add(due);
    sum += digest.bits;
  }
  if constexpr (Networked<Kind>) sum += state.template pool<Kind>().links.hash(state);
  return sum;
}

template <class... Kinds>
std::uint64_t sum_of_hashes(State<Kinds...>& state) {
  using Own = State<Kinds...>;
  std::uint64_t sum = (hash_of_kind<Kinds>(state) + ...);
  state.marks.for_each([&](const Figure& figure, const FigureOrigin& origin) {
    Digest<Own> digest{state, origin.key};
    digest.add(origin.step);
    digest.add(figure.form);
    digest.add(figure.points);
    digest.add(figure.radius);
    digest.add(figure.style.colour);
    digest.add(figure.style.weight);
    if (!is_basic(figure)) {
      digest.add(code_of(figure));
      digest.add(figure.end_radius);
      digest.add(figure.loop_ends);
    }
    sum += digest.bits;
  });
  return sum;
}

template <class... Kinds>
std::uint64_t finish_hash(State<Kinds...>& state, std::uint64_t sum) {
  Digest<State<Kinds...>> digest{state, sum};
  digest.add(state.now);
  const auto add_shared = [&]<class Shared>(const Shared& shared) {
    if constexpr (HasFields<Shared> || Number<Shared>) digest.add(shared);
  };
  (add_shared(part<typename SharedOf<Kinds>::type>(state.parts)), ...);
  return digest.bits;
}

}  // namespace tropism::detail
