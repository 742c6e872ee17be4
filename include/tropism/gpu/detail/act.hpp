#pragma once
// Interact and update, as one launch for each kind. An update writes to a second array, so every
// interact sees the step's start, nothing is kept between the two, and a failed step changes
// nothing.

#include <tropism/gpu/detail/contexts.hpp>

namespace tropism::detail::gpu {

template <class Kind, class... Arguments>
concept UpdatesWith = requires(Kind& member) {
  member.update(std::declval<Arguments>()...);
};

/// Through it, an update would find the step's start here, but on a CPU whatever was updated first.
template <class Finding, class AnyFrame>
inline constexpr bool leads_to_a_member = false;
template <class Finding, class... Kinds>
inline constexpr bool leads_to_a_member<Finding, Frame<Kinds...>> =
    (reaches_own_kind<Finding, Kinds> || ...);

template <class Frame, class Kind>
struct Act {
  using Looker = const DeviceAround<Frame, Kind>;
  using Finding = FindingOf<Kind, Looker>;
  static_assert(!leads_to_a_member<Finding, Frame>,
                "On a GPU, interact must return values, not a way to another member.");
  static_assert(leads_to_a_member<Finding, Frame> || check_interact<Kind, Looker, true>());

  Frame frame;

  TROPISM_DEVICE Fault* fault() const { return &frame.report->fault; }

  TROPISM_INLINE TROPISM_DEVICE void operator()(std::size_t index) const {
    const Kind& before = frame.template of<Kind>().before[index];
    Kind* const after = frame.template of<Kind>().after + index;
    if (!Door::identity(before).acts()) {
      ::new (after) Kind(before);
      return;
    }
    Looker around(frame, before, static_cast<Id>(index));
    if constexpr (std::is_void_v<Finding>) {
      before.interact(around);
      update(before, after);
    } else {
      update(before, after, Finding(before.interact(around)));
    }
  }

 private:
  template <class... Found>
  TROPISM_INLINE TROPISM_DEVICE void update(const Kind& before, Kind* after,
                                            Found&&... finding) const {
    Kind member(before);
    Identity& identity = Door::identity(member);
    identity.flags |= Identity::resident;  // so that assigning to it keeps its identity
    if constexpr (Updates<Kind>) {
      DeviceStep<Frame, Kind> step(frame, member);
      static_assert(UpdatesWith<Kind, Found..., DeviceStep<Frame, Kind>&>,
                    "update must take what interact returns, if anything, and then `auto& step`.");
      member.update(std::move(finding)..., step);
    }
    if (identity.removed != 0) {
      count_one(frame.template counts<Kind>().removals);
    } else {
      if (!identity.acts()) count_one(frame.template counts<Kind>().settlings);
      frame.confine(member, " #", identity.serial);
    }
    ::new (after) Kind(member);
  }
};

}  // namespace tropism::detail::gpu
