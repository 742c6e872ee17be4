#pragma once
// Checks for a settings struct's validate(). Each throws an Error that names the parameter.

#include <cmath>
#include <tropism/detail/fault.hpp>
#include <tropism/detail/near_miss.hpp>
#include <tropism/detail/strict_arithmetic.hpp>

namespace tropism {

TROPISM_DEVICE inline void require_finite(const char* name, double value) {
  if (!std::isfinite(value)) detail::fail_anywhere(name, " must be finite, not ", value);
}

TROPISM_DEVICE inline void require_positive(const char* name, double value) {
  if (!(value > 0 && std::isfinite(value)))
    detail::fail_anywhere(name, " must be positive and finite, not ", value);
}

TROPISM_DEVICE inline void require_non_negative(const char* name, double value) {
  if (!(value >= 0 && std::isfinite(value)))
    detail::fail_anywhere(name, " must be finite and not negative, not ", value);
}

TROPISM_DEVICE inline void require_at_least(const char* name, double value, double low) {
  if (!(value >= low && std::isfinite(value)))
    detail::fail_anywhere(name, " must be finite and at least ", low, ", not ", value);
}

/// Both ends are allowed.
TROPISM_DEVICE inline void require_between(const char* name, double value, double low,
                                           double high) {
  if (!(value >= low && value <= high))
    detail::fail_anywhere(name, " must be from ", low, " to ", high, ", not ", value);
}

namespace detail {

TROPISM_WARNING(ValidateLacksConst, "validate() is never called, as it is not const.");
TROPISM_NEAR_MISS(Validate, validate, typo);
TROPISM_NEAR_MISS(validates, validate, typo);
TROPISM_NEAR_MISS(valdiate, validate, typo);
using NearValidate = NearMisses<Spelt_Validate, Spelt_validates, Spelt_valdiate>;

}  // namespace detail

/// Calls `part.validate()` if there is one, as for a policy that users may replace.
template <class Part>
void validate_if_able([[maybe_unused]] const Part& part) {
  if constexpr (requires { part.validate(); }) {
    part.validate();
  } else {
    constexpr bool lacks_const = requires(Part & own) { own.validate(); };
    detail::warn_if<lacks_const, detail::ValidateLacksConst, Part>();
    detail::NearValidate::warn_of<Part>();
  }
}

}  // namespace tropism
