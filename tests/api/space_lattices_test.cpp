#include <tropism/space/cell_field.hpp>

#include "use.hpp"

namespace api {

inline void edges_of_axes() {
  const tp::Edges tube = {tp::Edge::periodic, tp::Edge::walled};
  const tp::Edges all = tp::Edge::periodic;
  are<tp::Edge>(tube.x, tube.y, all.z, tube[0]);
  are<bool>(tube == tp::Edges());
  are<tp::Edges>(tp::LatticeShape<2>(4, 4, tube).edges(),
                 tp::LatticeShape<3>(4, 4, 4, {tube.x, tube.y, all.z}).edges());
}

struct Honeycomb : tp::IDynamics<Honeycomb> {
  tp::CellField<float> honey{tp::LatticeShape<2>::hexagonal(4, 4, tp::Edge::periodic)};

  void update(auto& turn) { honey.diffuse({.rate = 2}, 1, turn); }
  void show(auto& canvas) const {
    const tp::LatticeShape<2>& shape = honey.shape();
    are<bool>(shape.is_hexagonal());
    are<tp::Space>(shape.space());
    are<tp::Vec2>(shape.centre_of({1, 1}));
    honey.draw(canvas, [](float value) { return tp::Colour(value, 0, 0); });
    shape.draw(canvas, {1, 1}, tp::Colour(1, 0, 0));
  }
};

inline void honeycombs(tp::World<Honeycomb>& world, tp::CellField<double, 3>& air) {
  world.step();
  use(tp::Scene(world));
  air.diffuse({.z = tp::fixed_at(1)}, 1);
}

}  // namespace api
