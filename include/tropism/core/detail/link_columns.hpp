#pragma once
// Links lead all over a kind's array, so a large network waits for memory. A field that was read
// through links in the last step is therefore copied to a column, by slot, which is much smaller
// than the array. The columns are open only while the kind interacts in parallel, when no member
// can change.

#include <atomic>
#include <tropism/core/detail/pool.hpp>

namespace tropism::detail {

class LinkColumns {
 public:
  LinkColumns() = default;
  /// Nothing in them lasts from one step to the next.
  LinkColumns(const LinkColumns&) {}
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment)
  LinkColumns& operator=(const LinkColumns&) { return *this; }

  /// Copying costs a pass over all members, which few or cached readers would not repay.
  template <class Kind>
  void open(const Pool<Kind>& pool, Crew& crew) {
    if (pool.size() * sizeof(Kind) < (256 << 10) || pool.settled > pool.size() / 2) return;
    for (Column& column : columns_) {
      column.is_ready = column.is_wanted.exchange(false, std::memory_order_relaxed);
      if (!column.is_ready) continue;
      const std::uint64_t place = column.place.load(std::memory_order_relaxed);
      column.bytes.reserve(pool.roster.slots.size() * static_cast<Id>(place));
      crew.parallel_for(pool.size(), pace_, [&](std::size_t begin, std::size_t end) {
        column.copy(pool.members.data() + begin, end - begin, place >> 32, column.bytes.data());
      });
    }
    is_open_ = true;
  }

  void close() { is_open_ = false; }

  /// The field's column, or null. Any thread may ask.
  template <class Kind, class Field, class Owner>
  TROPISM_INLINE const Field* find([[maybe_unused]] const Pool<Kind>& pool,
                                   [[maybe_unused]] Field Owner::*field) const {
    using Plain = std::remove_const_t<Field>;
    if constexpr (std::is_trivially_destructible_v<Plain> && std::is_copy_constructible_v<Plain> &&
                  alignof(Plain) <= 64 && sizeof(Plain) <= sizeof(Kind) / 2) {
      if (!is_open_) return nullptr;
      const Kind& any = pool.members[0];
      const auto offset = static_cast<std::uint64_t>(reinterpret_cast<const char*>(&(any.*field)) -
                                                     reinterpret_cast<const char*>(&any));
      const std::uint64_t place = offset << 32 | sizeof(Plain);
      for (Column& column : columns_) {
        std::uint64_t held = column.place.load(std::memory_order_relaxed);
        if (held == 0 && column.place.compare_exchange_strong(held, place)) [[unlikely]] {
          column.copy = &copy<Kind, Plain>;
        } else if (held != place) {
          continue;
        }
        if (!column.is_wanted.load(std::memory_order_relaxed)) [[unlikely]]
          column.is_wanted.store(true, std::memory_order_relaxed);
        return column.is_ready ? reinterpret_cast<const Field*>(column.bytes.data()) : nullptr;
      }
    }
    return nullptr;
  }

 private:
  struct Column {
    std::atomic<std::uint64_t> place = 0;  ///< the field's offset, above its size
    std::atomic<bool> is_wanted = false;
    bool is_ready = false;
    void (*copy)(const void* members, std::size_t count, std::uint64_t offset, char* to) = nullptr;
    Buffer<char> bytes;
  };

  template <class Kind, class Field>
  static void copy(const void* members, std::size_t count, std::uint64_t offset, char* to) {
    for (const Kind& member : std::span(static_cast<const Kind*>(members), count))
      ::new (to + Door::identity(member).slot * sizeof(Field))
          Field(*reinterpret_cast<const Field*>(reinterpret_cast<const char*>(&member) + offset));
  }

  mutable Column columns_[4];
  Pace pace_{4};
  bool is_open_ = false;
};

}  // namespace tropism::detail
