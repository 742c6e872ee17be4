#include <tropism/geometry/region.hpp>

#include "use.hpp"

namespace api {

inline void edges_within_reach(const tp::Region& region) {
  region.for_each_edge_within(
      {0, 0}, 2, [](std::size_t index, const tp::Vec2& nearest) { use(index, nearest); });
}

}  // namespace api
