#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <tropism/geometry/require.hpp>

namespace tropism {

struct MeshSettings {
  /// The length of one of the file's units, where the file is silent or wrong. 0 believes the file.
  double unit = 0;
  /// Whether to turn the file's y into z. Unset, it believes the file, and one that is silent has
  /// z up.
  std::optional<bool> y_is_up = {};
  /// Vertices on open edges that are this close, after scaling, become one. At 0 it follows the
  /// sizes of the mesh and its triangles. Vertices at the very same place always do.
  double gap = 0;
  std::uint64_t max_bytes = 16'000'000'000;
  std::size_t max_triangles = 100'000'000;  ///< and three times as many vertices
  /// Is told what was passed over or assumed. Without it, losing content is an error.
  std::function<void(const std::string&)> note = {};

  void validate() const {
    require_non_negative("unit", unit);
    require_non_negative("gap", gap);
    require_between("max_triangles", static_cast<double>(max_triangles), 1, 1e9);
  }
};

}  // namespace tropism
