#include <tropism/space/diffusion.hpp>
#include <tropism/space/field.hpp>

#include "use.hpp"

namespace api {

struct Secretor : tp::IAgent<Secretor> {
  using Shared = tp::Field<2>;
  tp::Vec2 position;

  void interact(const auto&) const {}
};

inline void diffusion(tp::World<Secretor>& world, tp::Field<3, float>& solid) {
  const tp::FieldEdge wall = tp::Edge::walled;
  are<tp::Edge>(tp::FieldEdge().edge);
  are<std::optional<double>>(wall.low, wall.high);
  const tp::Diffusion settings{.rate = 2,
                               .decay = 0.01,
                               .edges = tp::Edge::periodic,
                               .x = wall,
                               .y = tp::fixed_at(1),
                               .z = tp::fixed_at(1, std::nullopt)};
  check(settings, wall);
  solid.diffuse({.rate = 2}, 1);  // a Field
  world.shared().diffuse(settings, 1, world);
}

}  // namespace api
