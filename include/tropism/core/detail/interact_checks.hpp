#pragma once
// What can be known of a kind's interact only once it is handed a context, of type `Looker`.

#include <tropism/core/detail/findings.hpp>

namespace tropism::detail {

TROPISM_WARNING(ReturnsMember,
                "interact returns a way to another member of its kind, so update runs on one "
                "thread and finds some already updated: return values or a handle() instead.");
TROPISM_WARNING(LacksConst,
                "interact takes a const argument but is not const itself, so the kind runs on one "
                "thread: add `const` after the parentheses, or else take `auto& turn`.");

template <class Kind, class Looker>
auto result_of_interact() {
  if constexpr (Interacts<Kind>) {
    static_assert(
        requires(Kind & member, Looker & context) { member.interact(context); },
        "interact must take one argument: `const auto& around` if it is const, or else `auto& "
        "turn`.");
    return std::type_identity<decltype(std::declval<Kind&>().interact(std::declval<Looker&>()))>();
  } else {
    return std::type_identity<void>();
  }
}

template <class Kind, class Looker>
using ResultOfInteract = typename decltype(result_of_interact<Kind, Looker>())::type;

/// What update is handed, or void.
template <class Kind, class Looker>
using FindingOf = typename Stored<ResultOfInteract<Kind, Looker>>::type;

template <class Looker, class Result, class Owner>
void accept_const_argument(Result (Owner::*)(const Looker&));

/// `auto&` fails the first test, so no hook's body is compiled for a type that it does not expect.
template <class Kind, class Looker>
concept TakesConst = requires(Kind& member) {
  member.interact(std::declval<Looker>());
  accept_const_argument<Looker>(&Kind::template interact<Looker>);
};

template <class Kind, class Looker, bool IsParallel>
constexpr bool check_interact() {
  using Finding = FindingOf<Kind, Looker>;
  static_assert(!borrows_scratch<Finding>,
                "interact must return values or handles, not the result of a query.");
  static_assert(std::is_void_v<Finding> || Updates<Kind>,
                "interact returns a value, so the kind needs update(value, step).");
  static_assert(!IsParallel || order_of<Kind>() == Order::creation,
                "A kind with a const interact acts all at once, so it cannot be shuffled.");
  warn_if<has_part<Expression, ResultOfInteract<Kind, Looker>>(), ReturnsExpression, Kind>();
  if constexpr (IsParallel) {
    warn_if<reaches_own_kind<Finding, Kind> && !borrows_scratch<Finding>, ReturnsMember, Kind>();
  } else {
    warn_if<TakesConst<Kind, Looker>, LacksConst, Kind>();
  }
  return true;
}

}  // namespace tropism::detail
