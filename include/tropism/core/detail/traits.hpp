#pragma once

#include <concepts>
#include <string_view>
#include <tropism/core/agent.hpp>
#include <tropism/core/detail/kind_name.hpp>
#include <tropism/core/detail/spelling.hpp>
#include <tropism/geometry/shapes.hpp>

namespace tropism::detail {

template <class Kind>
concept Dynamic = std::is_base_of_v<IDynamics<Kind>, Kind>;

template <class Kind, int Dim, class Scalar>
void accept_agent(const IAgent<Kind, Dim, Scalar>*);

template <class Kind>
concept Agent = requires(const Kind* member) {
  accept_agent(member);
};

template <class Hook>
concept Undeclared = std::is_same_v<Hook, const Absent&>;

// A declared hook hides the base's placeholder. Testing for that, and not for a valid call, makes
// a hook with the wrong signature an error rather than something that silently never runs.
// clang-format off
template <class Kind> concept Interacts = !requires { { Kind::interact } -> Undeclared; };
template <class Kind> concept Updates = !requires { { Kind::update } -> Undeclared; };
template <class Kind> concept Shows = !requires { { Kind::show } -> Undeclared; };
template <class Kind> concept ListsFields = !requires { { Kind::fields } -> Undeclared; };
template <class Kind> concept Sized = Agent<Kind> && requires(const Kind& agent) { agent.bounds(); };
// clang-format on

/// A member called `order` that is not an Order is the kind's own business.
template <class Kind>
constexpr Order order_of() {
  if constexpr (!requires { requires std::is_same_v<const decltype(Kind::order), const Order>; }) {
    return Order::creation;
  } else if constexpr (requires { typename std::integral_constant<Order, Kind::order>; }) {
    return Kind::order;
  } else {
    static_assert(sizeof(Kind) == 0, "A kind's `tp::Order order` must be `static constexpr`.");
    return Order::creation;
  }
}

template <class Kind>
constexpr void check_spelling() {
  if constexpr (!Interacts<Kind>) NearInteract::warn_of<Kind>();
  if constexpr (!Updates<Kind>) NearUpdate::warn_of<Kind>();
  if constexpr (!Shows<Kind>) NearShow::warn_of<Kind>();
  if constexpr (!ListsFields<Kind>) NearFields::warn_of<Kind>();
  if constexpr (Agent<Kind> && !Sized<Kind>) NearBounds::warn_of<Kind>();
  warn_if<MisspellsSettings<Kind>, LowerCaseSettings, Kind>();
  warn_if<MisspellsShared<Kind>, LowerCaseShared, Kind>();
}

template <class Kind>
constexpr bool check_kind() {
  static_assert(Dynamic<Kind>,
                "A kind must derive from tp::IAgent<Itself> or tp::IDynamics<Itself>.");
  static_assert(std::is_move_constructible_v<Kind>,
                "A kind must be movable, as its pool moves it.");
  if constexpr (Agent<Kind>) {
    static_assert(
        requires(Kind & agent) {
          { &agent.position } -> std::same_as<typename Kind::Vec*>;
        },
        "An agent needs a public member `position` of the dimension and scalar given to IAgent.");
    static_assert(
        !requires(Kind & agent) { agent.bounds(); } ||
            requires(const Kind& agent) {
              {
                agent.bounds()
                } -> std::convertible_to<Box<Kind::dimension, typename Kind::Scalar>>;
            },
        "An agent's bounds() must be const and return a tp::Box of its own dimension and scalar.");
  }
  check_spelling<Kind>();
  return true;
}

/// A world takes its dimension and scalar from its first agent kind.
template <class... Kinds>
struct Geometry {
  static constexpr int dimension = 2;
  using Scalar = double;
};

template <class First, class... Rest>
struct Geometry<First, Rest...> : Geometry<Rest...> {};

template <Agent First, class... Rest>
struct Geometry<First, Rest...> {
  static constexpr int dimension = First::dimension;
  using Scalar = typename First::Scalar;
};

template <class Kind, class Point>
constexpr bool lives_in() {
  if constexpr (Agent<Kind>) {
    return std::is_same_v<typename Kind::Vec, Point>;
  } else {
    return true;
  }
}

template <class Kind>
struct SettingsOf {
  using type = Absent;
};
template <class Kind>
requires requires { typename Kind::Settings; }
struct SettingsOf<Kind> {
  using type = typename Kind::Settings;
};

template <class Kind>
struct SharedOf {
  using type = Absent;
};
template <class Kind>
requires requires { typename Kind::Shared; }
struct SharedOf<Kind> {
  using type = typename Kind::Shared;
};

template <class Wanted, class... Types>
inline constexpr bool is_among = (std::is_same_v<Wanted, Types> || ...);

template <class Wanted, class... Types>
constexpr std::uint32_t index_among() {
  std::uint32_t index = 0;
  (void)((std::is_same_v<Wanted, Types> || (++index, false)) || ...);
  return index;
}

template <class Type>
struct Part {
  Type value{};
};

/// One value of each distinct type.
template <class... Types>
struct OneOfEach {};

template <class First, class... Rest>
requires is_among<First, Rest...>
struct OneOfEach<First, Rest...> : OneOfEach<Rest...> {
};

template <class First, class... Rest>
requires(!is_among<First, Rest...>) struct OneOfEach<First, Rest...>
    : Part<First>, OneOfEach<Rest...> {
};

template <class Type>
TROPISM_DEVICE Type& part(Part<Type>& parts) {
  return parts.value;
}

}  // namespace tropism::detail
