#pragma once
// All that a WalkingField is made from, as plain data.

#include <tropism/geometry/region.hpp>

namespace tropism::detail {

struct WalkingGoal {
  /// An area's loops; or else one line, which is the two ends of a segment, or a point twice.
  Region::Lines lines;

  bool is_area() const { return lines.size() != 1 || lines[0].size() != 2; }

  friend bool operator==(const WalkingGoal&, const WalkingGoal&) = default;
  void fields(auto& field) { field("lines", lines); }
};

struct WalkingPlan {
  Region::Lines loops, walls;
  std::vector<WalkingGoal> goals;
  double clearance = 0, cell_size = 0;
  Vec2 cost_low = Vec2::Zero(), cost_high = Vec2::Zero();
  std::array<int, 2> cost_counts = {};
  std::vector<double> costs;

  friend bool operator==(const WalkingPlan&, const WalkingPlan&) = default;
  void fields(auto& field) {
    field("loops", loops);
    field("walls", walls);
    field("goals", goals);
    field("clearance", clearance);
    field("cell_size", cell_size);
    field("cost_low", cost_low);
    field("cost_high", cost_high);
    field("cost_counts", cost_counts);
    field("costs", costs);
  }
};

/// For a message: to at least so many figures.
inline double rough_figure(double value, int figures = 4) {
  double scale = 1;
  while (std::abs(value) * scale < 10 && scale < 1e6) scale *= 10;
  for (int i = 2; i < figures; ++i) scale *= 10;
  return std::round(value * scale) / scale + 0.0;
}

inline std::string rough_place(const Vec2& point) {
  return point_text(Vec2(rough_figure(point[0]), rough_figure(point[1])));
}

}  // namespace tropism::detail
