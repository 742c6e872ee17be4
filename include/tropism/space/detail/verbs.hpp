#pragma once
// What the verbs of a query's result mean, for anything with for_each(). `Source::key_of(other)`
// gives a neighbour's key.

#include <optional>
#include <tropism/random/random.hpp>
#include <tropism/space/detail/parts.hpp>

namespace tropism::detail {

/// A term that does not read `other`.
struct Impersonal {};

/// The terms of the verbs.
struct OneEach : Impersonal {
  TROPISM_INLINE TROPISM_DEVICE bool operator()(const auto&, const auto&, const auto&) const {
    return true;
  }
};

struct OffsetOf : Impersonal {
  TROPISM_INLINE TROPISM_DEVICE auto operator()(const auto&, const auto& offset,
                                                const auto&) const {
    return terms(offset, true);
  }
};

struct VelocityOf {
  template <class Offset>
  TROPISM_INLINE TROPISM_DEVICE auto operator()(const auto& other, const Offset&,
                                                const auto&) const {
    return terms(typename Offset::Plain(other.velocity), true);
  }
};

/// Zero in place of a squared distance too small to divide by, so that the quotient is not finite.
template <class Real>
TROPISM_INLINE TROPISM_DEVICE Real unless_coincident(const Real& distance2) {
  return only_if(distance2 >= (std::numeric_limits<typename Real::Number>::min)(), distance2);
}

struct PushOf : Impersonal {
  TROPISM_INLINE TROPISM_DEVICE auto operator()(const auto&, const auto& offset,
                                                const auto& distance2) const {
    return -(offset / unless_coincident(distance2));
  }
};

/// Of a term that gives a vector and `true`; zero if nobody was found.
TROPISM_CALLS_EITHER_SIDE
template <class Found, class Term>
TROPISM_INLINE TROPISM_DEVICE typename Found::Vec mean_over(const Found& found, const Term& term) {
  auto [sum, count] = found.sum(term);
  if (count != 0) sum /= static_cast<typename Found::Scalar>(count);
  return sum;
}

TROPISM_CALLS_EITHER_SIDE
template <class Source, class Found>
TROPISM_INLINE TROPISM_DEVICE typename Found::Vec separation_from(const Found& found,
                                                                  std::uint64_t own_key) {
  using Scalar = typename Found::Scalar;
  typename Found::Vec sum = Found::Vec::Zero();
  found.for_each([&](const auto& other, const auto& offset, Scalar distance2) {
    if (distance2 >= (std::numeric_limits<Scalar>::min)()) {
      sum -= offset / distance2;
    } else {
      sum += parting_direction<Found::dimension, Scalar>(own_key, Source::key_of(other));
    }
  });
  return sum;
}

/// nvcc gives a GPU an implicit constructor only if marked code calls it. std::optional is not
/// marked, so its calls would be dropped without a word. This calls both.
template <class T>
TROPISM_INLINE TROPISM_DEVICE T copied_and_moved(const T& value) {
  T copy(value);
  return T(std::move(copy));
}

TROPISM_CALLS_EITHER_SIDE
template <class Source, class Found>
TROPISM_INLINE TROPISM_DEVICE std::optional<typename Found::value_type> nearest_among(
    const Found& found) {
  std::optional<typename Found::value_type> best;
  found.for_each([&](const auto& other, const auto& offset, auto distance2) {
    if (!best || distance2 < best->distance2 ||
        (distance2 == best->distance2 && Source::key_of(other) < Source::key_of(best->other)))
      best.emplace(copied_and_moved(typename Found::value_type{other, offset, distance2}));
  });
  return best;
}

}  // namespace tropism::detail
