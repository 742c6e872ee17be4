#pragma once
// What a kind's interact returns, and how that is kept until its update.

#include <functional>
#include <optional>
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

/// What each awake member's interact returned.
template <class Finding>
class Findings {
  static constexpr bool plain = std::is_trivially_destructible_v<Finding>;

 public:
  void reset(std::size_t count) {
    slots_.clear();
    slots_.resize_raw(count);
    if constexpr (!plain)
      for (auto& slot : slots_) ::new (&slot) std::optional<Finding>();
  }

  TROPISM_INLINE void put(std::size_t index, Finding&& finding) {
    if constexpr (plain) {
      ::new (&slots_[index]) Finding(std::move(finding));
    } else {
      slots_[index].emplace(std::move(finding));
    }
  }

  TROPISM_INLINE Finding& operator[](std::size_t index) {
    if constexpr (plain) {
      return slots_[index];
    } else {
      return *slots_[index];
    }
  }

 private:
  Buffer<std::conditional_t<plain, Finding, std::optional<Finding>>> slots_;
};

}  // namespace tropism::detail
