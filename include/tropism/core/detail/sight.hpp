#pragma once
// What a ray meets in an agent.

#include <tropism/core/detail/traits.hpp>
#include <tropism/space/detail/ray_search.hpp>

namespace tropism::detail {

/// Its shape(); or else the sphere of its `radius`, if that is what its bounds are of; or else its
/// bounds, which the course enters at `entry`.
template <class Kind, class State, int Dim>
std::optional<Strike<Dim>> strike_agent(const Course<Dim>& course, const Kind& agent,
                                        [[maybe_unused]] State& state, const Strike<Dim>& entry) {
  const auto its_bounds = [&] { return std::optional(entry); };
  if constexpr (requires { agent.shape(); }) {
    return strike_given(course, agent.shape(), its_bounds);
  } else if constexpr (requires { agent.shape(std::declval<const typename Kind::Settings&>()); }) {
    return strike_given(course, agent.shape(state.template settings_of<Kind>()), its_bounds);
  } else if constexpr (requires { requires std::is_arithmetic_v<decltype(agent.radius)>; }) {
    const Sphere<Dim, typename Kind::Scalar> ball{agent.position,
                                                  static_cast<typename Kind::Scalar>(agent.radius)};
    const Box<Dim, typename Kind::Scalar> own = agent.bounds(), round = bounding_box(ball);
    return own.low == round.low && own.high == round.high ? strike(course, ball) : its_bounds();
  } else {
    return its_bounds();
  }
}

}  // namespace tropism::detail
