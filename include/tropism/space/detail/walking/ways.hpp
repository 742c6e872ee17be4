#pragma once
// The shortest ways to the goals, by Dijkstra's method with the any-angle legs of Theta* (Nash,
// Daniel, Koenig and Felner, 2007).
//
// Nodes stand at the free cells' centres, along the edge of the clearance, and on the goals. Each
// has an aim: the node or goal that it walks straight to. Any point, node or not, finds its own aim
// among the nodes in the nine cells round it and their aims, and takes only one that it can see. So
// the grid suggests ways but never measures them, and no wall is too thin or door too narrow for
// it.

#include <queue>
#include <tropism/space/detail/walking/goals.hpp>
#include <tropism/space/detail/walking/ground.hpp>

namespace tropism::detail {

class WalkingWays {
 public:
  using Id = std::uint32_t;  ///< cells, then the other nodes, then the targets
  static constexpr Id nobody = ~Id{0};

  struct Leg {
    double distance = infinity;  ///< all the way to the goal
    Id aim = nobody;
  };

  struct Start {
    Vec2 place;  ///< the point itself, or the nearby place that has its clearance
    Leg leg;
  };

  explicit WalkingWays(const WalkingPlan& plan)
      : WalkingWays(plan, Region(plan.loops, plan.walls)) {}

  const Barriers& barriers() const { return barriers_; }
  const WalkingGoals& goals() const { return goals_; }
  const WalkingGround& ground() const { return ground_; }
  const FieldLayout<2>& grid() const { return grid_; }

  /// Nothing, if there is no place with its clearance nearby.
  std::optional<Start> start_from(const Vec2& point) const {
    if (cells_[cell_of(point)] == Cell::roomy) return Start{point, look_from(point)};
    if (const auto place = barriers_.pushed_clear(point)) return Start{*place, look_from(*place)};
    if (const Leg leg = look_from(point); leg.aim != nobody) return Start{point, leg};
    const auto place = nearest_node(point);
    if (!place) return {};
    return Start{*place, look_from(*place)};
  }

  Vec2 place_of(Id aim, const Vec2& seen_from) const {
    if (aim < places_.size()) return places_[aim];
    const Segment2& target = targets_[aim - places_.size()];
    return nearest_between<2>(target.a, target.b, seen_from);
  }

  /// `nobody` after a target.
  Id aim_after(Id aim) const { return legs_[aim].aim; }

 private:
  /// Whether its centre has the clearance, and so is a node; or all of it has.
  enum class Cell : char { blocked, free, roomy };

  WalkingWays(const WalkingPlan& plan, const Region& region)
      : grid_(grid_for(plan, region)),
        goals_(plan.goals, region.bounds()),
        barriers_(region, goals_.open_doors(region), plan.clearance, grid_.cell_size[0]),
        ground_(plan, grid_.cell_size[0]) {
    place_nodes();
    spread();
  }

  /// It has a border of cells that hold no node, so every node has cells all round it.
  static FieldLayout<2> grid_for(const WalkingPlan& plan, const Region& region) {
    if (plan.loops.empty()) fail({"a walking field needs a region with an outline to walk in"});
    const Vec2 extent = region.bounds().high - region.bounds().low;
    require_non_negative("clearance", plan.clearance);
    require_non_negative("cell_size", plan.cell_size);
    if (plan.clearance > extent.maxCoeff())
      fail({"a clearance of ", plan.clearance, " is more than the region's whole size"});
    const double wanted = std::fmax(40000, 16 * static_cast<double>(region.edge_count()));
    const double size = plan.cell_size > 0 ? plan.cell_size
                                           : std::fmax(std::sqrt(extent[0] * extent[1] / wanted),
                                                       extent.maxCoeff() / wanted);
    const Vec2 counts(std::ceil(extent[0] / size) + 4, std::ceil(extent[1] / size) + 4);
    if (!(counts[0] * counts[1] <= 1e8))
      fail({"a cell_size of ", size, " makes over 100 million cells"});
    FieldLayout<2> grid{region.bounds().low - (counts * size - extent) / 2,
                        {size, size},
                        {static_cast<int>(counts[0]), static_cast<int>(counts[1])}};
    grid.affordable_size("walking field", 40);
    return grid;
  }

  /// Of the cells inside the border, the nearest. For NaN it is the first, which is blocked.
  int cell_along(int axis, const Vec2& point) const {
    const double across = (point[axis] - grid_.low[axis]) / grid_.cell_size[axis];
    return across > 1 ? static_cast<int>((std::min)(across, grid_.count(axis) - 2.0)) : 1;
  }

  Id cell_of(const Vec2& point) const {
    return static_cast<Id>(cell_along(1, point) * grid_.count(0) + cell_along(0, point));
  }

  /// Visits the nodes in the cells from `first` to `last` of one row.
  void for_each_in(Id first, Id last, const auto& visit) const {
    for (Id cell = first; cell <= last; ++cell)
      if (cells_[cell] != Cell::blocked) visit(cell);
    for (Id node = firsts_[first]; node < firsts_[last + 1]; ++node) visit(node);
  }

  void for_each_near(const Vec2& point, const auto& visit) const {
    const Id cell = cell_of(point), row = static_cast<Id>(grid_.count(0));
    for (const Id middle : {cell, cell - row, cell + row})
      for_each_in(middle - 1, middle + 1, visit);
  }

  void place_centres() {
    const std::size_t cells = grid_.checked_size("walking field");
    const double corner = 0.71 * grid_.cell_size[0];
    cells_.resize(cells, Cell::blocked);
    places_.reserve(cells + cells / 4);
    Vec2 probe = Vec2::Zero();
    double alike = 0;  // within this of the probe, all is free or none is
    for (std::size_t cell = 0; cell < cells; ++cell) {
      const Vec2& centre = places_.emplace_back(grid_.centre_of(cell));
      if (length(centre - probe) + corner < alike) {
        cells_[cell] = cells_[cell - 1];
        continue;
      }
      probe = centre;
      const double depth = -barriers_.region().signed_distance(centre);
      alike = depth < 0 ? -depth : depth - barriers_.clearance();
      if (depth >= 0 && (alike > 0 || !barriers_.wall_too_near(centre)))
        cells_[cell] = alike > corner ? Cell::roomy : Cell::free;
    }
  }

  void place_nodes() {
    place_centres();
    struct Extra {
      Vec2 place;
      Id target;
    };
    std::vector<Extra> extras;
    barriers_.for_each_post([&](const Vec2& post) { extras.push_back({post, nobody}); });
    targets_ = goals_.targets(barriers_, [&](const auto& test) {
      for (std::size_t cell = 0; cell < cells_.size(); ++cell)
        if (cells_[cell] != Cell::blocked && test(places_[cell])) return true;
      return std::any_of(extras.begin(), extras.end(),
                         [&](const Extra& e) { return test(e.place); });
    });
    for (Id i = 0; i < targets_.size(); ++i) {
      const auto add = [&](const Vec2& place) { extras.push_back({place, i}); };
      barriers_.for_each_step(targets_[i].a, targets_[i].b, add);
      add(targets_[i].b);
    }
    if (extras.size() > 1'000'000'000) fail({"the region's walls are too long for the cell_size"});

    firsts_.assign(places_.size() + 1, 0);
    firsts_[0] = static_cast<Id>(places_.size());
    for (const Extra& extra : extras) ++firsts_[cell_of(extra.place)];
    for (std::size_t cell = 1; cell < firsts_.size(); ++cell) firsts_[cell] += firsts_[cell - 1];
    const Id nodes = firsts_.back();
    places_.resize(nodes, Vec2::Zero());
    legs_.reserve(nodes + targets_.size());
    legs_.resize(nodes);
    legs_.resize(nodes + targets_.size(), {0, nobody});
    for (const Extra& extra : extras) {
      const Id node = --firsts_[cell_of(extra.place)];
      places_[node] = extra.place;
      if (extra.target != nobody) legs_[node] = {0, nodes + extra.target};
    }
  }

  /// No way from `point` by `aim`, which is at `place`, costs less.
  double least_by(Id aim, const Vec2& place, const Vec2& point) const {
    return legs_[aim].distance + length(place - point) * ground_.least();
  }

  /// Takes `aim` if `point` sees it and it is better. Returns whether it did.
  bool improve(Leg& best, const Vec2& point, Id aim, bool is_limited) const {
    if (aim == best.aim) return false;
    const Vec2 place = place_of(aim, point);
    const double rest = legs_[aim].distance, bar = best.distance * (1 - 1e-12);
    double distance = least_by(aim, place, point);
    if (!(distance < bar) || (aim < places_.size() && coincide(place, point))) return false;
    if (ground_.varies()) distance = rest + ground_.effort(place, point, is_limited);
    if (!(distance < bar) || !barriers_.sees(point, place)) return false;
    best = {distance, aim};
    return true;
  }

  void spread() {
    using Entry = std::pair<double, Id>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> front;
    for (Id node = firsts_[0]; node < places_.size(); ++node)
      if (legs_[node].aim != nobody) front.emplace(0, node);
    while (!front.empty()) {
      const double distance = front.top().first;
      const Id node = front.top().second, aim = legs_[node].aim;
      front.pop();
      if (distance != legs_[node].distance) continue;
      for_each_near(places_[node], [&](Id other) {
        Leg& leg = legs_[other];
        if (leg.distance <= distance) return;
        const bool by_aim = improve(leg, places_[other], aim, true);
        if (improve(leg, places_[other], node, true) || by_aim) front.emplace(leg.distance, other);
      });
    }
  }

  /// The aims of the nodes round `point`, and then those nodes. A few may repeat.
  void for_each_offer(const Vec2& point, const auto& visit) const {
    Id last = nobody;
    for_each_near(point, [&](Id node) {
      if (const Id aim = legs_[node].aim; aim != nobody && aim != last) visit(last = aim);
    });
    for_each_near(point, visit);
  }

  /// Rays are dear, so it starts with the offer that could be the best, which mostly is.
  Leg look_from(const Vec2& point) const {
    Leg hope, best;
    for_each_offer(point, [&](Id aim) {
      const double least = least_by(aim, place_of(aim, point), point);
      if (least < hope.distance * (1 - 1e-12)) hope = {least, aim};
    });
    if (hope.aim == nobody) return best;
    if (improve(best, point, hope.aim, false) && !ground_.varies()) return best;
    for_each_offer(point, [&](Id aim) {
      if (aim != hope.aim) improve(best, point, aim, false);
    });
    return best;
  }

  /// The nearest that is not behind a wall, from a niche or a sharp corner.
  std::optional<Vec2> nearest_node(const Vec2& point) const {
    std::optional<Vec2> best;
    for (const double clearances : {1, 3, 12}) {
      double reach = clearances * barriers_.clearance() + grid_.cell_size[0];
      const Box2 box = Box2{point, point}.grown(reach);
      const Id width = static_cast<Id>(cell_along(0, box.high) - cell_along(0, box.low));
      for (Id first = cell_of(box.low); first <= cell_of(box.high);
           first += static_cast<Id>(grid_.count(0)))
        for (Id node = firsts_[first]; node < firsts_[first + width + 1]; ++node) {
          const double gap = length(places_[node] - point);
          if (gap >= reach || barriers_.has_wall_between(point, places_[node])) continue;
          reach = gap;
          best = places_[node];
        }
      if (best) break;
    }
    return best;
  }

  FieldLayout<2> grid_;
  WalkingGoals goals_;
  Barriers barriers_;
  WalkingGround ground_;
  std::vector<Cell> cells_;
  std::vector<Id> firsts_;  ///< where each cell's other nodes start
  std::vector<Vec2> places_;
  std::vector<Segment2> targets_;
  std::vector<Leg> legs_;
};

}  // namespace tropism::detail
