#pragma once
// What must hold for any bytes with a good checksum: the loader refuses them in one line, or else
// the world can be shown, stepped, saved and loaded again unchanged.

#include <fstream>
#include <stdexcept>

#include "zoo.hpp"

namespace fuzz {

/// `bytes`, with its last twelve made a correct length and checksum.
inline std::string resealed(std::string bytes) {
  tropism::detail::ByteWriter out;
  out.raw(bytes.erase(bytes.size() < 12 ? 0 : bytes.size() - 12));
  out.fixed(bytes.size() + 12, 8);
  tropism::detail::Crc32 checksum;
  checksum.add(out.view());
  out.fixed(checksum.value(), 4);
  return std::string(out.view());
}

/// Returns whether the bytes loaded. `path` is scratch.
inline bool check_checkpoint(const std::string& bytes, const std::string& path) {
  std::ofstream(path, std::ios::binary) << resealed(bytes);
  const auto load = [&] {
    return tropism::load_checkpoint<zoo::World>(path, {.threads = 1, .max_population = 500});
  };
  std::optional<zoo::World> world;
  try {
    world = load();
    world->for_each_figure([](const auto&, const auto&) {});
    world->step();
    tropism::save_checkpoint(path, *world);
  } catch (const tropism::Error& error) {
    if (std::string_view(error.what()).find('\n') != std::string_view::npos)
      throw std::logic_error("a message has two lines");
    return world.has_value();
  }
  if (load().hash() != world->hash()) throw std::logic_error("a world changed");
  return true;
}

}  // namespace fuzz
