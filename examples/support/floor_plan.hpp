#pragma once
// A building and its exits, in metres, from a drawing. docs/crowds.md gives the rules.

#include <algorithm>
#include <numeric>
#include <tropism/adapters/read_paths.hpp>
#include <tropism/adapters/read_region.hpp>

#include "example.hpp"

class FloorPlan {
 public:
  /// If the exits' layer is not `required`, the drawing may lack it. `reading` must have a `note`.
  FloorPlan(const std::string& path, tp::DrawingSettings reading, const std::string& exit_layer,
            bool required) {
    reading.walls = true;
    const tp::Region drawn = tp::read_region(path, reading);
    double scale = 0.001;
    if (const double size = extent_of(drawn).maxCoeff(); size < 2000 && reading.unit == 0) {
      scale = size < 200 ? 1 : 0.1;
      reading.note(
          tp::detail::join({"the plan is only ", rounded(size), " mm across, so it is taken as ",
                            rounded(size * scale), " m; --unit sets its scale"}));
    }
    walls_ = drawn_ = tp::Region(scaled(drawn.loops(), scale), scaled(drawn.walls(), scale));
    const double across = extent_of(drawn_).maxCoeff();
    if (across < 1 || across > 1000)
      tp::detail::fail({"the plan is ", across, " m across, not 1 to 1000: --unit sets its scale"});
    has_floor_ = shows_a_floor();

    std::vector<tp::Segment2> exits = read_exits(path, reading, exit_layer, required, scale);
    const std::string none = "the plan has no lines on the layer '" + exit_layer + "', so ";
    if (exits.empty() && has_floor_) {
      exits = {assumed_exit()};
      const tp::Vec2 middle = (exits[0].a + exits[0].b) / 2;
      reading.note(tp::detail::join({none, "an exit 1 m wide is assumed at (", rounded(middle.x()),
                                     ", ", rounded(middle.y()), ")"}));
    } else if (exits.empty()) {
      reading.note(none + "people leave by the gaps in its walls");
      const tp::Region ring(surroundings(1));
      for (std::size_t i = 0; i < ring.edge_count(); ++i) goals_.push_back(ring.edge(i));
    }
    for (const tp::Segment2& door : exits) open(door);
  }

  /// A pace outside each exit.
  const std::vector<tp::Segment2>& goals() const { return goals_; }

  /// The walls, open at each exit, with ground all round them.
  tp::Region site() const {
    tp::Region::Lines lines = walls_.walls();
    for (auto loop : walls_.loops()) {
      loop.push_back(loop[0]);
      lines.push_back(loop);
    }
    return tp::Region(tp::Region(surroundings(2)).loops(), lines);
  }

  /// Random places indoors, at which discs of that radius touch nothing.
  std::vector<tp::Vec2> places(std::size_t count, double radius, tp::Random& random) const {
    const double play = 0.05, pitch = 2 * (radius + play);
    const auto columns = static_cast<std::size_t>(extent_of(drawn_).x() / pitch);
    std::vector<std::size_t> cells(columns *
                                   static_cast<std::size_t>(extent_of(drawn_).y() / pitch));
    std::iota(cells.begin(), cells.end(), 0);
    random.shuffle(cells);
    std::vector<tp::Vec2> found;
    for (const std::size_t cell : cells) {
      if (found.size() == count) break;
      const std::size_t row = cell / columns;
      const tp::Vec2 point = drawn_.bounds().low + random.direction() * play +
                             tp::Vec2(cell % columns + 0.5, row + 0.5) * pitch;
      if (!drawn_.nearest(point, radius) && is_indoors(point)) found.push_back(point);
    }
    if (found.size() < count)
      tp::detail::fail({"--count is ", count, ", but the plan has room for ", found.size()});
    return found;
  }

 private:
  static double rounded(double value) { return std::round(value * 100) / 100 + 0.0; }

  static tp::Vec2 extent_of(const tp::Region& region) {
    return region.bounds().high - region.bounds().low;
  }

  static tp::Region::Lines scaled(tp::Region::Lines lines, double scale) {
    for (auto& line : lines)
      for (tp::Vec2& point : line) point *= scale;
    return lines;
  }

  static std::vector<tp::Segment2> read_exits(const std::string& path, tp::DrawingSettings reading,
                                              const std::string& layer, bool required,
                                              double scale) {
    reading.layer = layer;
    reading.note = [](const std::string&) {};  // the whole drawing's have been given
    std::vector<tp::Segment2> exits;
    try {
      for (const tp::Path& line : tp::read_paths(path, reading)) {
        const auto& points = line.points();
        for (std::size_t i = line.is_closed() ? 0 : 1; i < points.size(); ++i)
          exits.push_back({points[(i + points.size() - 1) % points.size()].as<tp::Vec2>() * scale,
                           points[i].as<tp::Vec2>() * scale});
      }
    } catch (const tp::Error&) {
      if (required) throw;
    }
    return exits;
  }

  tp::Box2 surroundings(double margin) const {
    tp::Box2 box = drawn_.bounds();
    for (const tp::Segment2& goal : goals_)
      box = {box.low.cwiseMin(goal.a).cwiseMin(goal.b), box.high.cwiseMax(goal.a).cwiseMax(goal.b)};
    return {box.low - tp::Vec2(margin, margin), box.high + tp::Vec2(margin, margin)};
  }

  /// Otherwise its closed shapes are thick walls or columns.
  bool shows_a_floor() const {
    if (drawn_.loops().empty()) return false;
    double perimeter = 0;
    for (const auto& loop : drawn_.loops())
      for (std::size_t i = 0; i < loop.size(); ++i)
        perimeter += tp::length(loop[i] - loop[(i + 1) % loop.size()]);
    return 2 * drawn_.area() / perimeter > 0.6 &&
           extent_of(tp::Region(drawn_.loops())).prod() > 0.5 * extent_of(drawn_).prod();
  }

  bool is_indoors(const tp::Vec2& point) const {
    const bool is_enclosed = !drawn_.loops().empty() && drawn_.contains(point);
    if (has_floor_ || is_enclosed) return has_floor_ && is_enclosed;
    int walled = 0;
    for (int i = 0; i < 16; ++i) {
      const tp::Vec2 end = point + tp::rotated(tp::Vec2(2000, 0), (i + 0.5) * tp::pi / 8);
      walled += drawn_.first_hit(tp::Segment2{point, end}) ? 1 : 0;
    }
    return walled >= 12;
  }

  /// In the longest outer wall that has room for one, clear of the walls that meet it.
  tp::Segment2 assumed_exit() const {
    std::vector<tp::Segment2> edges;
    const tp::Region floor(drawn_.loops());
    for (std::size_t i = 0; i < floor.edge_count(); ++i) edges.push_back(floor.edge(i));
    std::stable_sort(edges.begin(), edges.end(), [](const auto& p, const auto& q) {
      return tp::length(p.b - p.a) > tp::length(q.b - q.a);
    });
    for (const tp::Segment2& edge : edges)
      for (const double share : {0.5, 0.4, 0.6, 0.25, 0.75}) {
        const tp::Vec2 middle = edge.a + (edge.b - edge.a) * share;
        const tp::Vec2 along = tp::unit(edge.b - edge.a), in(-along.y(), along.x());
        if (!drawn_.nearest(tp::Vec2(middle + in * 0.55), 0.5) &&
            !drawn_.first_hit(tp::Segment2{middle - in * 0.1, middle - in * 2000}))
          return {middle - along / 2, middle + along / 2};
      }
    tp::detail::fail({"the plan has no room for an exit: draw one on a layer, and give --exits"});
  }

  /// Cuts it out of the walls that run beside it, and adds its goal.
  void open(const tp::Segment2& door) {
    const double width = tp::length(door.b - door.a);
    if (width == 0) return;
    const tp::Vec2 along = (door.b - door.a) / width, left(-along.y(), along.x());
    tp::Region::Lines lines;
    for (std::size_t i = 0; i < walls_.edge_count(); ++i) {
      tp::Segment2 edge = walls_.edge(i);
      if (tp::dot(edge.b - edge.a, along) < 0) std::swap(edge.a, edge.b);
      const double from = tp::dot(edge.a - door.a, along), to = tp::dot(edge.b - door.a, along);
      const auto at = [&](double distance) -> tp::Vec2 {
        return edge.a + (edge.b - edge.a) * ((std::clamp(distance, from, to) - from) / (to - from));
      };
      if (to - from < 0.9 * tp::length(edge.b - edge.a) || to <= 0 || from >= width ||
          std::abs(tp::dot(at(width / 2) - door.a, left)) > 0.5) {
        lines.push_back({edge.a, edge.b});
        continue;
      }
      if (from < -1e-3) lines.push_back({edge.a, at(0)});
      if (to > width + 1e-3) lines.push_back({at(width), edge.b});
    }
    walls_ = tp::Region({}, lines);

    const tp::Vec2 middle = (door.a + door.b) / 2;
    const int side = int{is_indoors(middle - left)} - int{is_indoors(middle + left)};
    goals_.push_back({door.a + left * side, door.b + left * side});
  }

  tp::Region drawn_, walls_;  ///< before and after the exits are opened
  std::vector<tp::Segment2> goals_;
  bool has_floor_ = false;
};
