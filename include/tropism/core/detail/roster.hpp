#pragma once
// The bookkeeping of one pool that does not depend on its type: handles and creation order.

#include <string_view>
#include <tropism/core/agent.hpp>
#include <tropism/space/detail/buffer.hpp>

namespace tropism::detail {

class Roster {
 public:
  /// Values of Slot::id for a slot with no member in the pool.
  static constexpr Id vacant = no_id, unborn = no_id - 1;

  struct Slot {
    Id id;
    std::uint32_t generation;
  };

  Buffer<Slot> slots;
  /// In creation order. A departed member's slot stays listed, and unused, until tidy() drops it.
  Buffer<Id> order;

  /// A slot for a member that will join later.
  TROPISM_NOINLINE Id reserve() {
    if (free_.empty()) {
      slots.push({unborn, 0});
      return static_cast<Id>(slots.size() - 1);
    }
    slots[free_.back()].id = unborn;
    return free_.pop();
  }

  void enrol(Id slot, Id id) {
    order.push(slot);
    slots[slot].id = id;
  }

  /// Makes the handles of an enrolled slot stale.
  void strike(Id slot) {
    slots[slot] = {vacant, slots[slot].generation + 1};
    ++struck_;
  }

  /// Makes the handles of a reserved slot stale.
  void cancel(Id slot) {
    order.push(slot);
    strike(slot);
  }

  /// The member's id, `unborn` or `vacant`.
  Id find(std::uint32_t slot, std::uint32_t generation) const {
    return slot < slots.size() && slots[slot].generation == generation ? slots[slot].id : vacant;
  }

  /// Frees struck slots once they are a third of the list, which keeps the cost of each constant.
  TROPISM_NOINLINE void tidy() {
    if (3 * struck_ <= order.size()) return;
    std::size_t kept = 0;
    for (const Id slot : order) {
      if (slots[slot].id != vacant) {
        order[kept++] = slot;
      } else if (slots[slot].generation != ~std::uint32_t{0}) {  // a spent slot is retired
        free_.push(slot);
      }
    }
    order.truncate(kept);
    struck_ = 0;
  }

 private:
  Buffer<Id> free_;
  std::size_t struck_ = 0;
};

}  // namespace tropism::detail
