#pragma once
// Searching a type for a part of some sort.

#include <cstddef>
#include <type_traits>
#include <utility>

namespace tropism::detail {

/// Whether `Test::matches` the type T or a part of it. It looks a few levels into optionals,
/// containers, tuples, variants and plain structs.
template <class Test, class T, int Depth = 4>
constexpr bool has_part();

/// These stand in for the members of a plain struct, between its braces.
struct AnyPart {
  template <class T>
  operator T() const;
};
template <class Test, class Whole, int Depth>
struct SuspectPart {
  // A reference member looks like a value here, but leaves the struct unassignable.
  template <class T>
  requires(
      has_part<Test, std::conditional_t<std::is_move_assignable_v<Whole>, T, const T&>, Depth>())
  operator T() const;
};

template <class Whole, class Suspect, std::size_t At, std::size_t... Places>
constexpr bool fits_at(std::index_sequence<Places...>) {
  return requires { Whole{std::conditional_t<Places == At, Suspect, AnyPart>()...}; };
}

template <class Whole, class Suspect, std::size_t... Places>
constexpr bool fits_anywhere(std::index_sequence<Places...>) {
  return (fits_at<Whole, Suspect, Places>(std::index_sequence<Places...>()) || ...);
}

/// Whether `Suspect` fits one of the first `Count` members.
template <class Whole, class Suspect, std::size_t Count = 16>
constexpr bool fits_a_member() {
  using Places = std::make_index_sequence<Count>;
  if constexpr (Count == 0) {
    return false;
  } else if constexpr (!fits_at<Whole, AnyPart, 0>(Places())) {
    return fits_a_member<Whole, Suspect, Count - 1>();
  } else {
    return fits_anywhere<Whole, Suspect>(Places());
  }
}

// clang-format off
template <class T>
concept TupleOrVariant = requires { std::tuple_size<T>::value; } ||
                         requires(const T& value) { value.valueless_by_exception(); };
// clang-format on

template <class Test, int Depth, template <class...> class Whole, class... Parts>
constexpr bool any_argument_has_part(const Whole<Parts...>*) {
  return (has_part<Test, Parts, Depth>() || ...);
}

template <class Test, class T, int Depth>
constexpr bool has_part() {
  using Plain = std::remove_cvref_t<T>;
  if constexpr (Test::matches(std::type_identity<std::remove_cv_t<T>>())) {
    return true;
  } else if constexpr (Depth == 0 || !requires { alignof(Plain); }) {
    return false;
  } else if constexpr (std::is_reference_v<T>) {
    return has_part<Test, Plain, Depth>();
  } else if constexpr (requires { typename Plain::value_type; }) {
    return has_part<Test, typename Plain::value_type, Depth - 1>();
  } else if constexpr (std::is_class_v<Plain> && std::is_aggregate_v<Plain>) {
    return fits_a_member<Plain, SuspectPart<Test, Plain, Depth - 1>>();
  } else if constexpr (TupleOrVariant<Plain> &&
                       requires(Plain * whole) { any_argument_has_part<Test, 0>(whole); }) {
    return any_argument_has_part<Test, Depth - 1>(static_cast<Plain*>(nullptr));
  } else {
    return false;
  }
}

}  // namespace tropism::detail
