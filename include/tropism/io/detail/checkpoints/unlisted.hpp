#pragma once
// Noticing members that no fields() lists, which a checkpoint or another rank would never get.
// They may be mere scratch space, so this only warns.

#include <tropism/core/detail/fields.hpp>
#include <tropism/detail/warning.hpp>

namespace tropism::detail {

template <class T, std::size_t Count>
struct WithTail {
  [[no_unique_address]] T value;
  char tail[Count];
};

/// The size of T without the padding at its end, where the compiler can put other members there.
template <class T, std::size_t Spare = 0>
constexpr std::size_t used_size() {
  if constexpr (sizeof(WithTail<T, Spare + 1>) == sizeof(T)) {
    return used_size<T, Spare + 1>();
  } else {
    return sizeof(T) - Spare;
  }
}

template <class Vec>
struct BareAgent : IDynamics<BareAgent<Vec>> {
  Vec position;
};

template <class Owner, class Function>
Owner* owner_of(Function Owner::*);

/// Whether T is larger than the base whose fields() it inherits, or else than a bare agent.
template <class T>
constexpr bool has_unlisted_members() {
  if constexpr (HasFields<T>) {
    if constexpr (requires { owner_of(&T::template fields<IgnoreFields>); }) {
      using Owner = std::remove_pointer_t<decltype(owner_of(&T::template fields<IgnoreFields>))>;
      if constexpr (!std::is_same_v<Owner, T> && !std::is_abstract_v<Owner>)
        return used_size<T>() > used_size<Owner>();
    }
  } else if constexpr (Agent<T>) {
    return used_size<T>() > used_size<BareAgent<typename T::Vec>>();
  }
  return false;
}

TROPISM_WARNING(UnlistedMembers,
                "This type has members that no fields() lists, so a checkpoint or an MpiWorld "
                "loses them: give it a `void fields(auto& field)` of its own.");

template <class T>
void warn_if_unlisted() {
  warn_if<has_unlisted_members<T>(), UnlistedMembers, T>();
}

}  // namespace tropism::detail
