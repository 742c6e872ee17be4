#include <tropism/geometry/mesh.hpp>
#include <tropism/geometry/region.hpp>
#include <tropism/space/attractor_field.hpp>
#include <tropism/space/distance_field.hpp>

#include "use.hpp"

namespace api {

inline void grid_fields(const tp::Box2& area, const tp::Region& region, const tp::Mesh& mesh) {
  const tp::Field<2>::Cell cell = {1, 2};
  tp::Field<2> field(area, {2, 3});
  use(tp::Field<2>(), tp::Field<2, float>(area, {2, 1}, {0, 1}), tp::Field<2>::is_field,
      tp::Field<2, tp::Vec2>(area, cell, [](const tp::Vec2& point) { return point; }));
  field[cell] = field.values()[0] = 1;
  are<double>(field(tp::Vec2(0, 0)), field(tp::Vec2f(0, 0)));
  are<tp::Vec2>(field.gradient(area.low), field.cell_size(), field.centre_of(field.index_of(cell)));
  are<tp::Box2>(field.area());
  are<std::array<int, 2>>(field.counts(), field.cell_at(area.low));
  are<tp::Field<2>>(tp::distance_field(region, 1));
  are<tp::Field<3>>(tp::distance_field(mesh, 1, 5));
  check(field);
  tp::Drawing drawing;
  const tp::Field<3> solid;
  solid.draw(drawing);
  solid.draw(drawing, [](double) { return tp::Colour(); });
  solid.for_each_figure([](const tp::Figure&, const tp::FigureOrigin&) {});
}

inline void attractor_fields() {
  const tp::AttractorField<>::Point point{.position = {1, 2}, .strength = 1, .radius = 9};
  const tp::AttractorField<2> field{.points = {point}, .decay = tp::Decay::none};
  use(tp::Decay::linear, tp::Decay::gaussian, tp::Decay::inverse_square, field.is_field);
  are<tp::Vec2>(field(point.position));
  are<double>(field.influence(point.position));
  check(field);
}

}  // namespace api
