#pragma once

#include <tropism/behaviors/filling/detail/front.hpp>

namespace tropism {

template <int Dim>
struct ScatterSettings {
  Varying<Dim> spacing = 1;            ///< two points are at least the mean of theirs apart
  double margin = 0;                   ///< the least between one and the boundary, or a wall
  std::size_t max_count = 20'000'000;  ///< a request for more is refused
};

namespace detail {

template <class Place, int Dim>
std::vector<Vec<Dim>> scattered(const Place& place, Random& random,
                                const ScatterSettings<Dim>& settings, Filling filling) {
  const FillRule<Dim> rule{filling, settings.spacing, 0, settings.margin, settings.max_count};
  std::vector<Vec<Dim>> points;
  for (const Sphere<Dim>& ball : Front(place, random, rule).filled()) points.push_back(ball.centre);
  return points;
}

}  // namespace detail

/// Points that fill a Region or a closed Mesh evenly, but in no pattern: a Poisson-disc sample.
template <class Place>
std::vector<Vec<Place::dimension>> scatter_in(const Place& place, Random& random,
                                              const ScatterSettings<Place::dimension>& settings) {
  return detail::scattered(place, random, settings, detail::Filling::scattered_in);
}

/// The same on the surface of any mesh. The spacing is measured in a straight line.
template <std::same_as<Mesh> Place>
std::vector<Vec3> scatter_on(const Place& surface, Random& random,
                             const ScatterSettings<3>& settings) {
  if (settings.margin != 0) detail::fail({"margin must be 0 for scatter_on()"});
  return detail::scattered(surface, random, settings, detail::Filling::scattered_on);
}

}  // namespace tropism
