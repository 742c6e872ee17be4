#pragma once

#include <numeric>
#include <string>
#include <tropism/adapters/detail/drawings/building.hpp>
#include <tropism/random/random.hpp>

namespace tropism {

namespace detail::drawings {
class PlanReader;
}

struct FloorPlanSettings {
  /// The layer that has a line across each exit. Empty takes `exits`, if there is such a layer.
  std::string exits = {};
  /// Whether closed shapes are solid, as thick walls are, or are the floor. Unset, it is guessed.
  std::optional<bool> solid = {};
};

/// A building and its exits, in metres. read_floor_plan() makes one.
class FloorPlan {
 public:
  /// The walls, open at each exit, with ground all round them.
  const Region& site() const { return site_; }
  /// Each of its edges is an exit. It has none if people leave by the gaps in the walls.
  const Region& exits() const { return exits_; }
  /// Where people have left: a pace outside each exit, or all round the building.
  const std::vector<Segment2>& goals() const { return goals_; }

  bool is_indoors(const Vec2& point) const { return building_.is_indoors(point); }
  /// An estimate, if the drawing shows only walls.
  double floor_area() const { return building_.floor_area(); }
  /// A sentence for the user to check: its size, floor area and exits, and what its shapes are.
  const std::string& summary() const { return summary_; }

  /// Random places indoors, at which discs of that radius touch nothing. It throws if there is no
  /// room for so many.
  std::vector<Vec2> places(std::size_t count, double radius, Random& random) const {
    require_between("radius", radius, 0.05, 1000);
    const Region& drawn = building_.drawn();
    const double play = 0.05, pitch = 2 * (radius + play);
    const auto columns = static_cast<std::size_t>(building_.extent()[0] / pitch);
    const auto rows = static_cast<std::size_t>(building_.extent()[1] / pitch);
    std::vector<std::size_t> cells(columns * rows);
    std::iota(cells.begin(), cells.end(), std::size_t{0});
    random.shuffle(cells);
    std::vector<Vec2> found;
    for (const std::size_t cell : cells) {
      if (found.size() == count) break;
      const std::size_t row = cell / columns;
      const Vec2 centre(static_cast<double>(cell % columns) + 0.5, static_cast<double>(row) + 0.5);
      const Vec2 point = drawn.bounds().low + random.direction() * play + centre * pitch;
      if (!drawn.nearest(point, radius) && is_indoors(point)) found.push_back(point);
    }
    if (found.size() < count)
      detail::fail({"count is ", count, ", but the plan has room for ", found.size()});
    return found;
  }

 private:
  friend detail::drawings::PlanReader;
  explicit FloorPlan(detail::drawings::Building building) : building_(std::move(building)) {}

  detail::drawings::Building building_;
  Region site_, exits_;
  std::vector<Segment2> goals_;
  std::string summary_;
};

}  // namespace tropism
