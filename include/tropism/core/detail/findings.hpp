#pragma once
// What a kind's interact returns, and whether that is safe to keep until its update.

#include <functional>
#include <tropism/core/detail/has_part.hpp>
#include <tropism/core/members.hpp>
#include <tropism/geometry/detail/expression.hpp>
#include <tropism/space/neighbours.hpp>

namespace tropism::detail {

/// An Eigen expression refers to its operands, which may change, so its value is kept instead.
template <class Result>
struct Stored {
  using type = std::remove_cvref_t<Result>;
};
template <class Result>
requires requires { typename std::remove_cvref_t<Result>::PlainObject; }
struct Stored<Result> {
  using type = typename std::remove_cvref_t<Result>::PlainObject;
};

template <class T>
inline constexpr bool borrows_scratch = false;
template <class Source>
inline constexpr bool borrows_scratch<Neighbours<Source>> = true;

struct Expression {
  template <class T>
  static constexpr bool matches(std::type_identity<T>) {
    return has_operands<T>;
  }
};

/// Something that leads to a member of `Kind` where it lives, or to a thread's scratch memory.
template <class Kind>
struct LinkTo {
  template <class T>
  static constexpr bool matches(std::type_identity<T>) {
    using Target = std::remove_cvref_t<std::remove_pointer_t<std::unwrap_reference_t<T>>>;
    return borrows_scratch<T> || std::is_same_v<T, Members<Kind>> ||
           std::is_same_v<T, typename Members<Kind>::iterator> ||
           (!std::is_same_v<T, Target> && std::is_base_of_v<Target, Kind>);
  }
};

/// Whether an update that is handed a `Finding` could read its own kind while that changes.
template <class Finding, class Kind>
inline constexpr bool reaches_own_kind = has_part<LinkTo<Kind>, Finding>();

}  // namespace tropism::detail
