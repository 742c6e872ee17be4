#pragma once
// Moving a member whose move constructor may throw, as that of a std::deque does.

#include <exception>
#include <new>
#include <tropism/core/agent.hpp>
#include <tropism/detail/compiler.hpp>
#include <utility>

namespace tropism::detail {

template <class Kind>
inline constexpr bool moves_safely = std::is_nothrow_move_constructible_v<Kind>;

/// Puts `member` in the place of `old`, with its whole identity, which a copy would not keep.
/// Without an assignment that cannot throw, `old` has to go first, so a move that throws is noted
/// in `failure` and tried again. Returns false if that throws too: the place is then raw memory.
template <class Kind>
bool replace_warily(Kind& old, Kind& member, [[maybe_unused]] std::exception_ptr& failure) {
  const Identity identity = Door::identity(member);
  if constexpr (std::is_nothrow_move_assignable_v<Kind>) {
    old = std::move(member);
  } else {
    old.~Kind();
    for (int tries = 1;; ++tries) {
      TROPISM_TRY {
        ::new (&old) Kind(std::move(member));
        break;
      }
      TROPISM_CATCH_ALL {
        if (!failure) failure = std::current_exception();
        if (tries == 2) return false;
      }
    }
  }
  Door::identity(old) = identity;
  return true;
}

}  // namespace tropism::detail
