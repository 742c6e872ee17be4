#pragma once

#include <tropism/space/spatial_hash.hpp>
#include <vector>

#include "peer.hpp"
#include "table.hpp"

namespace bench {

/// Uniform in a square or cube, in random order.
template <int Dim, class Scalar>
std::vector<tropism::Vec<Dim, Scalar>> uniform_points(std::size_t count, Scalar side) {
  using Point = tropism::Vec<Dim, Scalar>;
  tropism::Random random(1);
  std::vector<Point> points(count);
  for (Point& point : points)
    point = random.point_in(tropism::Box{Point::Zero(), Point::Constant(side)});
  return points;
}

template <int Dim, class Scalar>
double nanoflann_seconds(const std::vector<tropism::Vec<Dim, Scalar>>& points, Scalar radius) {
  return seconds_of([&] {
    check(nanoflann_search<Dim>(points[0].data(), points.size(), radius, false).count > 0,
          "nanoflann found nothing");
  });
}

/// Returns the mean number of neighbours.
template <int Dim, class Scalar>
double check_same_neighbours(const std::vector<tropism::Vec<Dim, Scalar>>& points, Scalar radius) {
  tropism::SpatialHash<tropism::Vec<Dim, Scalar>> hash({.cell_size = radius});
  hash.build(points);
  PairDigest ours;
  hash.for_each_neighbourhood(radius, [&](std::uint32_t asker, const auto& found) {
    for (const std::uint32_t other : found.indices()) ours.add(asker, other);
  });
  check(ours == nanoflann_search<Dim>(points[0].data(), points.size(), radius, true),
        "nanoflann finds other neighbours");
  return static_cast<double>(ours.count) / static_cast<double>(points.size());
}

}  // namespace bench
