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

template <class Frame, class Kind>
struct Act {
  Frame frame;

  TROPISM_DEVICE Fault* fault() const { return &frame.report->fault; }

  TROPISM_INLINE TROPISM_DEVICE void operator()(std::size_t index) const {
    const Kind& before = frame.template of<Kind>().before[index];
    Kind* const after = frame.template of<Kind>().after + index;
    if (!Door::identity(before).acts()) {
      ::new (after) Kind(before);
      return;
    }
    const DeviceAround<Frame, Kind> around(frame, before, static_cast<Id>(index));
    using Finding = typename Stored<decltype(before.interact(around))>::type;
    if constexpr (std::is_void_v<Finding>) {
      before.interact(around);
      update(before, after);
    } else {
      static_assert(Updates<Kind>,
                    "interact returns a value, so the kind needs update(value, step).");
      update(before, after, Finding(before.interact(around)));
    }
  }

 private:
  template <class... Finding>
  TROPISM_INLINE TROPISM_DEVICE void update(const Kind& before, Kind* after,
                                            Finding&&... finding) const {
    Kind member(before);
    Identity& identity = Door::identity(member);
    identity.flags |= Identity::resident;  // so that assigning to it keeps its identity
    if constexpr (Updates<Kind>) {
      DeviceStep<Frame, Kind> step(frame, member);
      static_assert(UpdatesWith<Kind, Finding..., DeviceStep<Frame, Kind>&>,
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
