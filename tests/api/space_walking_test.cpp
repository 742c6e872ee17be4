#include <tropism/space/walking_field.hpp>

#include "use.hpp"

namespace api {

inline void walking_fields(const tp::Region& plan, const tp::Field<2>& mud,
                           const std::vector<tp::Segment2>& doors) {
  const tp::WalkingSettings settings{.clearance = 0.25, .cell_size = 0.5, .cost = mud};
  const tp::WalkingField::Goal spot(3, 4);
  const tp::WalkingField field(plan, {spot, {1, 2}, tp::Vec2(1, 1), doors[0], plan.bounds(), plan},
                               settings);
  check(field, tp::WalkingField(plan, doors), tp::WalkingField(plan, {spot}), tp::WalkingField());
  const tp::WalkingField::Way way = field.way_from({1, 2});
  are<double>(way.distance, way.cost, field.distance({1, 2}));
  are<tp::Vec2>(way.direction, field.direction({1, 2}));
  are<tp::Vec<2, float>>(field.direction(tp::Vec<2, float>(1, 2)));
  are<bool>(field.is_reachable({1, 2}));
  are<std::string>(field.why_unreachable({1, 2}));
  are<std::vector<tp::Vec2>>(field.waypoints({1, 2}));
  are<tp::Field<2>>(field.sampled(), field.sampled(0));
  are<tp::Region>(field.region());
  are<tp::Region>(field.walls());
  field.for_each_figure([](const tp::Figure&, const tp::FigureOrigin&) {});
  tp::write_svg("ways.svg", field);
}

inline void show_ways(const tp::WalkingField& field, auto& canvas) { field.draw(canvas); }

}  // namespace api
