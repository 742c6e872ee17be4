#pragma once
// Goals against walls: the doors that they open, and the parts of them where a walker can stand.

#include <tropism/space/detail/walking/barriers.hpp>

namespace tropism::detail {

class WalkingGoals {
 public:
  WalkingGoals(const std::vector<WalkingGoal>& goals, const Box2& bounds)
      : slack_(1e-4 * length(bounds.high - bounds.low)) {
    if (goals.empty()) fail({"a walking field needs at least one goal"});
    for (const WalkingGoal& given : goals) {
      Goal& goal = goals_.emplace_back();
      if (given.is_area()) {
        if (given.lines.empty()) fail({"goal ", goals_.size() - 1, " has no area"});
        goal.area = Region(given.lines);
        for (std::size_t i = 0; i < goal.area.edge_count(); ++i)
          goal.edges.push_back(goal.area.edge(i));
        goal.bounds = goal.area.bounds();
      } else {
        for (const Vec2& point : given.lines[0])
          if (!(std::abs(point[0]) + std::abs(point[1]) <= 1e60))
            fail({"goal ", goals_.size() - 1, " has the point ", point_text(point),
                  ", which is not within 1e60"});
        goal.edges = {{given.lines[0][0], given.lines[0][1]}};
        goal.bounds = bounding_box(goal.edges[0]);
      }
    }
  }

  bool cover(const Vec2& point) const {
    return std::any_of(goals_.begin(), goals_.end(),
                       [&](const Goal& goal) { return goal.covers(point); });
  }

  /// The region's edges and walls, less the doors. A segment opens whatever it lies along. An area
  /// opens only loops, as a thin wall beside it still parts it from the next room.
  Region::Lines open_doors(const Region& region) {
    Region::Lines left;
    const auto add = [&](const std::vector<Vec2>& line, bool is_loop) {
      for (std::size_t i = is_loop ? 0 : 1; i < line.size(); ++i) {
        std::vector<Segment2> parts = {{line[(i + line.size() - 1) % line.size()], line[i]}};
        const Box2 box = bounding_box(parts[0]).grown(slack_);
        for (Goal& goal : goals_)
          if (goal.bounds.meets(box) && (is_loop || goal.area.empty())) parts = cut(parts, goal);
        for (const auto& [a, b] : parts) {
          if (left.empty() || !coincide(left.back().back(), a)) left.push_back({a});
          left.back().push_back(b);
        }
      }
    };
    for (const auto& loop : region.loops()) add(loop, true);
    for (const auto& wall : region.walls()) add(wall, false);
    return left;
  }

  /// The stretches of the goals' edges that have their clearance. A goal with none is moved away
  /// from the wall, unless it is an area that holds some of the free `places`.
  std::vector<Segment2> targets(const Barriers& barriers, const auto& places) const {
    std::vector<Segment2> found;
    for (std::size_t i = 0; i < goals_.size(); ++i) {
      const Goal& goal = goals_[i];
      const std::size_t before = found.size();
      for (const Segment2& edge : goal.edges) add_free_parts(edge, barriers, found);
      if (found.size() > before) continue;
      if (!goal.area.empty() && places([&](const Vec2& point) { return goal.covers(point); }))
        continue;
      const auto& [a, b] = goal.edges[0];
      const std::string name = join({"goal ", i, ", at ", rough_place((a + b) / 2), ", "});
      if (goal.opened > 0)
        fail({name, "is a door ", rough_figure(goal.opened),
              " wide, which has no room for a clearance of ", barriers.clearance(),
              " on each side"});
      bool is_inside = false;
      const auto move = [&](const Vec2& point) {
        if (!is_in(barriers.region(), point)) return;
        is_inside = true;
        const Region& region = barriers.region();
        const auto place =
            barriers.pushed_clear(region.contains(point) ? point : region.nearest(point).point);
        if (place && region.contains(*place)) found.push_back({*place, *place});
      };
      move(b);
      for (const Segment2& edge : goal.edges)
        if (const auto part = clipped(edge, barriers.region().bounds()))
          barriers.for_each_step(part->a, part->b, move);
      if (!is_inside)
        fail({name, "is inside a wall or outside the region, by ",
              rough_figure(barriers.region().nearest(Vec2((a + b) / 2)).distance)});
      if (found.size() == before)
        fail({name, "is in a gap too narrow for a clearance of ", barriers.clearance()});
    }
    return found;
  }

 private:
  struct Goal {
    std::vector<Segment2> edges;
    Region area;
    Box2 bounds;
    double opened = 0;  ///< the length of wall that it took away

    bool covers(const Vec2& point) const {
      return !area.empty() && bounds.contains(point) && area.contains(point);
    }
  };

  bool is_in(const Region& region, const Vec2& point) const {
    return region.contains(point) || region.nearest(point, slack_);
  }

  bool touches(const Goal& goal, const Vec2& point) const {
    if (!goal.area.empty()) return is_in(goal.area, point);
    return length(nearest_between<2>(goal.edges[0].a, goal.edges[0].b, point) - point) <= slack_;
  }

  /// The part of `edge` that is within the slack of `box`.
  std::optional<Segment2> clipped(const Segment2& edge, Box2 box) const {
    box = box.grown(slack_);
    if (!box.meets(bounding_box(edge))) return {};
    const Vec2 span = edge.b - edge.a;
    double first = 0, last = 1;
    for (int axis = 0; axis < 2; ++axis) {
      if (span[axis] == 0) continue;
      const double low = (box.low[axis] - edge.a[axis]) / span[axis];
      const double high = (box.high[axis] - edge.a[axis]) / span[axis];
      first = std::fmax(first, std::fmin(low, high));
      last = std::fmin(last, std::fmax(low, high));
    }
    if (first > last) return {};
    return Segment2{edge.a + span * first, edge.b - span * (1 - last)};
  }

  std::vector<Segment2> cut(const std::vector<Segment2>& walls, Goal& goal) const {
    std::vector<Segment2> left;
    for (const auto& [a, b] : walls) {
      std::vector<Vec2> stops = {a, b};
      for (const Segment2& edge : goal.edges) {
        for (const Vec2& end : {edge.a, edge.b})
          if (const Vec2 foot = nearest_between<2>(a, b, end); length(foot - end) <= slack_)
            stops.push_back(foot);
        if (const auto crossing = first_shared(Facet<2>{edge.a, edge.b}, Segment2{a, b}))
          stops.push_back(*crossing);
      }
      std::stable_sort(stops.begin(), stops.end(), [from = a](const Vec2& p, const Vec2& q) {
        return squared_length(p - from) < squared_length(q - from);
      });
      for (std::size_t i = 1; i < stops.size(); ++i) {
        const Vec2 &p = stops[i - 1], &q = stops[i];
        if (coincide(p, q)) continue;
        const bool is_door = touches(goal, p) && touches(goal, q) && touches(goal, (p + q) / 2);
        if (is_door && length(goal.bounds.high - goal.bounds.low) > 0) {
          goal.opened += length(q - p);
        } else {
          left.push_back({p, q});
        }
      }
    }
    return left;
  }

  void add_free_parts(const Segment2& whole, const Barriers& barriers,
                      std::vector<Segment2>& found) const {
    const auto edge = clipped(whole, barriers.region().bounds());
    if (!edge) return;
    const double size = length(edge->b - edge->a), nudge = 1e-4 * barriers.clearance();
    const auto at = [&](double along) -> Vec2 {
      return edge->a + with_length(edge->b - edge->a, along);
    };
    double start = 0;
    do {
      const auto fence = barriers.fences().first_hit(Segment2{at(start), edge->b});
      const double end = fence ? start + fence->distance - nudge : size;
      const Vec2 middle = at((start + end) / 2);
      if (end >= start && !barriers.wall_too_near(middle) && is_in(barriers.region(), middle))
        found.push_back({at(start), fence ? at(end) : edge->b});
      start = end + 2 * nudge;
    } while (start < size);
  }

  std::vector<Goal> goals_;
  double slack_;  ///< how far a goal may stray from a wall, and still be on it
};

}  // namespace tropism::detail
