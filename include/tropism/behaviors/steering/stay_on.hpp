#pragma once
// Keeping to a surface or a curve: a Mesh, a Region's edges and walls, or a Path.

#include <tropism/behaviors/steering/detail/curve_walk.hpp>
#include <tropism/behaviors/steering/detail/surface_walk.hpp>

namespace tropism {

namespace detail {
template <class Place, class Vec>
class Standing;
}  // namespace detail

/// A Mesh, Region or Path, and which of its triangles or segments adjoin. Making one takes about
/// as long as making the place.
template <class Place>
class Terrain {
 public:
  /// Empty, which a world refuses.
  Terrain() = default;
  Terrain(Place place) : place_(std::move(place)), walk_(place_) {}

  const Place& place() const { return place_; }

  void validate() const { place_.validate(); }
  void fields(auto& field) { field("place", place_); }
  void loaded() { walk_ = Walk(place_); }

 private:
  template <class, class>
  friend class detail::Standing;
  using Walk =
      std::conditional_t<std::is_same_v<Place, Mesh>, detail::SurfaceWalk, detail::CurveWalk>;

  Place place_;
  Walk walk_;
};

/// The triangle or segment that a body was left on, which tells apart two that touch or cross.
struct Foothold {
  std::optional<std::uint32_t> index = {};

  void fields(auto& field) { field("index", index); }
};

namespace detail {

/// A body at the start of its move, put on the terrain if it was not there.
template <class Place, class V>
class Standing {
  static constexpr int dimension = V::RowsAtCompileTime;
  using Scalar = ScalarOf<V>;
  using Point = Vec<dimension>;
  static_assert(std::is_same_v<Place, Path> ||
                    std::is_same_v<Place, std::conditional_t<dimension == 2, Region, Mesh>>,
                "A flat body stays on a Region or a Path, and a 3D one on a Mesh or a Path.");

 public:
  Standing(const Terrain<Place>& terrain, const V& start, std::optional<std::uint32_t> hint)
      : place_(terrain.place_),
        walk_(terrain.walk_),
        start_(start.template cast<double>()),
        at_(start_) {
    terrain.validate();
    skin_ = skin_of<Scalar>(walk_.bounds(place_));
    index_ = walk_.land(place_, at_, hint, skin_);
  }

  Point along(const Point& vector) const { return walk_.along(place_, index_, vector); }

  /// With `keeps_speed`, a move that does not lie in the terrain is turned into it.
  Foothold move(auto& body, bool keeps_speed, const auto& tell) {
    const auto laid = [&](const Point& vector) {
      // Twice, as what is left of a vector that is nearly square to it is mostly rounding.
      const Point flat = along(along(vector));
      return keeps_speed ? with_length(flat, length(vector)) : flat;
    };
    const Point end = body.position.template cast<double>();
    require_finite("a moving body's position", end.sum());
    Point velocity = laid(body.velocity.template cast<double>());
    LegTeller<dimension, Scalar> legs(length(at_ - start_) <= skin_ ? start_ : at_);
    walk_.walk(place_, index_, at_, laid(end - start_), velocity,
               [&](const Point& corner) { legs.pass(corner, tell); });
    legs.finish(body, at_, velocity, tell);
    return {index_};
  }

 private:
  const Place& place_;
  const typename Terrain<Place>::Walk& walk_;
  Point start_, at_;
  double skin_ = 0;
  std::uint32_t index_ = 0;
};

}  // namespace detail

/// Redoes the move of `body`, which has a `position` and a `velocity` and has just come from
/// `start`, so that it follows the terrain. It loses the part of its velocity that points off the
/// terrain at the start, keeps its speed over folds, and turns back at an open edge or end. One
/// that starts elsewhere makes its move from the nearest point. `tell(segment)` is given each
/// straight leg.
template <class Body, class Place, class Tell = detail::IgnoreLegs>
void stay_on(Body& body, const detail::BodyVec<Body>& start, const Terrain<Place>& terrain,
             Foothold& foothold, const Tell& tell = {}) {
  foothold = detail::Standing(terrain, start, foothold.index).move(body, false, tell);
}

/// Keeps the vehicle on a Mesh, a Region's edges and walls, or a Path. Only the part of the other
/// policies' force that lies along it counts, and a velocity that does not is turned until it does.
template <class Place>
struct StayOn {
  Terrain<Place> place = {};  ///< assign a Place to it
  double weight = 1;          ///< 0 switches it off
  bool shown = true;          ///< by Scenery

  template <class Vec>
  using Memory = Foothold;

  template <class Self>
  typename Self::Vec steer(const Self&, const auto&, const Foothold&) const {
    return Self::Vec::Zero();
  }

  template <class V>
  void constrain_force(const auto& self, auto&, V& force, const Foothold& foothold) const {
    const detail::Standing standing(place, self.position, foothold.index);
    force = standing.along(force.template cast<double>()).template cast<ScalarOf<V>>();
  }

  void constrain(const auto& self, auto&, auto& next, Foothold& foothold, const auto& tell) const {
    foothold = detail::Standing(place, self.position, foothold.index).move(next, true, tell);
  }

  template <Vector V>
  void show_scenery(auto& canvas, const V&) const {
    if (!shown) return;
    if constexpr (std::is_same_v<Place, Path>) {
      place.place().template draw<V>(canvas, Colour::hex(0x8b939b));
    } else {
      detail::draw_place(canvas, place.place());
    }
  }

  void validate() const { place.validate(); }
  void fields(auto& field) {
    field("place", place);
    field("weight", weight);
    field("shown", shown);
  }
};

}  // namespace tropism
