#pragma once
// Fields made of fields. A field is any function of a point that gives a number or a vector.
// A type with `static constexpr bool is_field = true` gets the operators below.

#include <tropism/geometry/detail/field_terms.hpp>

namespace tropism {

/// Fields, and constant numbers or vectors, each times its weight, added in order. It owns them.
/// However they are scaled or bracketed, `a + 2 * (b - c)` is a `FieldSum<A, B, C>`.
template <class... Terms>
class FieldSum {
  static_assert(sizeof...(Terms) > 0, "A FieldSum needs at least one term.");
  using Indices = std::index_sequence_for<Terms...>;

 public:
  static constexpr bool is_field = true;

  double weights[sizeof...(Terms)] = {(static_cast<void>(sizeof(Terms)), 1.0)...};

  FieldSum() = default;
  explicit FieldSum(Terms... terms) : terms_{{std::move(terms)}...} {}

  /// A term, by position.
  template <std::size_t At>
  TROPISM_DEVICE auto& get() {
    return detail::field_term<At>(terms_);
  }
  template <std::size_t At>
  TROPISM_DEVICE const auto& get() const {
    return detail::field_term<At>(terms_);
  }

  /// A double, or a vector with the point's scalar.
  template <Vector V>
  TROPISM_DEVICE auto operator()(const V& point) const {
    return detail::field_answer<V>(total(detail::TermValue<VecOf<V>>{point}, Indices{}));
  }

  /// Of a sum of numbers, whose terms all have one.
  template <Vector V>
  TROPISM_DEVICE VecOf<V> gradient(const V& point) const {
    return detail::field_answer<V>(total(detail::TermGradient<VecOf<V>>{point}, Indices{}));
  }

  void show_scenery(auto& canvas, const auto& zero) const {
    for_each(*this, [&](std::size_t, const auto& term) { detail::show_term(term, canvas, zero); });
  }

  void validate() const {
    for_each(*this, [this](std::size_t at, const auto& term) {
      require_finite("a field's weight", weights[at]);
      detail::validate_term(term);
    });
  }

  void fields(auto& field) {
    field("weights", weights);
    for_each(*this, [&](std::size_t at, auto& term) { field(detail::Piece(at).view(), term); });
  }

 private:
  template <std::size_t... At>
  TROPISM_DEVICE auto total(const auto& of, std::index_sequence<At...>) const {
    using Result = decltype(of(get<0>()));
    static_assert((std::is_same_v<Result, decltype(of(get<At>()))> && ...),
                  "The terms of a FieldSum must be all numbers, or all vectors of one dimension.");
    return Result((... + Result(of(get<At>()) * weights[At])));
  }

  static void for_each(auto& self, const auto& visit) {
    [&]<std::size_t... At>(std::index_sequence<At...>) {
      (visit(At, self.template get<At>()), ...);
    }
    (Indices{});
  }

  detail::FieldTerms<Indices, Terms...> terms_;
};

/// The gradient of a field of numbers, times `scale`, as a field of vectors.
template <class Heights>
struct Slope {
  static constexpr bool is_field = true;

  Heights heights = {};
  double scale = 1;  ///< positive points uphill

  template <Vector V>
  TROPISM_DEVICE VecOf<V> operator()(const V& point) const {
    return detail::field_answer<V>(detail::term_gradient(heights, VecOf<V>(point)) * scale);
  }

  void show_scenery(auto& canvas, const auto& zero) const {
    detail::show_term(heights, canvas, zero);
  }
  void validate() const {
    require_finite("a slope's scale", scale);
    validate_if_able(heights);
  }
  void fields(auto& field) {
    field("heights", heights);
    field("scale", scale);
  }
};

template <class Heights>
Slope<Heights> uphill(Heights heights) {
  return {std::move(heights), 1};
}

template <class Heights>
Slope<Heights> downhill(Heights heights) {
  return {std::move(heights), -1};
}

namespace detail {

template <class... Terms>
FieldSum<Terms...> scaled_sum(FieldSum<Terms...> sum, double factor) {
  for (double& weight : sum.weights) weight *= factor;
  return sum;
}

template <class Term>
auto scaled_sum(Term term, double factor) {
  if constexpr (ConstantTerm<Term>) {
    return scaled_sum(FieldSum<decltype(widened(term))>(widened(term)), factor);
  } else {
    return scaled_sum(FieldSum<Term>(std::move(term)), factor);
  }
}

template <class... A, class... B>
FieldSum<A..., B...> joined_sums(FieldSum<A...> a, FieldSum<B...> b) {
  return [&]<std::size_t... I, std::size_t... J>(std::index_sequence<I...>,
                                                 std::index_sequence<J...>) {
    FieldSum<A..., B...> sum(std::move(a.template get<I>())..., std::move(b.template get<J>())...);
    ((sum.weights[I] = a.weights[I]), ...);
    ((sum.weights[sizeof...(A) + J] = b.weights[J]), ...);
    return sum;
  }
  (std::index_sequence_for<A...>{}, std::index_sequence_for<B...>{});
}

}  // namespace detail

/// One side may be any functor of the point, a number or a vector.
template <class A, class B>
requires detail::MarkedField<A> || detail::MarkedField<B>
auto operator+(A a, B b) {
  return detail::joined_sums(detail::scaled_sum(std::move(a), 1),
                             detail::scaled_sum(std::move(b), 1));
}

template <class A, class B>
requires detail::MarkedField<A> || detail::MarkedField<B>
auto operator-(A a, B b) {
  return detail::joined_sums(detail::scaled_sum(std::move(a), 1),
                             detail::scaled_sum(std::move(b), -1));
}

template <detail::MarkedField A>
auto operator-(A a) {
  return detail::scaled_sum(std::move(a), -1);
}

template <detail::MarkedField A>
auto operator*(double factor, A a) {
  return detail::scaled_sum(std::move(a), factor);
}

template <detail::MarkedField A>
auto operator*(A a, double factor) {
  return detail::scaled_sum(std::move(a), factor);
}

}  // namespace tropism
