#include <tropism/core/sums.hpp>

#include "ant.hpp"

namespace api {

inline void vectors_add_up(tp::World<Ant>& world) {
  tp::ExactVectorSum<2> sum = tp::sum_of(world, tp::kind<Ant>, &Ant::velocity);
  sum += tp::Vec2f(1, 2);
  sum += tp::sum_of(world, tp::kind<Ant>, [](const Ant& ant) { return tp::unit(ant.velocity); });
  are<tp::Vec2>(sum.value(), sum.mean());
  are<std::uint64_t>(sum.count());
  are<tp::ExactSum>(sum.axes[0]);
}

}  // namespace api
