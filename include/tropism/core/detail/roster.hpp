#pragma once
// The bookkeeping of one pool that does not depend on its type: handles and creation order.
//
// Telling each slot where a sort has put its member would cost a cache miss for each, and many
// models never ask. So the ids may fall behind, and then the first lookup, on any thread, mends
// them.

#include <atomic>
#include <mutex>
#include <tropism/core/agent.hpp>
#include <tropism/detail/buffer.hpp>

namespace tropism::detail {

class Roster {
 public:
  /// Values of Slot::id for a slot with no member in the pool.
  static constexpr Id vacant = no_id, unborn = no_id - 1;

  struct Slot {
    Id id;  ///< read it by id_of()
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
  TROPISM_INLINE Id id_of(Id slot) const {
    if (is_behind_.load(std::memory_order_acquire)) [[unlikely]]
      catch_up();
    return slots[slot].id;
  }

  Id find(std::uint32_t slot, std::uint32_t generation) const {
    return slot < slots.size() && slots[slot].generation == generation ? id_of(slot) : vacant;
  }

  /// Asked once for each sort: whether ids have been looked up lately, so that it should keep them.
  bool is_in_demand() { return demand_ != 0 && demand_-- != 0; }

  /// The members have moved, and their slots have not been told. `members` must outlive it.
  template <class Kind>
  void fall_behind(const Buffer<Kind>& members) {
    members_ = &members;
    renumber_all_ = [](const void* all, Slot* own) {
      Id id = 0;
      for (const Kind& member : *static_cast<const Buffer<Kind>*>(all)) {
        Id& known = own[Door::identity(member).slot].id;
        if (known != id) known = id;  // other threads may be reading those of the settled
        ++id;
      }
    };
    is_behind_.store(true, std::memory_order_relaxed);
  }

  /// `members` is a copy of the other's. Any thread may be looking ids up in the other.
  template <class Kind>
  void copy_from(const Roster& other, const Buffer<Kind>& members) {
    const std::lock_guard lock(other.mutex_);
    slots.copy_from(other.slots);
    order.copy_from(other.order);
    free_.copy_from(other.free_);
    first_generation = other.first_generation;
    struck_ = other.struck_;
    is_behind_.store(false, std::memory_order_relaxed);
    if (other.is_behind_.load(std::memory_order_relaxed)) fall_behind(members);
  }

  /// Frees struck slots once they are a third of the list, which keeps the cost of each constant.
  void tidy();

 private:
  void catch_up() const;

  Buffer<Id> free_;
  std::size_t struck_ = 0;
  const void* members_ = nullptr;
  void (*renumber_all_)(const void* members, Slot* slots) = nullptr;
  mutable std::atomic<bool> is_behind_ = false;
  mutable std::mutex mutex_;
  mutable int demand_ = 0;  ///< in sorts
};

#if TROPISM_BODIES

TROPISM_NOINLINE TROPISM_BODY void Roster::tidy() {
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

TROPISM_COLD TROPISM_BODY void Roster::catch_up() const {
  const std::lock_guard lock(mutex_);
  if (!is_behind_.load(std::memory_order_relaxed)) return;
  renumber_all_(members_, slots.data());
  demand_ = 32;
  is_behind_.store(false, std::memory_order_release);
}

#endif

}  // namespace tropism::detail
