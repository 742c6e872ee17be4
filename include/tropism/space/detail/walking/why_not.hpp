#pragma once

#include <tropism/space/detail/walking/ways.hpp>

namespace tropism::detail {

/// Why no goal can be reached from `point`. It bisects for the most clearance that gets through.
TROPISM_COLD inline std::string why_no_way(WalkingPlan plan, const WalkingWays& ways,
                                           const Vec2& point) {
  const std::string head = join({"no goal can be reached from ", rough_place(point), ": "});
  const Region& region = ways.barriers().region();
  if (!region.contains(point)) return head + "it is inside a wall or outside the region";
  const double clearance = plan.clearance;
  if (!ways.start_from(point))
    return join({head, "it is in a gap too narrow for a clearance of ", clearance});

  plan.costs.clear();
  plan.cell_size = std::fmax(ways.grid().cell_size[0], std::sqrt(region.area() / 4000));
  double passes = 0, fails = clearance, least_room = infinity;
  Vec2 narrowest = point;
  bool is_open = false;
  for (int trial = 0; trial < 9 && clearance > 0; ++trial) {
    plan.clearance = trial == 0 ? 0 : (passes + fails) / 2;
    const WalkingWays tighter(plan);
    const auto start = tighter.start_from(point);
    if (!start || start->leg.aim == WalkingWays::nobody) {
      if (trial == 0) break;
      fails = plan.clearance;
      continue;
    }
    is_open = true;
    passes = plan.clearance;
    least_room = infinity;
    const Region& walls = tighter.barriers().walls();
    const auto measure = [&](const Vec2& place) {
      const Vec2 side = walls.nearest(place).point, out = unit(place - side);
      const auto note = [&](const Vec2& other_side) {
        if (length(other_side - side) >= least_room) return;
        least_room = length(other_side - side);
        narrowest = (side + other_side) / 2;
      };
      if (const auto other = walls.first_hit(Ray<2>{place, out})) note(other->point);
      // The end of a thin wall, which a ray would miss, is nearest to a point across the gap.
      if (const auto end = walls.nearest(Vec2(side + out * (2 * fails)), fails)) note(end->point);
    };
    Vec2 from = start->place;
    for (auto aim = start->leg.aim; aim != WalkingWays::nobody; aim = tighter.aim_after(aim))
      measure(from = tighter.place_of(aim, from));
  }
  if (!is_open) return head + "walls close it off";
  return join({head, "the way narrows to about ", rough_figure(passes + fails, 2), " near ",
               rough_place(narrowest), ", which has no room for a clearance of ", clearance,
               " on each side"});
}

}  // namespace tropism::detail
