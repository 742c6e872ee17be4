#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <tropism/geometry/require.hpp>

namespace tropism {

/// For read_region, read_paths and read_floor_plan. Lengths are in millimetres.
struct DrawingSettings {
  /// The layer to read, even if it is hidden, or several with commas between. Empty reads all that
  /// are visible.
  std::string layer = {};
  /// How far a flattened curve may stray. At 0 it is 1/5,000 of each curve's own size.
  double tolerance = 0;
  /// Loose ends this close are joined. At 0 it follows the drawing's size.
  double gap = 0;
  /// The length of one of the file's units, where the file is silent or wrong. 0 believes the file.
  double unit = 0;
  /// Whether lines that enclose nothing become the region's walls, instead of an error.
  bool walls = false;
  /// Of the file, and again of the file with every block, `use` and entity written out.
  std::size_t max_bytes = 500'000'000;
  std::size_t max_points = 30'000'000;  ///< after flattening
  /// Is told what was passed over or assumed. Without it, to pass over visible content is an error.
  std::function<void(const std::string&)> note = {};

  void validate() const {
    require_non_negative("tolerance", tolerance);
    require_non_negative("gap", gap);
    require_non_negative("unit", unit);
    require_between("max_points", static_cast<double>(max_points), 1, 1e9);
  }
};

}  // namespace tropism
