#pragma once
// The terms of a FieldSum: fields, or constants.

#include <tropism/geometry/detail/expression.hpp>
#include <tropism/geometry/detail/field_values.hpp>
#include <tropism/geometry/require.hpp>
#include <utility>

namespace tropism::detail {

template <class T>
concept MarkedField = bool(T::is_field);

template <class T>
concept ConstantTerm = std::is_arithmetic_v<T> || Vector<T>;

template <class Term>
Term blank_term() {
  if constexpr (Vector<Term>) {
    return Term::Zero();
  } else {
    return Term{};
  }
}

template <std::size_t At, class Term>
struct FieldTerm {
  Term term = blank_term<Term>();
};

/// nvcc cannot make a std::tuple that holds an Eigen vector.
template <class Indices, class... Terms>
struct FieldTerms;
template <std::size_t... At, class... Terms>
struct FieldTerms<std::index_sequence<At...>, Terms...> : FieldTerm<At, Terms>... {};

template <std::size_t At, class Term>
TROPISM_INLINE TROPISM_DEVICE Term& field_term(FieldTerm<At, Term>& slot) {
  return slot.term;
}
template <std::size_t At, class Term>
TROPISM_INLINE TROPISM_DEVICE const Term& field_term(const FieldTerm<At, Term>& slot) {
  return slot.term;
}

/// A GPU refuses a term that owns memory, so nvcc need not mind that only the host can call it.
template <class Term>
concept HostTerm = !std::is_trivially_destructible_v<Term>;

template <class Term, class Point>
TROPISM_DEVICE auto term_value(const Term& term, const Point& point) {
  warn_if_expression<decltype(term(point)), Term>();
  return widened(term(point));
}

TROPISM_CALLS_EITHER_SIDE
template <HostTerm Term, class Point>
TROPISM_DEVICE auto term_value(const Term& term, const Point& point) {
  warn_if_expression<decltype(term(point)), Term>();
  return widened(term(point));
}

template <class Term, class Point>
TROPISM_DEVICE auto term_gradient(const Term& term, const Point& point) {
  static_assert(
      requires { term.gradient(point); },
      "This field has no gradient(point): it must be of numbers, or be sampled into a tp::Field.");
  return widened(term.gradient(point));
}

TROPISM_CALLS_EITHER_SIDE
template <HostTerm Term, class Point>
TROPISM_DEVICE auto term_gradient(const Term& term, const Point& point) {
  return widened(term.gradient(point));
}

template <class Point>
struct TermValue {
  Point point;

  template <class Term>
  TROPISM_DEVICE auto operator()(const Term& term) const {
    if constexpr (ConstantTerm<Term>) {
      return widened(term);
    } else {
      return term_value(term, point);
    }
  }
};

template <class Point>
struct TermGradient {
  Point point;

  template <class Term>
  TROPISM_DEVICE auto operator()([[maybe_unused]] const Term& term) const {
    if constexpr (std::is_arithmetic_v<Term>) {
      return widened(Point::Zero());
    } else {
      return term_gradient(term, point);
    }
  }
};

template <class Term>
void validate_term(const Term& term) {
  if constexpr (ConstantTerm<Term>) {
    if (!is_finite_value(term)) fail({"a constant in a sum of fields must be finite"});
  } else {
    validate_if_able(term);
  }
}

void show_term([[maybe_unused]] const auto& term, [[maybe_unused]] auto& canvas,
               [[maybe_unused]] const auto& zero) {
  if constexpr (requires { term.show_scenery(canvas, zero); }) term.show_scenery(canvas, zero);
}

}  // namespace tropism::detail
