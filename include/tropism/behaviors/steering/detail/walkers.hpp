#pragma once
// What the two models of walking share: discs, and the firm limits that keep them out of walls and
// out of each other. All of it is worked out in doubles.

#include <bit>
#include <numeric>
#include <tropism/behaviors/steering/detail/velocity_limits.hpp>
#include <tropism/geometry/region.hpp>
#include <tropism/geometry/require.hpp>
#include <tropism/space/space.hpp>
#include <tuple>

namespace tropism::detail {

/// For the walker who chooses, `place` is its position. For another, it is the offset from there.
struct WalkerDisc {
  Vec2 place, velocity;
  double radius;
};

template <class Body>
TROPISM_INLINE double walker_radius(const Body& body, [[maybe_unused]] double otherwise) {
  if constexpr (requires { body.radius; }) {
    return static_cast<double>(body.radius);
  } else {
    return otherwise;
  }
}

template <class Body>
WalkerDisc walker_disc(const Body& body, double usual_radius) {
  static_assert(decltype(body.position)::RowsAtCompileTime == 2, "Walkers are flat: use 2D.");
  const double radius = walker_radius(body, usual_radius);
  require_positive("a walker's radius", radius);
  return {body.position.template cast<double>(), body.velocity.template cast<double>(), radius};
}

/// For two on one spot: 1 or -1, and the opposite from the other's side; or 0 if they are alike.
template <class Body, class Other>
TROPISM_INLINE int side_of_walker(const Body& self, const Other& other) {
  const auto compare = [](const auto& a, const auto& b) { return a < b ? 1 : b < a ? -1 : 0; };
  if constexpr (requires { self.key() == other.key(); }) {
    return compare(self.key(), other.key());
  } else {
    const auto state_of = [](const auto& body) {
      return std::tuple<double, double, double>(body.velocity[0], body.velocity[1],
                                                walker_radius(body, 0));
    };
    return compare(state_of(self), state_of(other));
  }
}

/// The same for the body at `index` in a range, whose order parts those that are alike. If `self`
/// is only a copy, it stands for the first of them.
template <class Body, class Others>
TROPISM_COLD int side_in_range(const Body& self, const Others& others, const auto& other,
                               std::size_t index) {
  if (const int side = side_of_walker(self, other); side != 0) return side;
  std::size_t own = index, at = 0;
  for (const auto& one : others) {
    const bool is_self = static_cast<const void*>(&one) == &self;
    if (is_self || (at < own && side_of_walker(self, one) == 0 &&
                    one.position.template cast<double>() == self.position.template cast<double>()))
      own = at;
    if (is_self) break;
    ++at;
  }
  return own < index ? 1 : index < own ? -1 : 0;
}

/// Calls `visit(disc)` for each of a query's results, or of a range of bodies, less `self`. Two on
/// one spot are taken to be a hair apart, along x.
template <class Body, class Others>
TROPISM_INLINE void for_each_walker(const Body& self, const Others& others, double usual_radius,
                                    const auto& visit) {
  const auto see = [&](const auto& other, Vec2 offset, const auto& find_side) {
    if (squared_length(offset) < 1e-200) [[unlikely]] {
      const int side = find_side();
      if (side == 0) return;
      offset = {side * 1e-100, 0};
    }
    visit(WalkerDisc{offset, other.velocity.template cast<double>(),
                     walker_radius(other, usual_radius)});
  };
  [[maybe_unused]] std::size_t index = 0;
  for (const auto& one : others) {
    if constexpr (requires { one.distance2; }) {
      see(one.other, one.offset.template cast<double>(),
          [&] { return side_of_walker(self, one.other); });
    } else {
      see(one, one.position.template cast<double>() - self.position.template cast<double>(),
          [&] { return side_in_range(self, others, one, index); });
      ++index;
    }
  }
}

/// Calls `see(disc)` for all of a query's results, and then `visit(disc)` for the `limit` nearest,
/// in order. A few are ranked without a branch, by counting those before each. Distances that agree
/// to five digits may then be ties.
template <class Body, class Mates>
TROPISM_INLINE void for_each_nearest_walker(const Body& self, const Mates& mates, std::size_t limit,
                                            double usual_radius, const auto& see,
                                            const auto& visit) {
  constexpr std::int32_t few = 32;
  if (std::distance(mates.begin(), mates.end()) > few) {
    for_each_walker(self, mates, usual_radius, see);
    return for_each_walker(self, mates.nearest(limit), usual_radius, visit);
  }
  WalkerDisc discs[few];
  std::int32_t keys[few], ranks[few], order[few], count = 0;
  std::iota(keys, keys + few, 0);  // any values would do, but zeros are slower to write
  for_each_walker(self, mates, usual_radius, [&](const WalkerDisc& other) {
    const auto distance2 = static_cast<float>((std::min)(squared_length(other.place), 1e38));
    keys[count] = (std::bit_cast<std::int32_t>(distance2) & -few) | count;
    discs[count++] = other;
  });
  for (std::int32_t i = 0; i < count; ++i) see(discs[i]);
  for (std::int32_t j = 0; j < few; ++j) ranks[j] = keys[j] > keys[0] ? 1 : 0;
  for (std::int32_t i = 1; i < count; ++i)
    for (std::int32_t j = 0; j < few; ++j) ranks[j] += keys[j] > keys[i] ? 1 : 0;
  for (std::int32_t i = 0; i < count; ++i) order[ranks[i]] = i;
  for (std::size_t i = 0; i < (std::min)(limit, static_cast<std::size_t>(count)); ++i)
    visit(discs[order[i]]);
}

/// Lets it close at most half of the gap in one step, so that two who both keep to this never
/// overlap, whatever else they do.
TROPISM_INLINE void keep_off_walker(VelocityLimits& limits, const WalkerDisc& self,
                                    const WalkerDisc& other, double max_speed, double time_step) {
  const double touching = self.radius + other.radius, reach = touching + 2 * max_speed * time_step;
  if (squared_length(other.place) >= reach * reach) return;
  const double distance = length(other.place);
  limits.add_firm({other.place / distance, (std::max)(distance - touching, 0.0) / (2 * time_step)});
}

/// Gives empty `limits` one for each edge that the walker could reach within `time`, nearest first.
/// An edge that lies behind an earlier limit needs none, so a joint in a wall slows nobody.
inline void keep_off_walls(VelocityLimits& limits, const WalkerDisc& self, const Region& walls,
                           double max_speed, double time) {
  const double slack = self.radius / 1000, clearance = self.radius + slack;
  const auto is_hidden = [&](const Segment2& edge) {
    for (std::size_t i = 0; i < limits.size(); ++i) {
      const double depth = limits[i].bound * time + self.radius;
      if (dot(edge.a - self.place, limits[i].normal) >= depth &&
          dot(edge.b - self.place, limits[i].normal) >= depth)
        return true;
    }
    return false;
  };
  using Rank = std::pair<double, std::size_t>;  // the squared distance, and the index
  for (Rank last(-1, 0);;) {
    Rank next(infinity, 0);
    Vec2 offset = Vec2::Zero();
    walls.for_each_edge_within(self.place, clearance + max_speed * time,
                               [&](std::size_t index, const Vec2& point) {
                                 const Rank rank(squared_length(point - self.place), index);
                                 if (rank <= last || rank > next || is_hidden(walls.edge(index)))
                                   return;
                                 next = rank;
                                 offset = point - self.place;
                               });
    if (next.first == infinity) return;
    const double distance = std::sqrt(next.first);
    if (distance < slack * 1e-3) {  // on the edge: the inside is to its left
      const Segment2 edge = walls.edge(next.second);
      offset = along_and_across(edge.b - edge.a, 0, -1);
    }
    limits.add_firm({unit(offset), (distance - clearance) / time});
    last = next;
  }
}

/// The world's own walls stop a walker's centre. Were that left until after the choice, the
/// shortened move could lead into somebody.
TROPISM_INLINE void keep_in_space(VelocityLimits& limits, const WalkerDisc& self,
                                  const Space& space, double max_speed, double time_step) {
  for (int axis = 0; axis < 2; ++axis) {
    if (space[axis].edge != Edge::walled) continue;
    const auto keep = [&](double sign, double gap) {
      if (gap >= max_speed * time_step) return;
      limits.add_firm(
          {axis == 0 ? Vec2(sign, 0) : Vec2(0, sign), (std::max)(gap, 0.0) / time_step});
    };
    keep(-1, self.place[axis] - space[axis].low);
    keep(1, space[axis].high - self.place[axis]);
  }
}

/// A policy's `range` must show it everybody whom it could touch in this step.
inline void require_walker_range(double range, double radius, double stride) {
  if (range < 2 * (radius + stride))
    fail({"range must be at least ", 2 * (radius + stride), " for a walker of radius ", radius,
          " that goes ", stride, " in a step, but is ", range});
}

/// A pale disc, for the vehicle's dart to lie on.
template <class Self>
void show_walker(const Self& self, double usual_radius, auto& canvas) {
  const auto radius = static_cast<typename Self::Scalar>(walker_radius(self, usual_radius));
  const Colour ink = self.colour(canvas.settings());
  canvas.draw(Sphere{self.position, radius}, Colour(ink.red, ink.green, ink.blue, 0.5));
}

}  // namespace tropism::detail
