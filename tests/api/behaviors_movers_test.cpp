#include <tropism/behaviors/steering.hpp>

#include "use.hpp"

namespace api::movers {

using Fence = tp::StopOutside<tp::Region>;
using Stops = tp::StopAtAny<tp::StopAtClearance, Fence>;

inline void stopping(const tp::Region& site) {  // StopAtAny, StopOutside
  Stops stops({.clearance = 1}, {.place = site, .margin = 1, .shown = true});
  check(stops, stops.get<Fence>(), stops.get<0>());
  use(Stops::first_wins, Stops::count<Fence>, Stops::Indices());
}

inline void parents(
    tp::World<tp::LinkedBranch<tp::RandomTurns, tp::StopAtCrossing<>, double>>& world) {
  using Linked = tp::LinkedBranch<tp::RandomTurns, tp::StopAtCrossing<>, double>;
  const Linked twig{.root = {0, 0}, .position = {1, 0}, .colour = {}, .parent = {}};
  use(world.find(twig.parent), twig.direction(), twig.segment(), twig.bounds());
}

inline void policies(const tp::Region& site, const tp::Mesh& shell, const tp::Path& wire) {
  check(
      tp::StayInside<tp::Region>{
          .place = site, .lookahead = 1, .margin = 1, .weight = 1, .shown = true},
      tp::BounceOff<tp::Mesh>{
          .place = shell, .restitution = 1, .radius = 1, .weight = 1, .shown = true},
      tp::StayOn<tp::Mesh>{.place = shell, .weight = 1, .shown = true},
      tp::StayOn<tp::Region>{site}, tp::StayOn<tp::Path>{wire});
}

inline void functions(tp::Motion<2>& body, const tp::Region& site) {
  const tp::Terrain<tp::Region> terrain(site);
  tp::Foothold foothold{.index = 0};
  const auto tell = [](const tp::Segment2&) {};
  tp::stay_inside(body, {0, 0}, terrain.place(), tell);
  tp::bounce_off(body, {0, 0}, site, 1, 0, tell);
  tp::stay_on(body, {0, 0}, terrain, foothold, tell);
  are<tp::Vec2>(tp::avoid_boundary(body, site, 1, 0));
}

struct OwnConstraint {
  tp::Vec2 steer(const auto&, const auto&) const { return {0, 0}; }
  void constrain_force(const auto&, auto&, tp::Vec2& force) const { force.y() = 0; }
  void constrain(const auto& self, auto&, tp::Motion<2>& next, const auto& tell) const {
    tell(tp::Segment{self.position, next.position});
  }
  void after_leg(const auto&, auto& step, const tp::Segment2& leg) const { step.draw(leg); }
};

inline void hooks(tp::World<tp::Vehicle<OwnConstraint>>& world) { world.step(); }

}  // namespace api::movers
