#pragma once
// What the examples that read a user's files share.

#include <algorithm>
#include <cstdio>
#include <string>
#include <tropism/adapters/drawing_settings.hpp>

#include "example.hpp"

/// The path that the user gave, or else that of a file in examples/samples.
inline std::string given_or_sample(const std::string& path, const char* sample) {
  return path.empty() ? std::string(SAMPLE_FOLDER "/") + sample : path;
}

/// The options that say how to read a drawing.
inline void add_drawing_options(Example& example, tropism::DrawingSettings& settings) {
  example.option("--layer", settings.layer, "The drawing's layer to read, or several with commas");
  example.option("--unit", settings.unit,
                 "The millimetres in one of the file's units; 0 believes it");
  example.option("--join", settings.gap,
                 "The widest `gap` between loose ends to close; 0 suits it to the file");
  example.option("--tolerance", settings.tolerance, "How far a flattened curve may stray, in mm");
  example.flag("--walls", settings.walls, "Take the drawing's open lines as walls");
  settings.note = example.notes();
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
