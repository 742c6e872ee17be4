#pragma once
// Link tropism::drawings.
// Needs: libpolyclipping-dev libpugixml-dev

#include <tropism/adapters/detail/linkage.hpp>
#include <tropism/adapters/read_region.hpp>
#include <tropism/behaviors/steering/path.hpp>

namespace tropism {

/// Every curve of an SVG or DXF file, in millimetres with y up. Loose curves are joined wherever
/// just two ends meet, and run as the first of them was drawn.
std::vector<Path> read_paths(const FilePath& path, const DrawingSettings& settings = {});

#if !defined(TROPISM_LINKS_DRAWINGS)

TROPISM_ADAPTER_BODY std::vector<Path> read_paths(const FilePath& path,
                                                  const DrawingSettings& settings) {
  const auto make = [](auto& outlines) {
    std::vector<Path> paths;
    for (const detail::drawings::Curve& curve : outlines.chains())
      paths.emplace_back(std::vector<Coordinates>(curve.points.begin(), curve.points.end()),
                         curve.is_closed ? Path::Ends::closed : Path::Ends::open);
    return paths;
  };
  return detail::drawings::parse(
      path.string(), detail::read_whole_file(path.string(), settings.max_bytes), settings, make);
}

#endif

}  // namespace tropism
