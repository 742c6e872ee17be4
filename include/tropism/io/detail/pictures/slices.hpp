#pragma once
// A figure that reaches far into the picture has no one depth, so it is sorted in pieces.

#include <tropism/io/detail/pictures/lighting.hpp>

namespace tropism::detail {

using SliceSink = Callback<void(const Figure&, double nearness)>;

/// Cuts a triangle along planes of depth that all triangles share, unless it is shallow. The slices
/// of a slab tie, so that two neighbours keep one order all along their edge.
TROPISM_COLD inline void slice_facet(const Figure& facet, const Camera& camera, SliceSink sink) {
  const double slabs = camera.figure_count < 5000 ? 96 : 24;
  double depths[3];
  for (std::size_t i = 0; i < 3; ++i)
    depths[i] = slabs * camera.nearness({Form::point, 3, facet.points.subspan(i, 1)});
  const double low = std::fmin(depths[0], std::fmin(depths[1], depths[2]));
  const double high = std::fmax(depths[0], std::fmax(depths[1], depths[2]));
  if (high - low <= 2) return sink(facet, camera.nearness(facet));
  for (int slab = static_cast<int>(low); slab < high; ++slab) {
    Vec3 corners[9];
    std::size_t count = 0;
    for (std::size_t i = 0; i < 3; ++i) {
      const std::size_t next = (i + 1) % 3;
      const double from = depths[i], to = depths[next];
      if (from >= slab && from <= slab + 1) corners[count++] = facet.points[i];
      for (const int plane : {from < to ? slab : slab + 1, from < to ? slab + 1 : slab})
        if ((from - plane) * (to - plane) < 0)
          corners[count++] = facet.points[i] + (facet.points[next] - facet.points[i]) *
                                                   ((plane - from) / (to - from));
    }
    Figure slice = facet;
    slice.points = {corners, count};
    if (count >= 3) sink(slice, (slab + 0.5) / slabs);
  }
}

/// A polyline's segments, an opaque facet's slices if it can be seen, or else the figure itself.
TROPISM_COLD inline void for_each_slice(const Figure& figure, const Camera& camera,
                                        SliceSink sink) {
  const auto whole = [&](const Figure& piece) { sink(piece, camera.nearness(piece)); };
  if (figure.form == Form::polyline && figure.points.size() > 2) {
    for (std::size_t i = 1; i < figure.points.size(); ++i)
      whole({Form::segment, figure.dimension, figure.points.subspan(i - 1, 2), 0, figure.style});
  } else if (figure.form != Form::facet || !figure.style.is_filled ||
             figure.style.colour.alpha < 1) {
    whole(figure);
  } else if (!is_hidden(figure, normal_in_view(camera, figure.points))) {
    slice_facet(figure, camera, sink);
  }
}

}  // namespace tropism::detail
