#pragma once
// When each sleeping member of a pool is due.
//
// An alarm is filed under the highest bit in which its step differs from the clock's. So a tick
// disturbs just one list, whose alarms each move to a lower one, and list 0 holds those that ring.
// A cancelled alarm stays filed, and is known by its disagreeing with `due_`.

#include <bit>
#include <span>
#include <tropism/detail/buffer.hpp>
#include <vector>

namespace tropism::detail {

class Alarms {
 public:
  struct Alarm {
    std::uint64_t step;
    Id slot;
  };
  /// No run gets so far, so a longer sleep is cut to this.
  static constexpr std::uint64_t last_step = std::uint64_t{1} << 62;

  std::size_t count() const { return count_; }

  /// 0 if the slot has no alarm.
  std::uint64_t due(Id slot) const { return slot < due_.size() ? due_[slot] : 0; }

  /// Replaces any alarm that the slot has. `step` is at least 1.
  void set(Id slot, std::uint64_t step);

  void cancel(Id slot) {
    if (due(slot) == 0) return;
    due_[slot] = 0;
    --count_;
  }

  /// They are filed afresh at the next tick, which may be any.
  void copy_from(const Alarms& other) {
    is_filed_ = false;
    due_ = other.due_;
    count_ = other.count_;
  }

  bool is_in_use() const { return !due_.empty(); }

  /// The alarms of `step`, which stay set until they are cancelled. Call it for each step in turn.
  std::span<const Alarm> ring(std::uint64_t step);

 private:
  void file(Alarm alarm) {
    lists_[alarm.step <= clock_ ? 0 : static_cast<std::size_t>(std::bit_width(alarm.step ^ clock_))]
        .push_back(alarm);
  }

  std::vector<std::uint64_t> due_;  ///< by slot
  std::vector<std::vector<Alarm>> lists_;
  std::uint64_t clock_ = 0;
  std::size_t count_ = 0, filed_ = 0;
  bool is_filed_ = false;  ///< false before the first tick, and after one that ran out of memory
};

#if TROPISM_BODIES

TROPISM_NOINLINE TROPISM_BODY void Alarms::set(Id slot, std::uint64_t step) {
  if (slot >= due_.size()) due_.resize(std::size_t{slot} + 1);
  if (is_filed_) file({step, slot});
  ++filed_;
  count_ += std::exchange(due_[slot], step) == 0 ? 1U : 0U;
}

TROPISM_NOINLINE TROPISM_BODY std::span<const Alarms::Alarm> Alarms::ring(std::uint64_t step) {
  const auto level = static_cast<std::size_t>(std::bit_width(step ^ std::exchange(clock_, step)));
  if (std::exchange(is_filed_, false) && filed_ <= 2 * due_.size()) {
    lists_[0].clear();
    for (const Alarm alarm : lists_[level]) file(alarm);
    lists_[level].clear();
    // Or a crowd that is due all at once would leave its room behind in every list.
    if (level > 3 && lists_[level].capacity() > 1 << 16) std::vector<Alarm>().swap(lists_[level]);
  } else {
    lists_.resize(64);
    for (auto& list : lists_) list.clear();
    for (Id slot = 0; slot < due_.size(); ++slot)
      if (due_[slot] != 0) file({due_[slot], slot});
    filed_ = count_;
  }
  filed_ -= lists_[0].size();
  std::erase_if(lists_[0], [this](Alarm alarm) { return due_[alarm.slot] != alarm.step; });
  is_filed_ = true;
  return lists_[0];
}

#endif

}  // namespace tropism::detail
