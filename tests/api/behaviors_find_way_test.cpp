#include <tropism/behaviors/steering/find_way.hpp>

#include "use.hpp"

namespace api {

inline void finding_the_way(const tp::WalkingField& field, const tp::Region& plan,
                            const tp::Motion<2>& motion) {
  check(tp::FindWay{.field = field, .weight = 2});
  are<tp::Vec2>(tp::find_way(motion, field));
  are<tp::Path>(tp::walking_path(field, motion.position), tp::walking_path(plan, {0, 0}, {10, 0}),
                tp::walking_path(plan, {0, 0}, plan.bounds(), {.clearance = 0.25}));
}

}  // namespace api
