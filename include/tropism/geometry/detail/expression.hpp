#pragma once
// A function that is declared `auto`, or a lambda, returns `a + b` as an Eigen expression. That
// refers to its operands, which may be temporaries that have gone.

#include <tropism/detail/warning.hpp>
#include <tropism/geometry/vector.hpp>

namespace tropism::detail {

template <class T>
concept OwnsCoefficients = std::is_base_of_v<typename T::PlainObject, T> || requires {
  typename T::PlainObjectBase;
};

template <class T>
inline constexpr bool has_operands = false;
template <class T>
requires requires { typename T::PlainObject; }
inline constexpr bool has_operands<T> = !OwnsCoefficients<T>;
template <class Operation, class Plain>
inline constexpr bool has_operands<Eigen::CwiseNullaryOp<Operation, Plain>> = false;

TROPISM_WARNING(ReturnsExpression,
                "This returns an Eigen expression, which dangles if it was made of locals or "
                "temporaries: declare the return type, such as tp::Vec2, in place of `auto`.");

/// For the `Result` of a function of the user's type `Culprit`.
template <class Result, class Culprit>
constexpr void warn_if_expression() {
  warn_if<has_operands<std::remove_cvref_t<Result>>, ReturnsExpression, Culprit>();
}

}  // namespace tropism::detail
