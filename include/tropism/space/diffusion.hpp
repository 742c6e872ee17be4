#pragma once
// The settings of Field::diffuse and CellField::diffuse.

#include <optional>
#include <tropism/space/space.hpp>

namespace tropism {

/// The two ends of one axis of a field. A wall lets nothing through, unless it is fixed at a value.
struct FieldEdge {
  Edge edge;
  /// What each wall is fixed at. A wall is the outer face of the last cell.
  std::optional<double> low, high;

  FieldEdge(Edge given = Edge::walled) : edge(given) {}

  void validate() const {
    if (edge != Edge::walled && edge != Edge::periodic)
      detail::fail({"a field's edge must be walled or periodic"});
    if (edge == Edge::periodic && (low || high))
      detail::fail({"a periodic edge cannot be fixed at a value"});
    require_finite("a fixed edge's value", low.value_or(0));
    require_finite("a fixed edge's value", high.value_or(0));
  }

  void fields(auto& field) {
    field("edge", edge);
    field("low", low);
    field("high", high);
  }
};

/// A wall given std::nullopt stays closed.
inline FieldEdge fixed_at(std::optional<double> low, std::optional<double> high) {
  FieldEdge walls;
  walls.low = low;
  walls.high = high;
  return walls;
}
inline FieldEdge fixed_at(double value) { return fixed_at(value, value); }

/// Values follow du/dt = rate * laplacian(u) - decay * u.
struct Diffusion {
  double rate = 1;   ///< in squared distance for each unit of time
  double decay = 0;  ///< for each unit of time
  /// For every axis. Unless it is given, a Field is walled and a CellField is as its shape.
  std::optional<FieldEdge> edges = {};
  /// For one axis, in place of `edges`. A 2D field ignores z.
  std::optional<FieldEdge> x = {}, y = {}, z = {};

  void validate() const {
    require_non_negative("rate", rate);
    require_non_negative("decay", decay);
    for (const auto* given : {&edges, &x, &y, &z})
      if (*given) (*given)->validate();
  }

  void fields(auto& field) {
    field("rate", rate);
    field("decay", decay);
    field("edges", edges);
    field("x", x);
    field("y", y);
    field("z", z);
  }
};

}  // namespace tropism
