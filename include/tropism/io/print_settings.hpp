#pragma once

#include <functional>
#include <string>
#include <tropism/geometry/require.hpp>

namespace tropism {

/// For STL and 3MF.
struct PrintSettings {
  double scale = 1;  ///< millimetres for each model unit
  std::string title = {};
  /// Is told if the mesh is open, or was moved or lost detail to fit 32-bit floats. Without it,
  /// losing much is an error.
  std::function<void(const std::string&)> note = {};

  void validate() const { require_positive("scale", scale); }
};

}  // namespace tropism
