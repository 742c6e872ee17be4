#include "use.hpp"

namespace api {

/// What Step and Turn both offer.
inline void sleeps(auto& step) {
  step.sleep_for(2.5);
  step.sleep_until(step.now() + 3);
}

struct Dozer : tp::IDynamics<Dozer> {
  void interact(const auto&) const {}
  void update(auto& step) {
    sleeps(step);
    step.request([](auto& turn) { sleeps(turn); });
  }
};

inline void worlds_sleep(tp::World<Dozer>& world) {
  world.step();
  are<std::size_t>(world.count_sleeping());
}

}  // namespace api
