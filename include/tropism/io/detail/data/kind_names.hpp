#pragma once

#include <string>
#include <tropism/core/scene.hpp>
#include <tropism/detail/text.hpp>
#include <vector>

namespace tropism::detail {

/// Extends `names` as far as `kind`, and returns its name. Kinds made from one template share a
/// name, so each later one gains its place in the world's list: Vehicle, Vehicle_2.
inline const std::string& distinct_kind_name(std::vector<std::string>& names, const Scene& scene,
                                             std::uint32_t kind) {
  for (auto next = static_cast<std::uint32_t>(names.size()); next <= kind; ++next) {
    std::string name(scene.kind_name(next));
    for (const std::string& earlier : names)
      if (name == earlier) name += join({"_", next + 1});
    names.push_back(std::move(name));
  }
  return names[kind];
}

}  // namespace tropism::detail
