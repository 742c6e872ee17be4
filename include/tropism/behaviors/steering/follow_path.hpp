#pragma once

#include <optional>
#include <tropism/behaviors/boids.hpp>
#include <tropism/behaviors/steering/path.hpp>
#include <tropism/behaviors/steering/targets.hpp>
#include <tropism/behaviors/steering/wander.hpp>
#include <tropism/detail/editions.hpp>

namespace tropism {

/// How far along its path a follower has come. It starts at the nearest point, and never goes back.
struct PathProgress {
  std::optional<double> along = {};
  double gap = 0;  ///< from that point to the follower, which shows if either has since jumped

  friend bool operator==(const PathProgress&, const PathProgress&) = default;
  void fields(auto& field) {
    field("along", along);
    field("gap", gap);
  }
};

namespace detail {

template <>
inline constexpr int edition_of<PathProgress> = 2;

/// One follower at one moment.
template <class M>
struct Following {
  using Vec = typename M::Vec;

  const M& motion;
  const Path& path;
  double radius, lookahead, lead;

  /// How far on from its place it looks for the nearest point.
  double reach() const {
    const double wanted =
        motion.max_speed * (lookahead + motion.time_step) + radius + std::abs(lead);
    return std::copysign(path.is_closed() ? std::fmin(wanted, path.length() / 2) : wanted, lead);
  }

  double gap_to(const Vec3& point) const {
    return length(point - Coordinates(motion.position).value);
  }

  /// It has none at first, nor once it has been moved, or wrapped, or given another path.
  bool has_place(const PathProgress& progress) const {
    return progress.along && lead != 0 &&
           std::abs(gap_to(path.at(*progress.along).value) - progress.gap) <=
               radius + 2 * motion.max_speed * motion.time_step;
  }

  PathProgress advanced(const PathProgress& progress) const {
    if (lead == 0) return {};
    const Path::Place place = has_place(progress) ? path.nearest(motion.position, *progress.along,
                                                                 reach(), motion.velocity)
                                                  : path.nearest(motion.position);
    return {place.along, gap_to(place.point)};
  }

  Vec force(const PathProgress& progress) const {
    const bool is_placed = has_place(progress);
    if (is_placed && !path.is_closed() && *progress.along == (lead > 0 ? path.length() : 0))
      return arrive(motion, path.at(*progress.along).template as<Vec>(), 0);
    const Coordinates ahead = motion.ahead(lookahead);
    const Path::Place nearest =
        is_placed ? path.nearest(ahead, *progress.along, reach()) : path.nearest(ahead);
    if (squared_length(nearest.point - ahead.value) <= radius * radius) return Vec::Zero();
    return seek(motion, path.at(nearest.along + lead).template as<Vec>());
  }
};

}  // namespace detail

/// No force if the vehicle will be within `radius` of the path after `lookahead`. Otherwise it
/// seeks the point `lead` past the nearest one. A negative lead follows the path backwards.
template <class M>
typename M::Vec follow_path(const M& motion, const Path& path, double radius, double lookahead,
                            double lead) {
  return detail::Following<M>{motion, path, radius, lookahead, lead}.force({});
}

/// The same, but it keeps its place in `progress`, and looks only a little way on from there. Once
/// it has passed the end of an open path, it comes to rest on it. A lead of 0 keeps no place.
template <class M>
typename M::Vec follow_path(const M& motion, const Path& path, double radius, double lookahead,
                            double lead, PathProgress& progress) {
  const detail::Following<M> following{motion, path, radius, lookahead, lead};
  progress = following.advanced(progress);
  return following.force(progress);
}

struct FollowPath {
  Path path = {};
  double radius = 20, lookahead = 12;
  double lead = 40;  ///< negative to go backwards
  double weight = 1;

  template <class Vec>
  using Memory = PathProgress;

  auto steer(const auto& self, const auto& around, const PathProgress& progress = {}) const {
    return following(self.motion(around.settings())).force(progress);
  }

  void after_move(const auto& self, auto& step, PathProgress& progress) const {
    progress =
        weight == 0 ? PathProgress{} : following(self.motion(step.settings())).advanced(progress);
  }

  /// The centre line, and in 2D the road.
  template <Vector V>
  void show_scenery(auto& canvas, const V&) const {
    if constexpr (V::RowsAtCompileTime == 2) {
      const auto kerb = [&](std::size_t i, double side) {
        const Vec3 along = path.nearest(path.points()[i]).tangent * side;
        return Coordinates(path.points()[i].value + Vec3(-along[1], along[0], 0)).as<V>();
      };
      for (const double side : {-radius, radius})
        for (std::size_t i = 1; i < path.points().size(); ++i)
          canvas.draw(Segment{kerb(i - 1, side), kerb(i, side)}, {Colour::hex(0x8b939b), 0.8});
    } else {
      path.draw<V>(canvas, Colour::hex(0x8b939b));
    }
  }

  void validate() const {
    path.validate();
    require_non_negative("the path's radius", radius);
    require_non_negative("lookahead", lookahead);
    require_finite("lead", lead);
  }
  void fields(auto& field) {
    field("path", path);
    field("radius", radius);
    field("lookahead", lookahead);
    field("lead", lead);
    field("weight", weight);
  }

 private:
  template <class M>
  detail::Following<M> following(const M& motion) const {
    return {motion, path, radius, lookahead, lead};
  }
};

/// Follows a path and keeps apart. Cruise makes up the speed that jostling takes away.
using Crowd = Weighted<FollowPath, Separate, Cruise>;

}  // namespace tropism
