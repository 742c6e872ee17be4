#pragma once
// What it costs to walk a straight leg.

#include <tropism/space/detail/walking/plan.hpp>
#include <tropism/space/field.hpp>

namespace tropism::detail {

class WalkingGround {
 public:
  /// Where the cost varies, it is sampled twice in each `spacing` or each of its own cells.
  WalkingGround(const WalkingPlan& plan, double spacing) {
    if (plan.costs.empty()) return;
    cost_ = Field<2>({plan.cost_low, plan.cost_high}, plan.cost_counts, plan.costs);
    least_ = infinity;
    for (std::size_t i = 0; i < plan.costs.size(); ++i) {
      if (!(plan.costs[i] > 0 && plan.costs[i] <= 1e30))
        fail({"a cost must be positive and at most 1e30, but that at ",
              rough_place(cost_.centre_of(i)), " is ", plan.costs[i]});
      least_ = std::fmin(least_, plan.costs[i]);
    }
    step_ = std::clamp(cost_.cell_size().minCoeff(), spacing / 4, spacing) / 2;
    long_leg_ = static_cast<int>(8 * spacing / step_);
    measure_flats();
  }

  bool varies() const { return step_ != 0; }
  const Field<2>& cost() const { return cost_; }
  double cost_at(const Vec2& point) const { return varies() ? cost_(point) : 1; }
  /// No leg costs less for each unit of its length.
  double least() const { return least_; }

  /// The integral of the cost. With `is_limited`, a leg that crosses much uneven ground costs
  /// infinitely much, which bounds the work and makes a way bend there.
  double effort(const Vec2& from, const Vec2& to, bool is_limited) const {
    const double size = length(to - from);
    if (!varies() || size == 0) return size;
    const Vec2 way = (to - from) / size;
    Vec2 point = from;
    double total = 0, cost = cost_(from);
    int samples = 0;
    for (double along = 0; along < size;) {
      if (is_limited && ++samples > long_leg_) return infinity;
      const double next = std::fmin(along + std::fmax(step_, flats_[flats_.cell_at(point)]), size);
      point = from + way * next;
      const double before = std::exchange(cost, cost_(point));
      total += (before + cost) / 2 * (next - along);
      along = next;
    }
    return total;
  }

 private:
  /// Two sweeps count the cells, as a king moves, to the nearest that differs from a neighbour.
  void measure_flats() {
    flats_ = Field<2>(cost_.area(), cost_.counts());
    const int columns = cost_.counts()[0], rows = cost_.counts()[1];
    std::fill(flats_.values().begin(), flats_.values().end(), 1e30);
    for (const int way : {1, -1})
      for (int y = way > 0 ? 0 : rows - 1; y >= 0 && y < rows; y += way)
        for (int x = way > 0 ? 0 : columns - 1; x >= 0 && x < columns; x += way) {
          double& own = flats_[{x, y}];
          for (int j = (std::max)(y - 1, 0); j <= (std::min)(y + 1, rows - 1); ++j)
            for (int i = (std::max)(x - 1, 0); i <= (std::min)(x + 1, columns - 1); ++i)
              own = cost_[{i, j}] != cost_[{x, y}] ? 0 : (std::min)(own, flats_[{i, j}] + 1);
        }
    for (double& flat : flats_.values()) flat = (flat - 0.5) * cost_.cell_size().minCoeff();
  }

  Field<2> cost_;
  Field<2> flats_;  ///< how far from any point of a cell the cost stays the same
  double least_ = 1, step_ = 0;
  int long_leg_ = 0;
};

}  // namespace tropism::detail
