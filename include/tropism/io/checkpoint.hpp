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

  static void save(const FilePath& path, const World<Kinds...>& world, std::string_view note) {
    save_state(path, WorldDoor::state(world), note);
  }

  static World<Kinds...> load(const FilePath& path, const WorldSettings& given) {
    std::unique_ptr<State<Kinds...>> state;
    read_checkpoint(path, [&](CheckpointReader& reader) {
      load_state<Kinds...>(
          reader, given, {}, [&](const WorldSettings& settings) -> auto& {
            return *(state = WorldDoor::new_state<Kinds...>(settings));
          });
    });
    return WorldDoor::adopt(std::move(state));
  }
};

}  // namespace detail

/// Replaces the file at once, or not at all. `note` is any text, for checkpoint_note().
template <class AnyWorld>
void save_checkpoint(const FilePath& path, const AnyWorld& world, std::string_view note = {}) {
  detail::CheckpointDoor<AnyWorld>::save(path, world, note);
}

/// The world that was saved. Of `settings`, only those that never change a result count, such as
/// `threads`. A handle that was kept outside the saved world finds the same member in this one, or
/// none.
template <class AnyWorld>
AnyWorld load_checkpoint(const FilePath& path, const WorldSettings& settings = {}) {
  return detail::CheckpointDoor<AnyWorld>::load(path, settings);
}

/// The note of a checkpoint of any model. The whole file is checked.
inline std::string checkpoint_note(const FilePath& path) {
  std::string note;
  detail::read_checkpoint(path, [&](detail::CheckpointReader& reader) { note = reader.note; });
  return note;
}

}  // namespace tropism
