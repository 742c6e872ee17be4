#pragma once
// Saving a world, and resuming it exactly. See docs/checkpoints.md.

#include <tropism/core/world.hpp>
#include <tropism/io/detail/checkpoints/checkpoint_body.hpp>

namespace tropism {

namespace detail {

/// How each sort of world is saved and loaded.
template <class AnyWorld>
struct CheckpointDoor;

template <class... Kinds>
struct CheckpointDoor<World<Kinds...>> {
  static constexpr bool can_save = (Saveable<Kinds> && ...);

  static void save(CheckpointTarget target, const World<Kinds...>& world, std::string_view note) {
    save_state(target, WorldDoor::state(world), note);
  }

  static World<Kinds...> load(CheckpointSource source, const WorldSettings& given) {
    std::unique_ptr<State<Kinds...>> state;
    read_checkpoint(source, [&](CheckpointReader& reader) {
      load_state<Kinds...>(
          reader, given, {}, [&](const WorldSettings& settings) -> auto& {
            return *(state = WorldDoor::new_state<Kinds...>(settings));
          });
    });
    return WorldDoor::adopt(std::move(state));
  }

  static std::string fault_in(std::span<const std::byte> bytes) {
    const auto state = WorldDoor::new_state<Kinds...>({.threads = 1});
    return CheckpointReader::fault_in(
        bytes, [&](int edition) { return schema_of(*state, nullptr, edition); });
  }
};

inline std::string note_of(CheckpointSource source) {
  std::string note;
  read_checkpoint(source, [&](CheckpointReader& reader) { note = reader.note; });
  return note;
}

}  // namespace detail

/// Replaces the file at once, or not at all. `note` is any text, for checkpoint_note().
template <class AnyWorld>
void save_checkpoint(const FilePath& path, const AnyWorld& world, std::string_view note = {}) {
  detail::CheckpointDoor<AnyWorld>::save(path, world, note);
}

/// What save_checkpoint() would write. An MpiWorld has only files.
template <class AnyWorld>
std::vector<std::byte> checkpoint_bytes(const AnyWorld& world, std::string_view note = {}) {
  std::vector<std::byte> bytes;
  detail::CheckpointDoor<AnyWorld>::save(&bytes, world, note);
  return bytes;
}

/// The world that was saved. Of `settings`, only those that never change a result count, such as
/// `threads`. A handle that was kept outside the saved world finds the same member in this one, or
/// none.
template <class AnyWorld>
AnyWorld load_checkpoint(const FilePath& path, const WorldSettings& settings = {}) {
  return detail::CheckpointDoor<AnyWorld>::load(path, settings);
}
template <class AnyWorld>
AnyWorld load_checkpoint(std::span<const std::byte> bytes, const WorldSettings& settings = {}) {
  return detail::CheckpointDoor<AnyWorld>::load(bytes, settings);
}

/// Why `bytes` are not a whole checkpoint of this World, or nothing if they are. Damage raises no
/// error here, so it serves without exceptions. Bytes forged with a right checksum still can.
template <class AnyWorld>
std::string why_unloadable(std::span<const std::byte> bytes) {
  return detail::CheckpointDoor<AnyWorld>::fault_in(bytes);
}

/// The note of a checkpoint of any model. The whole file is checked.
inline std::string checkpoint_note(const FilePath& path) { return detail::note_of(path); }
inline std::string checkpoint_note(std::span<const std::byte> bytes) {
  return detail::note_of(bytes);
}

}  // namespace tropism
