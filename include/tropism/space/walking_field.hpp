#pragma once

#include <memory>
#include <tropism/space/detail/walking/why_not.hpp>

namespace tropism {

struct WalkingSettings {
  double clearance = 0;  ///< how far a walker's centre keeps from walls
  double cell_size = 0;  ///< 0 gives about 40,000 cells
  Field<2> cost = {};    ///< what a unit of length counts for at each place; 1 if it is empty
};

/// The shortest way from every point of a Region to the nearest of some goals. It never changes, so
/// copies share their storage, and any number of threads may ask it at once.
class WalkingField {
 public:
  /// A point, a segment, a box or a region. A segment that lies along a wall is a door in it.
  class Goal {
   public:
    Goal(double x, double y) : Goal(Vec2(x, y)) {}
    template <Vector V>
    Goal(const V& point) : Goal(Segment2{flat(point), flat(point)}) {}
    Goal(const Segment2& segment) : shape_{Region::Lines(1, {segment.a, segment.b})} {}
    Goal(const Box2& box)
        : Goal(is_thin(box) ? Goal(Segment2{box.low, box.high}) : Goal(Region(box))) {}
    Goal(const Region& area) : shape_{area.loops()} {}

   private:
    friend WalkingField;
    static bool is_thin(const Box2& box) {
      return box.low[0] == box.high[0] || box.low[1] == box.high[1];
    }
    detail::WalkingGoal shape_;
  };

  struct Way {
    /// To the nearest goal, with each stretch multiplied by its cost. It is infinite if there is no
    /// way.
    double distance = infinity;
    /// A unit vector; or zero at a goal, and where there is no way.
    Vec2 direction = Vec2::Zero();
    double cost = 1;  ///< of the ground at the point
  };

  /// Empty, which a world refuses.
  WalkingField() = default;

  /// It throws for a goal that nobody could stand at.
  WalkingField(const Region& region, const std::vector<Goal>& goals,
               const WalkingSettings& settings = {}) {
    const Field<2>& cost = settings.cost;
    detail::WalkingPlan plan{
        region.loops(),     region.walls(),     {},
        settings.clearance, settings.cell_size, cost.area().low,
        cost.area().high,   cost.counts(),      {cost.values().begin(), cost.values().end()}};
    for (const Goal& goal : goals) plan.goals.push_back(goal.shape_);
    plan_ = std::make_shared<const detail::WalkingPlan>(std::move(plan));
    loaded();
  }

  /// From a list of one type of goal, such as a std::vector<Segment2>.
  template <std::convertible_to<Goal> Shape>
  WalkingField(const Region& region, const std::vector<Shape>& goals,
               const WalkingSettings& settings = {})
      : WalkingField(region, std::vector<Goal>(goals.begin(), goals.end()), settings) {}

  /// Within the clearance of a wall, the direction leads out as well as on.
  template <Vector V = Vec2>
  Way way_from(const V& point) const {
    validate();
    Way way = shortest_from(flat(point));
    way.cost = ways_->ground().cost_at(flat(point));
    return way;
  }

  template <Vector V = Vec2>
  double distance(const V& point) const {
    return way_from(point).distance;
  }

  /// With the point's scalar.
  template <Vector V = Vec2>
  VecOf<V> direction(const V& point) const {
    return way_from(point).direction.template cast<ScalarOf<V>>();
  }

  template <Vector V = Vec2>
  bool is_reachable(const V& point) const {
    return distance(point) != infinity;
  }

  /// A sentence on why there is no way from `point`, or nothing if there is one. It is slow.
  template <Vector V = Vec2>
  std::string why_unreachable(const V& point) const {
    return is_reachable(point) ? "" : detail::why_no_way(*plan_, *ways_, flat(point));
  }

  /// `point`, each bend of the way, and its end. It throws why_unreachable() if there is no way.
  template <Vector V = Vec2>
  std::vector<Vec2> waypoints(const V& point) const {
    if (!is_reachable(point)) detail::fail({why_unreachable(point)});
    std::vector<Vec2> points = {flat(point)};
    const auto start = ways_->start_from(points[0]);
    if (!start || ways_->goals().cover(points[0])) return points;
    points.push_back(start->place);
    for (auto aim = start->leg.aim; aim != Ways::nobody; aim = ways_->aim_after(aim))
      points.push_back(ways_->place_of(aim, points.back()));
    points.erase(std::unique(points.begin(), points.end(), detail::coincide), points.end());
    return points;
  }

  /// The distance at each cell's centre, and `unreachable` where there is no way. A Field blends
  /// across thin walls, so walk by direction().
  Field<2> sampled(double unreachable = -1) const {
    validate();
    return Field<2>(area(), ways_->grid().counts, [&](const Vec2& centre) {
      const double found = distance(centre);
      return found != infinity ? found : unreachable;
    });
  }

  const Region& region() const {
    validate();
    return ways_->barriers().region();
  }

  /// The region's edges and walls, less the doors that the goals open, as open walls with no
  /// inside.
  const Region& walls() const {
    validate();
    return ways_->barriers().walls();
  }

  /// The walls, the goals, faint darts that show the way, and the dearer ground in brown.
  void draw(auto& canvas) const {
    if (!ways_) return;
    const Colour ink = Colour::hex(0x1f2933), green = Colour::hex(0x2f9e44);
    if (const auto& ground = ways_->ground(); ground.varies())
      ground.cost().draw(canvas, [&](double cost) {
        return Colour::hex(0xa9743b, 0.45 * (1 - ground.least() / cost));
      });
    const Vec2 extent = region().bounds().high - region().bounds().low;
    const double gap = std::fmax(std::sqrt(extent[0] * extent[1] / 800), extent.maxCoeff() / 200);
    const Vec2 counts(std::ceil(extent[0] / gap), std::ceil(extent[1] / gap));
    const Vec2 spacing = extent.cwiseQuotient(counts);
    for (int y = 0; y < counts[1]; ++y)
      for (int x = 0; x < counts[0]; ++x) {
        const Vec2 point = region().bounds().low + Vec2(x + 0.5, y + 0.5).cwiseProduct(spacing);
        if (const Vec2 way = direction(point); squared_length(way) > 0)
          canvas.draw(Arrow<2>{point, way * (gap / 2)}, Colour::hex(0x1f2933, 0.25));
      }
    for (const auto& wall : ways_->barriers().walls().walls())
      canvas.draw(Polyline<2>{wall}, Style(ink, 1.5));
    for (const detail::WalkingGoal& goal : plan_->goals) {
      if (goal.is_area()) {
        canvas.draw(Region(goal.lines), Colour::hex(0x2f9e44, 0.4));
      } else if (const auto& ends = goal.lines[0]; detail::coincide(ends[0], ends[1])) {
        canvas.draw(ends[0], Style(green, 3));
      } else {
        canvas.draw(Segment2{ends[0], ends[1]}, Style(green, 3));
      }
    }
  }

  /// Makes it a Scene, for any writer.
  template <class Visit>
  void for_each_figure(const Visit& visit) const {
    const detail::FigureRelay<Visit> canvas{visit};
    draw(canvas);
  }

  void validate() const {
    if (!ways_) detail::fail({"the walking field is empty: make it from a region and its goals"});
  }

  /// What it was made from. A copy is listed, so that loading leaves those that share it alone.
  void fields(auto& field) {
    const detail::WalkingPlan none, &own = plan_ ? *plan_ : none;
    detail::WalkingPlan plan = own;
    plan.fields(field);
    if (plan == own) return;
    plan_ = plan == none ? nullptr : std::make_shared<const detail::WalkingPlan>(std::move(plan));
    ways_ = nullptr;
  }

  void loaded() {
    if (plan_ && !ways_) ways_ = std::make_shared<const Ways>(*plan_);
  }

 private:
  using Ways = detail::WalkingWays;

  template <Vector V>
  static Vec2 flat(const V& point) {
    static_assert(V::RowsAtCompileTime == 2, "A WalkingField takes 2D points.");
    return point.template cast<double>();
  }

  Box2 area() const {
    const auto& grid = ways_->grid();
    return {grid.low, grid.low + Vec2(grid.count(0), grid.count(1)) * grid.cell_size[0]};
  }

  Way shortest_from(const Vec2& point) const {
    if (ways_->goals().cover(point)) return {0};
    const auto start = ways_->start_from(point);
    if (!start || start->leg.aim == Ways::nobody) return {};
    const Vec2 on = unit(ways_->place_of(start->leg.aim, start->place) - start->place);
    const Vec2 out = start->place - point;
    const double depth = length(out) / ways_->barriers().clearance();
    if (depth == 0) return {start->leg.distance, on};
    return {start->leg.distance + length(out),
            unit(on * std::fmax(1 - depth, 0.0) + with_length(out, depth))};
  }

  std::shared_ptr<const detail::WalkingPlan> plan_;
  std::shared_ptr<const Ways> ways_;
};

}  // namespace tropism
