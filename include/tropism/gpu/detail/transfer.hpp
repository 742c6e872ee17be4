#pragma once
// Members and marks, from a World's state to the device and back. Going back allocates nothing on
// the device, so a world can be read when the device is full.

#include <tropism/gpu/detail/cycle.hpp>

namespace tropism::detail::gpu {

/// `from` must have been swept.
template <class Kind, class System, int Dim, class Scalar>
void upload(const Pool<Kind>& from, DevicePool<System, Kind, Dim, Scalar>& to) {
  if (from.alarms.count() != 0)
    fail({"a ", name_of_kind<Kind>(), " is asleep, but a GpuWorld has no timed waking"});
  to.members.reserve(from.size());
  to.members.write(from.members.data(), from.size());
  to.size = to.living = from.size();
  to.awake = from.size() - from.settled;
  to.is_sorted = false;
  if constexpr (Agent<Kind>) {
    for (Id i = 0; i < to.sample.size && from.size() != 0; ++i)
      to.sample.points[i] = from.members[to.sample.source_of(i, from.size())].position;
  }
}

/// There must be room for it.
template <class Kind, class System, int Dim, class Scalar>
void upload_one(const Kind& member, DevicePool<System, Kind, Dim, Scalar>& to) {
  to.members.write(&member, 1, to.size);
  ++to.size, ++to.living, ++to.awake;
  to.is_sorted = false;
}

/// Brings `to` up to date member by member, so that its handles find the same ones as before.
template <class Kind, class System, int Dim, class Scalar>
void download(const DevicePool<System, Kind, Dim, Scalar>& from, Pool<Kind>& to,
              Ranking<std::uint64_t>& ranking) {
  Buffer<Kind> fetched;
  fetched.resize_raw(from.size);
  from.members.read(fetched.data(), from.size);
  ranking.clear();
  for (Id id = 0; id < from.size; ++id)
    if (const Identity& identity = Door::identity(fetched[id]); identity.removed == 0)
      ranking.add(identity.serial, 0, id);
  const auto& by_serial = ranking.sorted();

  const auto* next = by_serial.begin();
  for (const Kind& old : Members<Kind>(to)) {
    const auto id = static_cast<Id>(&old - to.members.data());
    if (next == by_serial.end() || next->major != to.identity(id).serial) {
      to.remove(id);
      continue;
    }
    Kind& now = fetched[next++->id];
    if (id < to.settled) continue;  // nothing on the device wakes it
    Identity kept = to.identity(id);
    if (!Door::identity(now).acts()) kept.flags |= Identity::settled;
    Door::identity(*::new (&to.edit(id)) Kind(now)) = kept;
  }
  const Id first_new = to.size();
  for (; next != by_serial.end(); ++next) {
    Door::identity(fetched[next->id]).slot = no_id;
    to.admit(std::move(fetched[next->id]));
  }
  to.announce(first_new);
  to.note_settling();
}

/// Moves the marks to the host, by step and then by their authors' serials.
template <class System, class... Kinds>
void download_marks(DeviceCycle<System, Kinds...>& from, State<Kinds...>& to) {
  Buffer<MarkPiece> pieces;
  pieces.resize_raw(from.mark_piece_count);
  from.mark_pieces.read(pieces.data(), pieces.size());
  to.ranking.clear();
  for (Id id = 0; id < pieces.size(); ++id) to.ranking.add(pieces[id].step, pieces[id].serial, id);
  Buffer<Vec3> points;
  for (const auto& item : to.ranking.sorted()) {
    const auto& [step, serial, key, style, own_kind, figure] = pieces[item.id];
    const auto count = static_cast<std::size_t>(figure.point_count);
    for (const Vec3& point : figure.points) points.push(point);
    if (points.size() < count) continue;
    to.marks.add({figure.form,
                  figure.dimension,
                  {points.data(), count},
                  figure.radius,
                  style,
                  nullptr,
                  figure.end_radius},
                 {own_kind, key, step});
    points.clear();
  }
  from.mark_piece_count = from.mark_count = 0;
}

}  // namespace tropism::detail::gpu
