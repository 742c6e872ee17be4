#include <tropism/behaviors/steering/orca.hpp>
#include <tropism/behaviors/steering/pedestrian.hpp>
#include <tropism/behaviors/steering/targets.hpp>

#include "use.hpp"

namespace api {

struct Stroller {
  tp::Vec2 position, velocity;
  double radius;
};

inline void walking_without_a_world(const std::vector<Stroller>& all, const tp::Region& walls) {
  const tp::OrcaSettings avoiding{.time_step = 0.1,
                                  .max_speed = 1,
                                  .horizon = 2,
                                  .wall_horizon = 1,
                                  .sidestep = 2,
                                  .solid = true};
  const tp::PedestrianSettings queueing{
      .time_step = 0.1, .time_gap = 1, .repulsion = 5, .elbow_room = 0.1, .keep_right = 0.5};
  avoiding.validate();
  queueing.validate();
  are<tp::Vec2>(tp::orca(all[0], {1, 0}, all), tp::orca(all[0], {1, 0}, all, avoiding, walls),
                tp::pedestrian(all[0], {1, 0}, all),
                tp::pedestrian(all[0], {1, 0}, all, queueing, walls));
}

inline void walking_policies(const tp::Region& walls) {
  const tp::Orca orca{.walls = walls,
                      .radius = 0.3,
                      .range = 3,
                      .neighbours = 8,
                      .horizon = 2,
                      .wall_horizon = 1,
                      .sidestep = 1,
                      .solid = false,
                      .weight = 1};
  const tp::Pedestrian pedestrian{.walls = walls,
                                  .radius = 0.2,
                                  .range = 2,
                                  .time_gap = 1,
                                  .repulsion = 5,
                                  .elbow_room = 0.1,
                                  .keep_right = 0.5,
                                  .weight = 1};
  check(orca, pedestrian);
}

using Rambler = tp::Vehicle<tp::Seek, tp::Orca, tp::Pedestrian>;

/// Of tp::Orca or tp::Pedestrian.
inline void limit_velocity(const auto& policy, const Rambler& self, const auto& around,
                           auto& next) {
  policy.constrain_velocity(self, around, next);
}

}  // namespace api
