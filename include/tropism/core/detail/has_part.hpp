#pragma once
// Searching a type for a part of some sort.

#include <type_traits>
#include <utility>

namespace tropism::detail {

/// Whether `Test::matches` the type T or a part of it. It looks a few levels into optionals,
/// containers, tuples, variants and the first ten members of plain structs.
template <class Test, class T, int Depth = 4>
constexpr bool has_part();

// A reference member looks like a value from between braces, but leaves its struct unassignable.
template <class Whole, class T>
using AsMemberOf = std::conditional_t<std::is_move_assignable_v<Whole>, T, const T&>;

template <class Test, class Whole, class T, int Depth>
concept SuspectMember = has_part<Test, AsMemberOf<Whole, T>, Depth>();

/// Stands in for a member of the plain struct `Whole`, and fits only what `Test` looks for. The
/// deleted conversion keeps it from a constructor that takes anything, whose body may not compile.
template <class Test, class Whole, int Depth>
struct SuspectPart {
  template <class T>
  requires SuspectMember<Test, Whole, T, Depth>
  operator T() const;
  template <class T>
  requires(!SuspectMember<Test, Whole, T, Depth>) operator T() && = delete;
};

// clang-format off
template <class Suspect, class Whole>
concept FitsAnEarlyMember =
    requires(Suspect part) { Whole{std::move(part)}; } ||
    requires(Suspect part) { Whole{{}, std::move(part)}; } ||
    requires(Suspect part) { Whole{{}, {}, std::move(part)}; } ||
    requires(Suspect part) { Whole{{}, {}, {}, std::move(part)}; } ||
    requires(Suspect part) { Whole{{}, {}, {}, {}, std::move(part)}; } ||
    requires(Suspect part) { Whole{{}, {}, {}, {}, {}, std::move(part)}; } ||
    requires(Suspect part) { Whole{{}, {}, {}, {}, {}, {}, std::move(part)}; } ||
    requires(Suspect part) { Whole{{}, {}, {}, {}, {}, {}, {}, std::move(part)}; } ||
    requires(Suspect part) { Whole{{}, {}, {}, {}, {}, {}, {}, {}, std::move(part)}; } ||
    requires(Suspect part) { Whole{{}, {}, {}, {}, {}, {}, {}, {}, {}, std::move(part)}; };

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
    return FitsAnEarlyMember<SuspectPart<Test, Plain, Depth - 1>, Plain>;
  } else if constexpr (TupleOrVariant<Plain> &&
                       requires(Plain * whole) { any_argument_has_part<Test, 0>(whole); }) {
    return any_argument_has_part<Test, Depth - 1>(static_cast<Plain*>(nullptr));
  } else {
    return false;
  }
}

}  // namespace tropism::detail
