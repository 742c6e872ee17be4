#pragma once

#include <cmath>
#include <tropism/geometry/require.hpp>
#include <tropism/geometry/shapes.hpp>

namespace tropism {

enum class Edge { unbounded, walled, periodic };

/// An Edge for each axis of a lattice or an automaton. One Edge stands for all.
struct Edges {
  Edge x, y, z;

  constexpr Edges(Edge all = Edge::walled) : x(all), y(all), z(all) {}
  /// For 2D, where z means nothing. It is as y, so that two of one Edge equal that Edge.
  constexpr Edges(Edge along_x, Edge along_y) : x(along_x), y(along_y), z(along_y) {}
  constexpr Edges(Edge along_x, Edge along_y, Edge along_z) : x(along_x), y(along_y), z(along_z) {}

  constexpr Edge operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
  bool operator==(const Edges&) const = default;

  void fields(auto& field) {
    field("x", x);
    field("y", y);
    field("z", z);
  }
};

/// One axis of a Space. A walled axis holds [low, high]; a periodic one holds [low, high).
struct Axis {
  Edge edge = Edge::unbounded;
  double low = -infinity, high = infinity;

  /// `x`, wrapped or stopped at the wall.
  template <class Scalar>
  TROPISM_DEVICE Scalar confined(Scalar x) const {
    const auto from = static_cast<Scalar>(low);
    const auto to = static_cast<Scalar>(high);
    if (edge == Edge::unbounded || (x >= from && x < to)) return x;
    if (edge == Edge::walled) return x < from ? from : x > to ? to : x;
    // Exact in either type, but a GPU gets there for floats by way of approximations.
    auto turn = static_cast<Scalar>(
        std::fmod(static_cast<double>(x - from), static_cast<double>(to - from)));
    if (turn < 0) turn += to - from;
    return from + turn >= to ? from : from + turn;  // rounding can land on the open end
  }

  /// The shortest form of the difference between two confined coordinates.
  template <class Scalar>
  TROPISM_DEVICE Scalar shortest(Scalar difference) const {
    if (edge != Edge::periodic) return difference;
    const Scalar period = static_cast<Scalar>(high) - static_cast<Scalar>(low);
    if (difference > period / 2) return difference - period;
    return difference < -period / 2 ? difference + period : difference;
  }

  void fields(auto& field) {
    field("edge", edge);
    field("low", low);
    field("high", high);
  }
};

constexpr Axis walled(double low, double high) { return {Edge::walled, low, high}; }
constexpr Axis periodic(double low, double high) { return {Edge::periodic, low, high}; }

/// Where agents live. Each axis is unbounded unless it is set; 2D models ignore z.
struct Space {
  Axis x = {}, y = {}, z = {};

  TROPISM_DEVICE const Axis& operator[](int axis) const {
    return axis == 0 ? x : axis == 1 ? y : z;
  }

  template <Vector V>
  TROPISM_DEVICE VecOf<V> confined(const V& point) const {
    VecOf<V> result = point;
    for (int axis = 0; axis < V::RowsAtCompileTime; ++axis)
      result[axis] = (*this)[axis].confined(result[axis]);
    return result;
  }

  /// The shortest vector between two confined points.
  template <int Dim, class Scalar>
  TROPISM_INLINE TROPISM_DEVICE Vec<Dim, Scalar> offset(const Vec<Dim, Scalar>& from,
                                                        const Vec<Dim, Scalar>& to) const {
    if constexpr (Dim == 2) {
      return {x.shortest(to[0] - from[0]), y.shortest(to[1] - from[1])};
    } else {
      return {x.shortest(to[0] - from[0]), y.shortest(to[1] - from[1]),
              z.shortest(to[2] - from[2])};
    }
  }

  /// Whether two boxes meet, directly or across a periodic edge.
  template <int Dim, class Scalar>
  bool meet(const Box<Dim, Scalar>& a, Box<Dim, Scalar> b) const {
    for (int axis = 0; axis < Dim; ++axis) {
      const Axis& line = (*this)[axis];
      if (line.edge != Edge::periodic) continue;
      const Scalar period = static_cast<Scalar>(line.high) - static_cast<Scalar>(line.low);
      const Scalar apart = ((a.low[axis] - b.low[axis]) + (a.high[axis] - b.high[axis])) / 2;
      if (!std::isfinite(apart) || std::abs(apart) <= period / 2) continue;
      const Scalar shift = std::round(apart / period) * period;
      b.low[axis] += shift;
      b.high[axis] += shift;
    }
    return a.meets(b);
  }

  void validate() const;

  void fields(auto& field) {
    field("x", x);
    field("y", y);
    field("z", z);
  }
};

/// Periodic on every axis, from the origin.
constexpr Space torus(double width, double height) {
  return {periodic(0, width), periodic(0, height)};
}
constexpr Space torus(double width, double height, double depth) {
  return {periodic(0, width), periodic(0, height), periodic(0, depth)};
}

/// Walled on every axis, from the origin.
constexpr Space tank(double width, double height) { return {walled(0, width), walled(0, height)}; }
constexpr Space tank(double width, double height, double depth) {
  return {walled(0, width), walled(0, height), walled(0, depth)};
}

#if TROPISM_BODIES

TROPISM_NOINLINE TROPISM_BODY void Space::validate() const {
  for (int axis = 0; axis < 3; ++axis) {
    const auto& [edge, low, high] = (*this)[axis];
    if (edge != Edge::unbounded && !(low < high && std::isfinite(high - low)))
      detail::fail({"space.",
                    axis == 0   ? "x"
                    : axis == 1 ? "y"
                                : "z",
                    " must have a positive and finite extent, not ", low, " to ", high});
  }
}

#endif

}  // namespace tropism
