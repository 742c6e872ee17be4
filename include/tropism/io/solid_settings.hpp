#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <tropism/geometry/require.hpp>

namespace tropism {

struct SolidSettings {
  /// Lines and dots get this radius, and thinner shapes are thickened to it.
  double min_radius = 0.5;
  /// The radius of the fillet in each joint, up to four times that of the thinner shape.
  double blend = 0;
  /// How far the mesh may stray from the true surface, as a share of `min_radius`, or on a thick
  /// shape of a quarter of its own radius.
  double tolerance = 0.1;
  /// A request that is estimated to need more memory is refused before any work.
  std::uint64_t max_bytes = 8'000'000'000;
  std::size_t threads = 0;  ///< 0 is one for each core. The result does not depend on it.
  /// Is told what was passed over or changed.
  std::function<void(const std::string&)> note = {};

  void validate() const {
    require_positive("min_radius", min_radius);
    require_between("min_radius", min_radius, 1e-12, 1e12);
    require_non_negative("blend", blend);
    require_between("tolerance", tolerance, 1e-4, 0.25);
  }
};

}  // namespace tropism
