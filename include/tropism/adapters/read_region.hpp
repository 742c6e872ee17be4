#pragma once
// Link tropism::drawings.
// Needs: libpolyclipping-dev libpugixml-dev

#include <tropism/adapters/detail/linkage.hpp>
#include <tropism/adapters/drawing_settings.hpp>
#include <tropism/geometry/region.hpp>
#include <tropism/io/file_path.hpp>

#if !defined(TROPISM_LINKS_DRAWINGS)
#include <tropism/adapters/detail/drawings/parse.hpp>
#include <tropism/io/detail/files/whole_file.hpp>
#endif

namespace tropism {

/// The area that an SVG or DXF file shows, in millimetres with y up. Filled shapes count as
/// painted; if there are none, closed outlines nest. It throws if an outline has a gap.
Region read_region(const FilePath& path, const DrawingSettings& settings = {});

#if !defined(TROPISM_LINKS_DRAWINGS)

TROPISM_ADAPTER_BODY Region read_region(const FilePath& path, const DrawingSettings& settings) {
  return detail::drawings::parse(path.string(),
                                 detail::read_whole_file(path.string(), settings.max_bytes),
                                 settings, [](auto& outlines) { return outlines.region(); });
}

#endif

}  // namespace tropism
