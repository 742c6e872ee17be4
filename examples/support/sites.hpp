#pragma once
// What the examples that read a user's files share.

#include <algorithm>
#include <cstdio>
#include <string>
#include <tropism/geometry/colour.hpp>
#include <tropism/geometry/region.hpp>

/// The path that the user gave, or else that of a file in examples/samples.
inline std::string given_or_sample(const std::string& path, const char* sample) {
  return path.empty() ? std::string(SAMPLE_FOLDER "/") + sample : path;
}

/// For a reader's `note`.
inline void print_note(const std::string& note) { std::fprintf(stderr, "%s\n", note.c_str()); }

/// Paints a site's pieces in `ink`, and its holes in `paper`.
inline void paint_site(auto& canvas, const tropism::Region& site, const tropism::Colour& ink,
                       const tropism::Colour& paper) {
  std::vector<std::pair<double, const std::vector<tropism::Vec2>*>> loops;
  for (const auto& loop : site.loops()) {
    double area = 0;
    for (std::size_t i = 2; i < loop.size(); ++i)
      area += tropism::cross(loop[i - 1] - loop[0], loop[i] - loop[0]);
    loops.emplace_back(area, &loop);
  }
  std::stable_sort(loops.begin(), loops.end(), [](const auto& a, const auto& b) {
    return std::abs(a.first) > std::abs(b.first);
  });
  for (const auto& [area, loop] : loops)
    canvas.draw(tropism::Polygon{*loop}, area > 0 ? ink : paper);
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
