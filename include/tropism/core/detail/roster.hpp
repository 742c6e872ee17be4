#pragma once
// The bookkeeping of one pool that does not depend on its type: handles and creation order.

#include <string_view>
#include <tropism/core/agent.hpp>
#include <tropism/detail/buffer.hpp>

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
  /// Of each new slot. While it is 0, slot n is first that of the nth member that the host added.
  std::uint32_t first_generation = 0;

  /// A slot for a member that will join later.
  Id reserve() {
    if (free_.empty()) {
      slots.push({unborn, first_generation});
      return static_cast<Id>(slots.size() - 1);
    }
    slots[free_.back()].id = unborn;
    return free_.pop();
  }

  void enrol(Id slot, Id id) {
    order.push(slot);
    slots[slot].id = id;
  }

  /// Gives a slot its new id or, if `removed` is 1, makes its handles stale. Follow a series of
  /// these by count_struck().
  void renumber(Id slot, Id id, Id removed) {
    slots[slot] = {id | (0 - removed), slots[slot].generation + removed};
  }
  void count_struck(std::size_t count) { struck_ += count; }

  /// Makes the handles of a reserved slot stale.
  void cancel(Id slot) {
    order.push(slot);
    renumber(slot, 0, 1);
    count_struck(1);
  }

  /// The member's id, `unborn` or `vacant`.
  Id find(std::uint32_t slot, std::uint32_t generation) const {
    return slot < slots.size() && slots[slot].generation == generation ? slots[slot].id : vacant;
  }

  /// Frees struck slots once they are a third of the list, which keeps the cost of each constant.
  TROPISM_NOINLINE void tidy() {
    if (3 * struck_ <= order.size()) return;
    std::size_t kept = 0;
    std::size_t freed = free_.size();
    free_.reserve(freed + struck_ + 1);
    for (const Id slot : order) {
      const Slot entry = slots[slot];
      order[kept] = free_[freed] = slot;
      kept += entry.id != vacant ? 1 : 0;
      freed += unsigned{entry.id == vacant} &
               unsigned{entry.generation != ~std::uint32_t{0}};  // or it is spent
    }
    free_.resize_within_capacity(freed);
    order.truncate(kept);
    struck_ = 0;
  }

 private:
  Buffer<Id> free_;
  std::size_t struck_ = 0;
};

}  // namespace tropism::detail
