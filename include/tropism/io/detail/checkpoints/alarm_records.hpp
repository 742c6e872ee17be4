#pragma once
// The last part of a checkpoint that has sleepers: for each member, when it is due.

#include <tropism/core/members.hpp>
#include <tropism/io/detail/checkpoints/checkpoint_file.hpp>

namespace tropism::detail {

template <class Kind>
void put_alarms(CheckpointWriter& writer, const Pool<Kind>& pool) {
  for (const Kind& member : Members<Kind>(pool)) {
    writer.out.natural(pool.alarms.due(member.handle().index));
    writer.flush_if_full();
  }
}

template <class Kind>
void get_alarms(ByteReader& in, Pool<Kind>& pool, std::uint64_t now) {
  for (const Kind& member : Members<Kind>(pool)) {
    const std::uint64_t due = in.natural(Alarms::last_step);
    if (due == 0) continue;
    if (due <= now || !member.is_settled())
      fail({"a sleeping ", name_of_kind<Kind>(), " is overdue, or awake"});
    pool.alarms.set(member.handle().index, due);
  }
}

}  // namespace tropism::detail
