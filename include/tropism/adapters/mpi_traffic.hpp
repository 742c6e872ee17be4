#pragma once

#include <cstddef>

namespace tropism {

/// What one rank of an MpiWorld sent in the last step.
struct MpiTraffic {
  std::size_t migrants = 0, ghosts = 0, bytes = 0;
};

}  // namespace tropism
