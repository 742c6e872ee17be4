#pragma once

#include <tropism/space/field.hpp>

namespace tropism {

/// The distance to a Region or Mesh, negative inside; an open mesh has no inside. Its square cells
/// cover the place's bounds and `margin`, with their outermost centres on or beyond that.
template <class Place, int Dim = Place::dimension>
Field<Dim> distance_field(const Place& place, double cell_size, double margin = 0) {
  validate_if_able(place);
  require_positive("cell_size", cell_size);
  require_non_negative("margin", margin);
  Box<Dim> area = place.bounds().grown(margin);
  typename Field<Dim>::Cell counts;
  double cells = 1;
  for (int axis = 0; axis < Dim; ++axis) {
    const double extent = area.high[axis] - area.low[axis];
    const double count = std::ceil(extent / cell_size) + 1;
    cells *= count;
    if (!(cells <= detail::most_field_cells))
      detail::fail({"a cell_size of ", cell_size, " makes over a billion cells"});
    counts[static_cast<std::size_t>(axis)] = static_cast<int>(count);
    area.low[axis] -= (count * cell_size - extent) / 2;
    area.high[axis] = area.low[axis] + count * cell_size;
  }
  bool has_inside = true;
  if constexpr (requires { place.is_closed(); }) has_inside = place.is_closed();
  return Field<Dim>(area, counts, [&](const Vec<Dim>& point) {
    return has_inside ? place.signed_distance(point) : place.nearest(point).distance;
  });
}

}  // namespace tropism
