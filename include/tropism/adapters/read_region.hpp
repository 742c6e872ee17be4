#pragma once
// Link tropism::drawings.
// Needs: libpolyclipping-dev libpugixml-dev

#include <tropism/adapters/detail/drawings/parse.hpp>
#include <tropism/io/detail/patterns/pattern_text.hpp>
#include <tropism/io/file_path.hpp>

namespace tropism {

/// The area that an SVG or DXF file shows, in millimetres with y up. Filled shapes count as
/// painted; if there are none, closed outlines nest. It throws if an outline has a gap.
inline Region read_region(const FilePath& path, const DrawingSettings& settings = {}) {
  return detail::drawings::parse(path.string(),
                                 detail::read_pattern_bytes(path.string(), settings.max_bytes),
                                 settings, [](auto& outlines) { return outlines.region(); });
}

}  // namespace tropism
