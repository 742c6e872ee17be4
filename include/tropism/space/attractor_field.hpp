#pragma once

#include <tropism/geometry/colour.hpp>
#include <tropism/geometry/field_sum.hpp>
#include <vector>

namespace tropism {

/// The share of an attractor's strength that is left at `t` of its radii away.
enum class Decay {
  none,            ///< 1
  linear,          ///< 1 - t, and 0 past the radius
  gaussian,        ///< exp(-t^2 / 2)
  inverse_square,  ///< 1 / t^2, and 1 within the radius
};

/// Points that each pull straight towards themselves. Every call visits them all, so sample a long
/// list into a Field.
template <int Dim = 2>
struct AttractorField {
  static constexpr bool is_field = true;

  struct Point {
    Vec<Dim> position = Vec<Dim>::Zero();
    double strength = 1;  ///< negative repels
    double radius = 100;

    void fields(auto& field) {
      field("position", position);
      field("strength", strength);
      field("radius", radius);
    }
  };

  std::vector<Point> points = {};
  Decay decay = Decay::linear;

  /// The sum of their pulls. One that is at `place` itself has none.
  template <Vector V>
  VecOf<V> operator()(const V& place) const {
    Vec<Dim> sum = Vec<Dim>::Zero();
    for_each_pull(place,
                  [&](const Vec<Dim>& offset, double pull) { sum += with_length(offset, pull); });
    return detail::field_answer<V>(sum);
  }

  /// The sum of their decayed strengths, whatever their directions, as for sizing things by.
  template <Vector V>
  double influence(const V& place) const {
    double sum = 0;
    for_each_pull(place, [&](const Vec<Dim>&, double pull) { sum += pull; });
    return sum;
  }

  /// A dot for each, in red if it repels.
  void show_scenery(auto& canvas, const auto&) const {
    for (const Point& point : points)
      canvas.draw(point.position, {Colour::hex(point.strength < 0 ? 0xc0392b : 0x1f2933), 3});
  }

  void validate() const {
    require_between("decay", static_cast<int>(decay), 0, static_cast<int>(Decay::inverse_square));
    for (const Point& point : points) {
      for (const double coordinate : point.position)
        require_finite("an attractor's position", coordinate);
      require_finite("an attractor's strength", point.strength);
      require_positive("an attractor's radius", point.radius);
    }
  }

  void fields(auto& field) {
    field("points", points);
    field("decay", decay);
  }

 private:
  void for_each_pull(const auto& place, const auto& visit) const {
    const Vec<Dim> from = detail::field_point<Dim>(place);
    for (const Point& point : points) {
      require_positive("an attractor's radius", point.radius);
      const Vec<Dim> offset = point.position - from;
      const double share = share_at(squared_length(offset / point.radius));
      if (share > 0) visit(offset, point.strength * share);
    }
  }

  double share_at(double t2) const {
    switch (decay) {
      case Decay::linear: return t2 < 1 ? 1 - std::sqrt(t2) : 0;
      case Decay::gaussian: return exponential(-t2 / 2);
      case Decay::inverse_square: return t2 > 1 ? 1 / t2 : 1;
      default: return 1;
    }
  }
};

}  // namespace tropism
