#pragma once
// State that a built-in type gained after checkpoints of it had been written. Such state is a
// struct of its own, with an edition. A file of an earlier edition has none of its fields, and it
// loads with its default value, at which it adds nothing to a hash.

#include <concepts>

namespace tropism::detail {

inline constexpr int first_edition = 1, latest_edition = 3;

/// The first edition that has T.
template <class T>
inline constexpr int edition_of = first_edition;

template <class T>
concept Gained = (edition_of<T> > first_edition);

template <class Kind>
concept HasGainedMemory = Gained<decltype(Kind::memory)>;

/// Whether the visitor of a fields() knows of T. An owner asks before it lists a gained field.
template <class T, class Visit>
bool knows_of([[maybe_unused]] const Visit& visit) {
  if constexpr (Gained<T> && requires { visit.checkpoint_edition; }) {
    return visit.checkpoint_edition >= edition_of<T>;
  } else {
    return true;
  }
}

template <class T>
bool is_unused_gain([[maybe_unused]] const T& value) {
  if constexpr (Gained<T>) {
    if constexpr (std::equality_comparable<T>) return value == T{};
  }
  return false;
}

/// Lists a single gained number, which needs no struct. Its default must be T{}.
template <int Edition, class T, class Visit>
void list_gained(Visit& visit, const char* name, T& value) {
  if constexpr (requires { visit.checkpoint_edition; }) {
    if (visit.checkpoint_edition < Edition) return;
  } else if constexpr (requires { Visit::is_hashing; }) {
    if (value == T{}) return;
  }
  visit(name, value);
}

}  // namespace tropism::detail
