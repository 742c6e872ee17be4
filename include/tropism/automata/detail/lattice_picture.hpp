#pragma once
// How a lattice shows itself. No picture costs more than about max_image_side^2 pixels or
// max_shapes shapes, however far its pattern has spread, except that cubes are always drawn.

#include <algorithm>
#include <tropism/automata/detail/layout.hpp>

namespace tropism::detail {

inline constexpr int max_image_side = 2048, overview_side = 1024;
inline constexpr std::uint64_t max_shapes = 250'000;

/// Cells from `low` to `high`, inclusive, as an image with a pixel for each.
void show_cells(auto& canvas, const LatticeAppearance& appearance, const CellIndex<2>& low,
                const CellIndex<2>& high, const auto& colour_of_site) {
  const CellLayout<2> layout{appearance, false};
  const Vec2 first = layout.place_of(Vec2(low[0], low[1]));
  const Vec2 last = layout.place_of(Vec2(high[0] + 1, high[1] + 1));
  const auto colour_at = [&](int x, int y) -> Colour {
    return colour_of_site(CellIndex<2>{low[0] + x, appearance.y_down ? high[1] - y : low[1] + y});
  };
  canvas.draw(Image{Box2{first, first}.including(last), high[0] - low[0] + 1, high[1] - low[1] + 1,
                    colour_at});
}

/// An image in which each pixel stands for many cells, and is as opaque as they are crowded.
void show_overview(auto& canvas, const auto& lattice) {
  Box2 area{Vec2::Constant(infinity), Vec2::Constant(-infinity)};
  lattice.for_each(
      [&](const auto& site, const auto&) { area = area.including(lattice.centre_of(site)); });
  const double cell = lattice.appearance.cell_size;
  area = area.grown(cell / 2);
  const Vec2 extent = area.high - area.low;
  const double cells_across = std::ceil(extent.maxCoeff() / cell / overview_side);
  const double pixel = cells_across * cell;
  const auto width = static_cast<std::size_t>(std::ceil(extent[0] / pixel));
  const auto height = static_cast<std::size_t>(std::ceil(extent[1] / pixel));
  std::vector<Colour> means(width * height);
  std::vector<double> counts(means.size());
  lattice.for_each([&](const auto& site, const auto& state) {
    const Vec2 at = (lattice.centre_of(site) - area.low) / pixel;
    const std::size_t index = (std::min)(static_cast<std::size_t>(at[1]), height - 1) * width +
                              (std::min)(static_cast<std::size_t>(at[0]), width - 1);
    means[index] = blend(means[index], lattice.colour_of(state), 1 / ++counts[index]);
  });
  const auto colour_at = [&](int x, int y) {
    const std::size_t index = static_cast<std::size_t>(y) * width + static_cast<std::size_t>(x);
    Colour colour = means[index];
    colour.alpha *= static_cast<float>(
        std::fmin(1, std::ceil(4 * std::sqrt(counts[index]) / cells_across) / 4));
    return colour;
  };
  area.high = area.low + Vec2(static_cast<double>(width), static_cast<double>(height)) * pixel;
  canvas.draw(Image{area, static_cast<int>(width), static_cast<int>(height), colour_at});
}

void show_hexagons(auto& canvas, const auto& lattice) {
  lattice.for_each([&](const auto& site, const auto& state) {
    const auto corners = hexagon_corners(lattice.centre_of(site), lattice.appearance.cell_size);
    canvas.draw(Polygon<2>{corners}, lattice.colour_of(state));
  });
}

/// The whole of a small lattice, or else the box round its pattern.
template <class Lattice>
void show_flat(auto& canvas, const Lattice& lattice, bool hexagonal) {
  constexpr auto axes = static_cast<std::size_t>(Lattice::dimension);
  CellIndex<2> low = {max_site, axes == 2 ? max_site : 0};
  CellIndex<2> high = {-low[0], -low[1]};
  std::uint64_t population = 0;
  lattice.for_each([&](const auto& cell, const auto&) {
    const auto site = coordinates_of(cell);
    ++population;
    for (std::size_t axis = 0; axis < axes; ++axis) {
      low[axis] = (std::min)(low[axis], site[axis]);
      high[axis] = (std::max)(high[axis], site[axis]);
    }
  });
  bool fits = true;
  for (std::size_t axis = 0; axis < axes; ++axis) {
    if (const int size = coordinates_of(lattice.size())[axis]; size != 0 && size <= max_image_side)
      low[axis] = 0, high[axis] = size - 1;
    if (low[axis] > high[axis]) return;
    fits &= std::int64_t{high[axis]} - low[axis] < max_image_side;
  }
  if (fits && !hexagonal) {
    show_cells(canvas, lattice.appearance, low, high, [&](const CellIndex<2>& flat) {
      CellIndex<Lattice::dimension> site;
      std::copy_n(flat.begin(), axes, site.begin());
      return lattice.colour_of(lattice[site_from(site)]);
    });
  } else if (population > max_shapes) {
    show_overview(canvas, lattice);
  } else if (fits) {
    show_hexagons(canvas, lattice);
  } else {
    lattice.for_each([&](const auto& site, const auto& state) {
      canvas.draw(lattice.centre_of(site), Style(lattice.colour_of(state), 0.5));
    });
  }
}

void show_cubes(auto& canvas, const auto& lattice) {
  lattice.for_each([&](const Site3& site, const auto& state) {
    const Vec3 centre = lattice.centre_of(site);
    canvas.draw(Box3{centre, centre}.grown(lattice.appearance.cell_size / 2),
                lattice.colour_of(state));
  });
}

}  // namespace tropism::detail
