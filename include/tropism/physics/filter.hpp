#pragma once

#include <cstdint>

namespace tropism {

/// Which bodies may collide. A body with no member `filter` has the default, which excludes none.
struct CollisionFilter {
  std::uint32_t category = 1;              ///< the bits that say what it is
  std::uint32_t mask = ~std::uint32_t{0};  ///< the categories that it collides with
  std::int32_t group =
      0;  ///< those of one group always collide if it is positive, never if negative

  constexpr bool allows(const CollisionFilter& other) const {
    if (group != 0 && group == other.group) return group > 0;
    return (mask & other.category) != 0 && (other.mask & category) != 0;
  }

  void fields(auto& field) {
    field("category", category);
    field("mask", mask);
    field("group", group);
  }
};

}  // namespace tropism
