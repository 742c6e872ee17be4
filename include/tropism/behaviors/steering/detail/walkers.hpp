#pragma once
// What the two models of walking share: discs, and the firm limits that keep them out of walls and
// out of each other. All of it is worked out in doubles.

#include <bit>
#include <functional>
#include <numeric>
#include <tropism/behaviors/steering/detail/velocity_limits.hpp>
#include <tropism/geometry/region.hpp>
#include <tropism/geometry/require.hpp>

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

/// Calls `visit(disc)` for each of a query's results, or of a range of bodies less `self`. Two on
/// one spot are taken to be a hair apart, along x.
template <class Body, class Others>
TROPISM_INLINE void for_each_walker(const Body& self, const Others& others, double usual_radius,
                                    const auto& visit) {
  const auto see = [&](const auto& other, Vec2 offset, const auto& is_after) {
    if (squared_length(offset) < 1e-200) [[unlikely]]
      offset = {is_after() ? 1e-100 : -1e-100, 0};
    visit(WalkerDisc{offset, other.velocity.template cast<double>(),
                     walker_radius(other, usual_radius)});
  };
  for (const auto& one : others) {
    if constexpr (requires { one.distance2; }) {
      see(one.other, one.offset.template cast<double>(),
          [&] { return one.other.key() > self.key(); });
    } else if (static_cast<const void*>(&one) != &self) {
      see(one, one.position.template cast<double>() - self.position.template cast<double>(),
          [&] { return std::greater<const void*>()(&one, &self); });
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
