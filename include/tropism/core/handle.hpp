#pragma once

#include <cstdint>
#include <functional>
#include <tropism/random/detail/mix.hpp>

namespace tropism {

/// Names a kind in a call: `around.within(tp::kind<Prey>, 10)`.
template <class Kind>
struct KindTag {};

template <class Kind>
inline constexpr KindTag<Kind> kind{};

/// Refers to one member of one world while it lives, and is safely stale afterwards. The default
/// refers to nobody. Its numbers depend on storage, so order things by key instead.
template <class Kind>
struct Handle {
  std::uint32_t index = ~std::uint32_t{0};
  std::uint32_t generation = 0;

  /// Whether it was ever given a target, who may since have gone.
  explicit operator bool() const { return index != ~std::uint32_t{0}; }
  friend bool operator==(const Handle&, const Handle&) = default;
};

namespace detail {

template <class T>
inline constexpr bool is_handle = false;
template <class Kind>
inline constexpr bool is_handle<Handle<Kind>> = true;

}  // namespace detail

}  // namespace tropism

// These are constrained, and not written for Handle<Kind>, so that a program's own take precedence.

/// A map of handles is for looking up: the order of its items follows storage.
template <class Key>
requires tropism::detail::is_handle<Key>
struct std::hash<Key> {
  std::size_t operator()(const Key& handle) const noexcept {
    return static_cast<std::size_t>(
        tropism::detail::mix(std::uint64_t{handle.generation} << 32 | handle.index));
  }
};

template <class Key>
requires tropism::detail::is_handle<Key>
struct std::less<Key> {
  constexpr bool operator()(const Key& a, const Key& b) const {
    if constexpr (requires { a < b; }) {
      return a < b;
    } else {
      static_assert(sizeof(Key) == 0,
                    "Handles have no reproducible order: use an unordered container, or key().");
      return false;
    }
  }
};
