#pragma once

#include <tropism/geometry/detail/expression.hpp>
#include <tropism/geometry/require.hpp>
#include <tropism/geometry/vector.hpp>

namespace tropism {

/// A policy from a function of the vehicle and the mates in its sphere of influence:
///
///     auto huddle = [](const auto& self, const auto& mates) -> tp::Vec2 {
///       return mates.centre() - self.position;
///     };
///     using Sheep = tp::Vehicle<tp::Separate, tp::Brain<decltype(huddle)>>;
///
/// `mates` is a Neighbours, taken from the search that the vehicle's policies share. A function
/// with parameters is a struct with an operator() and fields().
template <class Function>
struct Brain {
  double radius = 50, weight = 1, view = pi;
  Function think = {};

  template <class Self>
  static constexpr bool reads_mates = true;

  template <class Self>
  TROPISM_DEVICE typename Self::Vec steer(const Self& self, const auto&, const auto& mates) const {
    static_assert(
        requires { think(self, mates); },
        "A brain must be callable as `Vec think(const auto& self, const auto& mates) const`.");
    detail::warn_if_expression<decltype(think(self, mates)), Function>();
    return think(self, mates);
  }

  void validate() const { validate_if_able(think); }
  void fields(auto& field) {
    field("radius", radius);
    field("weight", weight);
    field("view", view);
    field("think", think);
  }
};

}  // namespace tropism
