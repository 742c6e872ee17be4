#pragma once
// What the examples that read a user's files share.

#include <algorithm>
#include <cstdio>
#include <string>
#include <tropism/geometry/vector.hpp>

/// The path that the user gave, or else that of a file in examples/samples.
inline std::string given_or_sample(const std::string& path, const char* sample) {
  return path.empty() ? std::string(SAMPLE_FOLDER "/") + sample : path;
}

/// The results of a world whose first kind is a Colony.
inline void print_colony(const auto& world, auto vein_kind) {
  std::size_t roots = 0;
  double length = 0, thickest = 0;
  for (const auto& vein : world.all(vein_kind)) {
    const auto* parent = world.find(vein.parent);
    roots += parent == nullptr ? 1 : 0;
    length += parent == nullptr ? 0 : tropism::length(vein.position - parent->position);
    thickest = std::max(thickest, vein.radius);
  }
  std::printf("nodes: %zu\nroots: %zu\nlength: %.6g\nlargest radius: %.6g\n",
              world.count(vein_kind), roots, length, thickest);
  std::printf("attractors left: %zu\nfinished: %s\n", world.shared().attractors_left(),
              world.count_awake() == 0 ? "yes" : "no");
}
