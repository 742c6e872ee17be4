#pragma once
// What branches and vehicles ask of a Region or a Mesh that they must not touch.

#include <optional>
#include <tropism/geometry/colour.hpp>
#include <tropism/geometry/require.hpp>
#include <tropism/geometry/shapes.hpp>

namespace tropism::detail {

template <int Dim>
double largest_coordinate(const Box<Dim>& box) {
  return std::fmax(box.low.cwiseAbs().maxCoeff(), box.high.cwiseAbs().maxCoeff());
}

/// A length well above any rounding of a point in `box`, and too small to matter to a model.
template <class Scalar, int Dim>
double skin_of(const Box<Dim>& box) {
  return largest_coordinate(box) * (std::is_same_v<Scalar, float> ? 0x1p-19 : 0x1p-40);
}

template <class Place>
bool has_inside(const Place& place) {
  if constexpr (Place::dimension == 3) {
    return place.is_closed();
  } else {
    return place.pieces() > 0;
  }
}

template <class Place>
void require_place_with_inside(const char* user, const Place& place) {
  place.validate();
  if (!has_inside(place))
    fail({user, " needs a place with an inside, but ",
          Place::dimension == 3 ? "the mesh is open" : "the region has only walls"});
}

/// Distances along a way, between which it comes too near.
struct Approach {
  double clear, close;
};

/// Where `way`, which starts clear, first comes within `clearance` of the place. Each query clears
/// a ball, and the balls overlap so far that only a graze of `tolerance` of it can go unseen, or
/// one shorter than a thousandth of the way.
template <class Place, int Dim>
std::optional<Approach> first_approach(const Place& place, const Segment<Dim>& way,
                                       double clearance, double tolerance) {
  const double span = length(way.b - way.a);
  const Vec<Dim> forward = unit(way.b - way.a);
  const double inner = clearance * (1 - tolerance);
  const double size = length(place.bounds().high - place.bounds().low) + 2 * clearance;
  const double least_stride = std::fmin(span, size) / 1024;
  for (double clear = 0, along = 0;;) {
    const Vec<Dim> point = along < span ? Vec<Dim>(way.a + forward * along) : way.b;
    const auto close = place.nearest(point, span - along + clearance);
    if (close && close->distance < clearance) return Approach{clear, along};
    if (!close || along == span) return {};
    clear = along;
    const double stride = std::sqrt(close->distance * close->distance - inner * inner);
    along = std::fmin(span, along + std::fmax(stride, std::fmax(least_stride, along * 0x1p-40)));
  }
}

/// As scenery. A mesh is pale and clear, to show what is in it or behind it.
template <class Place>
void draw_place(auto& canvas, const Place& place) {
  if constexpr (Place::dimension == 2) {
    canvas.draw(place, Style(Colour::hex(0x1f2933), 1.5).outlined());
  } else {
    canvas.draw(place, Colour::hex(0x8b939b, 0.16));
  }
}

}  // namespace tropism::detail
