#pragma once

#include <cstddef>
#include <cstdint>
#include <tropism/geometry/callback.hpp>
#include <tropism/space/kernel.hpp>

namespace tropism::detail {

using CellWork = Callback<void(std::size_t begin, std::size_t end)>;

/// What one step of a lattice needs from whoever runs it.
struct Stepping {
  std::uint64_t generation, seed;
  Kernel kernel;
  Callback<void(std::size_t count, CellWork work)> parallel_for;
};

}  // namespace tropism::detail
