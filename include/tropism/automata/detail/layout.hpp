#pragma once
// From sites to places in the world, and back. A row is a flat lattice with one row. Hexagons are
// the square lattice with each row half a cell to the left of the one before, and closer to it.

#include <tropism/automata/appearance.hpp>
#include <tropism/automata/detail/coordinates.hpp>
#include <tropism/space/detail/hexagons.hpp>

namespace tropism::detail {

template <int Dim>
struct CellLayout {
  static constexpr int axes = Dim == 3 ? 3 : 2;
  using Place = Vec<axes>;

  const LatticeAppearance& appearance;
  bool hexagonal;

  /// `cells` counts from the corner of the cell at 0.
  Place place_of(Place cells) const {
    if (appearance.y_down) cells[1] = -cells[1];
    return appearance.origin.head<axes>() + cells * appearance.cell_size;
  }

  Place centre_of(const CellIndex<Dim>& site) const {
    Place cells = Place::Zero();
    for (int axis = 0; axis < Dim; ++axis) cells[axis] = site[static_cast<std::size_t>(axis)];
    if (hexagonal) cells[0] -= cells[1] / 2, cells[1] *= hexagon_pitch;
    return place_of(cells + Place::Constant(0.5));
  }

  CellIndex<Dim> site_at(const Place& place) const {
    Place cells = (place - appearance.origin.head<axes>()) / appearance.cell_size;
    if (appearance.y_down) cells[1] = -cells[1];
    if (hexagonal) cells = nearest_hexagon(cells - Place::Constant(0.5));
    CellIndex<Dim> site;
    for (int axis = 0; axis < Dim; ++axis) {
      require_between("a cell's coordinate", cells[axis], -max_site, max_site);
      site[static_cast<std::size_t>(axis)] = static_cast<int>(std::floor(cells[axis]));
    }
    return site;
  }

 private:
  static Place nearest_hexagon(const Place& from_first) {
    Place best = from_first;
    double least = infinity;
    for (const double later : {0.0, 1.0}) {
      const double y = std::floor(from_first[1] / hexagon_pitch) + later;
      const double x = std::round(from_first[0] + y / 2);
      const double distance2 =
          squared_length(Vec2(x - y / 2 - from_first[0], y * hexagon_pitch - from_first[1]));
      if (distance2 < least) least = distance2, best[0] = x, best[1] = y;
    }
    return best;
  }
};

}  // namespace tropism::detail
