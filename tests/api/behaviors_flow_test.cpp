#include <tropism/behaviors/steering/flow.hpp>

#include "use.hpp"

namespace api {

inline void sums_of_flow_grids(const tp::FlowGrid& grid) {
  are<bool>(tp::FlowGrid::is_field);
  check(tp::FollowFlow<tp::FieldSum<tp::FlowGrid, tp::FlowGrid>>{.field = grid + 2 * grid});
}

}  // namespace api
