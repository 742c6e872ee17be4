#pragma once
// Calling one kind's interact and update, under the contract that its interact declares.

#include <tropism/core/contexts.hpp>
#include <tropism/core/detail/interact_checks.hpp>

namespace tropism::detail {

template <class State, class Kind>
concept Parallel = Interacts<Kind> &&
    (compiling_for_gpu ||
     requires(const Kind& member, const Around<State, Kind>& around) { member.interact(around); });

template <class State, class Kind>
class Calls {
  static constexpr bool parallel = Parallel<State, Kind>;

 public:
  using Looker = std::conditional_t<parallel, const Around<State, Kind>, Turn<State, Kind>>;
  using Updater = std::conditional_t<parallel, Step<State, Kind>, Turn<State, Kind>>;
  using Finding = FindingOf<Kind, Looker>;
  static_assert(check_interact<Kind, Looker, parallel>());

  /// Makes room for what this step's interacts will return.
  static void open(Pool<Kind>& pool) {
    if constexpr (finds)
      pool.findings.template open<Finding>(pool.spare, pool.size() - pool.settled);
  }

  explicit Calls(Pool<Kind>& pool) : pool_(pool) {}

  TROPISM_INLINE void interact(Kind& member, [[maybe_unused]] Id id, Looker& context) const {
    std::conditional_t<parallel, const Kind, Kind>& asker = member;
    if constexpr (finds) {
      pool_.findings.put(id - pool_.settled, Finding(asker.interact(context)));
    } else {
      asker.interact(context);
    }
  }

  TROPISM_INLINE void update(Kind& member, [[maybe_unused]] Id id, Updater& context) const {
    if constexpr (finds) {
      static_assert(
          requires(Finding && finding) { member.update(std::move(finding), context); },
          "update must take what interact returns, by value or const reference, and then `auto& "
          "step`.");
      member.update(std::move(pool_.findings.template get<Finding>(id - pool_.settled)), context);
    } else {
      static_assert(
          requires { member.update(context); },
          "interact returns nothing, so update must take `auto& step` alone.");
      member.update(context);
    }
  }

 private:
  static constexpr bool finds = !std::is_void_v<Finding>;

  Pool<Kind>& pool_;
};

}  // namespace tropism::detail
