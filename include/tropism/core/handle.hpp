#pragma once

#include <cstdint>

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

}  // namespace tropism
