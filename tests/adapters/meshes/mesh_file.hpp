#pragma once
// Needs: libassimp-dev libminizip-dev

#include <tropism/adapters/read_mesh.hpp>

#include "support/helpers.hpp"

/// A file, and the notes on it.
struct MeshFile {
  ScratchFolder folder;
  std::filesystem::path path;
  std::string notes;

  explicit MeshFile(const std::string& name, const std::string& bytes = "") : path(folder / name) {
    std::ofstream(path, std::ios::binary) << bytes;
  }

  tp::Mesh read(const tp::MeshSettings& settings = {}) const {
    return tp::read_mesh(path, settings);
  }

  tp::Mesh read_noting() {
    return read({.note = [this](const std::string& note) { notes += without_name(note) + '\n'; }});
  }

  std::string refusal(const tp::MeshSettings& settings = {}) const {
    try {
      read(settings);
    } catch (const tp::Error& error) {
      return without_name(error.what());
    }
    return "accepted";
  }

  std::string without_name(const std::string& message) const {
    return message.substr(path.string().size() + 2);
  }
};

template <class Number>
std::string bytes_of(Number number, std::endian order = std::endian::little) {
  std::string bytes(reinterpret_cast<const char*>(&number), sizeof number);
  if (order != std::endian::native) std::reverse(bytes.begin(), bytes.end());
  return bytes;
}

/// Its area is 9, and its volume 1.
inline constexpr int tetrahedron_vertices[4][3] = {{0, 0, 0}, {1, 0, 0}, {0, 2, 0}, {0, 0, 3}};
inline constexpr int tetrahedron_faces[4][3] = {{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}};
