#pragma once
// Random plans to walk in, and their shortest ways by a visibility graph.

#include <tropism/geometry/region.hpp>
#include <tropism/random/random.hpp>

namespace floor_plans {

namespace tp = tropism;
using tp::Vec2;

/// 30 by 20, with triangular holes, and thin walls that may cross them and one another.
inline tp::Region random_plan(tp::Random& random, int wall_count = 5) {
  tp::Region::Lines loops = {{{0, 0}, {30, 0}, {30, 20}, {16, 17}, {0, 20}}}, walls;
  for (const double x : {6, 15, 24}) {
    const Vec2 centre(x, random.uniform(5, 12));
    const Vec2 arm = random.direction() * random.uniform(0.3, 3.5);
    loops.push_back({centre + arm, centre + tp::rotated(arm, 2.5), centre + tp::rotated(arm, 4)});
  }
  for (int i = 0; i < wall_count; ++i) {
    const Vec2 bend = random.point_in(tp::Box2{{0, 0}, {30, 20}});
    walls.push_back({bend + random.direction() * random.uniform(1, 8), bend});
    if (i % 2 == 0) walls.back().push_back(bend + random.direction() * random.uniform(0.1, 6));
  }
  return tp::Region(loops, walls);
}

inline double gap(const Vec2& point, const tp::Segment2& line) {
  const Vec2 span = line.b - line.a;
  const double share = std::clamp(tp::dot(point - line.a, span) / tp::dot(span, span), 0.0, 1.0);
  return tp::length(line.a + span * share - point);
}

/// The least distance from a leg to any wall.
inline double room_along(const tp::Region& region, const tp::Segment2& leg) {
  const auto parts = [](const tp::Segment2& p, const tp::Segment2& q) {
    return tp::cross(p.b - p.a, q.a - p.a) * tp::cross(p.b - p.a, q.b - p.a) < 0;
  };
  double least = tp::infinity;
  for (std::size_t i = 0; i < region.edge_count(); ++i) {
    const tp::Segment2 wall = region.edge(i);
    if (parts(leg, wall) && parts(wall, leg)) return 0;
    least =
        std::min({least, gap(leg.a, wall), gap(leg.b, wall), gap(wall.a, leg), gap(wall.b, leg)});
  }
  return least;
}

inline Vec2 free_point(tp::Random& random, const tp::Region& region, double clearance) {
  for (;;)
    if (Vec2 point = random.point_in(region); region.nearest(point).distance > clearance)
      return point;
}

/// Its nodes are the goal, and a polygon round each corner, whose sides touch the clearance.
struct VisibilityGraph {
  const tp::Region& region;
  double clearance;
  std::vector<Vec2> nodes;
  std::vector<double> distances = {};

  VisibilityGraph(const tp::Region& plan, const Vec2& goal, double room, int sides)
      : region(plan), clearance(room), nodes{goal} {
    const Vec2 arm(1.0001 * clearance / tp::cosine(tp::pi / sides), 0);
    for (const auto* lines : {&region.loops(), &region.walls()})
      for (const auto& line : *lines)
        for (const Vec2& corner : line)
          for (int i = 0; i < sides; ++i)
            if (const Vec2 node = corner + tp::rotated(arm, 2 * tp::pi * i / sides);
                region.signed_distance(node) < -clearance)
              nodes.push_back(node);
    distances.assign(nodes.size(), tp::infinity);
    distances[0] = 0;
    for (std::vector<double> open = distances;;) {
      const auto next = std::size_t(std::min_element(open.begin(), open.end()) - open.begin());
      if (open[next] == tp::infinity) break;
      open[next] = tp::infinity;
      for (std::size_t i = 0; i < nodes.size(); ++i)
        if (lower(distances[i], nodes[i], next)) open[i] = distances[i];
    }
  }

  bool lower(double& best, const Vec2& point, std::size_t node) const {
    const double distance = distances[node] + tp::length(point - nodes[node]);
    if (!(distance < best) || room_along(region, {point, nodes[node]}) < clearance) return false;
    best = distance;
    return true;
  }

  double distance(const Vec2& point) const {
    double best = tp::infinity;
    for (std::size_t i = 0; i < nodes.size(); ++i) lower(best, point, i);
    return best;
  }
};

}  // namespace floor_plans
