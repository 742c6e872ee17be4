#pragma once
// Finding a function by its name alone. A hook is mostly a template, and trying to call one could
// compile its body with the wrong types.

#include <tropism/detail/warning.hpp>

namespace tropism::detail {

template <class T>
concept Derivable = std::is_class_v<T> && !std::is_final_v<T>;

/// A name that both bases have is ambiguous here.
template <class T, class Decoy>
struct WithDecoy : T, Decoy {};

/// A word may well name a plain function, such as an accessor, so it counts only as a template,
/// and only in an aggregate: a private member looks the same from outside.
enum class Slip { typo, word };

/// Defines the type Spelt_`name`, whose is_in<T>() tells whether T has a function called `name`. In
/// a final class it cannot see a template.
#define TROPISM_NEAR_MISS(name, hook, slip)                                                       \
  struct Spelt_##name {                                                                           \
    struct Decoy {                                                                                \
      int name;                                                                                   \
    };                                                                                            \
    TROPISM_WARNING(Warning, "`" #name "` is never called: the hook is spelt `" #hook "`.");      \
    template <class T>                                                                            \
    static constexpr bool is_in() {                                                               \
      if constexpr (requires { &T::name; }) {                                                     \
        return Slip::slip == Slip::typo && std::is_member_function_pointer_v<decltype(&T::name)>; \
      } else if constexpr (Derivable<T> && !requires { typename T::name; }) {                     \
        return (Slip::slip == Slip::typo || std::is_aggregate_v<T>)&&!requires {                  \
          &WithDecoy<T, Decoy>::name;                                                             \
        };                                                                                        \
      } else {                                                                                    \
        return false;                                                                             \
      }                                                                                           \
    }                                                                                             \
  }

template <class... Spellings>
struct NearMisses {
  /// For a type that lacks the hook itself.
  template <class T>
  static constexpr void warn_of() {
    (warn_if<Spellings::template is_in<T>(), typename Spellings::Warning, T>(), ...);
  }
};

}  // namespace tropism::detail
