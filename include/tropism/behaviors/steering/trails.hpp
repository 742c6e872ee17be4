#pragma once
// Showing where vehicles have been, and what they steer by. Trail and Tail are policies that give
// no force.

#include <tropism/behaviors/steering/detail/hooks.hpp>
#include <tropism/behaviors/steering/detail/stopped.hpp>
#include <tropism/core/agent.hpp>
#include <tropism/geometry/colour.hpp>
#include <tropism/geometry/require.hpp>
#include <vector>

namespace tropism {

/// Leaves a mark along every move, in the vehicle's colour.
struct Trail {
  double width = 0.6;  ///< times the picture's line width; 0 leaves no marks

  template <class Self>
  TROPISM_DEVICE typename Self::Vec steer(const Self&, const auto&) const {
    return Self::Vec::Zero();
  }

  template <class Self>
  TROPISM_DEVICE void after_move(const Self& self, auto& step,
                                 const typename Self::Vec& start) const {
    if (width == 0) return;
    const typename Self::Vec end = detail::within_walls(self.position, step.space());
    if (end != start) step.draw(Segment{start, end}, {self.colour(step.settings()), width});
  }

  /// Works the start out again, so its marks join only to within rounding.
  TROPISM_DEVICE void after_move(const auto& self, auto& step) const {
    const auto motion = self.motion(step.settings());
    after_move(self, step, motion.ahead(-motion.time_step));
  }

  /// A constrained move may have corners.
  void after_leg(const auto& self, auto& step, const auto& leg) const {
    if (width != 0 && leg.a != leg.b) step.draw(leg, {self.colour(step.settings()), width});
  }

  void validate() const { require_non_negative("a trail's width", width); }
  void fields(auto& field) { field("width", width); }
};

/// Shows the last part of the way, tapering. Unlike a trail, it does not grow with the run.
struct Tail {
  std::size_t points = 12;  ///< 0 shows none
  std::size_t every = 3;    ///< steps between them
  double width = 1;

  template <class Vec>
  using Memory = std::vector<Vec>;

  template <class Self>
  typename Self::Vec steer(const Self&, const auto&, const auto&) const {
    return Self::Vec::Zero();
  }

  void after_move(const auto& self, auto& step, auto& past) const {
    if (step.age() % every != 0) return;
    while (!past.empty() && past.size() >= points) past.erase(past.begin());
    if (points > 0) past.push_back(step.space().confined(self.position));
  }

  /// It stops where the vehicle crossed a periodic edge.
  template <class Self>
  void show(const Self& self, auto& canvas, const auto& past) const {
    const Colour colour = self.colour(canvas.settings());
    typename Self::Vec from = self.position;
    for (std::size_t i = past.size(); i-- > 0; from = past[i]) {
      if (canvas.space().offset(from, past[i]) != past[i] - from) return;
      const double share = static_cast<double>(i + 1) / static_cast<double>(past.size());
      if (from != past[i]) canvas.draw(Segment{past[i], from}, {colour, width * share});
    }
  }

  void validate() const {
    require_positive("a tail's every", static_cast<double>(every));
    require_non_negative("a tail's width", width);
  }
  void fields(auto& field) {
    field("points", points);
    field("every", every);
    field("width", width);
  }
};

/// Add one to a world to see the targets, paths, walls and flow grids of a kind of vehicle, or the
/// place that stops a kind of branch.
template <class Kind>
struct Scenery : IDynamics<Scenery<Kind>> {
  void show(auto& canvas) const {
    const typename Kind::Vec zero = Kind::Vec::Zero();
    const detail::NoMemory none;
    const auto show_one = [&](const auto& policy) {
      if constexpr (requires { policy.show_scenery(canvas, zero); })
        policy.show_scenery(canvas, zero);
    };
    const auto& settings = canvas.settings(kind<Kind>);
    if constexpr (requires { settings.steering; }) {
      detail::for_each_policy(settings.steering, none, show_one);
    } else {
      detail::for_each_policy(settings.stopping, none, show_one);
    }
  }

  void fields(auto&) {}
};

}  // namespace tropism
